"""The game that a log's opening describes, but for the tiles."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from terramystica._core import LIMIT
from terramystica._engine.position import Position
from terramystica._model.layout import Layout
from terramystica.auction import resolve_auction
from terramystica.enums import BonusTile, Faction, FinalTile, RoundTile
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.bga.log import Line, Log
from terramystica.records.box import tiles_in_play
from terramystica.records.errors import at_line
from terramystica.records.given import Given
from terramystica.rules import Rules, Setup

_BOARDS = {
    "fire & ice": "fire-and-ice",
    "lakes": "loon-lakes",
    "fjords": "fjords",
    "archipelago": "archipelago",
    "base": "original",
    "revised": "revised",
    "fire and ice": "fire-and-ice",
    "loon lakes": "loon-lakes",
    "fjord": "fjords",
}
_SHOWN_BY_PLAY = ("landscapes expansion", "fire and ice - final scoring tiles")
_SWITCH = re.compile(r"(?:(?P<off>off|no|disabled)|on|yes|enabled)(?![a-z])", re.IGNORECASE)
_BOARD_NAME = re.compile(r"(?:the )?([a-z &]*?)(?: game)?(?: board| map)?(?:\W*\d.*|\W*)")


class Deal(NamedTuple):
    """What a log does not say, as far as it has been given or guessed."""

    board: Layout
    rounds: tuple[RoundTile | None, ...]
    bonus: frozenset[BonusTile]
    final: FinalTile | None
    variable_turn_order: bool = True


class Table:
    """Seats are in the order of bidding if the auction is replayed, and else in that of play."""

    def __init__(self, log: Log, given: Given, older_fan_boards: bool = False) -> None:
        self.given, self.notes = given, list[str]()
        self._settings = {it.part("name"): it for it in reversed(log.lines) if it.kind == "setting"}
        self.seatings, self.nominations, self.bids = (
            [line for line in log.lines if line.kind == kind]
            for kind in ("seat", "nominate", "bid")
        )
        _refuse_repeats(self.seatings, log, "is seated")
        _refuse_repeats(self.nominations, log, "nominates")
        self.factions = log.factions
        self.auction = self._auction()
        self.entries = self.nominations if self.auction else self.seatings
        self.seats = {line.speaker: seat for seat, line in enumerate(self.entries)}
        self.names = [log.names[speaker] for speaker in self.seats]
        self.players = self._players(log)
        self.boards = self._boards()
        self.has_final_tile = self._is_on(
            "fire and ice - final scoring tiles",
            given.setup.final is not None
            or any("final scoring" in line.part("source") for line in log.lines[-60:]),
        )
        if given.setup.final and not self.has_final_tile:
            raise RecordError(f"the log has no extra final tile, and {given.setup.final} is given")
        self.mini_expansions = self._is_on("mini-expansions", True)
        # The option alone changes nothing in a game that has been played.
        self.has_fans = any(it.is_fan_faction for it in self.factions.values())
        self._options = (
            self.mini_expansions,
            self._is_on("landscapes expansion", any(it.kind == "landscape" for it in log.lines)),
            self.has_final_tile,
            self._is_on("fire and ice - factions", False)
            or any(it.info.family != "base" for it in self.factions.values()),
            self.auction,
            self.has_fans,
            older_fan_boards,
        )
        if "mini-expansions" not in self._settings:
            self.notes.append(
                "the log lacks its options: the mini-expansions are taken to be on, and the "
                "others off unless a line shows them"
            )
        elif lacking := [name for name in _SHOWN_BY_PLAY if name not in self._settings]:
            self.notes.append(
                f"the log lacks its line on {' and on '.join(map(repr, lacking))}: "
                "an option is taken to be off unless a line shows it"
            )
        # Otherwise the factions are picked by steps.
        self.is_seated = not self.auction and len(self.seatings) == self.players
        self._starting_vp = self._vp()

    def first_deal(self) -> Deal:
        setup = self.given.setup
        rounds = [RoundTile(tile) if tile else None for tile in setup.rounds or ()]
        return Deal(
            self.boards[0],
            (*rounds, *[None] * (LIMIT.ROUNDS - len(rounds))),
            frozenset([*map(BonusTile, setup.bonus or ()), *self.given.holds.values()]),
            FinalTile(setup.final) if setup.final else None,
            self.given.turn_order != "fixed",
        )

    def game(self, deal: Deal) -> Position:
        """A new game. What `deal` leaves open is drawn."""
        factions = [self.faction(line) for line in self.seatings] if self.is_seated else None
        setup = Setup(deal.rounds, deal.bonus, deal.final, self._starting_vp)
        rules = _rules(deal.variable_turn_order, *self._options)
        return self.given.kind(self.players, factions, 0, deal.board, rules, setup)

    def faction(self, line: Line) -> Faction:
        return self.factions[line.part("faction")]

    def position(self, line: Line) -> int:
        """That of the faction which a bid is for, from 0."""
        for position, nomination in enumerate(self.nominations):
            if self.faction(nomination) is self.factions.get(line.part("faction")):
                return position
        raise at_line(line.number, f"nobody has nominated the {line.part('faction')}")

    def _auction(self) -> str | None:
        """The kind of auction to replay."""
        nominations, seatings, bids = self.nominations, self.seatings, self.bids
        if seatings and not bids:
            return None
        positions = [line.amount() for line in nominations]
        if not nominations or positions != list(range(1, len(nominations) + 1)):
            if not seatings:
                raise at_line(nominations[0].number, "the log lacks the first nominations")
            self.notes.append("the log lacks nominations, so the auction is not replayed")
            return None
        if not bids:
            # Sealed bids show only when all are in, and a first one would do as an open bid too.
            self.notes.append("the log ends before the first bid; the auction is taken to be fast")
        elif not bids[0].part("sealed"):
            return "open"
        if seatings and not self._bids_lead_to_seats():
            self.notes.append("the sealed bids lead to other seats here, so they are not replayed")
            return None
        return "fast"

    def _bids_lead_to_seats(self) -> bool:
        """The site breaks the last tie at random. Bids that are damaged fail in the replay."""
        bidders = [line.speaker for line in self.nominations]
        prices = {(it.speaker, self.position(it)): price_of(it) for it in self.bids}
        try:
            lots = resolve_auction([[prices[it, i] for i in range(len(bidders))] for it in bidders])
        except (KeyError, TerraMysticaError):
            return True
        return all(
            (line.speaker, price_of(line)) == (bidders[winner], price)
            for line, (winner, price) in zip(self.seatings, lots, strict=False)
        )

    def _players(self, log: Log) -> int:
        last = self.entries[-1]
        if self.auction and self.bids:
            return len(self.entries)
        if log.lines[-1].kind not in ("seat", "nominate") and len(self.entries) > 1:
            return len(self.entries)
        # The log ends among the seats, so more may follow.
        setup = self.given.setup
        hints = [line.amount() for line in log.lines if line.kind == "assign"]
        hints += [len(self.nominations), len(setup.starting_vp or ()), _players_for(setup)]
        players = max(len(self.entries), LIMIT.MIN_PLAYERS, *hints)
        self.notes.append(
            f"the log ends at line {last.number}, while the players are seated; "
            f"they are taken to be {players}"
        )
        return int(players)

    def _vp(self) -> list[int] | None:
        logged = [line.amount() for line in self.seatings if line.part("count")]
        given = list(self.given.setup.starting_vp or ())
        if self.auction or not (logged or given):
            return None
        if len(logged) < len(self.seatings) and logged:
            line = next(line for line in self.seatings if not line.part("count"))
            raise at_line(line.number, "this seat lacks its starting VP, and others have theirs")
        # A seat that the log does not reach starts like the first.
        return logged + (given or logged[:1] * self.players)[len(logged) : self.players]

    def _boards(self) -> list[Layout]:
        """The named or given map; if ledgers letter it from B, also lettered from A."""
        setting, given = self._settings.get("game board"), self.given.board
        name = _BOARD_NAME.fullmatch(setting.part("value").lower()) if setting else None
        known = _BOARDS.get(name[1].replace(" base", "") if name else "")
        if setting and not (known or given):  # perhaps with a version, or in other words
            words = [word for word in _BOARDS if word in setting.part("value").lower()]
            known = _BOARDS[max(words, key=len)] if words else None
            self.notes += [f"the board is taken to be {known}"] * bool(words)
        if setting and not (known or given):
            raise at_line(
                setting.number,
                f"the board {setting.part('value')!r} is not supported by name, and a log does "
                "not hold its layout: give its file with --board",
            )
        if not (setting or given):
            self.notes.append("the log names no board; it is taken to be the original one")
        kind = self.given.kind._board_class
        board = given if given is not None and not known else kind.named(known or "original")
        if setting and given is not None and given.rows != board.rows:
            raise at_line(setting.number, "this is not the given board")
        return list(dict.fromkeys([board, kind._shared(board.rows, "A")]))

    def _is_on(self, name: str, default: bool) -> bool:
        if name not in self._settings:
            return default
        line = self._settings[name]
        if not (match := _SWITCH.match(line.part("value"))):
            raise at_line(line.number, f"expected On or Off, not {line.part('value')!r:.60}")
        return not match["off"]


def price_of(line: Line) -> int:
    """A log gives the VP that a bidder would start with."""
    return int(LIMIT.PRICE) - line.amount()


@lru_cache(maxsize=64)
def _rules(
    variable: bool,
    minis: bool,
    landscapes: bool,
    final: bool,
    expansion: bool,
    auction: str | None,
    fans: bool,
    older: bool,
) -> Rules:
    return Rules(
        variable_turn_order=variable,
        mini_expansions=minis,
        landscapes=landscapes,
        final_scoring=final,
        fire_and_ice=expansion,
        auction=auction,  # type: ignore[arg-type]
        bga=True,
        spade_rewards_on_use=True,
        strict_leech=False,
        fan_factions=fans,
        older_fan_boards=older,
        _leniencies=(
            *("loose-ordination", "loose-cultist-ordering", "loose-convert-phase"),
            *("loose-bridge-move", "loose-floor-coin") * fans,
        ),
    )


def _players_for(setup: Setup) -> int:
    """The fewest players who have that many bonus tiles."""
    for players in range(LIMIT.MIN_PLAYERS, LIMIT.MAX_PLAYERS):
        if len(setup.bonus or ()) <= tiles_in_play(players):
            return players
    return int(LIMIT.MAX_PLAYERS)


def _refuse_repeats(lines: list[Line], log: Log, verb: str) -> None:
    for index, line in enumerate(lines):
        if any(line.speaker == earlier.speaker for earlier in lines[:index]):
            name = log.names[line.speaker]
            raise at_line(line.number, f"{name!r} {verb} twice: a file holds one game")
        if index == LIMIT.MAX_PLAYERS:
            raise at_line(line.number, f"a game has at most {LIMIT.MAX_PLAYERS} players")
