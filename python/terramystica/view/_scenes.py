"""A move as the scenes that a page shows: the move, then the income or scoring that it set off.

The core goes through those without stopping, and reports each player's stock on the way.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from terramystica._core import CODE, ID, is_forced
from terramystica._model.goods import charge
from terramystica.enums import Cult, Phase, Space
from terramystica.game import Game
from terramystica.player import Player
from terramystica.records import events
from terramystica.records.moves import Step

if TYPE_CHECKING:
    from terramystica._core import _Event as Event

# By kind of event: its heading, and the source of the VP that it may bring.
_REWARDS = {
    events.CULT_BONUS: ("Cult bonus", "faction"),
    events.INCOME: ("Income", "faction"),
    **{events.FIRE + i: (f"Final scoring: {it.lower()}", "cults") for i, it in enumerate(Cult)},
    events.NETWORK: ("Final scoring: network", "network"),
    events.FINAL_TILE: ("Final scoring: extra tile", "final_tile"),
    events.RESOURCES: ("Final scoring: resources", "resources"),
}
_UNITS = dict(zip(events.STOCK, ("VP", "C", "W", "P", "", "", "", *events.STOCK[7:]), strict=True))

Change = tuple[int, str]  # as in -4 and "PW"


class Scene(NamedTuple):
    game: Game
    shown: Game  # what the cards show: `game`, or the game as it stood before a reward
    title: str  # empty for the move itself
    changes: dict[int, list[Change]]  # by seat


def scenes(game: Game, steps: Sequence[Step]) -> Iterator[Scene]:
    """Play the steps of a move on `game`."""
    before = game.copy()
    rewards: list[Event] = []
    power: Counter[tuple[int, str]] = Counter()
    for step in steps:
        if rewards and step[1] not in (ID.DONE, ID.MOVE_ON) and not is_forced(game, step):
            yield from _unfolded(before, game.copy(), rewards, power)
            before, rewards, power = game.copy(), [], Counter()
        rewards += [event for event in game._apply_step(*step) if event[0] in _REWARDS]
        for kind, seat, what, _, amount in game._trace():
            effect = CODE.EFFECTS[kind]
            if effect == "burned":
                power[seat, effect] += amount
            elif effect in ("paid", "gained") and CODE.ASSETS[what] in ("power", "tokens"):
                power[seat, f"{effect} {CODE.ASSETS[what]}"] += amount
    if _is_unsold(before) and not _is_unsold(game):
        yield Scene(before, before, "", {})
        yield Scene(game.copy(), game.copy(), "The auction ends", {})
    else:
        yield from _unfolded(before, game.copy(), rewards, power)


def _is_unsold(game: Game) -> bool:
    return game.phase in (Phase.FACTIONS, Phase.AUCTION) and game.rules.auction is not None


def _unfolded(
    before: Game, after: Game, rewards: list[Event], power: Counter[tuple[int, str]]
) -> Iterator[Scene]:
    shown = _as_before(rewards, before, after, before.round)
    changes = {}
    for was, now in zip(before.players, shown.players, strict=True):
        seat = now.seat
        moved = [
            (-power[seat, "burned"], "burned"),
            (-power[seat, "paid power"], "PW"),
            (power[seat, "gained power"], "PW"),
            (power[seat, "gained tokens"] - power[seat, "paid tokens"], "tokens"),
        ]
        # What a faction starts with is no gain.
        changes[seat] = _difference(_stock(was), _stock(now), moved) if was.faction else []
    yield Scene(after, shown, "", changes)

    round = before.round
    while rewards:
        kind, changes = rewards[0][0], {}
        while rewards and rewards[0][0] == kind and rewards[0][1] not in changes:
            (_, seat, _, old, new), *rewards = rewards
            changes[seat] = _difference(old, new, _power_gained(old, new))
            if kind == events.RESOURCES:
                changes[seat] = [it for it in changes[seat] if it[1] == "VP"]
        round = round + 1 if kind == events.INCOME else round
        yield Scene(after, _as_before(rewards, before, after, round), _REWARDS[kind][0], changes)


def _stock(player: Player) -> tuple[int, ...]:
    return player.vp, player.coins, player.workers, player.priests, *player.power, *player.cults


def _difference(old: Sequence[int], new: Sequence[int], power: list[Change]) -> list[Change]:
    changes = [(b - a, unit) for a, b, unit in zip(old, new, _UNITS.values(), strict=True)]
    changes[events.BOWLS] = power
    return [change for change in changes if change[0]]


def _power_gained(old: Sequence[int], new: Sequence[int]) -> list[Change]:
    """An event does not say in which bowl a new token came, so with one the bowls must tell."""
    old, new = old[events.BOWLS], new[events.BOWLS]
    if tokens := sum(new) - sum(old):
        return [(tokens, f"tokens, to {'/'.join(map(str, new))}")]
    return [(charge(new) - charge(old), "PW")]


def _as_before(rewards: Sequence[Event], before: Game, after: Game, round: int) -> Game:
    return cast(Game, _Interlude(rewards, before, after, round)) if rewards else after


class _Interlude:
    """A game with the `rewards` that are yet to be shown taken back."""

    is_over = False
    current_player = -1

    def __init__(self, rewards: Sequence[Event], before: Game, after: Game, round: int) -> None:
        self._after, self.round = after, round
        self.power_actions_used = before.power_actions_used
        self.bonus_supply = {tile: before.bonus_supply.get(tile, 0) for tile in after.bonus_supply}
        self.players = tuple(
            _Unpaid(after, was, [event for event in rewards if event[1] == was.seat])
            for was in before.players
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._after, name)


class _Unpaid(Player):
    vp = coins = workers = priests = 0
    power = (0, 0, 0)
    cults = (0, 0, 0, 0)
    used: tuple[Space, ...] = ()
    vp_by_source: Mapping[str, int] = Counter()

    def __init__(self, after: Game, was: Player, rewards: Sequence[Event]) -> None:
        super().__init__(after, was.seat)
        paid = after.players[was.seat]
        stock: Any = _stock(paid)
        sources = dict(paid.vp_by_source)
        for kind, _, _, old, new in rewards:
            stock = tuple(now - b + a for now, a, b in zip(stock, old, new, strict=True))
            sources[_REWARDS[kind][1]] -= new[0] - old[0]
        self.vp, self.coins, self.workers, self.priests = stock[:4]
        self.power, self.cults = stock[events.BOWLS], stock[7:]
        self.used, self.vp_by_source = was.used, sources
