import dataclasses
import re

import numpy as np
import pytest

import terramystica as tm


def test_a_game_without_factions_opens_with_picking_them():
    game = tm.Game(players=3, seed=7)
    assert (game.phase, game.decision, game.round) == ("factions", "faction", 0)
    assert [action.faction for action in game.legal_actions()] == list(tm.Faction)[:14]
    assert [(p.faction, p.passed) for p in game.players] == [(None, False)] * 3


@pytest.mark.parametrize(
    "factions",
    [
        ["WITCHES", "Chaos Magicians"],
        "witches, chaosmagicians",
        (tm.Faction.WITCHES, "chaos_magicians"),
    ],
)
def test_factions_are_named_in_any_case(factions):
    assert [p.faction for p in tm.Game(factions=factions).players] == ["witches", "chaosmagicians"]


def test_names_print_as_plain_strings():
    assert f"{tm.Faction.ICE_MAIDENS} {tm.Cult('fire')!s}" == "icemaidens FIRE"
    assert tm.Terrain("Forest") is tm.Terrain.GREEN
    assert {"D": 1}[tm.Building("dwelling")] == 1


def test_a_drawn_seed_repeats_the_game():
    game = tm.Game()
    assert tm.Game(seed=game.seed) == game
    assert tm.Game().seed != game.seed
    assert tm.Game(seed=np.uint64(2**64 - 1)).seed == 2**64 - 1


def test_a_setup_fixes_what_it_names_and_the_seed_draws_the_rest():
    setup = tm.Setup(rounds=["score2", None, "SCORE1"], bonus=["bon10"], starting_vp=[0, 35])
    game = tm.Game(factions=["witches", "nomads"], seed=3, setup=setup)
    assert (game.round_tiles[0], game.round_tiles[2]) == ("SCORE2", "SCORE1")
    assert len(set(game.round_tiles)) == 6
    assert "BON10" in game.bonus_supply and len(game.bonus_supply) == 5
    assert game.scores == (0, 35)
    assert tm.Game(factions=["witches", "nomads"], seed=99, setup=game.setup) == game


def test_fire_and_ice_content_needs_no_rules():
    game = tm.Game(factions=["yetis", "nomads"], setup=tm.Setup(final="building-on-edge"))
    assert game.rules == tm.Rules(fire_and_ice=True, final_scoring=True)
    assert game.final_tile is tm.FinalTile.BUILDING_ON_EDGE


def test_the_2017_board_brings_its_starting_vp():
    assert tm.Game(factions=["fakirs", "darklings"], board="original-2017").scores == (33, 15)


def test_every_option_reaches_the_core_and_comes_back():
    special = {"auction": "fast", "variable_version": 2, "_leniencies": ["loose-dig"]}
    changes = [{"mini_expansions": ["shipping-bonus"]}, {"fire_and_ice": ["ice", "variable"]}]
    changes += [{f.name: special.get(f.name, not f.default)} for f in dataclasses.fields(tm.Rules)]
    games = [tm.Game(seed=1, rules=tm.Rules(**change)) for change in changes]
    for change, game in zip(changes, games, strict=True):
        assert game.rules == tm.Rules(**change) != tm.Rules()
        assert tm.Game.from_dict(game.to_dict()).rules == game.rules
        assert tm.Game.from_bytes(game.to_bytes()).rules == game.rules
    assert len({game.key for game in games}) == len(games)


def test_the_mini_expansions_come_apart():
    game = tm.Game(players=5, seed=1, rules=tm.Rules(mini_expansions=["town-tiles"]))
    assert game.town_supply["TW8"] == 1
    assert "BON10" not in game.bonus_supply
    assert tm.Game(rules=tm.Rules(mini_expansions=False)).town_supply["TW8"] == 0
    assert tm.Rules(fire_and_ice={"variable", "volcano", "ICE"}) == tm.Rules(fire_and_ice=True)


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        tm.Rules().landscapes = True


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tm.Game(factions=["wiches", "nomads"]), "unknown faction 'wiches'"),
        (lambda: tm.Game(factions=["witches", "auren"]), "share the colour green"),
        (lambda: tm.Game(factions=["witches"]), "from 2 to 5, not 1"),
        (lambda: tm.Game(3, ["witches", "nomads"]), "3 players need 3 factions"),
        (lambda: tm.Game(players=10**5000), "from 2 to 5"),
        (lambda: tm.Game(factions=["yetis", "nomads"], rules=tm.Rules()), "Fire & Ice"),
        (lambda: tm.Game(seed=-1), "seed must be"),
        (lambda: tm.Game(seed=1.5), "seed must be"),
        (lambda: tm.Game(payment="cash"), "payment must be"),
        (lambda: tm.Game(board="atlantis"), "neither a file nor a built-in board"),
        (lambda: tm.Game(setup=tm.Setup(rounds=["SCORE2"] * 2)), "SCORE2 is named twice"),
        (lambda: tm.Setup(bonus=["BON11"]), "unknown bonus tile"),
        (lambda: tm.Rules(auction="dutch"), "auction must be"),
        (lambda: tm.Rules(landscapes="no"), "landscapes must be true or false"),
        (lambda: tm.Rules(fire_and_ice=["water"]), "no part 'water'"),
    ],
)
def test_bad_arguments_name_their_cause(make, cause):
    with pytest.raises(tm.TerraMysticaError, match=re.escape(cause)):
        make()


@pytest.mark.parametrize(
    ("maxima", "lots"),
    [
        ([[0] * 3] * 3, [(0, 0), (1, 0), (2, 0)]),
        ([[5, 0], [5, 0]], [(1, 5), (0, 0)]),
        (np.array([[40, 0], [40, 0]]), [(0, 40), (1, 0)]),
    ],
)
def test_an_auction_is_resolved_without_a_game(maxima, lots):
    assert tm.resolve_auction(maxima) == lots


@pytest.mark.parametrize(
    "maxima", [[], [[0] * 6] * 6, [[1, 2], [3]], [[41, 0], [0, 0]], [[0.5, 0], [0, 0]], [1, 2]]
)
def test_bad_maxima_are_refused(maxima):
    with pytest.raises(tm.TerraMysticaError):
        tm.resolve_auction(maxima)
