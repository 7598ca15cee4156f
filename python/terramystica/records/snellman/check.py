"""Matching a ledger's rows with what the replay reports, and comparing their figures."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from terramystica.enums import Cult
from terramystica.records import events as kinds
from terramystica.records.errors import at_line
from terramystica.records.snellman.columns import difference, has_figures
from terramystica.records.snellman.script import Row

if TYPE_CHECKING:
    from terramystica._core import _Event as Event
    from terramystica._engine.position import Position

_PRIZES = {"network": kinds.NETWORK} | {cult.lower(): kinds.FIRE + cult._number for cult in Cult}


def _kind_of(label: re.Match[str]) -> int:
    """The kind of event that a derived entry stands for."""
    if label["reward"]:
        return kinds.ACCEPTED if label["reward"].lower().startswith("opp") else kinds.ALL_DECLINED
    if label["prize"]:
        return _PRIZES.get(label["prize"].lower(), kinds.FINAL_TILE)
    if label["resources"]:
        return kinds.RESOURCES
    return kinds.CULT_BONUS if label["income"].lower() == "cult_" else kinds.INCOME


class Checker:
    """It reads the game and never changes it."""

    def __init__(self, game: Position, rows: Sequence[Row]) -> None:
        self.game = game
        self.has_changes = any(row.columns and any(row.columns.changes) for row in rows)
        self.has_offers = any(row.columns and row.columns.offers for row in rows)
        self.rewards: list[Event] = []  # income and scoring whose rows are yet to come
        self.early_rows: list[tuple[Row, int, int]] = []  # printed above the answer behind them
        self.rows_checked = 0

    def holdings(self, seat: int) -> tuple[int, ...]:
        """A seat's stock, and last the cult steps that it has yet to place."""
        steps = self.game._cult_steps_due(seat) if self.has_changes else 0
        return (*self.game._stock(seat), steps)

    def expect(self, events: list[Event]) -> None:
        """Note what a move has set off. The rows of what came before can no longer follow."""
        self.rewards = [event for event in events if event[0] >= kinds.CULT_BONUS]

    def check_move(
        self, row: Row, seat: int, before: Sequence[int], events: list[Event], is_shared: bool
    ) -> None:
        """A row that `is_shared` also holds the first entry of the income, whoever's it is."""
        after = self.holdings(seat)
        shared = self.rewards.pop(0) if is_shared and self.rewards else None
        if shared and shared[1] == seat:
            after = (*shared[4], after[-1])
        elif own := [event for event in self.rewards if event[1] == seat]:
            steps = sum(map(self._steps_from, own))
            after = (*own[0][3], after[-1] - steps)
        offered: dict[int, int] = {}
        for kind, receiver, amount, _, _ in events:
            if kind == kinds.OFFER:
                offered[receiver] = offered.get(receiver, 0) + amount
        self._compare(row, before, after, list(offered.values()))

        for early, builder, kind in self.early_rows:
            event = next((event for event in events if event[:2] == (kind, builder)), None)
            if event is None:
                raise at_line(early.line, f"the answer below brings {early.speaker} no such reward")
            events.remove(event)
            self._compare(early, (*event[3], 0), (*event[4], self._steps_from(event)))
        self.early_rows = []

    def check_derived(self, row: Row, seat: int, label: re.Match[str] | None) -> None:
        """Check a row with no command. Those of a faction that has dropped out have no label."""
        own = [event for event in self.rewards if event[1] == seat]
        if label and label["reward"]:
            self.early_rows.append((row, seat, _kind_of(label)))
            return
        if label:
            own = [event for event in own if event[0] == _kind_of(label)]
            if not own and (row.columns or label["prize"]):
                raise at_line(row.line, f"{row.speaker} are not due {label[0]!r} here")
            if label["vp"] and int(label["vp"]) != own[0][2]:
                message = f"the ledger has {label[0]!r} and the replay gives {own[0][2]} VP"
                raise at_line(row.line, message)
        if not own:
            self._compare(row, self.holdings(seat), self.holdings(seat))
            return
        spans = [((*event[3], 0), (*event[4], self._steps_from(event))) for event in own]
        # An entry is lost when it shares another faction's row, so a later one may be meant.
        fits = (index for index, span in enumerate(spans) if not self._difference(row, *span, ()))
        index = next(fits, 0) if len(own) > 1 else 0
        self.rewards.remove(own[index])
        self._compare(row, *spans[index])

    def _steps_from(self, event: Event) -> int:
        """The cult steps that a reward leaves to be placed, where `holdings` counts them."""
        return event[2] if event[0] <= kinds.INCOME and self.has_changes else 0

    def _difference(
        self, row: Row, before: Sequence[int], after: Sequence[int], offers: Sequence[int]
    ) -> str | None:
        made = offers if self.has_offers else None
        return (
            difference(row.columns, before, after, made, self.has_changes) if row.columns else None
        )

    def _compare(
        self, row: Row, before: Sequence[int], after: Sequence[int], offers: Sequence[int] = ()
    ) -> None:
        if fault := self._difference(row, before, after, offers):
            raise at_line(row.line, f"{row.speaker} differ in {fault}")
        self.rows_checked += row.columns is not None and has_figures(row.columns)
