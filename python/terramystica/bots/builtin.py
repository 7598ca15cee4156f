"""The bots that run in the native core."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import Any

from terramystica import _core, _sim
from terramystica._engine.position import Position
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica.action import Action
from terramystica.bots.conduct import payment_of
from terramystica.bots.weights import load_network, read_weights, shipped_weights
from terramystica.errors import BotError

# In the core's order, each with its own options. All take `seed` and `payment` as well.
OPTIONS = {
    "random": (),
    "greedy": (),
    "mcts": ("iterations", "ms", "objective", "threads"),
    "best": ("iterations", "ms", "objective", "threads", "weights"),
    "fast": ("weights",),
}
_MOST_THREADS = 64
# Like bots at one table value its factions once between them.
_shared = lru_cache(maxsize=8)(_sim.Bot)


class BuiltIn:
    """A built-in bot. `choose` answers in the payment mode of the game that it is given."""

    # Bots that were pickled before these existed get them from the class.
    _objective = "win"
    _threads = 1
    _thinker: _sim.Thinker | None = None

    def __init__(self, kind: str, options: dict[str, Any]) -> None:
        known = (*OPTIONS[kind], "seed", "payment")
        for option in options:
            if option not in known:
                raise BotError(f"{kind} has no option {option!r}: choose from {', '.join(known)}")
        if "iterations" in options and "ms" in options:
            raise BotError(f"{kind} takes a budget in iterations or in ms, not both")

        def budget(option: str, least: int, default: int) -> int:
            if option not in options:
                return default
            return checks.integer(options[option], f"{option} of {kind}", least, 10**9)

        self.name = with_options(kind, options)
        # Only with exact payment can it convert when that pays.
        self.payment = options.get("payment", "exact" if kind == "best" else "auto")
        self.payment = payment_of(self)
        self._kind = kind
        self._iterations = budget("iterations", 0, -1)
        self._ms = budget("ms", 1, 0)
        self._objective = str(options.get("objective", "win")).lower()
        if self._objective not in ("win", "score"):
            raise BotError(f"{kind} plays for 'win' or 'score', not {self._objective!r:.60}")
        threads = options.get("threads", 1)
        self._threads = checks.integer(threads, f"threads of {kind}", 1, _MOST_THREADS)
        self._seed = resolve_seed(options.get("seed", 0))
        self._draws = 0
        # Others' weights travel with the bot, since a cluster's workers may not have the file.
        self._weights = read_weights(options["weights"]) if "weights" in options else None
        try:
            self._native()
        except ValueError as error:
            raise BotError(f"{options.get('weights', kind)}: {error}") from None

    def reset(self, seat: int, seed: int) -> None:
        """Make the choices that follow depend on `seat` and `seed` alone."""
        seat = checks.integer(seat, "seat", 0, _core.LIMIT.MAX_PLAYERS - 1)
        self._seed = _sim.derive_seed(resolve_seed(seed), seat)
        self._draws = 0
        self._thinker = None

    def choose(self, game: Position) -> Action:
        """A legal action. A bot that searches goes on with the tree of its last move."""
        if not isinstance(game, Position):
            raise TypeError(f"a bot chooses in a Game, not {type(game).__name__}")
        self._draws += self._kind == "random"
        thinker = self._thinker = self._thinker or _sim.Thinker(self._native())
        return game.board._action(thinker.choose(game._capsule(), self._seed, self._draws))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_thinker"}

    def __repr__(self) -> str:
        return f"bot({self.name!r})"

    def _native(self) -> _sim.Bot:
        weights = load_network(self._weights_bytes()) if "weights" in OPTIONS[self._kind] else None
        kind, for_score = list(OPTIONS).index(self._kind), self._objective == "score"
        return _shared(kind, self._iterations, self._ms, weights, for_score, self._threads)

    def _weights_bytes(self) -> bytes:
        return shipped_weights(self._kind) if self._weights is None else self._weights

    def _identity(self) -> str:
        """Differs between bots that play differently."""
        if "weights" not in OPTIONS[self._kind]:
            return self.name
        return f"{self.name} {hashlib.sha256(self._weights_bytes()).hexdigest()}"


def with_options(name: str, options: dict[str, Any]) -> str:
    listed = ", ".join(f"{option}={value}" for option, value in options.items())
    return f"{name}({listed})" if options else name
