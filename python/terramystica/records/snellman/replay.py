"""Replaying a ledger or a command list from its commands."""

from __future__ import annotations

import re
from collections.abc import Collection

from terramystica._core import ID
from terramystica._engine.notation import play
from terramystica._engine.notation.read import is_command, name_of
from terramystica._engine.position import Position
from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.builder import Builder
from terramystica.records.errors import at_line
from terramystica.records.snellman import habits
from terramystica.records.snellman.check import Checker
from terramystica.records.snellman.script import DERIVED, Row, Script, parse
from terramystica.records.transcript import Transcript

_SPREADSHEET_ERROR = re.compile(r"#[A-Z]+[?!]|Err:\d+")


def read(lines: list[str], kind: type[Position]) -> Transcript:
    script = parse(lines)
    try:
        return _Replay(kind, script, ()).run()
    except RecordError:
        for leniencies in habits.older_rules(script):
            try:
                return _Replay(kind, script, leniencies).run()
            except RecordError:
                continue
        raise


def _is_setup(row: Row) -> bool:
    return len(row.commands) == 1 and row.commands[0].lower() == "setup"


def _seated(script: Script) -> tuple[list[Row], int]:
    """The rows, with one that seats each faction, and the number of players."""
    rows = script.rows
    if not any(map(_is_setup, rows)):
        # The oldest ledgers seat the factions by a row of income each.
        opening = [row for row in rows[:5] if row.commands == ["income_for_faction"]]
        rows = [Row(row.line, row.speaker, ["setup"]) for row in opening] + rows[len(opening) :]
    picks, names = sum(map(_is_setup, rows)), len(script.header.names)
    for row in rows if picks < names else ():
        if row.commands and row.commands[0].lower().startswith(("build", "resign")):
            raise at_line(
                row.line,
                f"only {picks} of the {names} players have a `setup` above: either a row is "
                "damaged, or one left before picking a faction, which cannot be replayed",
            )
    return rows, max(picks, names)


class _Replay:
    def __init__(self, kind: type[Position], script: Script, leniencies: Collection[str]) -> None:
        self.script, self.notes = script, script.notes.copy()
        if leniencies:
            self.notes.append(f"it replays only by the site's older rules: {', '.join(leniencies)}")
        entries = {command.lower() for row in script.rows for command in row.commands}
        if script.is_ledger and "income_for_faction" in entries:
            leniencies = [*leniencies, "merge-income-phases"]
        self.rows, players = _seated(script)
        self.game = script.header.game(kind, players, leniencies)
        self.builder = Builder(self.game)
        self.checker = Checker(self.game, self.rows)
        self.seats: dict[str, int] = {}

    def run(self) -> Transcript:
        speakers = [*(row.speaker for row in self.rows[1:]), None]
        for row, next_speaker in zip(self.rows, speakers, strict=False):
            try:
                self._take(row)
            except RecordError:
                raise
            except TerraMysticaError as error:
                raise at_line(row.line, error) from None
            # The site ends a turn when another faction speaks, and a ledger's row with it.
            if self.script.is_ledger or next_speaker != row.speaker:
                self.checker.rewards += self.builder.end_turn()
        format = "ledger" if self.script.is_ledger else "commands"
        names, checked = self.script.header.names, self.checker.rows_checked
        return self.builder.finish(format, names, self.notes, checked)

    def _take(self, row: Row) -> None:
        label = next(filter(None, map(DERIVED.fullmatch, row.commands)), None)
        commands = [command for command in row.commands if not DERIVED.fullmatch(command)]
        is_afterword = self.game.is_over and not self.script.is_ledger
        if is_afterword and all(text[0] == "+" or not is_command(text) for text in commands):
            return  # scoring by hand, or the text of a page
        if not row.speaker:
            raise at_line(
                row.line, f"{'. '.join(commands)!r:.60} is no header and names no faction"
            )
        if commands and _SPREADSHEET_ERROR.fullmatch(commands[0]):
            raise at_line(
                row.line,
                f"a spreadsheet took the command for a formula and saved {commands[0]} in its "
                "place: import the ledger with its last column as text",
            )
        if _is_setup(row):
            seat = max(self.game.current_player, 0)
            self.builder.play(seat, f"setup {Faction(row.speaker)}", row.line, row.comment)
            self.checker.check_move(row, seat, self.checker.holdings(seat), [], is_shared=False)
        elif self._holds_two_moves(commands):
            self._play(row, self._seat(row.speaker), commands[:1], is_shared=False)
            other = Row(row.line, name_of(self.game, self.game.current_player), commands[1:])
            self._take(other)
        elif commands:
            self._play(row, self._seat(row.speaker), commands, is_shared=label is not None)
        elif self.script.is_ledger:
            self.checker.check_derived(row, self._seat(row.speaker), label)

    def _holds_two_moves(self, commands: list[str]) -> bool:
        """A favor tile that ends the Ice Maidens' set-up shares its row with the next move."""
        if self.game.round or not self.script.is_ledger or len(commands) < 2:
            return False
        has_color = all(action.kind != "pick_color" for action in self.game.legal_actions())
        return has_color and commands[0].upper().startswith("+FAV")

    def _seat(self, speaker: str) -> int:
        if speaker not in self.seats or not self.game.round:  # an auction moves factions about
            self.seats[speaker] = play.seat_of(self.game, speaker)
        return self.seats[speaker]

    def _play(self, row: Row, seat: int, commands: list[str], is_shared: bool) -> None:
        game, checker = self.game, self.checker
        before, steps = checker.holdings(seat), game._step_count
        plain = habits.plain_commands(game, seat, row, commands, self.script.is_ledger, self.notes)
        events = self.builder.play(seat, plain, row.line, row.comment, ". ".join(commands))
        if game._step_count > steps:
            checker.expect(events)
        if is_shared and self.script.is_ledger and not checker.rewards:
            checker.expect(game._apply_step(seat, ID.MOVE_ON))
        checker.check_move(row, seat, before, events, is_shared)
