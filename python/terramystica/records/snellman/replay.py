"""Replaying a ledger or a command list from its commands."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from terramystica._core import ID, LIMIT, is_command, run_commands, seat_of
from terramystica.enums import BonusTile, Faction, Phase
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.builder import Builder
from terramystica.records.errors import at_line
from terramystica.records.given import Given
from terramystica.records.snellman import game_json, habits
from terramystica.records.snellman.check import Checker
from terramystica.records.snellman.header import Header
from terramystica.records.snellman.script import DERIVED, Row, Script, parse
from terramystica.records.transcript import Transcript

_BEFORE_DWELLINGS = (Phase.FACTIONS, Phase.AUCTION, Phase.COLORS)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z]+[?!]|Err:\d+")


def read(lines: list[str], given: Given) -> Transcript:
    return _replayed(parse(lines, Header(given)))


def read_json(data: dict[str, Any], given: Given) -> Transcript:
    try:
        return _replayed(game_json.parse(data, Header(given)))
    except RecordError as error:
        raise RecordError(re.sub(r"^line (\d+)", r"entry \1 of the ledger", str(error))) from None


def _replayed(script: Script) -> Transcript:
    try:
        return _Replay(script, ()).run()
    except RecordError:
        attempts = [(script, [*leniencies]) for leniencies in habits.older_rules(script)]
        if script.lookalikes:  # not comments after all, but rows that have lost their columns
            rows = sorted(script.rows + script.lookalikes, key=lambda row: row.line)
            attempts.insert(0, (replace(script, rows=rows), []))
        for attempt in attempts:
            with suppress(RecordError):
                return _Replay(*attempt).run()
        raise


def _is_setup(row: Row) -> bool:
    return len(row.commands) == 1 and row.commands[0].lower() == "setup"


def _is_drop(row: Row) -> bool:
    return len(row.commands) == 1 and row.commands[0].lower() == "resign"


def _seated(script: Script) -> tuple[list[Row], int]:
    """The rows, with one that seats each faction, and the number of players."""
    rows = script.rows
    if not any(map(_is_setup, rows)):
        # The oldest ledgers seat the factions by a row of income each.
        opening = [
            row for row in rows[: LIMIT.MAX_PLAYERS] if row.commands == ["income_for_faction"]
        ]
        rows = [Row(row.line, row.speaker, ["setup"]) for row in opening] + rows[len(opening) :]
    header, absent = script.header, script.empty_seats
    picks, names = sum(map(_is_setup, rows)), max(len(header.names), header.player_count)
    if script.is_ledger and rows and not (header.rounds or (picks and header.given.setup.rounds)):
        raise at_line(
            rows[0].line,
            "the ledger lacks its start, as the site shows only the last rows at first: "
            'click "Load full log" and copy it again',
        )
    if absent and picks < LIMIT.MIN_PLAYERS:
        raise at_line(
            min(absent.values()),
            f"only {picks} of the {max(names, picks + len(absent))} players have a faction: "
            f"the seat of {' and '.join(absent)} is empty",
        )
    for row in rows if picks + len(absent) < names else ():
        if row.commands and row.commands[0].lower().startswith("build"):
            raise at_line(row.line, f"only {picks} of the {names} players have a `setup` above")
    return rows, max(picks, names - len(absent), LIMIT.MIN_PLAYERS)


def _spare_tiles(script: Script, players: int) -> list[BonusTile]:
    """The rules have no empty seat, so each must go with a bonus tile that nobody takes."""
    if not (absent := script.empty_seats):
        return []
    words = {word for row in script.rows for word in re.findall(r"\w+", str(row.commands).upper())}
    spare = [it for it in script.header.bonus_tiles(players + len(absent)) if it not in words]
    if len(spare) < len(absent):
        raise at_line(
            min(absent.values()),
            f"the seat of {' and '.join(absent)} is empty, as no faction was picked for it, and "
            f"the others use more bonus tiles than {players} players have: this cannot be replayed",
        )
    return spare[: len(absent)]


class _Replay:
    def __init__(self, script: Script, leniencies: Collection[str]) -> None:
        self.script, self.notes = script, script.notes.copy()
        if leniencies:
            self.notes.append(f"it replays only by the site's older rules: {', '.join(leniencies)}")
        entries = {command.lower() for row in script.rows for command in row.commands}
        if script.is_ledger and "income_for_faction" in entries:
            leniencies = [*leniencies, "merge-income-phases"]
        self.rows, players = _seated(script)
        spare = _spare_tiles(script, players)
        self.game = script.header.game(players, leniencies, spare)
        self.notes += [
            f"{name} left before picking a faction: that seat is left out, and {tile} with it"
            for name, tile in zip(script.empty_seats, spare, strict=True)
        ]
        self.leaving: list[Row] = []  # of those who drop out before the factions are settled
        self.builder = Builder(self.game)
        self.checker = Checker(self.game, self.rows)
        self.seats: dict[str, int] = {}

    def run(self) -> Transcript:
        speakers = [*(row.speaker for row in self.rows[1:]), None]
        for last, row, next_speaker in zip([None, *self.rows], self.rows, speakers, strict=False):
            try:
                if (
                    last
                    and self.script.is_ledger
                    and _is_drop(last)
                    and last.speaker == row.speaker
                ):
                    self._take_after_leaving(row, last)
                else:
                    self._take(row)
                self._let_leave(row)
            except RecordError:
                raise
            except TerraMysticaError as error:
                raise at_line(row.line, error) from None
            # The site ends a turn when another faction speaks, and a ledger's row with it.
            if self.script.is_ledger or next_speaker != row.speaker:
                self.checker.rewards += self.builder.end_turn()
        format = "ledger" if self.script.is_ledger else "commands"
        seats = enumerate(self.script.header.names, 1)
        names = [name for seat, name in seats if f"player{seat}" not in self.script.empty_seats]
        for row in self.leaving:
            self.notes.append(f"line {row.line}: the record ends before {row.speaker} can leave")
        return self.builder.finish(format, names, self.notes, self.checker.rows_checked)

    def _take_after_leaving(self, row: Row, drop: Row) -> None:
        """The site leaves open the row of a player who drops themselves.

        It comes out empty, or with their name and figures and the next player's commands.
        """
        game = self.game
        commands = [command for command in row.commands if not DERIVED.fullmatch(command)]
        if not commands or _is_drop(row):
            if row.commands or row.line > drop.line + 1:
                self._take(row)
            return
        for seat in sorted(range(game._player_count), key=lambda it: it != game.current_player):
            try:
                run_commands(game.copy(), seat, commands[:1], as_ledger=True)
            except TerraMysticaError:
                continue
            row = replace(row, speaker=game._speaker(seat), columns=None)
            break
        self._take(row)

    def _let_leave(self, row: Row) -> None:
        """The rules let a player go only once everyone has a faction and a colour."""
        game = self.game
        for gone in self.leaving:
            if game.decision == "color" and game.current_player == self._seat(gone.speaker):
                later = " ".join(f"{it.speaker} {it.commands}" for it in self.rows).lower()
                taken = {it.info.home for it in Faction if f"{it} ['setup']" in later}
                colors = [action.terrain for action in game.legal_actions() if action.terrain]
                free = [it for it in colors if it not in taken and f"color {it}" not in later]
                self.builder.play(
                    game.current_player, f"pick-color {(free or colors)[0]}", row.line
                )
                self.notes.append(f"{gone.speaker} left without a colour, and are given a free one")
        while self.leaving and game.phase not in _BEFORE_DWELLINGS:
            gone = self.leaving.pop(0)
            self.builder.play(self._seat(gone.speaker), "resign", row.line, gone.comment)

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
        is_drop = _is_drop(row)
        if _is_setup(row):
            seat = max(self.game.current_player, 0)
            self.builder.play(seat, f"setup {Faction(row.speaker)}", row.line, row.comment)
            self.checker.check_move(row, seat, self.checker.holdings(seat), [], is_shared=False)
        elif is_drop and self.game.phase in _BEFORE_DWELLINGS:
            if all(gone.speaker != row.speaker for gone in self.leaving):
                self._seat(row.speaker)
                self.leaving.append(row)
        elif is_drop and (self.game.is_over or self.game.players[self._seat(row.speaker)].dropped):
            pass
        elif self._holds_two_moves(commands):
            self._play(row, self._seat(row.speaker), commands[:1], is_shared=False)
            other = Row(row.line, self.game._speaker(self.game.current_player), commands[1:])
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
            self.seats[speaker] = seat_of(self.game, speaker)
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
