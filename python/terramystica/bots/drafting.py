"""What the factions are worth with the tiles on the table. docs/analysis.md gives the method."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from terramystica import _sim
from terramystica._core import LIMIT
from terramystica._engine.start import implied_rules
from terramystica._util import checks
from terramystica._util.columns import aligned
from terramystica._util.threads import resolve_threads
from terramystica.board import Board, BoardLike
from terramystica.bots.builtin import BuiltIn
from terramystica.bots.lookup import built_in
from terramystica.bots.protocol import Bot
from terramystica.enums import Faction, Phase, Terrain
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.rules import Rules, Setup

_GAMES_AT_A_TABLE = 64
_GAMES_AT_ALL_TABLES = 160


@dataclass(frozen=True)
class DraftedFaction:
    """One faction's prospects.

    Attributes:
        faction: Which one.
        expected_score: Its final VP, from the usual starting VP.
        bid: The VP that it is worth over the weakest faction of the draft.
        dwellings: Where the bot would put the first ones.
        games: The games that the figures rest on.
        color: The terrain under those dwellings: the bot's pick, for a faction that picks one.
    """

    faction: Faction
    expected_score: float
    bid: int
    dwellings: tuple[str, ...]
    games: int
    color: Terrain

    @property
    def starting_vp(self) -> int:
        """The bid as Board Game Arena asks for it."""
        return int(LIMIT.PRICE) - self.bid


@dataclass(frozen=True)
class Draft:
    """Factions from the strongest to the weakest. Printing it gives the table.

    Attributes:
        bot: In whose hands the values hold.
        setup: The tiles, given or drawn.
        drawn: The tiles among them that were not given.
        line_up: The factions in the order of play, if the draft is of one table.
        factions: The strongest first.
    """

    bot: str
    setup: Setup
    drawn: tuple[str, ...]
    line_up: tuple[Faction, ...]
    factions: tuple[DraftedFaction, ...]

    def __str__(self) -> str:
        tiles = [*(self.setup.rounds or ()), *(self.setup.bonus or ()), self.setup.final]
        lines = ["Tiles: " + ",".join(str(tile) for tile in tiles if tile)]
        if self.drawn:
            lines.append(f"Drawn, as --setup does not give them: {','.join(self.drawn)}")
        if self.line_up:
            lines.append(f"Order of play: {', '.join(self.line_up)}")
        rows = [["faction", "expected VP", "bid", "starting VP on BGA", "first dwellings"]]
        for it in self.factions:
            figures = f"{it.expected_score:.1f}", str(it.bid), str(it.starting_vp)
            picked = "" if it.color is it.faction.info.home else f" on {it.color}"
            rows.append([it.faction, *figures, " ".join(it.dwellings) + picked])
        games = min(it.games for it in self.factions)
        lines += [
            f"\n{aligned(rows)}\n",
            f"These are values in the hands of the bot {self.bot}, from {games} or more games of "
            "each faction. People may get more or less out of one.",
            "A bid is the VP to give up, if the weakest faction costs none.",
        ]
        if not self.line_up:
            lines.append("Neighbours matter: for one table, give its --factions in order of play.")
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """The draft as JSON data."""
        return {
            "bot": self.bot,
            "note": f"values in the hands of the bot {self.bot}",
            "setup": self.setup._to_data(),
            "drawn": list(self.drawn),
            "line_up": [it.value for it in self.line_up],
            "factions": [
                {
                    "faction": it.faction.value,
                    "expected_score": it.expected_score,
                    "bid": it.bid,
                    "starting_vp": it.starting_vp,
                    "dwellings": list(it.dwellings),
                    "games": it.games,
                    "color": it.color.value,
                }
                for it in self.factions
            ],
        }


def draft(
    players: int | None = None,
    factions: Iterable[Faction | str] | None = None,
    *,
    seed: int = 0,
    board: BoardLike | None = None,
    rules: Rules | None = None,
    setup: Setup | None = None,
    bot: str | Bot = "best",
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Draft:
    """Rank factions for the tiles on the table, with their bids and first dwellings.

    >>> from terramystica.bots import draft
    >>> draft(factions=["fakirs", "darklings"], bot="fast").factions[-1].bid
    0

    Args:
        players: By default as many as there are factions, if a game can have so many; else 4.
        factions: One for each player, in the order of play, to value that table. Fewer are those
            picked so far, and all that can join them are ranked; more are the ones to rank.
        seed: Draws the tiles that `setup` leaves open.
        board: As for `Game`, and so are `rules` and `setup`. Starting VP play no part.
        bot: A built-in bot.
        threads: By default, one for each usable core. The result does not depend on them.
        progress: As for `review`; called only if the draft is of many tables.
    """
    analyst = built_in(bot, "a draft")
    named = tuple(map(Faction, () if factions is None else checks.sequence(factions, "factions")))
    if len(set(named)) < len(named):
        raise TerraMysticaError("a faction is named twice")
    given = setup or Setup()
    if given.starting_vp is not None:
        raise TerraMysticaError("a draft takes no starting VP: its bids are what they should be")
    if players is None and LIMIT.MIN_PLAYERS <= len(named) <= LIMIT.MAX_PLAYERS:
        players = len(named)
    plain = replace(rules or implied_rules(named, given), auction=None, starting_vp_2017=False)
    empty = Game(players, None, seed, Board.of(board), plain, given, "auto")
    tiles, workers = empty.setup, resolve_threads(threads)
    line_up = named if len(named) == len(empty.players) else ()
    if line_up:
        sold = replace(plain, auction="fast")
        found = _at_one_table(
            Game(None, named, seed, empty.board, sold, tiles, "auto"), analyst, workers
        )
    else:
        found = _at_all_tables(empty, named, analyst, workers, progress)
    found.sort(key=lambda it: -it.expected_score)
    free = found[-1].expected_score
    if not line_up:  # a few very weak factions must not bring all others to the highest bid
        free = max(free, found[0].expected_score - LIMIT.PRICE)
    ranked = [replace(it, bid=_bid(it.expected_score - free)) for it in found]
    known = [*(given.rounds or ()), *(given.bonus or ()), given.final, None]
    laid = [*(tiles.rounds or ()), *(tiles.bonus or ()), tiles.final]
    drawn = tuple(str(tile) for tile in laid if tile not in known)
    return Draft(analyst.name, tiles, drawn, line_up, tuple(ranked))


def _at_one_table(game: Game, bot: BuiltIn, threads: int) -> list[DraftedFaction]:
    """The very figures that the bot bids by."""
    player = copy(bot)
    while game.phase is Phase.FACTIONS:  # colours
        game.apply(player.choose(game))
    worths, games = bot._native().worths(game._capsule(), _GAMES_AT_A_TABLE, threads)
    while game.phase is Phase.AUCTION:  # with no bid above 0, the positions are handed out
        game.apply(game.legal_actions()[0])
    hexes: dict[int, list[str]] = {seat: [] for seat in game.turn_order}
    while game.phase in (Phase.COLORS, Phase.DWELLINGS):
        action = player.choose(game)
        hexes[game.current_player] += [action.hex] if action.hex else []
        game.apply(action)
    gift = LIMIT.PRICE - LIMIT.USUAL_VP
    return [
        _drafted(game, _faction(game, seat), (worth - 100 * gift) / 100, hexes[seat], games)
        for seat, worth in zip(game.turn_order, worths, strict=False)
    ]


def _at_all_tables(
    empty: Game,
    named: tuple[Faction, ...],
    bot: BuiltIn,
    threads: int,
    progress: Callable[[int, int], object] | None,
) -> list[DraftedFaction]:
    native, tables = bot._native(), list(_tables(empty, named, copy(bot)))
    scores: dict[Faction, list[int]] = {}
    openings: dict[Faction, Counter[tuple[str, ...]]] = {}
    pool = ThreadPoolExecutor(threads)
    try:
        trials = pool.map(native.trial, [it._capsule() for it in tables], range(len(tables)))
        for done, (game, (finals, builds)) in enumerate(zip(tables, trials, strict=True), 1):
            for seat in range(len(game.players)):
                hexes = tuple(
                    sorted(filter(None, (game.board._action(it).hex for it in builds[seat])))
                )
                scores.setdefault(_faction(game, seat), []).append(finals[seat])
                openings.setdefault(_faction(game, seat), Counter())[hexes] += 1
            if progress:
                progress(done, len(tables))
    finally:
        pool.shutdown(cancel_futures=True)
    return [
        _drafted(empty, it, round(fmean(vp), 2), openings[it].most_common(1)[0][0], len(vp))
        for it, vp in scores.items()
        if it in named or len(named) < len(empty.players)
    ]


def _tables(empty: Game, named: tuple[Faction, ...], bot: BuiltIn) -> Iterator[Game]:
    """Games after the picks, in which each faction has about as many seats."""
    players = len(empty.players)
    picked, choice = (named, ()) if len(named) < players else ((), named)
    for faction in choice:
        empty.copy().play(f"setup {faction}")  # for the reason why it cannot play
    seated: Counter[Faction] = Counter()
    for number in range(_GAMES_AT_ALL_TABLES):
        game = empty.copy()
        for seat in range(players):
            free = [it.faction for it in game.legal_actions() if it.faction]
            lots = {it: _sim.derive_seed(number, it._number) for it in free}
            due = min(free, key=lambda it: (it not in choice, seated[it], lots[it]))
            faction = picked[seat] if seat < len(picked) else due
            seated[faction] += 1
            game.play(f"setup {faction}")
            while game.phase is Phase.FACTIONS and game.current_player == seat:  # a colour
                game.apply(bot.choose(game))
        yield game


def _drafted(
    game: Game, faction: Faction, score: float, hexes: Sequence[str], games: int
) -> DraftedFaction:
    return DraftedFaction(faction, score, 0, tuple(hexes), games, game.board[hexes[0]].terrain)


def _bid(worth: float) -> int:
    return max(0, min(int(round(worth, 2) + 0.5), int(LIMIT.PRICE)))


def _faction(game: Game, seat: int) -> Faction:
    return Faction._of(game._faction(seat))
