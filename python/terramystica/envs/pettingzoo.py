"""The game as a PettingZoo AEC environment, with action masks."""

# ruff: noqa: E402 (the check for the extra comes before the imports that need it)

from __future__ import annotations

from typing import Any, SupportsIndex

from terramystica.support import require

require("pettingzoo", extra="pettingzoo")

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from terramystica import NUM_ACTIONS
from terramystica.envs import _common, _spaces
from terramystica.game import Game

__all__ = ["env", "raw_env"]


def env(*, reward: str = "win", render_mode: str | None = None, **game: Any) -> AECEnv:
    """An environment whose agent `player_N` sits in seat N.

    Args:
        reward: `"win"`, `"rank"` or `"score"` at the end of the game, or `"vp"` as they are gained.
        render_mode: `"ansi"` returns the position as text; `"human"` prints it after each step.
        **game: The arguments of `Game`, but for the seed. `payment` defaults to `"auto"`.
    """
    return OrderEnforcingWrapper(raw_env(reward=reward, render_mode=render_mode, **game))


class raw_env(AECEnv):  # type: ignore[misc]
    """`env()` without PettingZoo's check on the order of calls."""

    metadata = {  # noqa: RUF012
        "name": "terramystica_v0",
        "render_modes": _common.TEXT_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, *, reward: str = "win", render_mode: str | None = None, **game: Any) -> None:
        super().__init__()
        self.render_mode = _common.checked_render_mode(render_mode, _common.TEXT_MODES)
        self._reward = _common.checked_reward(reward)
        self._options = _common.game_options(game)
        self._version = _common.observation_version(self._options)
        self._game: Game | None = None
        self._generator = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(self._options["players"])]
        self.action_spaces = {agent: spaces.Discrete(NUM_ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_spaces.observation_space(self._version),
                action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The game being played: read it or copy it, but move only through `step`."""
        return _common.started(self._game)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A seed fixes its set-up and those of the games after it."""
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._game = Game(seed=_spaces.next_seed(self._generator), **self._options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        return {
            "observation": _spaces.arrays(self.game.observation(seat, version=self._version)),
            "action_mask": _spaces.action_mask(self.game, seat),
        }

    def step(self, action: SupportsIndex) -> None:
        """Play for the selected agent. An illegal action raises and changes nothing."""
        game = self.game
        if game.is_over:
            self._was_dead_step(action)
            return
        scores_before = game.scores
        game.apply(action)
        paid = game.rewards(self._reward, since=scores_before)
        self.rewards = dict(zip(self.agents, paid, strict=True))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        if game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"scores": game.scores} for agent in self.agents}
        self._select_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return _common.render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _select_agent(self) -> None:
        self.agent_selection = self.possible_agents[max(self.game.current_player, 0)]
