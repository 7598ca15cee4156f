"""Splitting the totals of a line of conversions into single ones."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from itertools import product

from terramystica.errors import RecordError
from terramystica.records.bga.rates import Conversion, conversions

_AMOUNT = re.compile(r"(\d{1,2}) ?(po|pr|wo|co|vp)[a-z]*[ ,+]*(?:and )?", re.ASCII)
_GOODS = {"po": "PW", "pr": "P", "wo": "W", "co": "C", "vp": "VP"}
_CHAIN = ("PW", "P", "W", "C")  # each can become those after it


def goods_in(text: str) -> Counter[str]:
    """As in `3 power 0 priests`, by the names of ledgers."""
    if _AMOUNT.sub("", text.strip()):
        raise RecordError(f"cannot read the goods {text!r:.60}")
    goods: Counter[str] = Counter()
    for amount, name in _AMOUNT.findall(text):
        goods[_GOODS[name]] += int(amount)
    return goods


@lru_cache(maxsize=256)
def split(spent: str, gained: str, own: tuple[Conversion, ...] = ()) -> tuple[str, int]:
    """Commands with these totals, and the VP that they bring. `own` rates replace the usual.

    Older logs have the Alchemists' coins in the totals, with nothing spent for them.
    """
    spare, held = goods_in(spent), goods_in(spent)["P"]
    spare.subtract(goods_in(gained))
    rates = {(it.source, it.target): it for it in (*conversions()[::-1], *own)}
    to_priest, to_worker, to_coin = (rates["PW", target] for target in _CHAIN[1:])
    unfrock, sell = rates["P", "W"], rates["W", "C"]
    splits = []
    most = [max(spare["PW"], 0) // it.price + 1 for it in (to_priest, to_worker)]
    for priests, workers in product(*map(range, most)):
        left, counts = spare.copy(), {to_priest: priests, to_worker: workers}
        for rate in (to_priest, to_worker, to_coin, unfrock, sell):
            times = counts.setdefault(rate, max(left[rate.source], 0) // rate.price)
            left[rate.source] -= times * rate.price
            left[rate.target] += times * rate.gain
            left["C"] += times * rate.coins
        rate = rates["VP", "C"] if left["C"] < 0 else rates["C", "VP"]
        counts[rate] = max(-left[rate.target], 0) // rate.gain
        left[rate.source] -= counts[rate] * rate.price
        left[rate.target] += counts[rate] * rate.gain
        if not any(left[good] for good in _CHAIN) and left["VP"] <= 0:
            splits.append((-left["VP"], counts, left["VP"] - spare["VP"]))
            if not left["VP"]:
                break
    if not splits:
        raise RecordError("no conversions add up to these totals")
    _, counts, vp = min(splits, key=lambda it: it[0])
    # Priests in hand leave first, which makes room for new ones.
    first = min(counts[unfrock], held)
    counts[unfrock] -= first
    commands = [
        f"convert {n * it.price}{it.source} to {n * it.gain}{it.target}"
        + f"+{n * it.coins}C" * (it.coins > 0)
        for it, n in [(unfrock, first), *counts.items()]
        if n
    ]
    return ". ".join(commands), vp
