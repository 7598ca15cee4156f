"""Grading every move of a record. docs/analysis.md gives the method and its reasons."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from terramystica import _sim
from terramystica._core import LIMIT
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica._util.files import StrPath
from terramystica._util.threads import resolve_threads
from terramystica.action import Action
from terramystica.bots.analysis import record_of
from terramystica.bots.lookup import built_in
from terramystica.bots.protocol import Bot
from terramystica.bots.reviews import GradedMove, Review
from terramystica.bots.turns import PlayedTurn, spelled, turns_of, whole_turn
from terramystica.enums import Phase
from terramystica.errors import IllegalActionError
from terramystica.game import Game
from terramystica.records import Record, Skipped

# Percentages of the bot's budget for one decision.
_GLANCE = 20
_STUDY = 60
_STUDIES = 3
# The error of a comparison, in VP. In the last round the search sees much of the way to the end.
NOISE = 2.5
_LAST_NOISE = 1.5


def review(
    file: Record | Game | StrPath,
    *,
    bot: str | Bot = "best",
    seats: Iterable[int] | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Grade every move of a record: what it lost, what was better, and how the game stood.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> game.play("build F4")
    >>> tm.review(game.record(), bot="best(iterations=50)").moves[0].played
    'build F4'

    Args:
        file: A record, its path, or a game with its history. It need not be finished.
        bot: A built-in bot. The time taken grows with its budget.
        seats: Whose moves to grade; by default everyone's.
        seed: For the searches. With a budget in iterations, it fixes the result.
        threads: Moves that are graded at once; by default, one for each usable core.
        progress: Called in the caller's thread with the moves done and their total, from 0 on.
            To cancel, let it raise: the review stops, and the exception passes on.
    """
    analyst = built_in(bot, "a review")
    record, run = record_of(file), resolve_seed(seed)
    everyone = range(len(record.names))
    named = everyone if seats is None else checks.sequence(seats, "seats")
    wanted = {checks.integer(it, "a seat", 0, everyone[-1]) for it in named}
    turns, native = list(turns_of(record)), analyst._native()
    numbers = [number for number, turn in enumerate(turns) if turn.move.seat in wanted]
    tell = progress or (lambda done, total: None)

    def grade(number: int) -> GradedMove | str:
        return Grader(native, turns[number], _sim.derive_seed(run, number)).grade()

    moves, skipped = [], []
    pool = ThreadPoolExecutor(resolve_threads(threads))
    try:
        tell(0, len(numbers))
        for done, result in enumerate(pool.map(grade, numbers)):
            if isinstance(result, str):
                move = turns[numbers[done]].move
                skipped.append(Skipped(record.source, move.line, move.seat, move.text, result))
            else:
                moves.append(result)
            tell(done + 1, len(numbers))
    finally:
        pool.shutdown(cancel_futures=True)
    return Review(record, analyst.name, tuple(moves), tuple(skipped), NOISE)


class _Prospect(NamedTuple):
    scores: tuple[float, ...]
    wins: tuple[float, ...]
    utility: float  # by the bot's objective


class Proposal(NamedTuple):
    turn: tuple[Action, ...]
    continuation: tuple[Action, ...]
    text: str
    after: Game


class Grader:
    """One move. No search that proposes or suspects a better move is used to measure it."""

    def __init__(self, bot: _sim.Bot, turn: PlayedTurn, seed: int) -> None:
        self._bot, self._turn, self._seed, self._seat = bot, turn, seed, turn.move.seat

    def grade(self) -> GradedMove | str:
        """The grade, or the reason why there is none."""
        turn, move = self._turn, self._turn.move
        if turn.before.rules.auction and turn.before.phase in (Phase.FACTIONS, Phase.AUCTION):
            return "auction"
        if (other := self.propose()) is None:
            return "no_action"
        played = self.foresee(turn.after, _GLANCE, 1)
        graded = GradedMove(
            move.line,
            before=turn.places[0],
            after=turn.places[1],
            seat=move.seat,
            faction=move.faction,
            round=move.round,
            played=move.text,
            best=move.text,
            loss=0.0,
            scores=played.scores,
            wins=played.wins,
        )
        if other.after == turn.after:
            return graded
        noise = _LAST_NOISE if move.round == LIMIT.ROUNDS else NOISE
        if min(self.lead(self.foresee(other.after, _GLANCE, 1), played)) < noise / 2:
            return graded
        streams = range(2, 2 + _STUDIES)
        better, played = (
            _mean([self.foresee(game, _STUDY, stream) for stream in streams])
            for game in (other.after, turn.after)
        )
        graded = replace(graded, scores=played.scores, wins=played.wins)
        lead, shortfall = self.lead(better, played)
        # The better move is the one that the network likes, so a small lead is partly its error.
        loss = round(lead - noise**2 / lead, 1) if min(lead, shortfall) > noise else 0.0
        if not loss:
            return graded
        return replace(
            graded,
            best=other.text,
            loss=loss,
            best_actions=other.turn,
            continuation=other.continuation,
        )

    def propose(self) -> Proposal | None:
        """The turn that the bot would have taken."""
        if (question := self._turn.question()) is None:
            return None
        settled = question.copy()
        settled._settle()
        try:
            if settled._step_count:  # only conversions were left, which auto payment does without
                return Proposal((), (), "done", self._turn.instead(question, ()))
            first, _, _, _, later = self._bot.analyze(question._capsule(), 1, [], self._seed)[0]
            line = tuple(map(question.board._action, [first, *later]))
            turn = whole_turn(question, line)
            after = self._turn.instead(question, turn)
        except IllegalActionError:
            return None
        return Proposal(turn, line[len(turn) :], spelled(question, turn, True), after)

    def foresee(self, game: Game, percent: int, stream: int) -> _Prospect:
        """Positions that are compared get the same stream, and so the same luck."""
        seed = _sim.derive_seed(self._seed, stream)
        (scores, wins), utility = self._bot.foresee(game._capsule(), self._seat, percent, seed)
        return _Prospect(scores, wins, utility)

    def lead(self, one: _Prospect, other: _Prospect) -> tuple[float, float]:
        """In the player's own VP, and in what the bot plays for."""
        return one.scores[self._seat] - other.scores[self._seat], one.utility - other.utility


def _mean(prospects: list[_Prospect]) -> _Prospect:
    scores, wins, utilities = zip(*prospects, strict=True)
    return _Prospect(
        tuple(round(fmean(it), 2) for it in zip(*scores, strict=True)),
        tuple(map(fmean, zip(*wins, strict=True))),
        fmean(utilities),
    )
