import binascii
import json
import pickle
import random
import re

import pytest

import terramystica as tm


@pytest.mark.parametrize("seed", range(6))
def test_every_format_keeps_the_position(varied_game, walk, seed):
    game = varied_game(seed)
    for step, _ in enumerate(walk(game, seed)):
        assert tm.Game.from_bytes(game.to_bytes()).to_bytes() == game.to_bytes()
        if step % 5 == 0:
            data = json.loads(json.dumps(game.to_dict()))
            assert data == game.to_dict()
            assert tm.Game.from_dict(data).to_bytes() == game.to_bytes()
            assert tm.Game.from_bytes(game.to_bytes()).legal_actions() == game.legal_actions()
    assert tm.Game.from_dict(game.to_dict()) == game

    twin = pickle.loads(pickle.dumps(game))
    assert twin._start == game._start
    for _ in range(step + 1):
        assert twin.to_bytes() == game.to_bytes()
        twin.undo()
        game.undo()
    assert twin == varied_game(seed)


def test_every_format_carries_a_custom_board(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("Y,Y,G,G,B,B,K,K\nR,R,U,U,S,S,I")
    game = tm.Game(2, board=path)
    stored = game.to_bytes(), json.dumps(game.to_dict()), pickle.dumps(game)
    path.unlink()
    assert tm.Game.from_bytes(stored[0]).board == game.board
    assert tm.Game.from_dict(json.loads(stored[1])).board == game.board
    assert pickle.loads(stored[2]).board.rows == ("YYGGBBKK", "RRUUSSI")


def test_the_frozen_samples_open(samples):
    games = [
        tm.Game.from_bytes((samples / "state-v1.bin").read_bytes()),
        tm.Game.from_dict(json.loads((samples / "position-v1.json").read_text())),
        pickle.loads((samples / "game-v1.pickle").read_bytes()),
    ]
    for game in games:
        assert (game.round, game.scores, game.board.name) == (4, (20, 25, 25), "fjords-2.1")
        assert [player.faction for player in game.players] == ["witches", "yetis", "dwarves"]
        assert game.to_bytes() == games[0].to_bytes()
    games[2].undo()
    assert games[2] != games[0]


def test_damaged_bytes_are_refused(duel):
    data = duel().to_bytes()
    damaged = [data[:length] for length in (0, 3, 20, len(data) - 1)] + [data + b"\0"]
    damaged += [data[:i] + bytes([data[i] ^ 1]) + data[i + 1 :] for i in range(len(data))]
    for wrong in damaged:
        with pytest.raises(tm.RecordError):
            tm.Game.from_bytes(wrong)


def test_edited_bytes_with_a_right_checksum_are_refused_or_playable(duel, walk):
    rng, data, refused = random.Random(1), duel().to_bytes()[:-4], 0
    for seed in range(400):
        body = bytearray(data)
        body[rng.randrange(len(body))] = rng.choice([0, 1, 2, 127, 255])
        try:
            game = tm.Game.from_bytes(body + binascii.crc32(body).to_bytes(4, "little"))
        except tm.RecordError:
            refused += 1
            continue
        assert sum(1 for _ in walk(game, seed)) and game.is_over
    assert 100 < refused < 400


def test_omitted_fields_take_their_defaults():
    town = {"E6": "D", "E7": "TP", "F4": "TE", "G2": "SH"}
    fakirs = {"faction": "fakirs", "buildings": town, "towns": ["TW7"], "vp": 31}
    game = tm.Game.from_dict({"players": ["yetis", fakirs], "turn_player": "fakirs"})
    yetis, fakirs = game.players
    assert (game.round, game.phase, game.current_player, game.scores) == (1, "actions", 1, (20, 31))
    assert (yetis.home, yetis.color, yetis.power) == ("ice", "brown", (0, 12, 0))
    assert (fakirs.keys, fakirs.range, fakirs.coins) == (1, 3, 15)
    assert all(game[hex].terrain == "yellow" and game[hex].in_town for hex in town)
    assert tm.Game.from_dict({}) == tm.Game(seed=0)
    assert tm.Game.from_dict({"players": ["witches", "nomads"], "round": 0}) == tm.Game(
        factions=["witches", "nomads"], seed=0
    )


def test_one_field_of_a_written_position_can_be_edited_alone(duel):
    data = duel().to_dict()
    data["players"][0]["vp"] = 50
    data["players"][0]["buildings"] = {"A1": "SH"}
    game = tm.Game.from_dict(data)
    assert (game.scores, game["A1"].terrain, game["F4"].owner) == ((50, 20), "green", None)


def test_a_viewer_does_not_see_sealed_bids():
    views = []
    for secret in (3, 29):
        game = tm.Game(2, ["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
        game.apply(256 + secret)
        game.apply(256 + 64)
        assert game.to_dict(viewer=0)["players"][0]["maxima"] == [secret, 0]
        views.append(game.to_dict(viewer=1))
    assert views[0] == views[1] and "maxima" not in views[0]["players"][0]
    assert tm.Game.from_dict(views[0]).legal_actions() == game.legal_actions()


@pytest.mark.parametrize(
    ("witches", "fields", "cause"),
    [
        ({"coins": -1}, {}, "players[0].coins"),
        ({"coin": 1}, {}, "players[0] has no field 'coin'"),
        ({"power": [1, 2]}, {}, "players[0].power: it must have 3 entries"),
        ({"cults": [11, 0, 0, 0]}, {}, "players[0].cults"),
        ({"buildings": {"Z1": "D"}}, {}, "no hex 'Z1'"),
        ({"buildings": {"F3": "D"}}, {}, "F3"),
        ({"buildings": {"r0": "D"}}, {}, "r0"),
        ({"favors": ["FAV5", "fav5"]}, {}, "at most one of each"),
        ({}, {"version": 3}, "newer release"),
        ({}, {"round": 7}, "round"),
        ({}, {"turn_player": "giants"}, "giants are not in this game"),
        ({}, {"rules": {"fast": True}}, "no field 'fast'"),
        ({}, {"board": "some/file.txt"}, "no built-in board"),
        ({}, {"offers": [{"source": 0}]}, "offers[0]"),
    ],
)
def test_a_bad_position_names_its_field(duel, witches, fields, cause):
    with pytest.raises(tm.RecordError, match=re.escape(cause)):
        duel(witches, **fields)


def test_any_json_in_any_field_is_refused_cleanly_or_loads(duel):
    def slots(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from slots(node[key])

    rng, data = random.Random(1), duel(offers=[{"source": 1, "target": 0}]).to_dict()
    junk = [None, True, -1, 300, 10**30, 1.5, "", "x", [], [[]], [None], {}, {"x": {}}]
    for node, key in list(slots(data)):
        kept = node[key]
        for node[key] in rng.sample(junk, 3):
            try:
                game = tm.Game.from_dict(data)
            except tm.RecordError:
                continue
            assert game.legal_actions()
        node[key] = kept
