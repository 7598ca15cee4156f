"""The steps that a log leaves open: its tiles, and choices that it words vaguely."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar

from terramystica._engine.position import Position
from terramystica._model.goods import Goods
from terramystica._model.layout import Layout
from terramystica.enums import BonusTile, Cult, Faction, FavorTile, FinalTile, RoundTile, Terrain
from terramystica.records import box
from terramystica.records.bga.reading import MismatchError, Reading
from terramystica.records.bga.steps import Step, put_up
from terramystica.records.events import BOWLS, CULT_BONUS, STOCK, power_between
from terramystica.records.given import TURN_ORDERS

_EXCHANGING_FANS = ("prospectors", "firewalkers", "geologists", "kingdomofember")


@dataclass
class Guess(Step):
    """A step with several readings. It `is_idle` if no later line depends on which."""

    is_idle: bool = field(default=False, kw_only=True)
    fault: ClassVar[str] = "this names no tile or hex of the game"

    def subject(self, reading: Reading) -> str:
        return f"the choice of line {self.line}"

    def options(self, reading: Reading) -> Sequence[Any]:
        """The likeliest first. A tuple holds options that are alike for now."""
        raise NotImplementedError

    def take(self, reading: Reading, option: Any) -> None:
        reading.play(self.line, self.seat, option)


@dataclass
class Either(Guess):
    commands: Sequence[str]

    def options(self, reading: Reading) -> Sequence[str]:
        return self.commands


@dataclass
class Sacrifice(Guess):
    """The track on which the Acolytes pay for a volcano."""

    named: Sequence[Cult]

    def options(self, reading: Reading) -> Sequence[str | None]:
        tracks = [it.cult for it in reading.game.legal_actions() if it.kind == "pay_cult"]
        return [f"-{cult}" for cult in self.named or tracks] if tracks else [None]

    def take(self, reading: Reading, option: str | None) -> None:
        if option:
            super().take(reading, option)


@dataclass
class Lettering(Guess):
    """Ledgers letter some maps from B."""

    def subject(self, reading: Reading) -> str:
        return "the letter of the first row"

    def options(self, reading: Reading) -> Sequence[str]:
        return [board._first_row for board in reading.table.boards]

    def take(self, reading: Reading, option: str) -> None:
        if option != reading.deal.board._first_row:
            reading.redeal(board=reading.table.boards[-1])


@dataclass
class TurnOrder(Guess):
    def subject(self, reading: Reading) -> str:
        return "the turn order"

    def options(self, reading: Reading) -> Sequence[str]:
        given = reading.table.given.turn_order
        return [given] if given else TURN_ORDERS

    def take(self, reading: Reading, option: str) -> None:
        if option == "fixed":
            reading.redeal(variable_turn_order=False)


@dataclass
class Final(Guess):
    measures: Mapping[int, int]  # by seat; the site's way of counting is unknown, so only a hint

    def subject(self, reading: Reading) -> str:
        return "the final scoring tile"

    def options(self, reading: Reading) -> Sequence[FinalTile]:
        if reading.deal.final:
            return [reading.deal.final]
        return sorted(FinalTile, key=lambda tile: self._misses(reading, tile))

    def _misses(self, reading: Reading, tile: FinalTile) -> int:
        if not self.measures:
            return 0
        self.take(trial := reading.branch(), tile)
        players = trial.game.players
        return sum(players[seat].final_tile_measure != n for seat, n in self.measures.items())

    def take(self, reading: Reading, option: FinalTile) -> None:
        reading.redeal(final=option)


@dataclass
class StartColor(Guess):
    """That of whoever has to pick one now, if anyone has."""

    told: Mapping[Faction, Terrain | str | None]  # or the hex of their first dwelling

    def subject(self, reading: Reading) -> str:
        return f"the colour of {reading.game._speaker(reading.game.current_player)}"

    def options(self, reading: Reading) -> Sequence[Terrain | None]:
        game = reading.game
        if game.decision != "color":
            return [None]
        told = self.told.get(Faction(game._speaker(game.current_player)))
        if told is None:
            return [action.terrain for action in game.legal_actions() if action.terrain]
        return [told if isinstance(told, Terrain) else game.board[told].terrain]

    def take(self, reading: Reading, option: Terrain | None) -> None:
        if option:
            reading.play(self.line, reading.game.current_player, f"pick-color {option}")


@dataclass
class RiverHex(Guess):
    """A command on a river hex, which the log names after the land to its left."""

    command: str
    label: str

    def options(self, reading: Reading) -> Sequence[str]:
        return run_of_river(reading.game.board, reading.game.board._first_row, self.label)

    def take(self, reading: Reading, option: str) -> None:
        put_up(reading, self, f"{self.command} {option}", self.label, digs=True)


@lru_cache(maxsize=64)
def run_of_river(board: Layout, first_row: str, label: str) -> list[str]:
    """The river hexes to the right of the land hex `label`, or those that open its row."""
    row = [name for name in board if board[name].row == ord(label[0]) - ord(first_row)]
    run, river = [], board.river
    for name in row[row.index(label) + 1 :] if label in row else row:
        if name not in river:
            break
        run.append(name)
    return run


@dataclass
class Favor(Guess):
    """The tile with the logged steps, or one whose steps the top of the track cuts short."""

    cult: Cult | None = None  # None if no marker has moved
    steps: int = 0
    fault = "no favor tile that they may take gives these steps"

    def options(self, reading: Reading) -> Sequence[FavorTile]:
        tiles = [it for it in reversed(FavorTile) if self.cult in (None, it.info.cult)]
        return [
            it
            for it in tiles
            if it.info.steps == self.steps
            or (
                it.info.steps > self.steps
                and reading.climb(self.seat, f"+{it}", it.info.cult) == self.steps
            )
        ]

    def take(self, reading: Reading, option: FavorTile) -> None:
        reading.play(self.line, self.seat, f"+{option}")


@dataclass
class Bonus(Guess):
    coins: int
    income: Goods | None = None  # the player's next, if the log gets so far
    scores: bool = False  # whether the log gives VP for the tile, even 0, when it is returned
    is_last: bool = True
    used: str = ""  # the tile, if the log shows its special action
    fault = "no bonus tile fits these coins, the player's next income and their VP on passing"

    def subject(self, reading: Reading) -> str:
        return f"the bonus tile of line {self.line}"

    def options(self, reading: Reading) -> Sequence[BonusTile]:
        game, known = reading.game, reading.deal.bonus
        supply = game.bonus_supply
        tiles = [tile for tile, coins in supply.items() if coins == self.coins]
        if not known.issuperset(tiles):  # any tile that has not been seen may lie there
            in_box = box.bonus_tiles(reading.table.mini_expansions)
            tiles = [it for it in in_box if it in tiles or it not in known]
        if self.income is not None:
            held = BonusTile._at(game._raw_player(self.seat).bonus)
            amounts = (self.income, game._income(self.seat), held.info.income if held else Goods())
            wanted = tuple(new - now + old for new, now, old in zip(*amounts, strict=True))
            tiles = [tile for tile in tiles if tile.info.income == wanted]
        if self.used in tiles:
            tiles = [BonusTile(self.used)]
        if self.is_last and (holds := reading.table.given.holds):
            own = holds.get(Faction(game._speaker(self.seat)))
            if own and own not in tiles:
                raise MismatchError(f"the given {own} does not fit: {self.fault}", self.seat)
            tiles = [own] if own else tiles
        return sorted((it for it in tiles if scores(it) >= self.scores), key=scores)

    def take(self, reading: Reading, option: BonusTile) -> None:
        reading.deal = reading.deal._replace(bonus=reading.deal.bonus | {option})
        if option not in reading.game.bonus_supply:
            reading.redeal()
        reading.play(self.line, self.seat, f"pass {option}")
        reading.checks += 1


def scores(tile: BonusTile) -> bool:
    return any(tile.info.pass_vp.values()) or tile.info.shipping_vp > 0


@dataclass
class RoundStart(Guess):
    """The round tile, as far as it gives VP. Tiles that give the same are told apart later."""

    round: int
    vp: set[int] = field(default_factory=set)  # the amounts that the log shows
    is_grouped: bool = True  # not if a later round's tile is laid before this one is told apart

    def subject(self, reading: Reading) -> str:
        return f"the tile of round {self.round}"

    def options(self, reading: Reading) -> Sequence[tuple[RoundTile, ...]]:
        rounds = reading.deal.rounds
        if given := rounds[self.round - 1]:
            return [(given,)]
        groups = _by_scoring(reading.table.mini_expansions, self.round)
        left = [
            (rate, tiles)
            for rate, group in groups
            if (tiles := tuple(tile for tile in group if tile not in rounds))
        ]
        # If none fits, the replay finds the line at fault.
        fitting = [tiles for rate, tiles in left if all(vp % rate == 0 for vp in self.vp)]
        found = fitting or [tiles for _, tiles in left]
        return found if self.is_grouped else [(tile,) for tiles in found for tile in tiles]

    def take(self, reading: Reading, option: RoundTile) -> None:
        reading.lay(self.round, option)


@dataclass
class RoundEnd(Guess):
    round: int
    rewards: dict[int, tuple[str, int]] = field(default_factory=dict)  # the cult bonus, by seat
    exchangers: set[int] = field(default_factory=set)  # who get something for their spades
    is_complete: bool = False  # whether the log goes on after them
    fault = "no round tile fits this round's VP and this cult bonus"

    def subject(self, reading: Reading) -> str:
        return f"the tile of round {self.round}"

    def options(self, reading: Reading) -> Sequence[RoundTile]:
        kinds = {kind for kind, _ in self.rewards.values()}
        return [it for it in reading.guesses[self.subject(reading)] if kinds <= {_reward(it)}]

    def take(self, reading: Reading, option: RoundTile) -> None:
        for kind, seat, _, before, after in reading.lay(self.round, option):
            is_told = seat in self.rewards or (self.is_complete and seat not in self.exchangers)
            if kind == CULT_BONUS and is_told:
                logged = self.rewards.get(seat, ("", 0))[1]
                if not _is_paid(reading.game, seat, _reward(option), logged, before, after):
                    raise MismatchError(self.fault)
        reading.checks += 1


def _reward(tile: RoundTile) -> str:
    return next((name for name, n in tile.info.goods._asdict().items() if n), "spades")


def _is_paid(
    game: Position, seat: int, what: str, logged: int, before: Sequence[int], after: Sequence[int]
) -> bool:
    """Whether the engine has paid what the log shows, or as much as there was room for."""
    if what == "power":
        gain = power_between(before, after)
        return gain == logged or (gain < logged and not any(after[4:6]))
    player = game._raw_player(seat)
    if what == "spades" and game._speaker(seat) in _EXCHANGING_FANS:
        return True  # whatever they get for them has its own line, or none that is known
    if what == "spades":
        exchanged = player.owed.cult_steps + sum(after[BOWLS]) - sum(before[BOWLS])
        if logged:
            return logged == player.owed.spades + exchanged or bool(player.unlocked)
        return not (exchanged or (player.owed.spades and _can_dig(game.copy(), seat)))
    gain = after[place := STOCK.index(what)] - before[place]
    if what == "priests":
        gain += game.players[seat].owed.unlocks if game.phase == "cult_bonus" else 0
        return gain == logged or (gain < logged and after[place] == game.players[seat].priest_limit)
    return gain == logged


def _can_dig(trial: Position, seat: int) -> bool:
    while trial.current_player != seat:
        actions = trial.legal_actions()
        trial.apply(next((it for it in actions if it.kind == "give_up"), actions[0]))
    return any(action.kind == "transform" for action in trial.legal_actions())


@lru_cache
def _by_scoring(mini_expansions: bool, round: int) -> list[tuple[int, list[RoundTile]]]:
    """The tiles that a round can have, grouped by what they score, with the VP for each."""
    groups: dict[tuple[int, ...], list[RoundTile]] = {}
    for tile in box.round_tiles(mini_expansions, round):
        rates = (*tile.info.building_vp.values(), tile.info.spade_vp, tile.info.town_vp)
        groups.setdefault(rates, []).append(tile)
    return [(max(rates), tiles) for rates, tiles in groups.items()]
