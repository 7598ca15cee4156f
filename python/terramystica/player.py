"""The snapshot of one player."""

from __future__ import annotations

from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING

from terramystica import _core
from terramystica._model import codes
from terramystica.enums import (
    BonusTile,
    Building,
    Faction,
    FavorTile,
    Phase,
    Space,
    Terrain,
    TownTile,
)
from terramystica.snapshots import Goods, Owed

if TYPE_CHECKING:
    from terramystica._model.holdings import Holdings


class Player:
    """A player as they were when `game.players` was read. Later moves do not change it."""

    # It reads from a private copy of the game, so an attribute costs nothing until it is used.
    __slots__ = ("_fields", "_game", "_seat")

    def __init__(self, game: _core.Game, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._fields: SimpleNamespace | None = None

    @property
    def _raw(self) -> SimpleNamespace:
        if self._fields is None:
            self._fields = self._game._raw_player(self._seat)
        return self._fields

    @property
    def seat(self) -> int:
        """The index in `game.players`."""
        return self._seat

    @property
    def faction(self) -> Faction | None:
        """None until it is chosen. During an auction, the one that this player nominated."""
        return Faction._at(self._game._faction(self._seat))

    @property
    def vp(self) -> int:
        """Victory points."""
        return self._game._stock(self._seat)[0]

    @property
    def vp_by_source(self) -> Mapping[str, int]:
        """Where the VP came from; the values add up to `vp`.

        The keys are `start`, `round_tile`, `bonus_tile`, `favor_tile`, `town`, `advance`,
        `faction`, `leech`, `cults`, `network`, `final_tile` and `resources`.
        """
        return dict(zip(codes.VP_SOURCES, self._raw.vp_by_source, strict=True))

    @property
    def coins(self) -> int:
        """Coins in hand."""
        return self._game._stock(self._seat)[1]

    @property
    def workers(self) -> int:
        """Workers in hand."""
        return self._game._stock(self._seat)[2]

    @property
    def priests(self) -> int:
        """Priests in hand."""
        return self._game._stock(self._seat)[3]

    @property
    def power(self) -> tuple[int, int, int]:
        """The tokens in bowls I, II and III."""
        return self._game._stock(self._seat)[4:7]

    @property
    def cults(self) -> tuple[int, int, int, int]:
        """The positions on fire, water, earth and air."""
        return self._game._stock(self._seat)[7:]

    @property
    def income(self) -> Goods:
        """The income from buildings, favor tiles and the bonus tile held now."""
        return Goods(*self._game._income(self._seat))

    @property
    def buildings(self) -> Mapping[str, Building]:
        """The buildings on the map, by hex."""
        names = codes.hexes(self._game.board, self._raw.buildings)
        return {name: Building._of(self._game._contents(name)[1]) for name in names}

    @property
    def bridges(self) -> tuple[tuple[str, str], ...]:
        """The ends of each bridge built."""
        names = self._game.board._names
        return tuple(
            (names[it.upper], names[it.lower]) for it in self._raw.bridges if names[it.upper]
        )

    @property
    def favors(self) -> tuple[FavorTile, ...]:
        """The favor tiles held."""
        return FavorTile._in(self._raw.favors)

    @property
    def towns(self) -> tuple[TownTile, ...]:
        """The town tiles held."""
        held = self._raw.towns
        return tuple(tile for i, tile in enumerate(TownTile) for _ in range(held >> 2 * i & 3))

    @property
    def bonus(self) -> BonusTile | None:
        """The bonus tile held."""
        return BonusTile._at(self._raw.bonus)

    @property
    def used(self) -> tuple[Space, ...]:
        """The special actions used this round."""
        used = Space._in(self._raw.used)
        own = self.faction.info.stronghold.action if self._is_fan and self.faction else None
        return tuple(own if own and it is Space.ACTA else it for it in used)  # they share a bit

    @property
    def holdings(self) -> Holdings:
        """A fan faction's own stock and markers."""
        from terramystica._model.holdings import holdings

        return holdings(self._game, self._seat)

    @property
    def _is_fan(self) -> bool:
        """Such a faction keeps data of its own in the core's fields of others."""
        return self.faction is not None and self.faction.is_fan_faction

    @property
    def owed(self) -> Owed:
        """Spades, cult steps and the like that wait for the player's decision."""
        owed = Owed(**vars(self._raw.owed))
        return Owed(owed.spades, owed.cult_steps) if self._is_fan else owed

    @property
    def home(self) -> Terrain | None:
        """The terrain that the player builds on; if that varies, their start colour."""
        return Terrain._at(self._raw.home)

    @property
    def color(self) -> Terrain | None:
        """The colour taken in set-up."""
        return Terrain._at(self._raw.color)

    @property
    def unlocked(self) -> tuple[Terrain, ...]:
        """The colours on which the Riverwalkers may build."""
        return () if self._is_fan else Terrain._in(self._raw.unlocked)

    @property
    def keys(self) -> int:
        """Town keys not yet used."""
        return int(self._raw.keys)

    @property
    def shipping(self) -> int:
        """The shipping level, without BON4."""
        return int(self._raw.shipping)

    @property
    def digging(self) -> int:
        """Advances on the digging track."""
        return int(self._raw.digging)

    @property
    def range(self) -> int:
        """The hexes that a tunnel or a carpet flight may skip."""
        return int(self._raw.range)

    @property
    def shifts(self) -> int:
        """How often the Shapeshifters have changed their colour."""
        return 0 if self._is_fan else int(self._raw.shifts)

    @property
    def passed(self) -> bool:
        """Whether the player takes no more turns in the action phase under way."""
        is_acting = self._game._phase == Phase.ACTIONS._number
        return is_acting and self._game._standing(self._seat)[0]

    @property
    def dropped(self) -> bool:
        """Whether the player has left the game."""
        return self._game._standing(self._seat)[1]

    @property
    def forfeited(self) -> bool:
        """Whether the player left with a forfeit, and so ranks last."""
        return bool(self._game._forfeited >> self._seat & 1)

    @property
    def pass_vp(self) -> int:
        """The VP that passing now would bring."""
        return self._game._standing(self._seat)[2]

    @property
    def priest_limit(self) -> int:
        """The most priests that the player can hold now."""
        return self._game._standing(self._seat)[3]

    @property
    def final_tile_measure(self) -> int:
        """What the extra final tile counts for this player; 0 without one."""
        return self._game._standing(self._seat)[4]

    @property
    def may_ordain(self) -> bool:
        """Whether the Darklings may still exchange workers for priests."""
        return bool(self._raw.ordination)

    @property
    def maxima(self) -> tuple[int | None, ...]:
        """During a fast auction, the sealed maximum for each position; None until it is given."""
        if self._game._phase != Phase.AUCTION._number:
            return (None,) * self._game._player_count
        return tuple(map(codes.optional, self._raw.maxima[: self._game._player_count]))

    def _facts(self) -> tuple[object, ...]:
        return self._seat, self._raw, self.buildings, self._game._standing(self._seat)

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Player) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._seat, self._game._stock(self._seat)))

    def __repr__(self) -> str:
        return (
            f"<Player {self._seat}, {self.faction or 'no faction'}: {self.vp} VP, {self.coins} C, "
            f"{self.workers} W, {self.priests} P, power {self.power}, cults {self.cults}>"
        )
