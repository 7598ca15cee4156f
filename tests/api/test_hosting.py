"""Play out of turn, resigning, winners and the codes of refusals."""

import json
import pickle
import random
from collections import Counter

import pytest

import terramystica as tm

TRIO = ["witches", "nomads", "giants"]


def restored(game):
    """The game through each stored form."""
    yield tm.Game.from_bytes(game.to_bytes())
    yield tm.Game.from_dict(json.loads(json.dumps(game.to_dict())))
    yield pickle.loads(pickle.dumps(game))
    yield tm.loads(game.record().dumps()).final()


def code_of(call, *arguments, **keywords):
    with pytest.raises(tm.IllegalActionError) as refusal:
        call(*arguments, **keywords)
    return refusal.value.code


def finish(game):
    while not game.is_over:
        game.apply(game.legal_actions()[0])
    return game


@pytest.fixture
def crowd(find):
    """The first faction has upgraded on F4, beside both others."""

    def make(first="witches", payment="auto", **fields):
        players = [
            {"faction": first, "buildings": {"F4": "D"}, **fields},
            {"faction": "nomads", "buildings": {"F3": "TE"}},
            {"faction": "giants", "buildings": {"G2": "TP"}},
            {"faction": "darklings", "buildings": {"A1": "D"}},
        ]
        order = [0, 3, 1, 2]
        game = tm.Game.from_dict({"players": players, "turn_order": order, "payment": payment})
        game.apply(find(game, "upgrade F4 to TP"))
        return game

    return make


def test_offers_are_answered_in_any_order_and_the_next_player_need_not_wait(crowd):
    game = crowd()
    assert (game.current_player, game.waiting_for) == (1, (1, 2, 3))
    assert game.legal_actions(seat=0) == []
    assert list(map(str, game.legal_actions(seat=2))) == ["leech", "decline"]
    in_order = game.copy()
    leech, upgrade = game.legal_actions()[0], game.parse("upgrade A1 to TP")
    for action in (leech, leech, upgrade):
        in_order.apply(action)
    for seat, action in ((3, upgrade), (2, leech), (1, leech)):
        game.apply(action, seat=seat)
    assert game == in_order


def test_a_turns_offers_wait_for_its_end_and_ones_own_come_before_ones_turn(crowd):
    game = crowd(payment="exact")
    assert game.offers and game.waiting_for == (0,)
    game.apply(game.parse("done"))
    game.apply(game.legal_actions(seat=3)[0], seat=3)
    assert game.turn_player == 1 and game.legal_actions(seat=1) == game.legal_actions(seat=2)


def test_nobody_goes_ahead_while_an_answer_could_take_the_cultists_to_the_top(crowd):
    assert 3 in crowd("cultists", cults=[8, 0, 0, 0], towns=["TW1"]).waiting_for
    game = crowd("cultists", cults=[9, 0, 0, 0], towns=["TW1"])
    assert game.waiting_for == (1, 2)
    game.apply(game.legal_actions()[0], seat=2)
    assert game.waiting_for == (0, 1) and game.for_seat(0).decision == "cult"


def test_sealed_bids_come_in_any_order_and_stay_hidden():
    maxima = [[9, 4, 0], [7, 8, 1], [12, 3, 2]]
    games = []
    for seats in ([0, 0, 0, 1, 1, 1, 2, 2, 2], [2, 1, 2, 2, 0, 1, 0, 1, 0]):
        game = tm.Game(factions=TRIO, seed=1, rules=tm.Rules(auction="fast"))
        left = [row.copy() for row in maxima]
        for seat in seats:
            assert game.waiting_for == tuple(it for it in range(3) if left[it])
            for other, player in enumerate(game.for_seat(seat).to_dict()["players"]):
                assert other == seat or not any(player["maxima"])
            game.apply(game.legal_actions(seat=seat)[left[seat].pop(0)], seat=seat)
            if not left[seat] and game.phase == "auction":
                assert code_of(game.apply, game.legal_actions()[0], seat=seat) == "not_waiting"
            assert all(copy == game for copy in restored(game))
        games.append(game)
    assert games[0] == games[1] and games[0].phase == "dwellings"


@pytest.mark.parametrize("seed", range(24))
def test_games_in_any_order_with_resignations_end_and_survive_every_stored_form(varied_game, seed):
    rng, game, keys = random.Random(seed), varied_game(seed), []
    seats = range(len(game.players))
    while not game.is_over:
        keys.append(game.key)
        waiting = game.waiting_for
        assert game.current_player in waiting
        assert waiting == tuple(seat for seat in seats if game.legal_actions(seat=seat))
        if rng.random() < (0.03 if game.round == 0 else 0.003):
            playing = [it.seat for it in game.players if not it.dropped]
            game.resign(rng.choice(playing), forfeit=rng.random() < 0.5)
            assert all(copy == game for copy in restored(game))
            continue
        seat = rng.choice([it for it in waiting if it != game.current_player] or waiting)
        actions = game.legal_actions(seat=seat)
        if seat != game.current_player:
            asked = tm.Game.from_bytes(game.for_seat(seat).to_bytes())
            assert (asked.current_player, asked.legal_actions()) == (seat, actions)
            other = rng.randrange(tm.NUM_ACTIONS if rng.random() < 0.5 else 130)
            assert other in actions or (code_of(game.apply, other, seat) and game.key == keys[-1])
        game.apply(rng.choice([it for it in actions if it.kind != "pass"] or actions), seat=seat)
        assert not game._broken_invariant()
    assert game.waiting_for == ()
    assert all(copy == game and copy.winners == game.winners for copy in restored(game))
    resumed = tm.loads(game.record().dumps()).resume()
    assert resumed.payment == game.payment
    while keys:
        resumed.undo()
        assert resumed.key == keys.pop()
    assert code_of(resumed.undo) == "nothing_to_undo"


@pytest.mark.parametrize("forfeit", [True, False])
def test_a_leader_who_forfeits_does_not_win(duel, forfeit):
    game = duel({"vp": 200})
    game.resign(0, forfeit=forfeit)
    assert game.winners == () and game.players[0].dropped
    assert game.players[0].forfeited is forfeit
    batch = tm.Batch(1, players=2, auto_reset=False)
    batch[0] = game
    while batch.current_players[0] >= 0:
        rewards = batch.step(batch.masks.argmax(axis=1)).rewards
    winner = int(forfeit)
    assert finish(game).scores[0] > game.scores[1] and game.winners == (winner,)
    assert rewards[0].tolist() == game.rewards() == [1 - winner, winner]
    assert game.rewards("rank")[winner] == 1
    assert str(game).count("winner") == winner


def test_winners_share_a_tie_and_there_are_none_if_all_forfeit():
    def ended(*forfeits):
        players = [{"faction": name, "cults": [0] * 4, "power": [0] * 3} for name in TRIO]
        game = tm.Game.from_dict({"round": 6, "players": [it | purse for it in players]})
        for seat, forfeit in enumerate(forfeits):
            game.resign(seat, forfeit=forfeit)
        assert game.is_over
        return game.winners, game.rewards()

    purse = {"coins": 0, "workers": 0}
    assert ended(False, True, False) == ((0, 2), [0.5, 0, 0.5])
    assert ended(True, True, True) == ((), [0, 0, 0])


@pytest.mark.parametrize("auction", [None, "open", "fast"])
def test_a_seat_may_resign_at_each_point_of_the_set_up(auction):
    rules = tm.Rules(auction=auction, fire_and_ice=True)
    game, phases = tm.Game(3, seed=1, rules=rules), Counter()
    while game.round == 0:
        for seat in range(3):
            left = game.copy(history=True)
            left.resign(seat)
            assert all(copy == left for copy in restored(left))
            while not left.is_over:
                assert seat not in left.waiting_for
                left.apply(left.legal_actions()[0])
            assert left.winners and seat not in left.winners
        phases[game.phase] += 1
        game.apply(game.legal_actions()[-1 if game.phase == "factions" else 0])
    assert len(phases) == 4 + bool(auction)


def test_who_resigned_outbids_nobody():
    game = tm.Game(factions=TRIO, seed=1, rules=tm.Rules(auction="open"))
    game.resign(1)
    game.apply(game.legal_actions()[0])
    assert [(lot.holder, lot.price) for lot in game.lots] == [(0, 0), (1, 0), (None, 0)]


@pytest.mark.parametrize("forfeit", [True, False])
def test_a_command_list_keeps_how_a_player_left(forfeit):
    game = tm.Game(factions=TRIO, seed=1)
    game.resign(1, forfeit=forfeit)
    assert tm.loads(finish(game).record().to_commands()).final() == game
    early = tm.Game(3, seed=1)
    early.resign(1, forfeit=forfeit)
    with pytest.raises(tm.RecordError, match="before the factions"):
        early.record().to_commands()


def test_frozen_bytes_and_record_with_a_forfeit(samples):
    game = tm.Game.from_bytes((samples / "state-v2.bin").read_bytes())
    resumed = tm.load(samples / "record-hosted.json").resume()
    assert resumed == game and resumed.payment == "auto"
    assert [player.forfeited for player in game.players] == [False, True, False]
    resumed.undo()
    assert not resumed.players[1].dropped


@pytest.mark.parametrize("undo", [[3, 1], [10**6], ["1"], 5])
def test_damaged_undo_steps_are_refused(samples, undo):
    data = json.loads((samples / "record-hosted.json").read_text())
    with pytest.raises(tm.RecordError, match="undo"):
        tm.loads(json.dumps(data | {"undo": undo}))


def test_each_refusal_has_its_code_and_changes_nothing(duel):
    game = duel({"coins": 0, "power": [12, 0, 0]})
    before, upgrade = game.copy(), game.parse("upgrade F4 to TP")
    assert code_of(game.apply, upgrade) == code_of(game.preview, upgrade) == "unaffordable"
    assert code_of(game.play, "upgrade F4 to TP") == "unaffordable"
    assert code_of(game.apply, game.parse("upgrade F4 to SA")) == "not_allowed"
    assert code_of(game.apply, upgrade, seat=1) == code_of(game.for_seat, 1) == "not_waiting"
    assert code_of(game.play, "nomads: upgrade F3 to SA") == "not_waiting"
    for number in (-1, 191, tm.NUM_ACTIONS, 4002, 2**70):
        assert code_of(game.apply, number) == code_of(game.apply, number, 1) == "unknown_action"
    assert code_of(game.play, "dance") == code_of(game.parse, "dance") == "unreadable"
    assert code_of(game.undo) == "nothing_to_undo"
    for call in (game.legal_actions, game.resign, game.for_seat):
        with pytest.raises(tm.TerraMysticaError, match="there is no seat 2"):
            call(2)
    with pytest.raises(TypeError, match="forfeit"):
        game.resign(0, forfeit="no")
    assert game == before

    batch = tm.Batch(1, players=2)
    batch[0] = game
    assert code_of(batch.step, [upgrade]) == "unaffordable"
    game.resign(0)
    assert code_of(game.resign, 0) == code_of(game.apply, upgrade, seat=0) == "resigned"
    assert code_of(finish(game).apply, 0) == code_of(game.resign, 1) == "game_over"
    assert (
        pickle.loads(pickle.dumps(tm.IllegalActionError("x", code="resigned"))).code == "resigned"
    )
