"""Finding a reading that explains the whole log, and what else would."""

from __future__ import annotations

from itertools import chain
from typing import Any

from terramystica.errors import TerraMysticaError
from terramystica.records.bga.guesses import Bonus, Guess, RoundStart, TurnOrder
from terramystica.records.bga.reading import MismatchError, Reading
from terramystica.records.bga.steps import Step
from terramystica.records.errors import at_line

# The steps that may be followed: so many, and so many for each step of the log. A log without its
# lines on income leaves thousands of readings open.
_EFFORT, _EFFORT_A_STEP = 6000, 40
_EFFORT_A_GUESS = 5
_ANY_PICK = -2  # as a suspect: even an idle pick may have taken the tile that another needs

_Suspects = set[int]  # the seats whose bonus tiles may be why a reading fails; -1 for all


class Search:
    """Depth first. Once a reading fits, only options that no such reading has are tried."""

    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps
        self._effort = _EFFORT + _EFFORT_A_STEP * len(steps)
        self._found: list[Reading] = []
        self._fitting: dict[str, dict[Any, None]] = {}  # by subject, in the order found
        # Options, with the index of their step, that fail before another round's tile matters.
        self._failed: set[tuple[int, Any]] = set()
        self._rounds_begun = 0
        self._fault: tuple[int, object] = (-1, "")  # the one that came latest

    def run(self, start: Reading) -> tuple[Reading, list[str]]:
        """The reading to take, and notes on the others. Raises RecordError if there is none."""
        self._follow(start.branch(), 0)
        if self._found:
            self._move_round_tiles(start)
        is_spent = self._effort < 0
        if not self._found:
            index, fault = self._fault
            doubt = " (not every reading of the tiles was tried: --setup helps)" * is_spent
            raise at_line(self._steps[index].line, f"{fault}{doubt}")
        # Where the log is cut off, it is likelier to have all VP than to lack some.
        chosen = min(self._found, key=lambda it: sum(it.game.scores) - sum(it.vp))
        notes = [
            f"{subject} is taken to be {taken}; {' or '.join(others)} would fit too"
            for subject, (taken, *_) in chosen.guesses.items()
            if (others := [str(it) for it in self._fitting[subject] if it != taken])
        ]
        if is_spent:
            notes.append("the log leaves too much open to name all that would fit")
        return chosen, notes

    def _move_round_tiles(self, start: Reading) -> None:
        """A tile that may lie on an earlier round has perhaps never been free for a later one."""
        movable: set[Any] = set()
        for index, step in enumerate(self._steps):
            if isinstance(step, RoundStart) and not start.deal.rounds[step.round - 1]:
                fitting = self._fitting[step.subject(start)]
                failed = {tile for at, group in self._failed if at == index for tile in group}
                for tile in chain(*step.options(start)):
                    if tile in movable - failed and tile not in fitting and self._effort > 0:
                        reading = start.branch()
                        reading.lay(step.round, tile)
                        self._follow(reading, 0)
                movable.update(fitting if len(fitting) > 1 else ())

    def _follow(self, reading: Reading, first: int) -> _Suspects | None:
        """Go on from a step. Returns None if that leads to a reading that fits."""
        index, blamed = first, None
        pickers = set()  # their only option may be for want of a tile that an earlier guess took
        try:
            for index in range(first, len(self._steps)):
                step = self._steps[index]
                self._rounds_begun += isinstance(step, RoundStart)
                if not isinstance(step, Guess):
                    step.follow(reading)
                elif len(options := step.options(reading)) == 1:
                    self._take(reading, step, options[0])
                    pickers |= {step.seat, -1} if isinstance(step, Bonus) else set()
                elif options:
                    blamed = self._branch(reading, index, step, list(options))
                    break
                else:
                    raise MismatchError(step.fault)
            else:
                self._keep(reading)
        except TerraMysticaError as fault:
            blamed = self._fail(index, fault)
        self._effort -= index - first
        return blamed | {_ANY_PICK} if blamed and blamed & pickers else blamed

    def _keep(self, reading: Reading) -> None:
        self._found.append(reading)
        for subject, alike in reading.guesses.items():
            self._fitting.setdefault(subject, {}).update(dict.fromkeys(alike))

    def _take(self, reading: Reading, step: Guess, option: Any) -> None:
        alike = option if isinstance(option, tuple) else (option,)
        if option is not None:
            reading.guesses[step.subject(reading)] = alike
        self._effort -= _EFFORT_A_GUESS
        step.take(reading, alike[0])

    def _branch(
        self, reading: Reading, index: int, step: Guess, options: list[Any]
    ) -> _Suspects | None:
        subject, fits = step.subject(reading), False
        suspects: _Suspects = set()
        failed = []
        options.sort(key=lambda option: (index, option) in self._failed)
        for option in options:
            alike = option if isinstance(option, tuple) else (option,)
            if fits and step.is_idle:
                self._fitting[subject].update(dict.fromkeys(alike))
            is_named = fits and all(it in self._fitting[subject] for it in alike)
            if is_named or (fits and (index, option) in self._failed):
                continue
            if self._effort < 0 and option is not options[0]:
                break
            branch, rounds = reading.branch(), self._rounds_begun
            try:
                self._take(branch, step, option)
            except TerraMysticaError as fault:
                suspects |= self._fail(index, fault)
                continue
            if (blamed := self._follow(branch, index + 1)) is None:
                fits = True
                continue
            if not fits and not _may_explain(step, blamed):
                return blamed
            if self._rounds_begun <= rounds + isinstance(step, Bonus | TurnOrder):
                failed.append((index, option))
            suspects |= blamed
        if fits:  # so the earlier guesses are not why the others failed
            self._failed.update(failed)
            return None
        return suspects | {_ANY_PICK} if isinstance(step, Bonus) else suspects

    def _fail(self, index: int, fault: TerraMysticaError) -> _Suspects:
        if index > self._fault[0]:
            self._fault = (index, fault)
        step = self._steps[index]
        seat = getattr(fault, "seat", None)
        return {_ANY_PICK if isinstance(step, Bonus) else step.seat if seat is None else seat}


def _may_explain(step: Guess, suspects: _Suspects) -> bool:
    """Whether another option of `step` could mend a later failure."""
    if not isinstance(step, Bonus):
        return not step.is_idle
    return _ANY_PICK in suspects or (not step.is_idle and bool(suspects & {-1, step.seat}))
