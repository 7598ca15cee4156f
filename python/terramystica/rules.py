"""What is agreed before a game: its rules and its set-up."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from terramystica._core import LIMIT, OPTION
from terramystica._util import checks
from terramystica._util.files import StrPath, clean_text, parse_json, read_text
from terramystica.enums import BonusTile, FinalTile, RoundTile
from terramystica.errors import TerraMysticaError

_PARTS = {name: vars(getattr(OPTION, name)) for name in ("mini_expansions", "fire_and_ice")}
_SWITCHES: dict[str, int] = vars(OPTION.switches)
_LENIENCIES: dict[str, int] = vars(OPTION.leniencies)
PLAYER_COUNTS: range = range(LIMIT.MIN_PLAYERS, LIMIT.MAX_PLAYERS + 1)
"""The numbers of players that a game can have."""

_FIRST_LANDSCAPES = "first-landscape-rules"
_EDITION, _LATEST_EDITION = "landscape_rules", 2
_AUCTIONS: tuple[Literal["open", "fast"] | None, ...] = (None, "open", "fast")


def _chosen(value: Any, name: str, parts: Collection[str]) -> tuple[str, ...]:
    """The parts that `value` turns on, in the order of `parts`."""
    if not isinstance(value, Collection):
        return tuple(parts) if checks.flag(value, name) else ()
    named = [str(part).lower().replace("_", "-") for part in checks.sequence(value, name)]
    for part in named:
        if part not in parts:
            raise TerraMysticaError(
                f"{name} has no part {part!r:.60}: give True, False or some of {', '.join(parts)}"
            )
    return tuple(part for part in parts if part in named)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The options of a game. The defaults are those of league play.

    Attributes:
        mini_expansions: All three, none, or some of `"town-tiles"` (TW6 to TW8),
            `"shipping-bonus"` (BON10) and `"temple-scoring-tile"` (SCORE9).
        variable_turn_order: Players act next round in the sequence in which they passed.
        fire_and_ice: All six factions, none, or some of the pairs `"ice"`, `"volcano"` and
            `"variable"`.
        final_scoring: Play with one of the extra final scoring tiles.
        landscapes: Each faction has its special landscape.
        auction: `None`, `"fast"` (sealed maximum bids) or `"open"`.
        landscape_prerequisites: Some landscapes need a certain building first.
        variable_version: Which prices the Riverwalkers and Shapeshifters pay, 1 to 5.
        starting_vp_2017: Starting VP come from the 2017 table, by faction.
        errata_cultist_power: If all neighbours decline, Cultists and Shapeshifters get 1 power.
        strict_darkling_sh: The Darklings ordain only in the turn of their stronghold.
        strict_chaosmagician_sh: Passing ends the Chaos Magicians' double action.
        strict_leech: In records, offers of power must be answered in order.
        keyless_tw8: The 11-VP town tile gives no key.
        spade_rewards_on_use: Spades earn their VP and power when used, not when gained.
        any_bowl_tokens: Tokens that Dragonlords and Shapeshifters give up may leave any bowl.
        bga: Play as Board Game Arena does, where real games show that it differs.
        fan_factions: The fourteen with a home colour, and those of the other six whose family
            `fire_and_ice` allows. They do not go with `landscapes`.
        older_fan_boards: The Chash Dallah, Enlightened and Goblins as BGA first had them.
    """

    mini_expansions: bool | Collection[str] = True
    variable_turn_order: bool = True
    fire_and_ice: bool | Collection[str] = False
    final_scoring: bool = False
    landscapes: bool = False
    auction: Literal["open", "fast"] | None = None
    landscape_prerequisites: bool = False
    variable_version: int = 5
    starting_vp_2017: bool = False
    errata_cultist_power: bool = True
    strict_darkling_sh: bool = True
    strict_chaosmagician_sh: bool = True
    strict_leech: bool = True
    keyless_tw8: bool = False
    spade_rewards_on_use: bool = False
    any_bowl_tokens: bool = False
    bga: bool = False
    fan_factions: bool = False
    older_fan_boards: bool = False
    _leniencies: Collection[str] = field(default=())

    def __post_init__(self) -> None:
        # One spelling for each meaning, so that equal rules compare equal.
        tidy = vars(self)
        for name, parts in _PARTS.items():
            chosen = _chosen(tidy[name], name, parts)
            tidy[name] = chosen if 0 < len(chosen) < len(parts) else bool(chosen)
        for name in _SWITCHES:
            tidy[name] = checks.flag(tidy[name], name)
        if self.fan_factions and self.landscapes:
            raise TerraMysticaError(
                "the fan factions have no landscapes: turn off either fan_factions or landscapes"
            )
        leniencies = _chosen(self._leniencies, "leniencies", _LENIENCIES)
        tidy["_leniencies"] = tuple(
            name for name in leniencies if name != _FIRST_LANDSCAPES or self.landscapes
        )
        tidy["variable_version"] = checks.integer(
            self.variable_version, "variable_version", 1, LIMIT.VARIABLE_VERSIONS
        )
        auction = self.auction.lower() if isinstance(self.auction, str) else self.auction
        if auction not in _AUCTIONS:
            raise TerraMysticaError(f"auction must be None, 'fast' or 'open', not {auction!r:.60}")
        tidy["auction"] = auction

    def __repr__(self) -> str:
        changed = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    @property
    def _names_fans(self) -> bool:
        """Whether positions and records need version 2."""
        return self.fan_factions or self.older_fan_boards

    def _parts(self, name: str) -> tuple[str, ...]:
        return _chosen(getattr(self, name), name, _PARTS[name])

    def _to_native(self) -> tuple[int, int, int]:
        """The fields of terra::Rules: options, auction and variable_version."""
        bits = [bit for name, bit in _SWITCHES.items() if getattr(self, name)]
        bits += [_PARTS[name][part] for name in _PARTS for part in self._parts(name)]
        bits += [_LENIENCIES[name] for name in self._leniencies]
        return sum(bits), _AUCTIONS.index(self.auction), self.variable_version

    @classmethod
    def _from_native(cls, options: int, auction: int, variable_version: int) -> Rules:
        values: dict[str, Any] = {name: options & bit > 0 for name, bit in _SWITCHES.items()}
        for name, parts in {**_PARTS, "_leniencies": _LENIENCIES}.items():
            values[name] = [part for part, bit in parts.items() if options & bit]
        return cls(auction=_AUCTIONS[auction], variable_version=variable_version, **values)

    def _to_data(self) -> dict[str, Any]:
        data = {
            name.lstrip("_"): list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
        }
        # Later options appear only where they are in force, so other games are stored as ever.
        for name in ("bga", "fan_factions", "older_fan_boards"):
            if not getattr(self, name):
                data.pop(name, None)
        if _FIRST_LANDSCAPES in self._leniencies:
            data["leniencies"].remove(_FIRST_LANDSCAPES)
        elif self.landscapes:
            data[_EDITION] = _LATEST_EDITION
        if not data["leniencies"]:
            del data["leniencies"]
        return data

    @classmethod
    def _from_data(cls, data: object, is_stored: bool = True) -> Rules:
        """Stored rules that name no edition of the landscapes were stored by the first release."""
        names = {f.name.lstrip("_"): f.name for f in fields(cls)}
        given = dict(checks.mapping(data, "rules", [*names, _EDITION]))
        edition = given.pop(_EDITION, 1 if is_stored else _LATEST_EDITION)
        rules = cls(**{names[key]: value for key, value in given.items()})
        if checks.integer(edition, _EDITION, 1, _LATEST_EDITION) == _LATEST_EDITION:
            return rules
        return replace(rules, _leniencies=[*rules._leniencies, _FIRST_LANDSCAPES])


@dataclass(frozen=True)
class Setup:
    """The tiles and starting VP of a game. What is left out is drawn from the seed.

    Attributes:
        rounds: The round tiles from round 1 on; `None` in the list leaves that round open.
        bonus: Bonus tiles that are in play, up to three more than there are players, or four
            with the Archivists.
        final: The extra final scoring tile.
        starting_vp: The starting VP of each seat.
    """

    rounds: Sequence[RoundTile | str | None] | None = None
    bonus: Collection[BonusTile | str] | None = None
    final: FinalTile | str | None = None
    starting_vp: Sequence[int] | None = None

    def __post_init__(self) -> None:
        tidy = vars(self)
        if self.rounds is not None:
            rounds = checks.sequence(self.rounds, "rounds")
            if len(rounds) > LIMIT.ROUNDS:
                raise TerraMysticaError(f"a game has {LIMIT.ROUNDS} round tiles, not {len(rounds)}")
            tidy["rounds"] = tuple(None if tile is None else RoundTile(tile) for tile in rounds)
        if self.bonus is not None:
            bonus = map(BonusTile, checks.sequence(self.bonus, "bonus"))
            tidy["bonus"] = tuple(sorted(bonus, key=lambda tile: tile._number))
        if self.final is not None:
            tidy["final"] = FinalTile(self.final)
        if self.starting_vp is not None:
            tidy["starting_vp"] = tuple(
                checks.integer(vp, "a starting VP", 0, LIMIT.STARTING_VP)
                for vp in checks.sequence(self.starting_vp, "starting_vp")
            )

    @classmethod
    def _of_tidy(cls, **values: object) -> Setup:
        """From all fields as `__post_init__` would leave them, without the time of its checks."""
        setup = cls.__new__(cls)
        vars(setup).update(values)
        return setup

    @classmethod
    def parse(cls, text: str) -> Setup:
        """Read tiles, as in `"SCORE1,SCORE4,BON3,building-on-edge"`, or JSON with the fields."""
        text = clean_text(text, "the set-up", TerraMysticaError)
        if text.lstrip().startswith("{"):
            return cls._from_data(parse_json(text, "the set-up", TerraMysticaError))
        tiles = [tile.upper() for tile in checks.sequence(text, "the set-up")]
        rounds = [tile for tile in tiles if tile.startswith("SCORE")]
        bonus = [tile for tile in tiles if tile.startswith("BON")]
        final = [tile for tile in tiles if tile not in rounds + bonus]
        return cls(rounds or None, bonus or None, ",".join(final) or None)

    @classmethod
    def load(cls, path: StrPath) -> Setup:
        """Read a file of JSON with the fields."""
        data = parse_json(read_text(path, TerraMysticaError), str(path), TerraMysticaError)
        try:
            return cls._from_data(data)
        except TerraMysticaError as error:
            raise TerraMysticaError(f"{path}: {error}") from None

    def _to_data(self) -> dict[str, Any]:
        return {
            "rounds": None if self.rounds is None else [t and str(t) for t in self.rounds],
            "bonus": None if self.bonus is None else [str(tile) for tile in self.bonus],
            "final": self.final and str(self.final),
            "starting_vp": None if self.starting_vp is None else list(self.starting_vp),
        }

    @classmethod
    def _from_data(cls, data: object) -> Setup:
        given: Mapping[str, Any] = checks.mapping(data, "setup", (f.name for f in fields(cls)))
        return cls(**given)
