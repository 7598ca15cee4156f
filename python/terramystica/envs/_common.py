"""What the adapters share: the check of their arguments, and rendering."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from terramystica import observation, view
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.support import require

REWARDS = ("win", "rank", "score", "vp")
TEXT_MODES = ["ansi", "human"]
RENDER_MODES = [*TEXT_MODES, "rgb_array"]


def checked_reward(reward: str) -> str:
    if reward not in REWARDS:
        raise TerraMysticaError(f"unknown reward {reward!r}: choose from {', '.join(REWARDS)}")
    return reward


def checked_render_mode(mode: str | None, modes: list[str] = RENDER_MODES) -> str | None:
    if mode is not None and mode not in modes:
        raise TerraMysticaError(f"unknown render mode {mode!r}: choose from {', '.join(modes)}")
    return mode


def game_options(options: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `Game`, checked by starting one, and with a board file read only once."""
    if "seed" in options:
        raise TerraMysticaError("an environment takes its seed in reset(seed=...)")
    options = {"payment": "auto", **options}
    trial = Game(seed=0, **options)
    if options.get("factions") is not None:
        options["factions"] = [player.faction for player in trial.players]
    return {**options, "players": len(trial.players), "board": trial.board, "rules": trial.rules}


def observation_version(options: dict[str, Any]) -> int:
    """The one version that can describe every game that `game_options` starts."""
    return observation.version_for(options["rules"], options.get("factions") or ())


def render(game: Game, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "human":
        print(game)
    if mode == "rgb_array":
        return _pixels(game)
    return view.text(game, color=False) if mode == "ansi" else None


def _pixels(game: Game) -> NDArray[np.uint8]:
    """The libraries load here, since Stable-Baselines3 asks for this mode and seldom uses it."""
    resvg, image = require("resvg_py", extra="gymnasium"), require("PIL.Image", extra="gymnasium")
    # Linux has none of the fonts that the picture names. resvg then tries these, in this order.
    fonts = {"sans_serif_family": "DejaVu Sans", "serif_family": "Liberation Sans"}
    png = resvg.svg_to_bytes(svg_string=view.svg(game), background="white", **fonts)
    return np.array(image.open(io.BytesIO(png)).convert("RGB"))


def started(game: Game | None) -> Game:
    if game is None:
        raise TerraMysticaError("there is no game yet: call reset() first")
    return game
