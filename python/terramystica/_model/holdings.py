"""What a fan faction has of its own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from terramystica import _core
from terramystica._model import codes
from terramystica._model.factions import Faction
from terramystica._model.goods import Goods
from terramystica._model.names import Building, Terrain
from terramystica._model.tiles import BonusTile

OWN_FIELDS: Mapping[str | None, tuple[str, ...]] = {
    Faction.ARCHITECTS: ("town_tiles",),
    Faction.ARCHIVISTS: ("second_bonus",),
    Faction.ATLANTEANS: ("town_rewards",),
    Faction.CHASH_DALLAH: ("income_level",),
    Faction.CHILDREN_OF_THE_WYRM: ("river_tokens",),
    Faction.DJINN: ("lamps",),
    Faction.GOBLINS: ("treasures",),
    Faction.TREASURERS: ("safe", "depositable"),
    Faction.CHANGELINGS: ("colors", "rows", "ninth"),
    Faction.FIREWALKERS: ("floor",),
    Faction.GEOLOGISTS: ("marks", "marks_due"),
    Faction.KINGDOM_OF_EMBER: ("lava", "lava_due", "free_lava_due", "town_tiles"),
}
ROWS = {Building.DWELLING: "dwellings", Building.TRADING_POST: "posts", Building.TEMPLE: "temples"}


@dataclass(frozen=True, slots=True, repr=False)
class Holdings:
    """A fan faction's own stock and markers. What the faction does not have is None.

    Attributes:
        lamps: The Djinn's.
        treasures: The Goblins'.
        income_level: The Chash Dallah's, from 0 to 4.
        town_rewards: How many of their three the Atlanteans have had.
        second_bonus: The Archivists' second bonus tile.
        river_tokens: The hexes that hold a token of the Children of the Wyrm.
        safe: What the Treasurers' safe holds.
        depositable: What they may put into it now.
        floor: The Firewalkers'.
        marks: The colours that the Geologists have marked.
        marks_due: The marks that they may yet add or remove.
        colors: The Changelings' A, B and C.
        rows: The colours of their waiting dwellings, trading houses and temples, the next first.
        ninth: The colour of the dwelling on their ninth space.
        lava: By hex, for each building of the Kingdom of Ember that has any.
        lava_due: Lava that they must put under dwellings.
        free_lava_due: Lava that they must put under any buildings.
        town_tiles: Where those of the Architects or the Kingdom of Ember lie.
    """

    lamps: int | None = None
    treasures: int | None = None
    income_level: int | None = None
    town_rewards: int | None = None
    second_bonus: BonusTile | None = None
    river_tokens: tuple[str, ...] | None = None
    safe: Goods | None = None
    depositable: Goods | None = None
    floor: int | None = None
    marks: tuple[Terrain, ...] | None = None
    marks_due: int | None = None
    colors: tuple[Terrain, ...] | None = None
    rows: Mapping[Building, tuple[Terrain, ...]] | None = None
    ninth: Terrain | None = None
    lava: Mapping[str, int] | None = None
    lava_due: int | None = None
    free_lava_due: int | None = None
    town_tiles: tuple[str, ...] | None = None

    def __repr__(self) -> str:
        values = ((it.name, getattr(self, it.name)) for it in fields(self))
        return f"Holdings({', '.join(f'{k}={v!r}' for k, v in values if v is not None)})"


def holdings(game: _core.Game, seat: int) -> Holdings:
    names = OWN_FIELDS.get(Faction._at(game._faction(seat)), ())
    if not names:
        return Holdings()
    own, raw, board = game._holdings(seat), game._raw_player(seat), game.board
    lava = zip(codes.hexes(board, raw.buildings), own.lava, strict=False)
    values: dict[str, Any] = vars(own) | {
        "second_bonus": BonusTile._at(own.second_bonus),
        "river_tokens": tuple(codes.hexes(board, game._field("river_tokens"))),
        "safe": Goods(*own.safe),
        "depositable": Goods(*own.depositable),
        "marks": Terrain._in(own.marks),
        "marks_due": raw.owed.unlocks,
        "colors": _colors(own.colors),
        "rows": {kind: _colors(getattr(own, row)) for kind, row in ROWS.items()},
        "ninth": Terrain._at(own.ninth),
        "lava": {hex: count for hex, count in lava if count},
        "lava_due": raw.owed.unlocks,
        "free_lava_due": raw.owed.tokens,
        "town_tiles": tuple(codes.hexes(board, game._field("town_marks") & raw.buildings)),
    }
    return Holdings(**{name: values[name] for name in names})


def _colors(numbers: Iterable[int]) -> tuple[Terrain, ...]:
    return tuple(filter(None, map(Terrain._at, numbers)))
