"""Steps of the optimiser, and the running average of the weights, which is what plays."""

from __future__ import annotations

import copy
import math
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from terramystica.training._model import Lesson, Model
from terramystica.training._weights import SHAPE, Tables

_VALUE_WEIGHT = 1 / 30  # against the policy's loss, which shapes the same wide layer
_SKETCH_WEIGHT = 0.25
_LARGE_ERROR = 10.0  # in VP; the loss grows only linearly past it
_DECAY = 0.04  # lets rows that are seldom used forget their noise
_MOST_AVERAGED = 300  # steps
_WARM_UP = 50


class Learner:
    def __init__(self, width: int, seed: int, start: Tables | None) -> None:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.model = Model(width)
        if start is not None:
            self.model.adopt(start)
        self.average = copy.deepcopy(self.model).eval()
        self.steps = 0
        named = dict(self.model.named_parameters())
        biases = [named.pop(name) for name in list(named) if name.endswith("bias")]
        groups: list[dict[str, Any]] = [
            {"params": list(named.values())},
            {"params": biases, "weight_decay": 0},
        ]
        self.optimiser = torch.optim.AdamW(
            groups,
            weight_decay=_DECAY,
            betas=(0.9, 0.995),
            fused=True,
        )

    def learn(self, lesson: Lesson, rate: float) -> tuple[float, float]:
        """Take a step. Returns the value's squared error, and the policy's distance in nats."""
        to_come, spread, promises, excess = self.model(lesson)
        value_loss = functional.huber_loss(to_come, lesson.to_come, delta=_LARGE_ERROR)
        spread_loss = functional.mse_loss(spread, (lesson.outcome - to_come.detach()).abs())
        policy_loss, sketch_loss = _policy_losses(promises, lesson)

        self.steps += 1
        for group in self.optimiser.param_groups:
            group["lr"] = rate * min(self.steps / _WARM_UP, 1)
        self.optimiser.zero_grad()
        torch.autograd.backward(
            policy_loss
            + _VALUE_WEIGHT * value_loss
            + _SKETCH_WEIGHT * sketch_loss
            + (spread_loss + excess) / 100
        )
        self.optimiser.step()
        with torch.no_grad():
            latest = self.model.state_dict()
            for name, kept in self.average.state_dict().items():
                kept.lerp_(latest[name], 1 / min(1 + self.steps / 20, _MOST_AVERAGED))
        return functional.mse_loss(to_come.detach(), lesson.to_come).item(), policy_loss.item()

    def export(self) -> dict[str, NDArray[np.float32]]:
        return self.average.export()

    def state(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "steps": self.steps,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.steps = state["steps"]


def _policy_losses(promises: torch.Tensor, lesson: Lesson) -> torch.Tensor:
    """Over the actions, and over the sketches of their kinds."""
    counts = lesson.action_counts.long()
    listed = torch.arange(int(counts.max()) if len(counts) else 0) < counts[:, None]
    logits = promises * (math.log(2) / SHAPE.promise_halving)
    padded = torch.full(listed.shape, -1e4).masked_scatter(listed, logits)
    chances = padded.log_softmax(1).masked_select(listed)
    distances = functional.kl_div(chances, lesson.shares, reduction="none")
    is_sketch = torch.repeat_interleave(counts) % 2
    return torch.zeros(2).index_add(0, is_sketch, distances) / max(len(counts) // 2, 1)
