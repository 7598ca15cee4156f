"""The steps and guesses that only the fan factions' lines need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from terramystica._core import ID
from terramystica._engine.position import Position
from terramystica._model.goods import Goods
from terramystica.action import Action
from terramystica.enums import BonusTile, Cult
from terramystica.records import box
from terramystica.records.bga.guesses import Bonus, Guess, run_of_river, scores
from terramystica.records.bga.reading import Reading
from terramystica.records.bga.steps import Commands, put_up

_MOST_FLOWS = 200


@dataclass
class Spending(Commands):
    """Marks or cult steps, after the `action` that gives them if none are owed."""

    action: str
    owed: str  # the field of terra::Owed

    def follow(self, reading: Reading) -> None:
        if not getattr(reading.game._raw_player(self.seat).owed, self.owed):
            reading.end_turn(self.line)
            reading.play(self.line, self.seat, self.action)
        super().follow(reading)


@dataclass
class SavingBuild(Commands):
    """A dwelling that buys the spades that it still needs."""

    hex: str

    def follow(self, reading: Reading) -> None:
        put_up(reading, self, self.text, self.hex, digs=True)


@dataclass
class StartCult(Guess):
    """The Djinn's, if they have yet to choose it."""

    named: Sequence[Cult] = ()

    def subject(self, reading: Reading) -> str:
        return "the starting cult of the djinn"

    def options(self, reading: Reading) -> Sequence[Cult | None]:
        return (self.named or list(Cult)) if reading.game.decision == "cult" else [None]

    def take(self, reading: Reading, option: Cult | None) -> None:
        if option:
            reading.play(self.line, reading.game.current_player, f"+*{option}")


@dataclass
class ReturnedFavor(Guess):
    steps: int
    fault = "they hold no favor tile with that many steps"

    def options(self, reading: Reading) -> Sequence[str]:
        player = reading.game.players[self.seat]
        return [
            f"action ACTF. -{tile}"
            for tile in player.favors
            if min(tile.info.steps, player.cults[tile.info.cult._number]) == self.steps
        ]


@dataclass
class RiverTokens(Guess):
    labels: Sequence[str]

    def options(self, reading: Reading) -> Sequence[str]:
        board = reading.game.board
        runs = [run_of_river(board, board._first_row, label) for label in self.labels]
        ending = ["stop"] * (len(runs) < 2)
        return [
            ". ".join(["action ACTR", *(f"choose {hex}" for hex in hexes), *ending])
            for hexes in product(*runs)
        ]


@dataclass
class Flow(Guess):
    """A log shows only the two ends. The shortest paths come first, and those without a bridge."""

    start: str
    end: str
    fault = "no lava flow leads from the one hex to the other"

    def options(self, reading: Reading) -> Sequence[str]:
        opening = ("action ACTV", f"choose {self.start}")
        trial = reading.branch()
        trial.play(self.line, self.seat, ". ".join(opening))
        paths, flows = [(trial.game.copy(), opening)], list[str]()
        while paths and len(flows) < _MOST_FLOWS:
            paths = [step for path in paths for step in self._further(*path)]
            for game, commands in paths:
                if commands[-1] == f"choose {self.end}":
                    flows += [". ".join([*commands, *ending]) for ending in _endings(game)]
        return flows

    def _further(self, game: Position, commands: Any) -> Iterator[tuple[Position, Any]]:
        lava = game.players[self.seat].holdings.lava or {}
        for action in game.legal_actions() if commands[-1] != f"choose {self.end}" else ():
            most = max(lava.values(), default=0)
            if action.kind == "choose" and game.board.distance(str(action.hex), self.end) < most:
                yield _after(game, action), (*commands, str(action))


def _after(game: Position, action: Action | int) -> Position:
    game = game.copy()
    game._apply_step(game.turn_player, action)
    return game


def _endings(game: Position) -> list[tuple[str, ...]]:
    game = _after(game, ID.STOP)
    if game.turn.grant is None:
        return [("stop",)]
    return [("stop", str(it)) for it in game.legal_actions() if it.kind in ("give_up", "bridge")]


@dataclass
class TwoBonuses(Bonus):
    """The Archivists', of which `coins` has the sum. An option reads `BON1+BON3`."""

    def options(self, reading: Reading) -> Sequence[Any]:
        game, known = reading.game, reading.deal.bonus
        coins = {tile: count for tile, count in game.bonus_supply.items() if tile in known}
        unseen = [count for tile, count in game.bonus_supply.items() if tile not in known]
        if unseen:  # any tile that has not been seen may lie there
            in_box = box.bonus_tiles(reading.table.mini_expansions)
            coins |= {tile: unseen[0] for tile in in_box if tile not in known}
        player = game.players[self.seat]
        held = [it for it in (player.bonus, player.holdings.second_bonus) if it]
        return [
            "+".join(pair)
            for pair in combinations(coins, 2)
            if sum(coins[tile] for tile in pair) == self.coins
            and len(set(pair) - known) <= len(unseen)
            and self.income in (None, _changed(player.income, held, pair))
            and self.used in ("", *pair)
            and any(map(scores, pair)) >= self.scores
        ]

    def take(self, reading: Reading, option: Any) -> None:
        first, second = map(BonusTile, option.split("+"))
        reading.deal = reading.deal._replace(bonus=reading.deal.bonus | {first, second})
        reading.redeal()
        reading.play(self.line, self.seat, f"pass {first}. pass {second}")
        reading.checks += 1


def _changed(income: Goods, old: Sequence[BonusTile], new: Sequence[BonusTile]) -> Goods:
    return Goods(
        *(
            amount + sum(it.info.income[i] for it in new) - sum(it.info.income[i] for it in old)
            for i, amount in enumerate(income)
        )
    )
