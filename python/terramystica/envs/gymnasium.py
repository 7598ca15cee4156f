"""One seat against bots, as a Gymnasium environment and as a vector environment on `Batch`.

Importing this module registers both as `TerraMystica-v0`.
"""

# ruff: noqa: E402 (the check for the extra comes before the imports that need it)

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from terramystica.support import require

require("gymnasium", extra="gymnasium")

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from terramystica import NUM_ACTIONS
from terramystica.batch import Batch
from terramystica.bots import Bot, for_seats, move
from terramystica.envs import _common, _spaces
from terramystica.envs._spaces import Arrays
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.game import Game
from terramystica.support import integer

__all__ = ["Env", "VectorEnv"]

Info = dict[str, Any]
_NO_LIMIT = 2**63 - 1


def _checked_seat(seat: int | None, players: int) -> int | None:
    return None if seat is None else integer(seat, "seat", 0, players - 1)


def _checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name.lower()):
            return known
    names = ", ".join(known.name.lower() for known in AutoresetMode)
    raise TerraMysticaError(f"unknown autoreset mode {mode!r:.60}: choose from {names}")


def _warn_of_illegal_action() -> None:
    # One wording, so that Python shows it once.
    warnings.warn(
        "an illegal action was ignored: choose from info['action_mask'], "
        "or pass strict=True to raise an error with the reason",
        stacklevel=3,
    )


class Env(gymnasium.Env[Arrays, Any]):
    """A game in which the agent has one seat. A step is its decision and the bots' replies.

    Args:
        opponents: A bot's name or a `Bot` for all the other seats, or a list with one for each.
        seat: The agent's seat; drawn for each game if `None`.
        reward: `"win"`, `"rank"` or `"score"` at the end of the game, or `"vp"` as they are gained.
        strict: Raise on an illegal action. Otherwise it warns, changes nothing and is explained in
            `info["illegal_action"]`, since Gymnasium's tools step without regard to masks.
        render_mode: `"ansi"` returns the position as text and `"rgb_array"` as a picture; `"human"`
            prints it after each step.
        **game: The arguments of `Game`, but for the seed. `payment` defaults to `"auto"`.
    """

    metadata = {"render_modes": _common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        opponents: str | Bot | Sequence[str | Bot] = "random",
        seat: int | None = None,
        reward: str = "win",
        strict: bool = False,
        render_mode: str | None = None,
        **game: Any,
    ) -> None:
        self.render_mode = _common.checked_render_mode(render_mode)
        self._reward = _common.checked_reward(reward)
        self._options = _common.game_options(game)
        self._fixed_seat = _checked_seat(seat, self._options["players"])
        self._strict = strict
        self._opponents = for_seats(opponents, self._options["players"] - 1)
        self._game: Game | None = None
        self._seat, self._is_closed = 0, False
        self._bots: dict[int, Bot] = {}
        self._version = _common.observation_version(self._options)
        self.observation_space = _spaces.observation_space(self._version)
        self.action_space = gymnasium.spaces.Discrete(NUM_ACTIONS)

    @property
    def game(self) -> Game:
        """The game being played: read it or copy it, but move only through `step`."""
        return _common.started(self._game)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, by the name that sb3-contrib looks for."""
        return self.game.legal_mask()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start a game. A seed fixes it and the games after it, the bots' play included."""
        super().reset(seed=seed)
        players = self._options["players"]
        self._game = Game(seed=_spaces.next_seed(self.np_random), **self._options)
        drawn = int(self.np_random.integers(players))
        self._seat = drawn if self._fixed_seat is None else self._fixed_seat
        others = [seat for seat in range(players) if seat != self._seat]
        self._bots = dict(zip(others, self._opponents, strict=True))
        for seat, bot in self._bots.items():
            if hasattr(bot, "reset"):
                bot.reset(seat, int(self.np_random.integers(2**31)))
        self._play_opponents()
        return self._observe()

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Info]:
        game = self.game
        if game.is_over:
            raise TerraMysticaError("the game is over: call reset()")
        scores_before = game.scores
        refusal = {}
        try:
            game.apply(action)
        except IllegalActionError as error:
            if self._strict:
                raise
            _warn_of_illegal_action()
            refusal = {"illegal_action": str(error)}
        self._play_opponents()
        reward = game.rewards(self._reward, since=scores_before)[self._seat]
        observation, info = self._observe()
        return observation, reward, game.is_over, False, info | refusal

    def render(self) -> Any:
        return _common.render(self.game, self.render_mode)

    def close(self) -> None:
        """Call the opponents' `on_close`, which ends the processes of outside bots."""
        for bot in {id(bot): bot for bot in self._opponents}.values():
            if not self._is_closed and hasattr(bot, "on_close"):
                bot.on_close()
        self._is_closed = True

    def _play_opponents(self) -> None:
        game = self.game
        while game.current_player in self._bots:
            move(self._bots[game.current_player], game)

    def _observe(self) -> tuple[Arrays, Info]:
        if self.render_mode == "human":
            self.render()
        return _spaces.arrays(self.game.observation(self._seat, version=self._version)), {
            "action_mask": _spaces.action_mask(self.game, self._seat),
            "seat": self._seat,
            "scores": np.array(self.game.scores, np.int16),
        }


class VectorEnv(gymnasium.vector.VectorEnv[Arrays, Any, NDArray[Any]]):
    """`num_envs` games like `Env`'s, stepped natively in one `Batch`.

    Args:
        num_envs: The number of games.
        opponents: The name of the built-in bot in all the other seats.
        seat: As for `Env`.
        reward: As for `Env`.
        strict: Raise on an illegal action and step no game. Otherwise it warns, that game stays as
            it is, and `info["illegal_action"]` marks it.
        threads: As for `Batch`.
        autoreset_mode: When a game that has ended starts again. With `"same_step"` no mask is
            ever empty, and its last observation and scores are in `info["final_obs"]` and
            `info["final_info"]`. With `"next_step"`, which Gymnasium's observation wrappers need,
            its next action is ignored. With `"disabled"` it waits for `reset`.
        max_episode_steps: The agent's steps after which a game is truncated.
        render_mode: As for `Env`. `render` gives a tuple, with an entry for each game.
        **game: As for `Env`.
    """

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        *,
        opponents: str = "random",
        seat: int | None = None,
        reward: str = "win",
        strict: bool = False,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = "same_step",
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **game: Any,
    ) -> None:
        self.render_mode = _common.checked_render_mode(render_mode)
        self.autoreset_mode = _checked_autoreset(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._step_limit = _NO_LIMIT
        if max_episode_steps is not None:
            self._step_limit = integer(max_episode_steps, "max_episode_steps", 1, _NO_LIMIT)
        options = _common.game_options(game)
        reward = _common.checked_reward(reward)
        self._batch = Batch(num_envs, reward=reward, auto_reset=False, threads=threads, **options)
        self._batch.choose(opponents, indices=[0])  # a wrong name is refused now, not at a step
        self._opponents = opponents
        self._fixed_seat = _checked_seat(seat, self._batch.players)
        self._strict = strict
        self.num_envs = len(self._batch)
        self._games = np.arange(self.num_envs)
        self._seats = np.zeros(self.num_envs, np.int64)
        self._scores = np.zeros((self.num_envs, self._batch.players), np.int16)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._has_ended = np.zeros(self.num_envs, bool)  # and has yet to start again
        self._is_started = False
        self.single_observation_space = _spaces.observation_space(self._batch.observation_version)
        self.single_action_space = gymnasium.spaces.Discrete(NUM_ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, a row for each game."""
        return self._batch.masks.copy()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start all games, or those that `options["reset_mask"]` marks.

        A seed fixes them and the games after them.
        """
        chosen = self._games
        if options is not None and "reset_mask" in options:
            chosen = self._games[self._checked_mask(options["reset_mask"])]
        super().reset(seed=seed)
        self._start(chosen, _spaces.next_seed(self.np_random))
        self._is_started = True
        return self._observe()

    def step(self, actions: Any) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        self._check_started()
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise TerraMysticaError(
                f"expected {self.num_envs} integer actions, "
                f"not an array of {actions.dtype} with the shape {actions.shape}"
            )
        resting = self._games[self._has_ended]
        if len(resting) and self.autoreset_mode is AutoresetMode.DISABLED:
            raise TerraMysticaError(
                f"game {resting[0]} has ended: call reset(options={{'reset_mask': ended}})"
            )
        playing = ~self._has_ended
        known = (actions >= 0) & (actions < NUM_ACTIONS)
        illegal = playing & ~(known & self._batch.masks[self._games, np.where(known, actions, 0)])
        extra: Info = {}
        if not self._strict and illegal.any():
            _warn_of_illegal_action()
            extra |= _valid_for(illegal, illegal_action=illegal)
        moving = self._games[playing if self._strict else playing & ~illegal]
        rewards = self._apply(actions[moving], moving) + self._play_opponents()

        self._steps += 1
        terminated = playing & (self._batch.current_players < 0)
        truncated = playing & (self._steps >= self._step_limit)
        self._has_ended = terminated | truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._has_ended.any():
            extra |= self._endings(self._has_ended)
            resting = self._games[self._has_ended]
        if len(resting):
            self._start(resting)
        observation, info = self._observe()
        return observation, rewards, terminated, truncated, info | extra

    def render(self) -> Any:
        self._check_started()
        return tuple(_common.render(self._batch[game], self.render_mode) for game in self._games)

    def _check_started(self) -> None:
        if not self._is_started:
            raise TerraMysticaError("there are no games yet: call reset() first")

    def _checked_mask(self, mask: Any) -> NDArray[np.bool_]:
        marks = np.asarray(mask)
        if marks.shape != (self.num_envs,) or marks.dtype != bool:
            raise TerraMysticaError(
                f"reset_mask must hold {self.num_envs} booleans, "
                f"not {marks.dtype} in the shape {marks.shape}"
            )
        if not self._is_started and not marks.all():
            raise TerraMysticaError("the first reset() must start all games")
        return marks

    def _start(self, games: NDArray[Any], seed: int | None = None) -> None:
        self._batch.reset(indices=games, seed=seed)
        drawn = self.np_random.integers(self._batch.players, size=len(games))
        self._seats[games] = drawn if self._fixed_seat is None else self._fixed_seat
        for game in games:
            self._scores[game] = self._batch[game].scores
        self._steps[games], self._has_ended[games] = 0, False
        self._play_opponents()

    def _apply(self, actions: NDArray[Any], games: NDArray[Any]) -> NDArray[np.float64]:
        """Step `games`, and return the agent's reward in every game."""
        _, self._scores[games], by_seat = self._batch.step(actions, indices=games)
        rewards = np.zeros(self.num_envs)
        rewards[games] = by_seat[np.arange(len(games)), self._seats[games]]
        return rewards

    def _play_opponents(self) -> NDArray[np.float64]:
        rewards = np.zeros(self.num_envs)
        while True:
            to_move = self._batch.current_players
            games = self._games[(to_move >= 0) & (to_move != self._seats)]
            if not len(games):
                return rewards
            rewards += self._apply(self._batch.choose(self._opponents, indices=games), games)

    def _endings(self, ended: NDArray[np.bool_]) -> Info:
        """Gymnasium's entries for ended games. A key with `_` in front says where one is valid."""
        games = self._games[ended]
        planes, vectors = self._batch.observe(self._seats[games], indices=games)
        last = np.full(self.num_envs, None, object)
        last[games] = [{"planes": p, "vector": v} for p, v in zip(planes, vectors, strict=True)]
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": _valid_for(ended, seat=self._seats, scores=self._scores),
            "_final_info": ended.copy(),
        }

    def _observe(self) -> tuple[Arrays, Info]:
        if self.render_mode == "human":
            self.render()
        return _spaces.arrays(self._batch.observe(self._seats)), _valid_for(
            np.ones(self.num_envs, bool),
            action_mask=self._batch.masks.view(np.int8),
            seat=self._seats,
            scores=self._scores,
        )


def _valid_for(games: NDArray[np.bool_], **entries: NDArray[Any]) -> Info:
    info = {key: values.copy() for key, values in entries.items()}
    return info | {f"_{key}": games.copy() for key in entries}


gymnasium.register(
    "TerraMystica-v0", entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv"
)
