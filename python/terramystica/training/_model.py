"""The network in floating point, for PyTorch to train."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from terramystica.training._weights import SHAPE, Tables

_DRIFT = 0.02  # of a running mean, a step
_SAFE = 12.0  # units that grow past this are pushed back, since the integers end at 32


class Bags(NamedTuple):
    """A sparse matrix; see training/lessons.hpp."""

    offsets: Tensor
    indices: Tensor
    amounts: Tensor

    def times(self, table: Tensor) -> Tensor:
        return functional.embedding_bag(
            self.indices,
            table,
            self.offsets,
            mode="sum",
            per_sample_weights=self.amounts,
            include_last_offset=True,
        )


class Lesson(NamedTuple):
    """A batch; see training/lessons.hpp."""

    seats: Bags
    seats_by_row: Bags
    actions: Bags
    actions_by_row: Bags
    to_come: Tensor
    outcome: Tensor
    action_counts: Tensor
    shares: Tensor
    groups: list[int]

    @classmethod
    def of(cls, native: tuple[Any, ...]) -> Lesson:
        bags = [Bags(*map(torch.from_numpy, arrays)) for arrays in native[:4]]
        return cls._make([*bags, *map(torch.from_numpy, native[4:8]), native[8]])


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with the transposed bags for its gradient, which spares a sort a step."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, bags: Bags, by_row: Bags, centred: bool) -> Tensor:
        ctx.by_row, ctx.centred = by_row, centred
        return bags.times(table.detach())

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        (gradient,) = gradients
        gradient = gradient - gradient.mean(0) if ctx.centred else gradient.contiguous()
        return ctx.by_row.times(gradient), None, None, None


class _Rows(nn.Module):
    """The rows of some blocks of inputs.

    A block with its cases for each stage or faction also has a row that they share for each case,
    so that what is learned in one carries over to the others. The file holds the sums.
    """

    parents: Tensor
    usual: Tensor

    def __init__(self, blocks: Sequence[tuple[str, int, int, int]], width: int) -> None:
        super().__init__()
        self.blocks = blocks
        parents, usual, shared = [], [], 1  # row 0 is the parent of all that have none
        for _, cases, rows, amount in blocks:
            parents += [shared + row % cases if rows > cases else 0 for row in range(rows)]
            usual += [amount] * rows
            shared += cases if rows > cases else 0
        self.register_buffer("parents", torch.tensor(parents), persistent=False)
        self.register_buffer("usual", torch.tensor(usual)[:, None], persistent=False)
        self.own = nn.Parameter(torch.zeros(len(parents), width))
        self.shared = nn.Parameter(0.05 * torch.randn(shared, width))

    def table(self) -> Tensor:
        shared = functional.pad(self.shared[1:], (0, 0, 1, 0))
        return shared.index_select(0, self.parents).add_(self.own)

    def forward(self, bags: Bags, by_row: Bags) -> Tensor:
        sums: Tensor = _SumOfRows.apply(self.table(), bags, by_row, False)  # type: ignore[no-untyped-call]
        return sums

    def export(self) -> dict[str, Tensor]:
        parts = torch.split(self.table() / self.usual, [rows for _, _, rows, _ in self.blocks])
        return {name: part for (name, *_), part in zip(self.blocks, parts, strict=True)}

    def adopt(self, tables: Tables) -> None:
        self.own.zero_()
        first = 0
        for name, _, rows, _ in self.blocks:
            if name in tables:
                self.own[first : first + len(tables[name])] = torch.from_numpy(tables[name])
            first += rows
        self.own.mul_(self.usual)
        sizes = torch.bincount(self.parents)[:, None]
        self.shared.zero_().index_add_(0, self.parents, self.own).div_(sizes)
        self.shared[0] = 0
        self.own.sub_(self.shared[self.parents])


# The layers below learn from the inputs' distances to their running means. Otherwise a step moves
# all positions' sums the same way, and units die. The file has the means folded into the biases.


class _WideRows(_Rows):
    means: Tensor

    def __init__(self, blocks: Sequence[tuple[str, int, int, int]], width: int) -> None:
        super().__init__(blocks, width)
        self.bias = nn.Parameter(torch.zeros(width))
        self.register_buffer("means", torch.zeros(len(self.own)))

    def forward(self, bags: Bags, by_row: Bags) -> Tensor:
        table = self.table()
        with torch.no_grad():
            if self.training:
                count = len(bags.offsets) - 1
                shift = _DRIFT * (
                    by_row.times(torch.full((count, 1), 1 / count))[:, 0] - self.means
                )
                self.means += shift
                self.bias.add_(shift @ table)
            usual = self.means @ table
        sums: Tensor = _SumOfRows.apply(table, bags, by_row, True)  # type: ignore[no-untyped-call]
        return sums + (self.bias - usual)

    def export(self) -> dict[str, Tensor]:
        tables = super().export()
        tables[self.blocks[0][0]] += self.bias - self.means @ self.table()  # one row is always on
        return tables

    def adopt(self, tables: Tables) -> None:
        name = self.blocks[0][0]
        self.bias.copy_(torch.from_numpy(tables[name].mean(0)))
        super().adopt({**tables, name: tables[name] - self.bias.detach().numpy()})


class _Layer(nn.Module):
    """Weights that all stages share, and some for each. In the file, the bias comes last."""

    means: Tensor

    def __init__(self, inputs: int, outputs: int, stages: int, gain: float = 1) -> None:
        super().__init__()
        self.shared = nn.Parameter(gain * torch.randn(outputs, inputs) / math.sqrt(inputs))
        self.own = nn.Parameter(torch.zeros(stages, outputs, inputs))
        self.bias = nn.Parameter(torch.zeros(stages, outputs, 1))
        self.register_buffer("means", torch.zeros(stages, inputs, 1))

    def _parts(self) -> tuple[Tensor, Tensor]:
        weights = self.shared + self.own / 2
        return weights, self.bias - weights @ self.means

    def follow(self, stages: Sequence[Tensor]) -> None:
        """Move the means towards those of these inputs, without changing what is computed."""
        if not self.training:
            return
        with torch.no_grad():
            sums = torch.stack([units.sum(0) for units in stages])[..., None]
            counts = torch.tensor([len(units) for units in stages])[:, None, None]
            shift = _DRIFT * (sums - counts * self.means) / counts.clamp(min=1)
            self.means += shift
            self.bias.add_(self._parts()[0] @ shift)

    def forward(self, stages: Sequence[Tensor]) -> list[Tensor]:
        weights, biases = self._parts()
        return list(map(functional.linear, stages, weights.unbind(), biases[..., 0].unbind()))

    def export(self) -> Tensor:
        return torch.cat(self._parts(), 2)

    def adopt(self, tables: Sequence[NDArray[np.float32]]) -> None:
        stacked = torch.from_numpy(np.stack(tables))
        self.shared.copy_(stacked[..., :-1].mean(0))
        self.own.copy_(2 * (stacked[..., :-1] - self.shared))
        self.bias.copy_(stacked[..., -1:])


class Outputs(NamedTuple):
    to_come: Tensor
    spread: Tensor
    promises: Tensor
    excess: Tensor


class Model(nn.Module):
    """What search/net/layers.hpp computes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.seats = _WideRows(SHAPE.seat_blocks, width)
        self.actions = _Rows(SHAPE.action_blocks, SHAPE.action_units)
        self.value = _Layer(width, SHAPE.value_units, SHAPE.stages)
        self.deeper = _Layer(SHAPE.value_units, SHAPE.value_units, SHAPE.stages)
        self.outputs = _Layer(2 * SHAPE.value_units, 2, SHAPE.stages, gain=0.2)
        self.policy = _Layer(width, SHAPE.policy_units, SHAPE.stages)
        self.context = _Layer(SHAPE.policy_units, 2 * SHAPE.action_units, 1, gain=0.5)
        with torch.no_grad():
            self.seats.shared[:, 0] = 0
            self.outputs.bias[:, 0, 0] = torch.linspace(6.5, 1.5, SHAPE.stages)
            self.outputs.bias[:, 1, 0] = 1

    def forward(self, lesson: Lesson) -> Outputs:
        wide = self.seats(lesson.seats, lesson.seats_by_row)
        groups = wide.relu().split(lesson.groups)
        deciding, others = groups[::2], groups[1::2]
        self.value.follow(others)
        pairs = zip(self.value(deciding), self.value(others), strict=True)
        first = [torch.cat(pair).relu() for pair in pairs]
        self.deeper.follow(first)
        pairs = zip(first, self.deeper(first), strict=True)
        both = [torch.cat([shallow, deep.relu()], 1) for shallow, deep in pairs]
        self.outputs.follow(both)
        to_come = (torch.cat(self.outputs(both))[:, 0] + wide[:, 0]) * SHAPE.score_vp
        # The spread is an afterthought, which must not bend the units that the score needs.
        spread = torch.cat(self.outputs([units.detach() for units in both]))[:, 1] * SHAPE.spread_vp

        self.policy.follow(deciding)
        plans = torch.cat(self.policy(deciding)).relu()
        self.context.follow([plans])
        (context,) = self.context([plans])
        owners = torch.repeat_interleave(lesson.action_counts.view(-1, 2).sum(1))
        shifts, weights = (
            half.contiguous().index_select(0, owners) for half in context.chunk(2, 1)
        )
        actions = (self.actions(lesson.actions, lesson.actions_by_row) + shifts).relu()

        watched = [wide[::8], torch.cat(both), plans, context]
        excess = torch.stack([functional.softshrink(it, _SAFE).square().sum() for it in watched])
        promises = (actions * weights).sum(1)
        return Outputs(to_come, spread, promises, excess.sum() / len(wide))

    def _layers(self) -> dict[str, _Layer]:
        return {name: part for name, part in self.named_children() if isinstance(part, _Layer)}

    @staticmethod
    def _names(name: str, layer: _Layer) -> list[str]:
        stages = len(layer.own)
        return [f"layer.{name}" + (f".{stage}" if stages > 1 else "") for stage in range(stages)]

    @torch.no_grad()
    def export(self) -> dict[str, NDArray[np.float32]]:
        tables = self.seats.export() | self.actions.export()
        for name, layer in self._layers().items():
            tables.update(zip(self._names(name, layer), layer.export(), strict=True))
        return {name: table.numpy() for name, table in tables.items()}

    @torch.no_grad()
    def adopt(self, tables: Tables) -> None:
        self.seats.adopt(tables)
        self.actions.adopt(tables)
        for name, layer in self._layers().items():
            layer.adopt([tables[each] for each in self._names(name, layer)])
