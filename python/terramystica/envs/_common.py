"""What the adapters share: the check of their arguments, and rendering."""

from __future__ import annotations

from typing import Any

from terramystica import view
from terramystica.errors import TerraMysticaError
from terramystica.game import Game

REWARDS = ("win", "rank", "score", "vp")
RENDER_MODES = ["ansi", "human"]


def checked_reward(reward: str) -> str:
    if reward not in REWARDS:
        raise TerraMysticaError(f"unknown reward {reward!r}: choose from {', '.join(REWARDS)}")
    return reward


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise TerraMysticaError(
            f"unknown render mode {mode!r}: choose from {', '.join(RENDER_MODES)}"
        )
    return mode


def game_options(options: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `Game`, checked by starting one, and with a board file read only once."""
    if "seed" in options:
        raise TerraMysticaError("an environment takes its seed in reset(seed=...)")
    options = {"payment": "auto", **options}
    trial = Game(seed=0, **options)
    return {**options, "players": len(trial.players), "board": trial.board, "rules": trial.rules}


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game)
    return view.text(game, color=False) if mode == "ansi" else None


def started(game: Game | None) -> Game:
    if game is None:
        raise TerraMysticaError("there is no game yet: call reset() first")
    return game
