"""What an action would do, found by playing it on a copy."""

import operator
from typing import SupportsIndex

from terramystica import _core
from terramystica._model import codes
from terramystica._model.goods import goods
from terramystica.snapshots import Goods, Offer, Preview

_OFFER_EVENT = 0


def _totals(stock: tuple[int, ...]) -> list[int]:
    """VP, coins, workers, priests, charge, tokens and the cults. A power is one unit of charge."""
    first, second, third = stock[4:7]
    return [*stock[:4], second + 2 * third, first + second + third, *stock[7:]]


def _change(before: tuple[int, ...], after: tuple[int, ...]) -> list[int]:
    return list(map(operator.sub, _totals(after), _totals(before)))


def preview(game: _core.Game, action: SupportsIndex) -> Preview:
    trial, played = game.copy(), game.copy()
    played.apply(action)
    seat, number = trial.current_player, operator.index(action)
    steps = played._steps()
    paid = [step[1] for step in steps].index(number)
    for step in steps[:paid]:
        trial._apply_step(*step)

    cost, spades = Goods(), 0
    if trial._faction(seat) != codes.NO_FACTION:
        price = trial._price(seat, number)
        cost, spades = goods(price.goods), price.spades
    before = trial._stock(seat)
    events = trial._apply_step(*steps[paid])
    change = _change(before, trial._stock(seat))
    # The last pass of a round sets off income or final scoring, which are not its own doing.
    for kind, receiver, _, earlier, later in events:
        if receiver == seat and kind != _OFFER_EVENT:
            change = list(map(operator.sub, change, _change(earlier, later)))

    vp, coins, workers, priests, charge, tokens, *cults = change
    return Preview(
        cost=cost,
        gain=Goods(
            coins + cost.coins,
            workers + cost.workers,
            priests + cost.priests,
            max(0, charge + 2 * cost.power),
        ),
        vp=vp,
        cults=tuple(cults),
        spades=spades,
        tokens=tokens,
        conversions=tuple(game.board._action(step[1]) for step in steps[:paid]),
        offers=tuple(Offer(seat, to, n) for kind, to, n, _, _ in events if kind == _OFFER_EVENT),
    )
