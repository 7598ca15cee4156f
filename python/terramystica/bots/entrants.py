"""Seating bots, however they are given: by name, as a class or as an object."""

from __future__ import annotations

import copy
import inspect
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from terramystica.action import Action
from terramystica.bots.builtin import BuiltIn, with_options
from terramystica.bots.conduct import Payment, blaming, close, payment_of
from terramystica.bots.lookup import checked, split_names
from terramystica.bots.names import bot
from terramystica.bots.outside import Outside
from terramystica.bots.protocol import Bot, ask
from terramystica.errors import BotError
from terramystica.game import Game

BotLike = str | Bot | Callable[[], Bot]


class _Local(list[Bot]):
    """Bots that stay behind when their entrant is sent to another process."""

    def __init__(self) -> None:
        self.thread = threading.get_ident()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Local, ()


@dataclass(frozen=True)
class Entrant:
    """A bot in a form that can be sent to a worker."""

    name: str
    payment: Payment
    bot: Bot | None = None  # the object itself,
    make: Callable[[], Bot] | None = None  # or how to get a new one
    is_outside: bool = False
    # For close(): the object that was given, or the first that was made, until it gets a seat.
    unclosed: _Local = field(default_factory=_Local, compare=False, repr=False)

    @classmethod
    def of(cls, given: BotLike) -> Entrant:
        if isinstance(given, str):
            entrant = cls(given.strip(), "auto", make=partial(bot, given))
        elif callable(given) and (isinstance(given, type) or not hasattr(given, "choose")):
            entrant = cls(getattr(given, "__name__", ""), "auto", make=given)
        else:
            entrant = cls("", "auto", bot=checked(given, f"{given!r:.60}"))
        sample = entrant.instance(0)
        if isinstance(sample, BuiltIn):
            return cls(sample.name, payment_of(sample), bot=sample)
        entrant.unclosed.append(sample)
        name, is_outside = entrant.name or _describe(sample), isinstance(sample, Outside)
        return replace(entrant, name=name, payment=payment_of(sample), is_outside=is_outside)

    @property
    def built_in(self) -> BuiltIn | None:
        return self.bot if isinstance(self.bot, BuiltIn) else None

    def instance(self, number: int) -> Bot:
        """The bot for the entrant's first seat in a game, its second, and so on."""
        if self.make is None:
            assert self.bot is not None
            # What reset() stores for one seat must not be overwritten by the next.
            return copy.copy(self.bot) if number and hasattr(self.bot, "reset") else self.bot
        if self.unclosed and self.unclosed.thread == threading.get_ident():
            return self.unclosed.pop()
        if getattr(self.make, "func", None) is bot:
            return self.make()  # it names the bot in its own errors
        name = self.name or f"{self.make!r:.60}"
        with blaming(name):
            made = self.make()
        checked(made, name)
        return made

    def close(self) -> None:
        while self.unclosed:
            close(self.unclosed.pop(), self.name)


def listed(bots: BotLike | Iterable[BotLike]) -> list[BotLike]:
    if isinstance(bots, str):
        return list(split_names(bots))
    if isinstance(bots, Iterable) and not hasattr(bots, "choose"):
        return list(bots)
    return [bots]  # type: ignore[list-item]


def entrants(bots: Iterable[BotLike]) -> tuple[Entrant, ...]:
    """An entrant for each bot, with namesakes numbered: `random`, `random#2`."""
    seen: Counter[str] = Counter()
    found: list[Entrant] = []
    try:
        for entrant in map(Entrant.of, bots):
            seen[entrant.name] += 1
            number = seen[entrant.name]
            found.append(replace(entrant, name=entrant.name + f"#{number}" * (number > 1)))
    except BaseException:
        for entrant in found:
            entrant.close()
        raise
    return tuple(found)


def by_seat(
    bots: BotLike | Iterable[BotLike], seats: int
) -> tuple[tuple[Entrant, ...], tuple[int, ...]]:
    """The different entrants among one bot for all seats or one for each, and who sits where."""
    given = listed(bots)
    if len(given) not in (1, seats):
        raise BotError(f"give one bot for all {seats} seats or one for each, not {len(given)}")
    keys = [each if isinstance(each, str) else id(each) for each in given]
    distinct = dict(zip(keys, given, strict=True))
    lineup = tuple(map(list(distinct).index, keys)) * (seats // len(given))
    return entrants(distinct.values()), lineup


def for_seats(bots: BotLike | Iterable[BotLike], seats: int) -> list[Bot]:
    """A bot for each seat, from one for all or one for each."""
    distinct, lineup = by_seat(bots, seats)
    return [distinct[n].instance(lineup[:seat].count(n)) for seat, n in enumerate(lineup)]


def move(player: Bot, game: Game) -> Action:
    """Let a bot decide, in its own payment mode, and apply that to `game` as one move."""
    if isinstance(player, BuiltIn) or payment_of(player) == game.payment:
        action = ask(player, game)
        game.apply(action)
        return action
    twin = game.copy()._with_payment(payment_of(player))
    twin._settle()
    if twin._step_count:  # in the bot's mode, the next step is no decision
        action = game.board._action(twin._steps()[0][1])
    else:
        action = ask(player, twin)
        twin.apply(action)
    with game._atomic():
        for step in twin._steps():
            game._apply_step(*step)
        game._settle()
    return action


def _describe(instance: Bot) -> str:
    """The class, with the plain arguments that the object kept under their own names."""
    if isinstance(instance, Outside):
        return instance.name
    try:
        parameters = list(inspect.signature(type(instance)).parameters)
    except ValueError:
        parameters = []
    kept = {name: getattr(instance, name, None) for name in parameters}
    plain = {name: value for name, value in kept.items() if isinstance(value, int | float | str)}
    return with_options(type(instance).__name__, plain)
