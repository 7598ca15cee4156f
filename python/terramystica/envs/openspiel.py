"""Importing this module registers the game `python_terramystica` with OpenSpiel.

Its parameters are the keys of `_DEFAULTS`; the manual describes them.
"""

# ruff: noqa: E402 (the check for the extra comes before the imports that need it)

from __future__ import annotations

import math
from typing import Any

from terramystica.support import require

require("pyspiel", extra="openspiel")

import numpy as np
import pyspiel

from terramystica import NUM_ACTIONS, PLAYER_COUNTS, Action, observation, view
from terramystica.envs import _common
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.game import Game
from terramystica.rules import Rules
from terramystica.support import integer

__all__: list[str] = []

_SWITCHES = {
    "mini_expansions": True,
    "variable_turn_order": True,
    "fire_and_ice": False,
    "final_scoring": False,
    "landscapes": False,
    "fan_factions": False,
}
_DEFAULTS: dict[str, Any] = {
    "players": len(Game(seed=0).players),
    # Joined by "+", since commas separate the parameters. Before 1.6.2, OpenSpiel cannot read back
    # a parameter that is empty.
    "factions": "none",
    "board": "original",
    "payment": "auto",
    "reward": "win",
    "seed": 0,
    "setups": 1,
    "auction": "none",
    **_SWITCHES,
}
# OpenSpiel asks for bounds. The rules state none, so these are generous.
_MAX_DECISIONS = 20_000
_MAX_VP = 1000.0
_Type = pyspiel.GameType
# The kind of utility, its least and greatest value, and its sum.
_UTILITIES = {
    "win": (_Type.Utility.CONSTANT_SUM, 0.0, 1.0, 1.0),
    "rank": (_Type.Utility.ZERO_SUM, -1.0, 1.0, 0.0),
    "score": (_Type.Utility.GENERAL_SUM, -_MAX_VP, _MAX_VP, None),
    "vp": (_Type.Utility.GENERAL_SUM, -_MAX_VP, _MAX_VP, None),
}


def _game_type(params: dict[str, Any]) -> Any:
    chance, information, rewards = _Type.ChanceMode, _Type.Information, _Type.RewardModel
    is_sealed = params["auction"] == "fast"
    return _Type(
        short_name="python_terramystica",
        long_name="Terra Mystica",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if params["setups"] > 1 else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if is_sealed else information.PERFECT_INFORMATION
        ),
        utility=_UTILITIES[params["reward"]][0],
        reward_model=rewards.REWARDS if params["reward"] == "vp" else rewards.TERMINAL,
        max_num_players=max(PLAYER_COUNTS),
        min_num_players=min(PLAYER_COUNTS),
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        params["factions"] = params["factions"] or "none"
        factions = None if params["factions"] == "none" else params["factions"].split("+")
        # OpenSpiel has filled in the default, so a 4 may not be the caller's.
        if factions and params["players"] == _DEFAULTS["players"]:
            params["players"] = len(factions)
        self.reward = _common.checked_reward(params["reward"])
        self.first_seed = integer(params["seed"], "seed", 0, 2**31 - 1)
        self.setups = integer(params["setups"], "setups", 1, 1_000_000)
        auction = None if params["auction"] == "none" else params["auction"]
        rules = Rules(auction=auction, **{name: params[name] for name in _SWITCHES})
        options = {name: params[name] for name in ("players", "board", "payment")}
        self.options = _common.game_options({**options, "factions": factions, "rules": rules})
        _, least, greatest, total = _UTILITIES[self.reward]
        info = pyspiel.GameInfo(
            num_distinct_actions=NUM_ACTIONS,
            max_chance_outcomes=self.setups if self.setups > 1 else 0,
            num_players=params["players"],
            min_utility=least,
            max_utility=greatest,
            utility_sum=total,
            max_game_length=_MAX_DECISIONS,
        )
        super().__init__(_game_type(params), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def deal(self, setup: int) -> Game:
        return Game(seed=self.first_seed + setup, **self.options)

    def max_chance_nodes_in_history(self) -> int:
        return int(self.setups > 1)

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if params or (iig_obs_type is not None and iig_obs_type.perfect_recall):
            raise TerraMysticaError("the only observation is the position, as one player sees it")
        if iig_obs_type is None:
            return _Observer(
                public=True, private=True, version=_common.observation_version(self.options)
            )
        private = iig_obs_type.private_info
        if (
            private == pyspiel.PrivateInfoType.ALL_PLAYERS
            and self.options["rules"].auction == "fast"
        ):
            raise TerraMysticaError("no observation shows the sealed bids of all players")
        return _Observer(
            iig_obs_type.public_info,
            private != pyspiel.PrivateInfoType.NONE,
            version=_common.observation_version(self.options),
        )


class _Position:
    """A state's data. OpenSpiel clones by deepcopy, which would copy a game's history too."""

    def __init__(self, game: Game, is_dealt: bool, rewards: list[float], returns: list[float]):
        self.game, self.is_dealt, self.rewards, self.returns = game, is_dealt, rewards, returns

    def __deepcopy__(self, memo: dict[int, Any]) -> _Position:
        return _Position(self.game.copy(), self.is_dealt, self.rewards, self.returns)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        nothing = [0.0] * game.options["players"]
        self._position = _Position(game.deal(0), game.setups == 1, nothing, nothing)
        self._reward = game.reward

    @property
    def game(self) -> Game:
        """The position as a `terramystica.Game`, to read or to hand to a bot."""
        return self._position.game

    def current_player(self) -> Any:
        if not self._position.is_dealt:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.game.is_over else self.game.current_player

    def chance_outcomes(self) -> list[tuple[int, float]]:
        setups = self.get_game().setups
        return [(setup, 1 / setups) for setup in range(setups)]

    def _legal_actions(self, player: int) -> Any:
        return self.game.legal_actions()

    def _apply_action(self, action: int) -> None:
        position = self._position
        if not position.is_dealt:
            if not 0 <= action < self.get_game().setups:
                raise IllegalActionError(f"there is no set-up {action}", code="unknown_action")
            position.game, position.is_dealt = self.get_game().deal(action), True
            return
        scores_before = position.game.scores
        position.game.apply(action)
        position.rewards = position.game.rewards(self._reward, since=scores_before)
        position.returns = [a + b for a, b in zip(position.returns, position.rewards, strict=True)]

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"set-up {action}"
        return str(Action(action, self.game.board))

    def is_terminal(self) -> bool:
        return self.game.is_over

    def rewards(self) -> list[float]:
        return list(self._position.rewards)

    def returns(self) -> list[float]:
        return list(self._position.returns)

    def __str__(self) -> str:
        return view.text(self.game, color=False) if self._position.is_dealt else "before set-up"


class _Observer:
    """A player's own sealed bids are private, and all else is public."""

    def __init__(self, public: bool, private: bool, version: int) -> None:
        form = self._form = observation.layout(version=version)
        self._public, self._private = public, private
        self._bids = np.zeros(form.vector_size, bool)
        for name, place in form.fields.items():
            self._bids[place] = name.endswith(".viewer_bid")
        cells = math.prod(form.planes_shape)
        self.tensor = np.zeros(cells + form.vector_size, np.float32)
        self.dict = {
            "planes": self.tensor[:cells].reshape(form.planes_shape),
            "vector": self.tensor[cells:],
        }

    def set_from(self, state: _State, player: int) -> None:
        planes, vector = self.dict["planes"], self.dict["vector"]
        # What is public must be the same for every player.
        planes[:], vector[:] = state.game.observation(
            player if self._private else 0, version=self._form.version
        )
        if not self._private:
            vector[self._bids] = 0
        if not self._public:
            planes[:], vector[~self._bids] = 0, 0

    def string_from(self, state: _State, player: int) -> str:
        parts = []
        if self._private:
            parts.append(f"seat {player}")
            if state.game.phase == "auction" and state.game.rules.auction == "fast":
                parts.append(f"sealed bids {state.game.to_dict()['players'][player]['maxima']}")
        return "\n".join([*parts, str(state)] if self._public else parts)


pyspiel.register_game(_game_type(_DEFAULTS), _Game)
