"""`simulate`, `arena` and `compare`: from arguments to a plan, and from totals to a result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from terramystica._engine.start import Start, resolve_seed
from terramystica._util import checks
from terramystica._util.files import StrPath
from terramystica.board import Board, BoardLike
from terramystica.bots.analysis import unfinished_position
from terramystica.bots.entrants import BotLike, by_seat, entrants, listed
from terramystica.enums import Faction
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.rules import Rules, Setup
from terramystica.simulation.boards import Finishes, gains
from terramystica.simulation.chart import Chart
from terramystica.simulation.execution import Execution
from terramystica.simulation.output import unfinished_seed
from terramystica.simulation.plan import Plan
from terramystica.simulation.results import (
    ArenaResult,
    Comparison,
    Forfeit,
    Rating,
    SimulationResult,
)
from terramystica.simulation.sequential import SequentialTest
from terramystica.simulation.statistics import Scoreboard

if TYPE_CHECKING:
    from terramystica.records import Record

_MOST_GAMES = 10**12 - 1
_MOST_BOTS = 32


def simulate(
    games: int = 1000,
    *,
    players: int | None = None,
    factions: Iterable[Faction | str] | None = None,
    pick: Literal["random", "bot"] = "random",
    rotate: bool = False,
    board: BoardLike | None = None,
    rules: Rules | None = None,
    setup: Setup | None = None,
    from_: Game | Record | StrPath | None = None,
    line: int | None = None,
    bots: BotLike | Iterable[BotLike] = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    out: StrPath | None = None,
    records: StrPath | None = None,
    plot: StrPath | None = None,
    progress: bool = False,
    compare: BoardLike | None = None,
    move_ms: int | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    **flags: Any,
) -> SimulationResult:
    """Play games between bots, and sum them up by faction, seat and bot.

    >>> result = tm.simulate(games=100, factions=["witches", "nomads"], seed=1)
    >>> result.by_faction["witches"].games
    100

    Args:
        pick: Whether factions and colours that are not given are drawn, or chosen by the bots.
        rotate: Move the players, each with their faction, bot and starting VP, one seat on from
            game to game.
        from_: A game, record or file to start from, in place of a set-up; with `line`, the
            position after that many lines.
        bots: One for all seats or one for each: a name, a class or an object.
        seed: Fixes every game, however the run is carried out. A row's seed, with `games=1`,
            plays that row's game again.
        threads: By default the usable cores, or 1 for an outside bot, and under the GIL for one
            written in Python. With an `executor`, the number of workers to keep busy.
        executor: Plays the shards of the run, in place of local threads.
        cluster: The address of a Dask scheduler that does so.
        out: A `.parquet` or `.csv` file for a row per player per game. An interrupted run resumes.
        records: A folder for a record of each game.
        plot: An image file for a chart of the result.
        progress: Show a progress bar on standard error.
        compare: Another board, on which the same seeds are played too, for the result's `gains`.
        move_ms: The time that a bot which is not built in has for each decision.
        on_error: Whether a bot that fails or runs out of time stops the run, or forfeits its game.
        **flags: Fields of `Rules`, and `starting_vp`, one by one as on the command line.

    Raises:
        BotError: A bot raised, returned an illegal action or ran out of time. The error holds a
            record of that game and the result of those that were finished.
    """
    games = checks.integer(games, "the number of games", 1, _MOST_GAMES)
    origin: Start | Game
    other = None
    if from_ is None:
        if line is not None:
            raise TerraMysticaError("a line needs a record to start from")
        origin = _start(players, factions, board, rules, setup, dict(flags))
        players = origin.players
        if compare is not None:
            other = _start(players, origin.factions or None, compare, rules, setup, flags)
    elif flags or any(it is not None for it in (players, factions, board, rules, setup, compare)):
        raise TerraMysticaError(
            "a position to start from has its own players, factions, board, rules and set-up"
        )
    else:
        origin = unfinished_position(from_, line).copy(payment="exact", history=True)
        players = len(origin.players)
    rotate, limits = checks.flag(rotate, "rotate"), _limits(move_ms, on_error)
    seed, draws = _seed(seed, out), _draws_picks(pick)
    chart = None if plot is None else Chart(plot)
    distinct, lineup = by_seat(bots, players)
    plan = Plan(origin, seed, distinct, lineup, rotate, draws, *limits)

    def report(totals: Scoreboard, **common: Any) -> SimulationResult:
        ranked = sorted(totals.by_faction.standings().items(), key=lambda row: -row[1].mean_score)
        return SimulationResult(
            **common,
            mean_score=totals.vp / max(totals.games * plan.players, 1),
            by_faction={Faction._of(number): standing for number, standing in ranked},
            by_seat=tuple(totals.by_seat.standings().values()),
            by_bot={distinct[n].name: row for n, row in totals.by_entrant.standings().items()},
        )

    execution = Execution(threads, executor, cluster, out, records, progress)
    with _closing_bots(plan):
        if other is None:
            result = execution.run(plan, games, report)
        else:
            baseline = replace(plan, origin=other)
            baseline.opening(plan.seed)  # a board that cannot be played must cost no games
            here, there = Finishes(), Finishes()
            result = execution.run(plan, games, report, here.add)
            replace(execution, out=None, records=None).run(baseline, games, report, there.add)
            name = other.board.name or "custom"
            result = replace(result, compared_with=name, gains=gains(here, there))
    if chart:
        chart.draw(result)
    return result


def arena(
    bots: Iterable[BotLike] | str,
    games: int = 120,
    *,
    players: int | None = None,
    factions: Iterable[Faction | str] | None = None,
    pick: Literal["random", "bot"] = "random",
    board: BoardLike | None = None,
    rules: Rules | None = None,
    setup: Setup | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    out: StrPath | None = None,
    records: StrPath | None = None,
    progress: bool = False,
    move_ms: int | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    **flags: Any,
) -> ArenaResult:
    """Measure bots against each other. The keywords are those of `simulate`.

    Each set-up is played once for each bot, with the bots moved on by a seat every time, so that
    all of them play every seat and faction of it. That is complete if `games` is a multiple of the
    number of bots. Where there are fewer bots than seats, they take the seats in turn.

    >>> list(tm.arena(["random", "greedy"], games=8, seed=1).bots)
    ['greedy', 'random']
    """
    games = checks.integer(games, "the number of games", 1, _MOST_GAMES)
    given = listed(bots)
    if not 2 <= len(given) <= _MOST_BOTS:
        raise TerraMysticaError(f"an arena takes 2 to {_MOST_BOTS} bots, not {len(given)}")
    start = _start(players, factions, board, rules, setup, flags)
    seed, draws, limits = _seed(seed, out), _draws_picks(pick), _limits(move_ms, on_error)
    plan = Plan(start, seed, entrants(given), None, True, draws, *limits)

    def report(totals: Scoreboard, **common: Any) -> ArenaResult:
        assert totals.pairings is not None
        ratings = totals.pairings.ratings()
        rated = {
            plan.entrants[n].name: Rating(
                **vars(row), rating=ratings[n][0], rating_interval=ratings[n][1]
            )
            for n, row in totals.by_entrant.standings().items()
        }
        ranked = sorted(rated.items(), key=lambda row: (-row[1].rating, -row[1].mean_score))
        return ArenaResult(**common, bots=dict(ranked))

    execution = Execution(threads, executor, cluster, out, records, progress)
    with _closing_bots(plan):
        return execution.run(plan, games, report)


def compare(
    a: BotLike,
    b: BotLike,
    games: int = 10_000,
    *,
    sprt: tuple[float, float] | None = (0, 2),
    error_rate: float = 0.05,
    players: int | None = None,
    factions: Iterable[Faction | str] | None = None,
    pick: Literal["random", "bot"] = "random",
    board: BoardLike | None = None,
    rules: Rules | None = None,
    setup: Setup | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    records: StrPath | None = None,
    progress: bool = False,
    move_ms: int | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    **flags: Any,
) -> Comparison:
    """Find out whether bot `a` scores more than bot `b`. Other keywords are those of `simulate`.

    The two take the seats in turn, and play each set-up twice, with the seats exchanged.

    >>> tm.compare("greedy", "random", seed=1).verdict
    'better'

    Args:
        games: The most to play. An odd number is rounded down.
        sprt: Two leads in VP. The run stops once it can tell whether `a` has the second
            (`"better"`) or only the first (`"not better"`). None plays all the games, and judges
            by whether the interval leaves out 0.
        error_rate: The greatest chance of the wrong verdict, at either of those leads.
    """
    games = checks.integer(games, "the number of games", 2, _MOST_GAMES) // 2 * 2
    test = SequentialTest(sprt, error_rate)
    start = _start(players, factions, board, rules, setup, flags)
    seed, draws, limits = resolve_seed(seed), _draws_picks(pick), _limits(move_ms, on_error)
    plan = Plan(start, seed, entrants([a, b]), None, True, draws, *limits)

    def report(
        _: Scoreboard, seconds: float, forfeits: tuple[Forfeit, ...], **__: Any
    ) -> Comparison:
        return Comparison(
            bots=(plan.entrants[0].name, plan.entrants[1].name),
            verdict=test.verdict,
            difference=test.difference,
            interval=test.interval,
            games=2 * test.pairs,
            sprt=test.bounds,
            error_rate=float(error_rate),
            seconds=seconds,
            seed=plan.seed,
            forfeits=tuple(it for it in forfeits if it.game < 2 * test.pairs),
        )

    execution = Execution(threads, executor, cluster, None, records, progress)
    with _closing_bots(plan):
        return execution.run(plan, games, report, test.add_games)


@contextmanager
def _closing_bots(plan: Plan) -> Iterator[None]:
    try:
        yield
    finally:
        for entrant in plan.entrants:
            entrant.close()


def _limits(move_ms: int | None, on_error: str) -> tuple[int | None, str]:
    if on_error not in ("raise", "forfeit"):
        raise TerraMysticaError(f"on_error must be 'raise' or 'forfeit', not {on_error!r:.60}")
    return None if move_ms is None else checks.integer(move_ms, "move_ms", 1, 10**9), on_error


def _start(
    players: int | None,
    factions: Iterable[Faction | str] | None,
    board: BoardLike | None,
    rules: Rules | None,
    setup: Setup | None,
    flags: dict[str, Any],
) -> Start:
    if "starting_vp" in flags:
        setup = replace(setup or Setup(), starting_vp=flags.pop("starting_vp"))
    start = Start.of(Board, players, factions, board, rules, setup)
    for name in flags:
        if name.startswith("_") or name not in vars(start.rules):
            raise TypeError(f"{name!r:.60} is neither an argument nor a field of Rules")
    return replace(start, rules=replace(start.rules, **flags))


def _seed(seed: int | None, out: StrPath | None) -> int:
    return resolve_seed(unfinished_seed(out) if seed is None else seed)


def _draws_picks(pick: str) -> bool:
    if pick not in ("random", "bot"):
        raise TerraMysticaError(f"pick must be 'random' or 'bot', not {pick!r:.60}")
    return pick == "random"
