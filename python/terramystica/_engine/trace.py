"""What a step did, as the core reports it: see `terra::Effect`."""

from typing import NamedTuple

from terramystica import _core
from terramystica._core import CODE
from terramystica.enums import Cult, Decision


class Effect(NamedTuple):
    kind: str
    seat: int
    what: int
    where: int
    amount: int


class Trace(list[Effect]):
    """The effects that the step last applied to `game` had on `seat`."""

    def __init__(self, game: _core.Game, seat: int) -> None:
        effects = (Effect(CODE.EFFECTS[kind], *rest) for kind, *rest in game._trace())
        super().__init__(effect for effect in effects if effect.seat == seat)

    def of(self, kind: str) -> list[Effect]:
        return [effect for effect in self if effect.kind == kind]

    def opened(self, choice: Decision) -> int:
        return sum(effect.amount for effect in self._choices("opened", choice))

    def forfeited(self, choice: Decision) -> int:
        return sum(effect.amount for effect in self._choices("forfeited", choice))

    @property
    def held_back(self) -> dict[Cult, int]:
        """The markers that wait for a key, and the steps that each could not take."""
        return {Cult._of(it.where): it.amount for it in self._choices("opened", Decision.KEY)}

    @property
    def climbed(self) -> set[Cult]:
        return {Cult._of(it.where) for it in self.of("gained") if CODE.ASSETS[it.what] == "steps"}

    def _choices(self, kind: str, choice: Decision) -> list[Effect]:
        return [effect for effect in self.of(kind) if Decision._at(effect.what - 1) is choice]
