"""Train a policy with sb3-contrib's MaskablePPO, then compare it with the `random` bot.

pip install ".[ppo]"
python examples/masked_ppo.py --minutes 10
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

import terramystica as tm
from terramystica import observation
from terramystica.envs.gymnasium import Env

# One match-up on the original board keeps the task small. The tiles and the seat change each game.
FACTIONS = ["witches", "nomads"]
VP_PER_REWARD = 20  # a value network learns small numbers sooner


def features(planes: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """One flat row of numbers near 1. Most of the planes are left out, to learn sooner on a CPU."""
    owners = planes[observation.PLANES["owner"]][: len(FACTIONS)]
    return np.concatenate([np.log1p(vector.clip(0)), owners.ravel()], dtype=np.float32)


def make_env() -> gymnasium.Env:
    env = Env(factions=FACTIONS, opponents="random", reward="vp")
    size = len(features(**env.observation_space.sample()))
    space = gymnasium.spaces.Box(0, 11, (size,))
    env = gymnasium.wrappers.TransformObservation(env, lambda seen: features(**seen), space)
    return gymnasium.wrappers.TransformReward(env, lambda vp: vp / VP_PER_REWARD)


class Trained:
    """The policy as a bot, for `tm.arena` and `tm.simulate`."""

    def __init__(self, model: MaskablePPO) -> None:
        self.model = model

    def reset(self, seat: int, seed: int) -> None:
        """It remembers nothing, so one object serves for every game."""

    def choose(self, game: tm.Game) -> int:
        seen = features(*game.observation())
        action, _ = self.model.predict(seen, action_masks=game.legal_mask(), deterministic=True)
        return int(action)


class Clock(BaseCallback):
    """Reports progress, and ends the training when the time is up."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds = seconds
        self.began = self.reported = time.monotonic()

    def _on_step(self) -> bool:
        now = time.monotonic()
        if now - self.reported > self.seconds / 10 and self.model.ep_info_buffer:
            self.reported = now
            gained = VP_PER_REWARD * np.mean(
                [episode["r"] for episode in self.model.ep_info_buffer]
            )
            print(
                f"{now - self.began:4.0f} s {self.num_timesteps:8,} steps {gained:6.1f} VP gained"
            )
        has_learned = self.n_calls > self.model.n_steps
        return now - self.began < self.seconds or not has_learned


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10, help="to train for")
    parser.add_argument("--games", type=int, default=400, help="to play afterwards")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="F.zip", help="where to keep the model")
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)  # slow on 3,008 actions
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=32, seed=args.seed),
        n_steps=32,
        batch_size=128,
        n_epochs=2,
        learning_rate=1e-3,
        gamma=1.0,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [64, 64]},
        seed=args.seed,
    )
    cpu = time.process_time()
    model.learn(10**9, callback=Clock(60 * args.minutes))
    print(f"{model.num_timesteps:,} steps in {time.process_time() - cpu:.0f} s of CPU time")
    if args.save:
        model.save(args.save)
    print(tm.arena([Trained(model), "random"], factions=FACTIONS, games=args.games, seed=args.seed))


if __name__ == "__main__":
    main()
