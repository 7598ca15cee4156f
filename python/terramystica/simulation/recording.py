"""The stored records of a run's games, written without making a `Record` of each."""

from __future__ import annotations

import struct

from terramystica import _sim
from terramystica.game import Game
from terramystica.records import stored
from terramystica.records.transcript import Transcript
from terramystica.simulation.plan import Plan

_STEP = struct.Struct("=BbH")  # a terra::Step


class Recorder:
    """Gives just what `Record.dumps` would."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._starts = [(start, start.native()) for start in plan.starts]
        self._heads: dict[int, dict[str, str]] = {}

    def dumps(self, seed: int, steps: bytes, state: bytes) -> str:
        """The record of the game with this seed, which `steps` took to the native `state`."""
        plan = self._plan
        game, scores = self._opening(seed), Game._from_native(plan.board, state, "exact").scores
        start = game._origin()
        kind = seed % (len(plan.starts) or 1)
        if kind not in self._heads:
            head = stored.head_of(Transcript(game, names=[""] * plan.players))
            self._heads[kind] = stored.lines_of(head)
        own = (stored.draw_of(game) if plan.starts else {}) | {"scores": scores}
        earlier = b"".join(
            _STEP.pack(seat, argument, action) for seat, action, argument in game._steps()
        )
        moves = _sim.stored_moves(start._capsule(), earlier + steps)
        return stored.joined(self._heads[kind] | stored.lines_of(own), moves)

    def _opening(self, seed: int) -> Game:
        """`Plan.opening`, without checking and converting the same set-up for every game."""
        if not self._starts:
            return self._plan.opening(seed)
        start, fields = self._starts[seed % len(self._starts)]
        game = Game.__new__(Game)
        game._begin(start.board, fields, seed, "exact", start)
        return game
