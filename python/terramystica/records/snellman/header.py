"""What precedes play: options, map, tiles and players, read and written."""

from __future__ import annotations

import hashlib
import random
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from terramystica._core import LIMIT
from terramystica._engine.position import Position
from terramystica._model.action import Map
from terramystica._model.layout import Layout
from terramystica.enums import BonusTile, FinalTile, RoundTile
from terramystica.errors import RecordError
from terramystica.records.box import bonus_tiles, can_be_dealt, round_tiles, tiles_in_play
from terramystica.records.given import Given
from terramystica.rules import _LENIENCIES, _SWITCHES, Rules, Setup

_ORIGINAL_2017 = "91645cdb135773c2a7a50e5ca9cb18af54c664c4"
_MAPS = {
    "original": "original",
    "126fe960806d587c78546b30f1a90853b1ada468": "original",
    _ORIGINAL_2017: "original",
    "95a66999127893f5925a5f591d54f8bcb9a670e6": "fire-and-ice-1",
    "be8f6ebf549404d015547152d5f2a1906ae8dd90": "fire-and-ice-2",
    "fdb13a13cd48b7a3c3525f27e4628ff6905aa5b1": "loon-lakes-1.6",
    "b8a54c8e8ea3f50867297da35be5c01b9a6791d2": "loon-lakes-1.3",
    "2afadc63f4d81e850b7c16fb21a1dcd29658c392": "fjords-2.1",
    "54919e13090127079e7cc3540ad0065311f2ecd7": "fjords-2.0",
    "224736500d20520f195970eb0fd4c41df040c08c": "fjords-1.0",
}

# Options by their names in a ledger. Those that the site lacks are spelled like our fields.
_FINAL_SCORING = "fire-and-ice-final-scoring"
_FIELDS = {
    _FINAL_SCORING if name == "final_scoring" else name.replace("_", "-"): name
    for name in _SWITCHES
}
_MINI_EXPANSIONS = {
    "mini-expansion-1": "town-tiles",
    "shipping-bonus": "shipping-bonus",
    "temple-scoring-tile": "temple-scoring-tile",
}
_PAIRS = {f"fire-and-ice-factions/{pair}": pair for pair in ("ice", "volcano")}
_VERSIONS = {
    f"fire-and-ice-factions/variable{f'_v{n}' * (n > 1)}": n
    for n in range(1, LIMIT.VARIABLE_VERSIONS + 1)
}
_ROUND_NUMBERS = [str(number + 1) for number in range(LIMIT.ROUNDS)]
_AUCTIONS = {"open-auction": "open", "fast-auction": "fast"}
_IDLE = (
    *("email-notify", "fire-and-ice-factions", "maintain-player-order"),
    *("loose-engineer-bridge", "shapeshifter-fix-playtest-v1"),
)
_OPTIONS = {*_FIELDS, *_MINI_EXPANSIONS, *_PAIRS, *_VERSIONS, *_AUCTIONS, *_LENIENCIES, *_IDLE}

# The lines without which a game still starts, but as another game.
_SETTINGS = [
    *(("option", name) for name in sorted(_OPTIONS.difference(_IDLE))),
    *(("map", key) for key in _MAPS if key != "original"),
    *(("added final scoring tile:", str(tile)) for tile in FinalTile),
]
_SLIPS = 2  # the letters that a garbled lead may have gained
_PUNCTUATION = re.compile(r"[\W_]+")


@dataclass
class Header:
    given: Given
    options: set[str] = field(default_factory=set)
    board: Map | None = None
    rounds: dict[int, RoundTile] = field(default_factory=dict)
    removed: set[BonusTile] = field(default_factory=set)
    final: FinalTile | None = None
    names: list[str] = field(default_factory=list)
    starting_vp: list[int] | None = None
    player_count: int = 0  # if a line says so
    _draw: tuple[str, str, frozenset[str]] | None = None  # the seed, its version and the options

    def read_heading(self, text: str, is_late: bool) -> bool:
        """Take in a line of a ledger, with spaces for separators. False if it is none of ours.

        Once play has begun, any heading but a known option is somebody's comment.
        """
        match text.lower().split():
            case ["option", name] if name in _OPTIONS:
                self.options.add(name)
            case _ if is_late:
                return False
            case ["option", name, *_] if name in _OPTIONS:  # with somebody's note beside it
                self.options.add(name)
            case ["round", number, "scoring:", tile, *_] if number in _ROUND_NUMBERS:
                self.rounds[int(number)] = RoundTile(tile)
            case ["removing", "tile", tile] if tile.startswith("bon"):
                self.removed.add(BonusTile(tile))
            case ["added", "final", "scoring", "tile:", tile]:
                self.final = FinalTile(tile)
            case ["player", number, *_] if number == f"{len(self.names) + 1}:":
                self.names.append(text.partition(":")[2].strip())
            case ["option" | "map", _]:
                return self.read_command(text)
            case _:
                return False
        return True

    def read_command(self, text: str) -> bool:
        """Take in a line of a command list, in the same way."""
        match text.lower().split():
            case ["option", name] if name not in _OPTIONS:
                raise RecordError(f"unknown option {name!r:.60}")
            case ["option", name]:
                self.options.add(name)
            case ["dropoption", name]:
                self.options.discard(name)
            case ["map", name] if name not in _MAPS:
                if self.given.board is None:
                    raise RecordError(f"unknown map {name!r:.60}: give its file with --board")
            case ["map", name]:
                self.board = Map.named(_MAPS[name])
                self.options |= {"starting-vp-2017"} if name == _ORIGINAL_2017 else set()
            case ["board", first_row, *rows] if len(rows) > 1 and len(first_row) == 1:
                layout = {"rows": [row.upper() for row in rows], "first_row": first_row.upper()}
                self.board = Map._from_data(layout)
            case ["score", *tiles] if tiles and tiles[0].startswith("score"):
                self.rounds = dict(enumerate(map(RoundTile, tiles), 1))
            case ["delete", tile]:
                self.removed.add(BonusTile(tile))
            case ["final-scoring", tile]:
                self.final = FinalTile(tile)
            case ["starting-vp", *points] if all(re.fullmatch("[0-9]{1,4}", vp) for vp in points):
                self.starting_vp = list(map(int, points))
            case ["player", _, *more] if not more or more[0] in ("email", "username"):
                self.names.append(text.split()[1])
            case ["randomize", "v1" | "v2" as version, "seed", _, *_]:
                # The site stores no `player` lines, so their number may be known only later.
                self._draw = (text.split(maxsplit=3)[3], version, frozenset(self.options))
                if self.names:
                    self._randomize(len(self.names))
            case ["faction-variant", name]:
                raise RecordError(f"the playtest boards of {name!r:.60} are not supported")
            case ["order", _]:
                self.names = [""] * len(self.names)  # seats by account, which we do not keep
            case ["player-count", count] if re.fullmatch("[0-9]", count):
                self.player_count = int(count)
            case ["admin", "email", *_] | ["start-preview"] | ["abort"]:
                pass
            case _:
                return False
        return True

    def missing_line(self, text: str) -> str | None:
        """The line that `text` is a garbled form of, if the whole header lacks its setting."""
        letters = _letters(text)
        for lead, name, ending in _endings():
            if not letters.endswith(ending):
                continue
            found = letters.removesuffix(ending)
            # A name that is one plain word may end any title.
            if name.isalpha() and len({*found} & {*lead}) < len({*lead}) - 1:
                continue
            given = {"option": name in self.options, "map": self.board}.get(lead, self.final)
            if len(found) <= len(_letters(lead)) + _SLIPS:
                return None if given else f"{lead} {name}"
        return None

    def game(
        self, players: int, leniencies: Collection[str] = (), spare: Sequence[BonusTile] = ()
    ) -> Position:
        """The game before anyone has picked a faction, without the `spare` bonus tiles."""
        kind, given = self.given.kind, self.given.setup
        self._randomize(players + len(spare))
        rounds = {n: RoundTile(tile) for n, tile in enumerate(given.rounds or (), 1) if tile}
        rounds |= self.rounds
        if sorted(rounds) != [*range(1, LIMIT.ROUNDS + 1)]:
            raise RecordError(
                f"the header names {len(rounds)} round tiles, and a game has {LIMIT.ROUNDS}"
            )
        bonus = self.bonus_tiles(players + len(spare))
        tiles = [tile for _, tile in sorted(rounds.items())]
        setup = Setup(tiles, {*bonus} - {*spare}, self.final, self.starting_vp)
        board = self.board or self._given_board()
        return kind(players, None, 0, board, self._rules(leniencies), setup)

    def bonus_tiles(self, players: int) -> list[BonusTile]:
        self._randomize(players)
        bonus = [tile for tile in _bonus_tiles(self.options) if tile not in self.removed]
        if not self.removed and self.given.setup.bonus:
            bonus = [*map(BonusTile, self.given.setup.bonus)]
        if len(bonus) != tiles_in_play(players):
            raise RecordError(
                f"the header leaves {len(bonus)} bonus tiles in play, "
                f"and {players} players use {tiles_in_play(players)}"
            )
        return bonus

    def _given_board(self) -> Layout | None:
        """The site letters a map that opens with a short row from B."""
        board = self.given.board
        if board is None:
            return None
        return board._shared(board.rows, "B" if len(board.rows[0]) < len(board.rows[1]) else "A")

    def _rules(self, leniencies: Collection[str]) -> Rules:
        def chosen(names: dict[str, Any]) -> list[Any]:
            return [value for name, value in names.items() if name in self.options]

        switches: dict[str, Any] = {key: name in self.options for name, key in _FIELDS.items()}
        switches["final_scoring"] &= self.final is not None
        versions = chosen(_VERSIONS)
        return Rules(
            mini_expansions=chosen(_MINI_EXPANSIONS),
            fire_and_ice=chosen(_PAIRS) + ["variable"] * bool(versions),
            variable_version=min(versions, default=Rules.variable_version),
            auction=next(iter(chosen(_AUCTIONS)), None),
            _leniencies=[*leniencies, *self.options.intersection(_LENIENCIES)],
            **switches,
        )

    def _randomize(self, players: int) -> None:
        """Draw tiles and seats as the site does: a Mersenne Twister keyed by the seed's SHA-1."""
        if self._draw is None:
            return
        (seed, version, options), self._draw = self._draw, None
        digest = hashlib.sha1(seed.encode(errors="replace"), usedforsecurity=False).digest()
        twister = random.Random(int.from_bytes(digest, "little"))

        def shuffled(items: Sequence[Any]) -> list[Any]:
            return sorted(items, key=lambda _: twister.getrandbits(32))

        tiles = round_tiles(_minis(options), 1)
        while not can_be_dealt(_minis(options), Setup(rounds := shuffled(tiles)[: LIMIT.ROUNDS])):
            pass
        self.rounds = dict(enumerate(rounds, 1))
        bonus = shuffled(sorted(set(_bonus_tiles(options)) - self.removed))
        self.removed.update(bonus[: -tiles_in_play(players)])
        if "maintain-player-order" not in options:
            self.names = shuffled(sorted(self.names, key=str.lower) or [""] * players)
        if _FINAL_SCORING in options:
            finals = sorted(FinalTile)
            self.final = (finals if version == "v1" else shuffled(finals))[0]


def _letters(text: str) -> str:
    return _PUNCTUATION.sub("", text.lower())


@cache
def _endings() -> list[tuple[str, str, str]]:
    """Longest first, since one name may end with another."""
    endings = [(lead, name, _letters(name)) for lead, name in _SETTINGS]
    return sorted(endings, key=lambda it: -len(it[2]))


def _minis(options: Collection[str]) -> tuple[str, ...]:
    return tuple(part for name, part in _MINI_EXPANSIONS.items() if name in options)


def _bonus_tiles(options: Collection[str]) -> Sequence[BonusTile]:
    return bonus_tiles(_minis(options))


def header_commands(
    game: Position, names: Sequence[str], more_options: Collection[str]
) -> list[str]:
    """The commands that set up `game`, but for its factions."""
    rules, setup, board = game.rules, game.setup, game.board
    minis, pairs = rules._parts("mini_expansions"), rules._parts("fire_and_ice")
    options = [name for name, key in _FIELDS.items() if getattr(rules, key)]
    options += [name for name, part in _MINI_EXPANSIONS.items() if part in minis]
    options += [name for name, pair in _PAIRS.items() if pair in pairs]
    options += [list(_VERSIONS)[rules.variable_version - 1]] * ("variable" in pairs)
    options += [name for name, kind in _AUCTIONS.items() if kind == rules.auction]
    options += sorted({*rules._leniencies, *more_options})

    if board.name not in _MAPS.values():
        place = [f"board {board._first_row} {' '.join(board.rows)}"]
    elif board.name != "original":
        place = [f"map {key}" for key, name in _MAPS.items() if name == board.name]
    elif rules.starting_vp_2017:
        options.remove("starting-vp-2017")
        place = [f"map {_ORIGINAL_2017}"]
    else:
        place = []

    tiles = _bonus_tiles(options)
    lines = [*(f"option {name}" for name in options), *place]
    lines.append(f"score {','.join(game.round_tiles)}")
    lines += [f"delete {tile}" for tile in tiles if tile not in (setup.bonus or ())]
    for seat, name in enumerate(names, 1):
        lines.append(f"player {re.sub(r'[^-A-Za-z0-9_]', '_', name)[:40] or f'p{seat}'}")
    if setup.final:
        lines.append(f"final-scoring {setup.final}")
    if setup.starting_vp:
        lines.append(f"starting-vp {','.join(map(str, setup.starting_vp))}")
    return lines
