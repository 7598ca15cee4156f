"""Replaying a script from its commands, and checking each row against the result."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from terramystica._core import ID
from terramystica._notation import play
from terramystica._notation.read import is_command
from terramystica.enums import Cult, Decision, Faction, Phase
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records import events as kinds
from terramystica.records.builder import Builder
from terramystica.records.errors import at_line
from terramystica.records.record import Record
from terramystica.records.snellman.columns import difference, has_figures
from terramystica.records.snellman.script import DERIVED, Row, Script, parse

if TYPE_CHECKING:
    from terramystica._core import _Event as Event

# The site lets an old game through what it has forbidden since, and the ledger need not say so.
# Newest first; an option by itself shows that the game is too young for all that follows it.
_ERAS = (
    ("loose-done", "loose-cultist-ordering", "loose-lose-cult"),
    "temple-scoring-tile",
    ("loose-bridge-adjacency", "loose-cult-loss", "loose-convert-phase"),
    "variable-turn-order",
    ("loose-dig",),
    ("loose-multi-spade",),
    ("manual-fav5", "loose-adjust-resource"),
)
_IDLE = re.compile(r"income|start|finish|start_planning|dig 0|-\d?GAIN_(FAVOR|TW)", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z]+[?!]|Err:\d+")
_PRIZES = {"network": kinds.NETWORK} | {c.lower(): kinds.FIRE + c._number for c in Cult}


def read(lines: list[str]) -> Record:
    script = parse(lines)
    try:
        return _Replay(script, ()).run()
    except RecordError:
        for leniencies in _older_rules(script):
            try:
                return _Replay(script, leniencies).run()
            except RecordError:
                continue
        raise


def _older_rules(script: Script) -> Iterator[list[str]]:
    options = script.header.options
    leniencies: list[str] = []
    for era in _ERAS if script.is_ledger or "strict-leech" not in options else ():
        if era in options:
            return
        if isinstance(era, tuple):
            leniencies += era
            yield leniencies


def _kind_of(label: re.Match[str]) -> int:
    """The kind of event that a derived entry stands for."""
    if label["reward"]:
        return kinds.ACCEPTED if label["reward"].lower().startswith("opp") else kinds.ALL_DECLINED
    if label["prize"]:
        return _PRIZES.get(label["prize"].lower(), kinds.FINAL_TILE)
    if label["resources"]:
        return kinds.RESOURCES
    return kinds.CULT_BONUS if label["income"].lower() == "cult_" else kinds.INCOME


class _Replay:
    def __init__(self, script: Script, leniencies: Collection[str]) -> None:
        self.script, self.rows, self.notes = script, script.rows, script.notes.copy()
        if leniencies:
            self.notes.append(
                f"it replays only under the site's older rules: {', '.join(leniencies)}"
            )
        entries = {command.lower() for row in self.rows for command in row.commands}
        if script.is_ledger and "income_for_faction" in entries:
            leniencies = [*leniencies, "merge-income-phases"]
        if "setup" not in entries:
            self.rows = self._with_setup_rows()
        picks = sum(map(_is_setup, self.rows))
        self.builder = Builder(script.header.game(max(picks, len(script.header.names)), leniencies))
        self.game = self.builder.game
        self.seats: dict[str, int] = {}
        self.has_changes = any(row.columns and any(row.columns.changes) for row in self.rows)
        self.has_offers = any(row.columns and row.columns.offers for row in self.rows)
        self.rewards: list[Event] = []  # income and scoring whose rows are yet to come
        self.early_rows: list[tuple[Row, int]] = []  # rewards, printed above their cause
        self.rows_checked = 0

    def _with_setup_rows(self) -> list[Row]:
        """The oldest ledgers seat the factions by a row of income each."""
        opening = [row for row in self.rows[:5] if row.commands == ["income_for_faction"]]
        return [Row(r.line, r.speaker, ["setup"]) for r in opening] + self.rows[len(opening) :]

    def run(self) -> Record:
        for index, row in enumerate(self.rows):
            try:
                self._take(row)
                # The site ends a turn when another faction speaks, and a ledger's row with it.
                following = self.rows[index + 1 : index + 2]
                if self.script.is_ledger or not following or following[0].speaker != row.speaker:
                    self.rewards += self.builder.end_turn()
            except TerraMysticaError as error:
                raise (
                    error if str(error).startswith("line ") else at_line(row.line, error)
                ) from None
        format = "ledger" if self.script.is_ledger else "commands"
        return self.builder.finish(format, self.script.header.names, self.notes, self.rows_checked)

    def _take(self, row: Row) -> None:
        labels = [label for command in row.commands if (label := DERIVED.fullmatch(command))]
        commands = [command for command in row.commands if not DERIVED.fullmatch(command)]
        if self.game.is_over and not self.script.is_ledger:
            if all(command[0] == "+" or not is_command(command) for command in commands):
                return  # scoring by hand, or the text of a page
        if _is_setup(row):
            seat, commands = self.game.current_player, [f"setup {Faction(row.speaker)}"]
        elif not row.speaker:
            raise RecordError(f"{row.commands[0]!r:.60} is no header and names no faction")
        else:
            seat = self._seat(row.speaker)
        if commands:
            self._play(row, seat, commands, labels)
        elif labels and labels[0]["reward"]:
            self.early_rows.append((row, _kind_of(labels[0])))
        elif self.script.is_ledger:
            self._check_reward(row, seat, labels[0] if labels else None)

    def _seat(self, speaker: str) -> int:
        if speaker not in self.seats:
            seat = play.seat_of(self.game, speaker)
            if not self.game.round:  # an auction may yet move the faction
                return seat
            self.seats[speaker] = seat
        return self.seats[speaker]

    def _play(self, row: Row, seat: int, commands: list[str], labels: list[re.Match[str]]) -> None:
        game = self.game
        if _SPREADSHEET_ERROR.fullmatch(commands[0]):
            raise RecordError(
                f"a spreadsheet took the command for a formula and saved {commands[0]} in its "
                "place: import the ledger with its last column as text"
            )
        before, owed = game._stock(seat), self._steps_owed(seat)
        others = {
            early.line: self._steps_owed(self._seat(early.speaker)) for early, _ in self.early_rows
        }
        first_step = game._step_count
        events = self.builder.play(
            seat, self._effective(row, seat, commands), row.line, row.comment, ". ".join(commands)
        )
        if game._step_count > first_step:
            self.rewards = [event for event in events if event[0] >= kinds.CULT_BONUS]
        if labels:
            self._expect_rewards(seat)
        after = kinds.stock_before_rewards(game, seat, self.rewards)
        owed = (0 if after != game._stock(seat) or self.rewards else self._steps_owed(seat)) - owed
        if labels and self.rewards:
            # The row also holds the first entry of the income, whoever's that is.
            _, receiver, _, _, paid = self.rewards.pop(0)
            if receiver == seat:
                after, owed = paid, owed + self._steps_owed(seat)
        offered: dict[int, int] = {}
        for kind, receiver, amount, _, _ in events:
            if kind == kinds.OFFER:
                offered[receiver] = offered.get(receiver, 0) + amount
        self._compare(row, after if _is_setup(row) else before, after, owed, list(offered.values()))
        self._check_early_rows(events, others)

    def _effective(self, row: Row, seat: int, commands: list[str]) -> Iterator[str]:
        """The commands that change something, each judged when its time has come."""
        game = self.game
        for index, command in enumerate(commands):
            word = command.upper()
            if word == "DONE":
                lacks_action = seat == game.turn_player and game.turn.actions_left
                is_last = index == len(commands) - 1 or not self.script.is_ledger
                if game.phase is Phase.ACTIONS and seat == game.turn_player:
                    if (lacks_action and not self._follows_own_turn(seat)) or (
                        is_last and game._is_legal(ID.DONE)
                    ):
                        yield command
            elif word == "DELETE SPADE":
                yield "-SPADE"
            elif not (_IDLE.fullmatch(command) or self._is_on_top(seat, word)):
                yield command
                if word in ("+TW5", "+2TW5", "+TW6"):
                    yield from self._keys_left_to_chance(row, seat)

    def _follows_own_turn(self, seat: int) -> bool:
        """Whether the seat's last turn was ended for it, before it could say `done` itself."""
        return self.game._steps(max(self.game._step_count - 1, 0)) == [(seat, ID.DONE, 0)]

    def _is_on_top(self, seat: int, word: str) -> bool:
        """The site takes a step that nobody is owed, if the marker stands on 10 already."""
        if word[0] != "+" or word[1:] not in Cult.__members__:
            return False
        return self.game._stock(seat)[7 + Cult(word[1:])._number] == 10 and not self._steps_owed(
            seat
        )

    def _keys_left_to_chance(self, row: Row, seat: int) -> Iterator[str]:
        """With too few keys the site tops a track at random, and only the row can say which."""
        shown = row.columns.values[-1].split("/") if row.columns else []
        topped = [cult for cult, place in zip(Cult, shown, strict=False) if place == "10"]
        while self.game.decision is Decision.KEY:
            tracks = self.game.turn.held_back
            track = next((cult for cult in tracks if cult in topped), tracks[0])
            self.notes.append(
                f"line {row.line}: no command says which track takes the key: {track}"
            )
            yield f"use-key {track}"

    def _steps_owed(self, seat: int) -> int:
        if not self.has_changes or not self.game.round:
            return 0
        is_granted = seat == self.game.turn_player and self.game._raw_turn().choices.grant == 4
        return int(self.game._raw_player(seat).owed.cult_steps + 2 * is_granted)

    def _expect_rewards(self, seat: int) -> None:
        pass

    def _check_early_rows(self, events: list[Event], owed_before: dict[int, int]) -> None:
        for row, kind in self.early_rows:
            seat = self._seat(row.speaker)
            event = next((event for event in events if event[:2] == (kind, seat)), None)
            if event is None:
                raise at_line(row.line, f"the answer below brings {row.speaker} no such reward")
            events.remove(event)
            owed = self._steps_owed(seat) - owed_before[row.line] if kind == kinds.ACCEPTED else 0
            self._compare(row, event[3], event[4], owed)
        self.early_rows = []

    def _check_reward(self, row: Row, seat: int, label: re.Match[str] | None) -> None:
        """Check a row of income or scoring. Those of a faction that dropped out have no label."""
        own = [event for event in self.rewards if event[1] == seat]
        if label:
            own = [event for event in own if event[0] == _kind_of(label)]
            if not own:
                if row.columns or label["prize"]:
                    raise RecordError(f"{row.speaker} are not due {label[0]!r} here")
                return
            if label["vp"] and int(label["vp"]) != own[0][2]:
                raise RecordError(
                    f"the ledger has {label[0]!r} and the replay gives {own[0][2]} VP"
                )
        if not own:
            self._compare(row, self.game._stock(seat), self.game._stock(seat))
            return
        # An entry is lost when it shares another faction's row, so the next one may be meant.
        fits = (event for event in own if not self._difference(row, *event[3:], 0, ()))
        event = next(fits, own[0]) if len(own) > 1 else own[0]
        self.rewards.remove(event)
        is_bonus = self.game.phase is Phase.CULT_BONUS
        self._compare(row, event[3], event[4], self._steps_owed(seat) if is_bonus else 0)

    def _difference(
        self,
        row: Row,
        before: Sequence[int],
        after: Sequence[int],
        owed: int,
        offers: Sequence[int],
    ) -> str | None:
        if row.columns is None:
            return None
        made = offers if self.has_offers else None
        return difference(row.columns, before, after, owed, made, self.has_changes)

    def _compare(
        self,
        row: Row,
        before: Sequence[int],
        after: Sequence[int],
        owed: int = 0,
        offers: Sequence[int] = (),
    ) -> None:
        if fault := self._difference(row, before, after, owed, offers):
            raise at_line(row.line, f"{row.speaker} differ in {fault}")
        self.rows_checked += row.columns is not None and has_figures(row.columns)


def _is_setup(row: Row) -> bool:
    return len(row.commands) == 1 and row.commands[0].lower() == "setup"
