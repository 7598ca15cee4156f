"""The open and the fast auction."""

import random

import pytest

import terramystica as tm
from scenarios import listed, refused, take

# Two tables of Board Game Arena: the nominations, each player's maxima, and the real result.
REAL = [
    (
        ["halflings", "auren", "chaosmagicians", "alchemists"],
        [[10, 1, 2, 0], [10, 0, 12, 7], [11, 25, 14, 0], [14, 3, 0, 7]],
        [(0, 8), (2, 0), (1, 0), (3, 0)],
    ),
    (
        ["dwarves", "mermaids", "nomads", "halflings"],
        [[10, 17, 0, 4], [15, 40, 25, 20], [0, 10, 5, 12], [11, 18, 0, 4]],
        [(0, 9), (3, 16), (1, 0), (2, 2)],
    ),
]


def auction(kind, factions=None, players=None, **rules):
    return tm.Game(players, factions, seed=1, rules=tm.Rules(auction=kind, **rules))


def seal(game, maxima):
    for row in maxima:
        take(game, *(f"bid {maximum} on {i + 1}" for i, maximum in enumerate(row)))


@pytest.mark.parametrize(("factions", "maxima", "result"), REAL)
def test_the_fast_auction_gives_the_results_of_real_tables(factions, maxima, result):
    assert tm.resolve_auction(maxima) == result
    game = auction("fast", factions)
    seal(game, maxima)
    assert game.turn_order == tuple(seat for seat, _ in result)
    for faction, (seat, price) in zip(factions, result, strict=True):
        assert (game.players[seat].faction, game.players[seat].vp) == (faction, 40 - price)
    assert (game.phase, game.current_player) == ("dwellings", result[0][0])


@pytest.mark.parametrize(
    ("maxima", "result"),
    [
        ([[0, 0, 0]] * 3, [(0, 0), (1, 0), (2, 0)]),
        ([[5, 0], [5, 0]], [(1, 5), (0, 0)]),  # a held faction wins the tie
        ([[40, 0], [40, 0]], [(0, 40), (1, 0)]),  # at 40 it is closed
        ([[0, 3, 3], [0, 0, 0], [0, 0, 0]], [(1, 0), (0, 0), (2, 0)]),  # the lowest position
    ],
)
def test_ties_and_the_highest_price(maxima, result):
    assert tm.resolve_auction(maxima) == result


def test_nobody_pays_more_than_their_maximum_and_only_differences_matter():
    rng = random.Random(1)
    for _ in range(300):
        count = rng.randint(2, 5)
        maxima = [[rng.randint(0, 30) for _ in range(count)] for _ in range(count)]
        result = tm.resolve_auction(maxima)
        assert sorted(seat for seat, _ in result) == list(range(count))
        assert all(price <= maxima[seat][i] for i, (seat, price) in enumerate(result))
        assert tm.resolve_auction([[it + 10 for it in maxima[0]], *maxima[1:]]) == result


def test_players_nominate_in_bidding_order_and_no_colour_twice():
    game = auction("open", players=3)
    take(game, "setup witches")
    assert game.current_player == 1
    refused(game, "setup auren", "green is taken")
    take(game, "setup nomads", "setup giants")
    assert game.lots == (("witches", None, 0), ("nomads", None, 0), ("giants", None, 0))


def test_an_open_auction_skips_holders_and_ends_with_the_last_untouched_faction():
    game = auction("open", ["witches", "nomads", "giants"])
    take(game, "bid 7 on 3")  # a jump, on a first bid too
    refused(game, "bid 7 on 3", "must be higher")
    take(game, "bid 0 on 1", "bid 8 on 3")
    assert game.current_player == 0
    take(game, "bid 40 on 3")
    assert game.current_player == 2  # seat 1 holds the witches
    assert listed(game) == {f"bid {n} on 1" for n in range(1, 41)} | {
        f"bid {n} on 2" for n in range(41)
    }
    take(game, "bid 2 on 2")
    assert [it.faction for it in game.players] == ["giants", "witches", "nomads"]
    assert (game.scores, game.turn_order) == ((0, 40, 38), (1, 2, 0))
    assert game.players[2].workers == 2  # the nomads' stock


def test_the_price_replaces_any_table_of_starting_vp():
    game = auction("fast", ["fakirs", "darklings"], starting_vp_2017=True)
    seal(game, [[0, 0], [0, 0]])
    assert game.scores == (40, 40)


def test_fire_and_ice_colours_are_nominated_and_the_rest_is_left_to_the_winners():
    game = auction("fast", players=3, fire_and_ice=True)
    take(game, "setup acolytes", "setup icemaidens", "pick-color red", "setup witches")
    seal(game, [[0, 0, 9], [9, 0, 0], [0, 9, 0]])
    assert (game.current_player, game.decision) == (2, "favor")
    take(game, "+FAV1")
    assert (game.current_player, game.decision) == (1, "color")
    assert not {"pick-color red", "pick-color green"} & listed(game)
    assert (game.players[2].color, game.players[2].cults) == ("red", (3, 1, 0, 1))


def test_sealed_maxima_leave_no_trace_in_what_others_see():
    games = [auction("fast", ["witches", "nomads"]) for _ in range(2)]
    seal(games[0], [[3, 0]])
    seal(games[1], [[0, 17]])
    assert games[0].to_dict(viewer=1) == games[1].to_dict(viewer=1)
    assert games[0].to_dict(viewer=0) != games[1].to_dict(viewer=0)
