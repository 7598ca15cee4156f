"""Games with fan factions wherever a game can go."""

import base64
import gzip
import json
import pickle
import random
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import terramystica as tm
from fan_games import NEW_IDS, audit, frozen_sample, frozen_samples
from random_games import positions, random_game
from scenarios import player, scenario
from terramystica import cli, observation, view

ALL = tm.Rules(fan_factions=True, fire_and_ice=True)
SAMPLES = Path(__file__).parents[1] / "samples"
FROZEN = json.loads(gzip.decompress((SAMPLES / "fan-factions-v2.json.gz").read_bytes()))


def moments(games):
    """A position of random games for each faction and kind of choice."""
    seen = set()
    for seed in range(games):
        for game, _ in positions(random_game(seed, fans=True), seed):
            key = game._faction(game.current_player), game._decision, game._raw_turn().choices.grant
            if key not in seen and key[0] >= 20:
                seen.add(key)
                yield game.copy()


@pytest.fixture(scope="module")
def sampled():
    return list(moments(150))


def test_random_games_keep_every_invariant_and_show_most_new_actions():
    seen = audit(range(400), sample_every=200)
    assert len(NEW_IDS - set(+seen)) <= len(NEW_IDS) // 5  # the full run shows all


@pytest.mark.parametrize("sample", FROZEN["positions"], ids=lambda it: it["shows"])
def test_frozen_positions_of_version_2_open_as_they_were(sample):
    game = tm.Game.from_bytes(base64.b64decode(sample["bytes"]))
    assert frozen_sample(game) == sample
    assert tm.Game.from_dict(sample["position"]) == game


def test_the_frozen_record_and_layouts_of_version_2():
    assert json.loads(FROZEN["record"])["version"] == 2
    record = tm.loads(FROZEN["record"])
    assert record.is_finished and record.scores == FROZEN["scores"]
    assert pickle.loads(base64.b64decode(FROZEN["pickle"])) == record.final()
    assert frozen_samples(games=0)["layouts"] == FROZEN["layouts"]


def test_other_games_are_still_stored_as_version_1():
    game = tm.Game(factions=["witches", "yetis"])
    assert game.to_bytes()[4] == game.to_dict()["version"] == 1
    assert json.loads(game.record().dumps())["version"] == 1
    assert "fan" not in json.dumps(game.to_dict())


def test_every_refusal_has_a_reason(sampled):
    rng = random.Random(1)
    for game in sampled:
        legal = set(game.legal_actions())
        near = [it + step for it in legal for step in (-117, -1, 1, 117)]
        for action in {*rng.sample(sorted(NEW_IDS), 25), *rng.sample(near, min(len(near), 20))}:
            if action not in legal:
                with pytest.raises(tm.IllegalActionError) as refusal:
                    game.apply(action)
                assert "not on offer now" not in str(refusal.value), game.to_dict()


def test_each_action_can_be_played_by_its_notation(sampled):
    for game in sampled:
        for action in random.Random(1).choices(game.legal_actions(), k=3):
            played, applied = game.copy(), game.copy()
            played.play(game.notation(action), strict=True)
            applied.apply(action)
            assert played.players[0].buildings == applied.players[0].buildings
            assert played.scores == applied.scores or played.round != applied.round


def test_each_choice_is_drawn_and_put_into_words(sampled):
    for game in sampled[::5]:
        ElementTree.fromstring(view.svg(game))
        assert view.text(game, color=False).isascii()
        assert all(view.choice(game, it).label for it in game.legal_actions()[-8:])


def test_pictures_show_what_is_their_own():
    game = scenario(
        kingdomofember=player("A3", lava={"A3": 2}),
        childrenofthewyrm=player("A8", river_tokens=["r3"]),
        treasurers=player("A6", safe={"coins": 4}),
    )
    text = view.text(game, color=False)
    assert all(it in text for it in ("lava A3:2", "river tokens r3", "safe 4 C"))
    assert all(it in view.svg(game) for it in ("2 lava", "river tokens r3", "safe 4C"))


def test_any_seat_may_resign_at_any_moment(sampled):
    for number, game in enumerate(sampled):
        for seat in {game.current_player, (game.current_player + 1) % len(game.scores)}:
            after = game.copy()
            after.resign(seat)
            assert after._audit(number)[0] == ""


def test_each_waiting_seat_is_asked_in_a_valid_position(sampled):
    for game in sampled:
        for seat in game.waiting_for:
            assert game.for_seat(seat)._broken_invariant() == ""


def test_a_changed_state_is_refused_or_plays_on_without_a_dead_end(sampled):
    rng = random.Random(1)
    for game in sampled:
        for _ in range(3):
            state = bytearray(game._state_bytes())
            state[rng.randrange(240, len(state))] = rng.choice((0, 1, 2, 3, rng.randrange(256)))
            changed = game.copy()
            with suppress(tm.RecordError):
                changed._load(game.board, bytes(state), game.payment, 0)
            assert changed._audit(1)[0] == ""


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ({"faction": "witches", "lamps": 1}, "has no field 'lamps'"),
        ({"faction": "djinn", "lamps": 4}, r"players\[0\]\.lamps: .*0 to 3"),
        ({"faction": "chashdallah", "income_level": 5}, r"players\[0\]\.income_level: .*0 to 4"),
        ({"faction": "kingdomofember", "buildings": {"A3": "D"}, "lava": {"A3": 48}}, "47, not 48"),
        ({"faction": "firewalkers", "floor": 21}, "floor cannot be above"),
        ({"faction": "geologists", "marks": ["red", "blue"]}, "one arc"),
        ({"faction": "kingdomofember", "lava": {"A1": 1}}, "lava: they have no building on A1"),
        ({"faction": "childrenofthewyrm", "river_tokens": ["A1"]}, "A1 is not a river hex"),
        ({"faction": "changelings", "rows": {"TE": []}}, "pieces that are not on the map"),
        ({"faction": "changelings", "colors": ["red", "red", "blue"]}, "three different"),
        ({"faction": "treasurers", "safe": {"power": 1}}, "safe has no field 'power'"),
        ({"faction": "atlanteans"}, "stronghold stands from the start"),
        ({"faction": "wisps", "buildings": {"r0": "D"}}, "r0 is not land"),
    ],
)
def test_a_bad_position_names_its_field(seat, message):
    with pytest.raises(tm.RecordError, match=message):
        tm.Game.from_dict({"players": [seat, "dwarves"]})


def test_previews_tell_their_own_prices_and_choices():
    game = scenario(firewalkers="A3")
    assert game.preview(game.parse("build A4")).vp == -4
    game = scenario(kingdomofember="A3 A5")
    preview = game.preview(game.parse("upgrade A3 to TP"))
    assert (preview.gain.power, preview.choices) == (1, ("lava",))


def test_version_1_observes_any_game_without_them():
    plain = tm.Game(factions=["witches", "yetis"], seed=1)
    optional = tm.Game(factions=["witches", "yetis"], seed=1, rules=ALL)
    assert all(map(np.array_equal, plain.observation(), optional.observation()))
    assert tm.Batch(1, factions=["witches", "yetis"], rules=ALL).observation_version == 1


@pytest.mark.parametrize("compact", [False, True])
def test_version_2_holds_version_1_and_what_is_their_own(compact):
    old, new = (observation.layout(2, compact=compact, version=it) for it in (1, 2))
    game = tm.Game(factions=["witches", "yetis"], seed=1)
    first, second = (game.observation(compact=compact, version=it) for it in (1, 2))
    assert all(
        (first.vector[at] == second.vector[new.fields[it]]).all() for it, at in old.fields.items()
    )
    assert (first.planes == second.planes[: len(first.planes)]).all()

    game = scenario(kingdomofember=player("A3", lava={"A3": 2}), djinn=player("A5", lamps=2))
    planes, vector = game.observation(0, compact=compact)
    assert [vector[new.fields[it]].item() for it in ("player0.lava", "player1.lamps")] == [2, 2]
    if not compact:
        assert planes[new.planes["lava"]][:, 0, 2].tolist() == [1, 1, 0, 0, 0, 0, 0, 0]


def test_version_1_is_refused_with_what_to_change():
    game = tm.Game(factions=["wisps", "witches"])
    attempts = [
        lambda: game.observation(version=1),
        lambda: tm.Batch(1, rules=ALL, observation=1),
        lambda: tm.Batch(1, players=2).__setitem__(0, game),
        lambda: tm.dataset([game.record()], version=1),
    ]
    for attempt in attempts:
        with pytest.raises(tm.TerraMysticaError, match=r"version 1 cannot .* ask for version 2"):
            attempt()


def test_a_batch_keeps_its_masks_and_observations_current():
    batch = tm.Batch(32, rules=ALL, seed=1, payment="auto", threads=1)
    masks, (planes, vectors) = batch.masks, batch.observations
    for step in range(300):
        batch.step(batch.choose("random"))
        game = batch[slot := step % 32]
        assert (masks[slot] == game.legal_mask()).all()
        assert all(map(np.array_equal, (planes[slot], vectors[slot]), game.observation(version=2)))


@pytest.mark.parametrize("bot", ["greedy", "fast", "mcts(iterations=4)", "best(iterations=4)"])
def test_each_bot_has_a_legal_answer_to_each_choice(sampled, bot):
    player = tm.bot(bot)
    for game in sampled:
        player.reset(game.current_player, 1)
        assert player.choose(game) in game.legal_actions()


def test_the_environments_take_version_2():
    pytest.importorskip("pettingzoo")
    from terramystica.envs.gymnasium import Env
    from terramystica.envs.pettingzoo import env

    single = Env(rules=ALL, opponents="random")
    assert single.observation_space.contains(single.reset(seed=1)[0])
    table = env(factions=["wisps", "witches"])
    table.reset(seed=1)
    assert table.observation_space("player_0").contains(table.observe("player_0"))


def test_a_simulation_from_the_command_line_has_all_40(capsys):
    flags = "--fan-factions --fire-and-ice --games 300 --seed 1 --bots random --json"
    assert cli.main(["simulate", *flags.split()]) == 0
    printed = capsys.readouterr().out
    assert all(f'"{faction}"' in printed for faction in tm.Faction)


def test_a_command_list_is_refused_for_them():
    with pytest.raises(tm.RecordError, match="save the record as JSON"):
        tm.Game(factions=["wisps", "witches"]).record().to_commands()
