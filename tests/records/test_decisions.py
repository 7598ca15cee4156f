"""Training pairs: each is a listed action of the player to move, and the rest is accounted for."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm

OURS = sorted((Path(__file__).parents[1] / "games").glob("*.txt"))


def checked(record, payment, every=1):
    """The pairs, once each has been seen to be sound."""
    pairs = record.decisions(payment)
    for game, action in pairs:
        assert game.payment == payment and action in game.legal_actions()
    for game, action in pairs[::every]:
        stored = tm.Game.from_bytes(game.to_bytes())
        assert stored == game
        stored.apply(action)
    left_out = [it for it in pairs.skipped if it.reason != "no_action"]
    assert len(pairs) + len(left_out) == len(record.actions)
    # In order, and with the seat that the record names.
    rows = iter((row["seat"], row["action"]) for row in record.rows())
    assert all((game.current_player, action) in rows for game, action in pairs)
    return pairs


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.stem)
@pytest.mark.parametrize("payment", ["exact", "auto"])
def test_our_ledgers_give_sound_pairs(path, payment):
    assert len(checked(tm.load(path), payment)) > 50


@pytest.mark.parametrize("folder", ["league", "wild/bga"])
def test_real_games_give_sound_pairs_for_95_percent_of_their_actions(shared, folder):
    paths = sorted((shared / "ledgers" / folder).glob("*.txt"))
    assert paths
    for path in paths:
        record = tm.load(path)
        assert len(checked(record, "exact", 10)) >= 0.95 * len(record.actions), path.name
        checked(record, "auto", 10)


@pytest.mark.parametrize("seed", range(12))
def test_a_played_game_gives_back_exactly_its_decisions(seed):
    rng, payment = random.Random(seed), ["exact", "auto"][seed % 2]
    rules = tm.Rules(fire_and_ice=True, landscapes=seed % 3 == 0, bga=seed % 4 > 1)
    game, played = tm.Game(2 + seed % 4, seed=seed, rules=rules, payment=payment), []
    while actions := game.legal_actions():
        action = rng.choice([it for it in actions if it.kind != "pass"] or actions)
        played.append((game.copy(), action))
        game.apply(action)
    pairs = game.record().decisions(payment)
    assert pairs == played
    assert {it.reason for it in pairs.skipped} <= ({"automatic"} if payment == "auto" else set())


def test_a_late_answer_is_asked_where_it_was_given_and_what_has_no_id_is_named():
    players = [
        {"faction": "witches", "buildings": {"F4": "D"}},
        {"faction": "darklings", "workers": 2, "buildings": {"A1": "D"}},
        {"faction": "nomads", "buildings": {"F3": "TE"}},
    ]
    game = tm.Game.from_dict({"players": players})
    game.play("upgrade F4 to TP")
    game.play("darklings: burn 1. upgrade A1 to TP")
    game.play("nomads: leech 2 from witches")
    game.resign(0)
    pairs = game.record().decisions("auto")
    assert [(it.current_player, str(action)) for it, action in pairs] == [
        (0, "upgrade F4 to TP"),
        (1, "upgrade A1 to TP"),
        (2, "leech"),
    ]
    assert pairs[1][0].players[1].power == (5, 7, 0) and not pairs[1][0].offers
    assert pairs[2][0]["A1"].building == "TP"
    reasons = {it.text: (it.seat, it.line, it.reason) for it in pairs.skipped}
    assert (reasons["burn 1"], reasons["forfeit"]) == ((1, 2, "automatic"), (0, 4, "no_action"))
    with pytest.raises(tm.TerraMysticaError, match="payment must be"):
        game.record().decisions("free")


def test_a_dataset_has_a_row_for_each_pair_of_tables_of_any_size():
    begun = tm.Game(factions=["witches", "nomads"], seed=1)
    begun.play("build F4")
    records = [tm.load(OURS[1]), tm.Game(2, seed=1).record(), begun.record()]
    data = tm.dataset(iter([OURS[1], *records[1:]]), payment="auto")
    pairs = [pair for record in records for pair in record.decisions("auto")]
    assert Counter(data.games.tolist()) == {0: len(pairs) - 1, 2: 1} and len(data) == len(pairs)
    for row, (game, action) in enumerate(pairs):
        assert (data.actions[row], data.seats[row]) == (action, game.current_player)
        assert np.array_equal(data.masks[row], game.legal_mask())
        for stacked, seen in zip(data.observations, game.observation(), strict=True):
            assert np.array_equal(stacked[row], seen)
    end = records[0].final()
    assert data.scores[[0, -1]].tolist() == [list(end.scores), [20, 20, 0]]
    assert tuple(np.flatnonzero(data.winners[0])) == end.winners and not data.winners[-1].any()
    assert data.finished[[0, -1]].tolist() == [True, False]
    assert data.players[[0, -1]].tolist() == [3, 2]
    assert data.skipped and {it.source for it in data.skipped} == {str(OURS[1])}
    assert len(tm.dataset(str(OURS[1]), "auto")) == len(tm.dataset(records[0], "auto"))


def test_a_compact_dataset_is_for_one_number_of_players():
    game, _ = tm.load(OURS[0]).decisions()[-1]
    data = tm.dataset(OURS[0], compact=True)
    assert np.array_equal(data.observations.vector[-1], game.observation(compact=True).vector)
    with pytest.raises(tm.TerraMysticaError, match=r"these games have \[2, 3\]"):
        tm.dataset(OURS[:2], compact=True)


def test_a_dataset_names_what_it_cannot_use(tmp_path):
    (tmp_path / "damaged.txt").write_text("no game")
    with pytest.raises(tm.RecordError, match=r"damaged\.txt"):
        tm.dataset([OURS[0], tmp_path / "damaged.txt"])
    with pytest.raises(tm.TerraMysticaError, match="no record"):
        tm.dataset(tmp_path.glob("*.json"))
    with pytest.raises(TypeError, match="give its record"):
        tm.dataset([tm.Game(2)])
