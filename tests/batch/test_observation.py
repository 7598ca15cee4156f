import hashlib
import itertools
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm
from terramystica import observation
from terramystica.observation import FIELDS, PLANES

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="fast")


def positions(seed, bot="random", **options):
    game = tm.Game(seed=seed, **options)
    bot = tm.bot(bot, seed=seed)
    while not game.is_over:
        yield game
        game.apply(bot.choose(game))
    yield game


def test_the_named_parts_tile_the_arrays():
    planes, vector = tm.Game(seed=1).observation(0)
    assert (planes.shape, planes.dtype) == (observation.PLANES_SHAPE, np.uint8)
    assert (vector.shape, vector.dtype) == ((observation.VECTOR_SIZE,), np.int16)
    for parts, size in ((PLANES, len(planes)), (FIELDS, len(vector))):
        assert [i for part in parts.values() for i in range(size)[part]] == list(range(size))


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_public_snapshots(seed):
    options = {"players": 2 + seed, "payment": "auto", "board": "fire-and-ice"}
    for number, game in enumerate(positions(seed, rules=EVERYTHING, **options)):
        if number % 20 and not game.is_over:
            continue
        viewer = number % len(game.players)
        planes, vector = game.observation(viewer)
        seats = [(viewer + place) % len(game.players) for place in range(len(game.players))]

        expected = np.zeros_like(planes)
        reach = [set(game.reachable(seat)) for seat in seats]
        for name in game.board.hexes:
            hex = game[name]
            cell = expected[:, hex.row, hex.column]
            cell[list(tm.Terrain).index(hex.terrain)] = 1  # the river follows the land
            cell[PLANES["indented"]] = hex.x % 2
            cell[PLANES["town"]] = hex.in_town
            cell[PLANES["reach"]][: len(seats)] = [name in hexes for hexes in reach]
            if hex.building:
                cell[PLANES["building"].start + list(tm.Building).index(hex.building)] = 1
                cell[PLANES["owner"]][seats.index(hex.owner)] = 1
        for name in (
            "terrain",
            "river",
            "indented",
            "town",
            "reach",
            "building",
            "landscape",
            "owner",
        ):
            assert np.array_equal(planes[PLANES[name]], expected[PLANES[name]]), name

        for place, seat in enumerate(seats):
            player = game.players[seat]
            for name in ("vp", "coins", "workers", "priests", "power", "income", "shipping"):
                value = np.ravel(getattr(player, name)).tolist()
                assert vector[FIELDS[f"player{place}.{name}"]].tolist() == value, name
            factions = np.flatnonzero(vector[FIELDS[f"player{place}.faction"]])
            assert [list(tm.Faction)[n] for n in factions] == [player.faction] * bool(
                player.faction
            )
            assert vector[FIELDS[f"player{place}.to_move"]] == (seat == game.current_player)
        assert not vector[FIELDS[f"player{len(seats) - 1}.viewer_bid"].stop :].any()


def counts(kinds, held):
    return [list(held).count(kind) for kind in kinds]


def test_every_tile_and_marker_is_in_its_documented_place():
    spaces = ["BON1", "BON2", "FAV6", "ACTA", "ACTC", "ACTE", "ACTG", "ACTN", "ACTS", "ACTW"]
    terrains = list(tm.Terrain)
    used = set()
    for seed in range(6):
        played = positions(seed, "greedy", players=5, rules=EVERYTHING, payment="auto")
        for game in itertools.islice(played, 0, None, 10):
            expected = {
                "phase": counts(tm.Phase, [game.phase]),
                "decision": counts(list(tm.Decision)[:20], [game.decision]),
                "final_tile": counts(tm.FinalTile, [game.final_tile]),
                "round_tiles": [n for it in game.round_tiles for n in counts(tm.RoundTile, [it])],
                "bonus_supply": counts(tm.BonusTile, game.bonus_supply),
                "favor_supply": list(game.favor_supply.values()),
                "town_supply": list(game.town_supply.values()),
                "power_actions_used": counts(list(tm.Space)[:6], game.power_actions_used),
            }
            for seat, player in enumerate(game.players):
                used.update(player.used)
                own = {
                    "actions_used": counts(spaces, player.used),
                    "bonus": counts(tm.BonusTile, [player.bonus]),
                    "favors": counts(tm.FavorTile, player.favors),
                    "towns": counts(tm.TownTile, player.towns),
                    "buildings": counts(list(tm.Building)[:5], player.buildings.values()),
                    "home": counts(terrains[:9], [player.home]),
                    "color": counts(terrains[:7], [player.color]),
                    "unlocked": counts(terrains[:7], player.unlocked),
                    "cults": list(player.cults),
                    "owed": list(player.owed),
                    "bridges": [len(player.bridges)],
                    **{name: [getattr(player, name)] for name in ("keys", "digging", "range")},
                }
                expected |= {f"player{seat}.{name}": value for name, value in own.items()}
            vector = game.observation(0).vector
            assert {name: vector[FIELDS[name]].tolist() for name in expected} == expected
    assert used - {"BON1", "BON2", "FAV6"}, "no faction's own action was seen"


@pytest.mark.parametrize("seed", range(6))
def test_positions_that_differ_look_different(seed):
    seen = {}
    rng = random.Random(seed)
    for game in positions(seed, players=3, rules=EVERYTHING, payment=("exact", "auto")[seed % 2]):
        viewer = game.current_player
        actions = game.legal_actions()
        for action in rng.sample(actions, min(len(actions), 4)):
            after = game.copy()
            after.apply(action)
            picture = b"".join(array.tobytes() for array in after.observation(viewer))
            assert seen.setdefault(picture, after.key) == after.key, action


def test_sealed_bids_show_only_to_their_owner():
    options = {"factions": ["witches", "nomads", "giants"], "rules": tm.Rules(auction="fast")}
    low, high = tm.Game(seed=1, **options), tm.Game(seed=1, **options)
    for _ in range(8):  # all but the last of three times three
        seat = low.current_player
        low.apply(low.legal_actions()[0])
        high.apply(high.legal_actions()[-1 if seat == 0 else 0])
        for viewer in range(3):
            same = np.array_equal(low.observation(viewer).vector, high.observation(viewer).vector)
            assert same == (viewer != 0)


def test_a_batch_shows_any_seat():
    batch = tm.Batch(3, players=3, seed=1)
    for _ in range(50):
        batch.step(batch.choose())
    planes, vectors = batch.observe([2, 0], indices=[1, 2])
    assert np.array_equal(planes[0], batch[1].observation(2).planes)
    assert np.array_equal(vectors[1], batch[2].observation(0).vector)


@pytest.mark.parametrize("seat", [-1, 2, "witches", 0.0])
def test_only_a_seat_in_the_game_has_a_view(seat):
    with pytest.raises(tm.TerraMysticaError, match="seat"):
        tm.Game(players=2).observation(seat)


def test_version_1_is_frozen(samples):
    frozen = json.loads((samples / "observation-1.json").read_text())
    assert frozen["version"] == observation.VERSION
    for name, parts in (("planes", PLANES), ("fields", FIELDS)):
        assert [f"{key} {part.stop - part.start}" for key, part in parts.items()] == frozen[name]
    planes, vector = tm.Game.from_dict(frozen["position"]).observation(1)
    digest = hashlib.sha256(planes.tobytes() + vector.astype("<i2").tobytes())
    assert digest.hexdigest() == frozen["sha256"]


def test_the_manual_lists_the_layout():
    page = (Path(__file__).parents[2] / "docs" / "batch.md").read_text(encoding="utf-8")
    first, _ = re.split(r"^#+ Version 2$", page, flags=re.MULTILINE)
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", first, re.MULTILINE)
    parts = [*PLANES.items(), *FIELDS.items()]
    assert listed == [
        (name.removeprefix("player0."), str(part.stop - part.start))
        for name, part in parts
        if not re.match(r"player[1-4]\.", name)
    ]
    assert f"`(n, {observation.VECTOR_SIZE})`" in page
