"""The faction boards against the tables of the reference rules."""

import pytest

import terramystica as tm

KINDS = ("D", "TP", "TE", "SH", "SA")
# Workers and coins for a level of digging, beside the priest, and the top level.
DIGGING = {"halflings": (2, 1, 2), "fakirs": (2, 5, 1), "icemaidens": (1, 5, 2), "yetis": (1, 5, 2)}
NO_DIGGING = ("darklings", "acolytes", "dragonlords", "riverwalkers", "shapeshifters")
SHIPPING = {"mermaids": (1, 5), "dwarves": (0, 0), "fakirs": (0, 0), "riverwalkers": (1, 1)}


@pytest.fixture(scope="module")
def rows(shared):
    """By the name in their first cell, the other cells of the table rows, in order."""
    found = {}
    for name in ("factions.md", "fire-and-ice.md"):
        for line in (shared / "rules" / name).read_text(encoding="utf-8").splitlines():
            if line.startswith("|"):
                first, *cells = (cell.strip() for cell in line[1:-1].split("|"))
                found.setdefault(first.strip("*").replace(" ", "").lower(), []).append(cells)
    return found


def numbers(text, separator=None):
    return tuple(map(int, text.split(separator)))


@pytest.mark.parametrize("faction", list(tm.Faction)[:20])
def test_stock_costs_and_income(rows, faction):
    info = faction.info
    (color, *goods, bowls, cults, dwellings), costs, income = rows[faction][:3]
    assert (info.home or "variable", info.dwellings) == (color, int(dwellings))
    assert info.start[:3] == tuple(map(int, goods))
    assert (info.power, info.cults) == (numbers(bowls, "/"), numbers(cults, "/"))
    assert [info.costs[it][1::-1] for it in KINDS] == [numbers(it, "+") for it in costs]

    *totals, stronghold, sanctuary = (
        a or b for a, b in zip(income, rows["standard"][0], strict=True)
    )
    columns = [
        ("D", "workers"),
        ("TP", "coins"),
        ("TP", "power"),
        ("TE", "priests"),
        ("TE", "power"),
    ]
    for (kind, good), expected in zip(columns, totals, strict=True):
        assert tuple(getattr(it, good) for it in info.income[kind]) == numbers(expected)
    for kind, expected in (("SH", stronghold), ("SA", sanctuary)):
        goods = zip(info.income[kind][1], ("C", "W", "P", "PW"), strict=True)
        assert [f"{amount} {good}" for amount, good in goods if amount] == [expected]


@pytest.mark.parametrize("faction", list(tm.Faction)[:20])
def test_tracks(faction):
    info = faction.info
    assert (info.shipping, info.top_shipping) == SHIPPING.get(faction, (0, 3))
    if faction in NO_DIGGING:
        assert info.top_digging == 0
    else:
        workers, coins, top = DIGGING.get(faction, (2, 5, 2))
        assert (info.digging_cost, info.top_digging) == ((coins, workers, 1, 0), top)
