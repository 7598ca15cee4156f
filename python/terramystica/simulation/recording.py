"""The stored records of a run's games, written without making a `Record` of each."""

from __future__ import annotations

import json
import struct
import threading

from terramystica import _sim
from terramystica._engine.notation import write
from terramystica._model.action import Map
from terramystica.game import Game
from terramystica.records import stored
from terramystica.records.transcript import Transcript
from terramystica.simulation.plan import Plan

_STEP = struct.Struct("=BbH")  # a terra::Step


class _Desk(threading.local):
    """A thread keeps its scribe from shard to shard, since it learns how steps are spelled."""

    board: Map | None = None
    scribe: _sim.Scribe


_desk = _Desk()


class Recorder:
    """Gives just what `Record.dumps` would."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._heads: dict[int, dict[str, str]] = {}
        if _desk.board != plan.board:
            _desk.board, _desk.scribe = plan.board, _sim.Scribe()

    def dumps(self, seed: int, steps: bytes, state: bytes) -> str:
        """The record of the game with this seed, which `steps` took to the native `state`."""
        plan = self._plan
        game, scores = plan.opening(seed), self._game_in(state).scores
        start = game._origin()
        kind = seed % (len(plan.starts) or 1)
        if kind not in self._heads:
            head = stored.head_of(Transcript(game, names=[""] * plan.players))
            self._heads[kind] = stored.lines_of(head)
        own = (stored.draw_of(game) if plan.starts else {}) | {"scores": scores}
        earlier = b"".join(
            _STEP.pack(seat, argument, action) for seat, action, argument in game._steps()
        )
        moves = _desk.scribe.moves(start._capsule(), earlier + steps, self._spell, _repeat)
        return stored.joined(self._heads[kind] | stored.lines_of(own), moves)

    def _game_in(self, state: bytes) -> Game:
        return Game._from_native(self._plan.board, state, "exact")

    def _spell(self, state: bytes, seat: int, action: int, argument: int) -> list[str]:
        commands = write.commands(self._game_in(state), seat, action, argument)
        return [json.dumps(command)[1:-1] for command in commands]


def _repeat(command: str, times: int) -> str:
    return ". ".join(write.merged([command] * times))
