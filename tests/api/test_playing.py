import copy
import gc
import json
import pickle
import re
import sys
import threading
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm


def test_listed_actions_are_ascending_interned_and_equal_to_the_mask(varied_game, walk):
    game = varied_game(1)
    for _ in walk(game):
        actions = game.legal_actions()
        assert actions == np.flatnonzero(game.legal_mask()).tolist()
        assert all(action is tm.Action(action, game.board) for action in actions)
    assert game.is_over and (game.current_player, game.decision) == (-1, None)
    assert game.legal_mask().shape == (tm.NUM_ACTIONS,) and not game.legal_mask().any()
    with pytest.raises(tm.IllegalActionError, match="the game is over"):
        game.apply(0)


@pytest.mark.parametrize(
    ("number", "text", "parts"),
    [
        (2, "pass BON3", {"tile": "BON3"}),
        (10, "pass", {"tile": None}),
        (12, "action ACT2", {"space": "ACT2"}),
        (38, "send p to WATER for 3", {"cult": "WATER", "amount": 3}),
        (60, "leech", {"hex": None}),
        (91, "+2AIR", {"cult": "AIR", "amount": 2}),
        (205, "setup witches", {"faction": "witches"}),
        (256 + 64 + 7, "bid 7 on 2", {"position": 1, "amount": 7}),
        (576 + 4 * 13 + 5, "build E6", {"kind": "build", "hex": "E6", "building": "D"}),
        (576 + 3 * 117, "upgrade A1 to SH", {"kind": "upgrade", "building": "SH"}),
        (576 + 13 * 117, "transform A1 to ice", {"terrain": "ice"}),
        (576 + 17 * 117 + 2, "bridge A3:C1", {"hex": "A3", "other_hex": "C1"}),
    ],
)
def test_an_action_knows_its_parts(number, text, parts):
    action = tm.Action(number)
    assert str(action) == text
    assert {name: getattr(action, name) for name in parts} == parts
    assert json.dumps(action) == str(number)
    assert pickle.loads(pickle.dumps(action)) is action
    with pytest.raises(AttributeError):
        action.hex = "A1"


def test_no_two_actions_read_alike():
    actions = []
    for number in range(tm.NUM_ACTIONS):
        with suppress(tm.IllegalActionError):
            actions.append(tm.Action(number))
    assert len({str(action) for action in actions}) == len(actions)
    assert {action.kind for action in actions} == set(tm.ActionKind)


@pytest.mark.parametrize(
    "number", [-1, 150, 3007, 3008, 4000, 2**16 + 47, 2**32 + 47, 2**64 + 47, -(10**30), 633]
)
def test_an_illegal_integer_raises_and_changes_nothing(duel, number):
    game = duel({"workers": 0})
    before = game.to_bytes()
    with pytest.raises(tm.IllegalActionError):
        game.apply(number)
    assert game.to_bytes() == before
    with pytest.raises(tm.IllegalActionError, match="nothing to undo"):
        game.undo()


def test_any_integer_type_is_accepted_and_nothing_else(duel):
    game = duel()
    game.apply(np.int16(47))
    assert game.players[0].power == (5, 5, 1)
    for wrong in (47.0, None, "burn 1"):
        with pytest.raises(TypeError, match="an action is an integer"):
            game.apply(wrong)


@pytest.mark.parametrize("seed", range(6))
def test_undo_retraces_a_whole_game(varied_game, walk, seed):
    game = varied_game(seed)
    past = [(game.to_bytes(), game.legal_actions()) for _ in walk(game, seed)]
    while past:
        game.undo()
        assert (game.to_bytes(), game.legal_actions()) == past.pop()


def test_a_search_can_apply_and_undo_at_every_depth(duel):
    def leaves(game, depth, by_copy):
        if depth == 0:
            return [game.key]
        keys = []
        for action in game.legal_actions():
            child = game.copy() if by_copy else game
            child.apply(action)
            keys += leaves(child, depth - 1, by_copy)
            child.undo()
        return keys

    assert leaves(duel(), 3, by_copy=False) == leaves(duel(), 3, by_copy=True)


def test_a_failed_move_of_several_steps_leaves_no_trace(duel):
    game = duel()
    with pytest.raises(tm.IllegalActionError), game._atomic():
        game._apply_step(0, 47)
        game._apply_step(0, 60)
    assert game == duel() and game._steps() == [] and game._marks() == []


def test_a_copy_undoes_only_the_history_it_was_given(duel):
    game = duel()
    game.apply(47)
    with pytest.raises(tm.IllegalActionError, match="history=True"):
        game.copy().undo()
    for twin in (game.copy(history=True), copy.copy(game), copy.deepcopy(game)):
        twin.undo()
        assert twin == duel() != game


def test_a_copy_with_auto_payment_ends_a_finished_turn(duel, find):
    game = duel()
    game.apply(find(game, "upgrade F4 to TP"))
    assert (game.current_player, game.decision) == (0, "end_turn")
    auto = game.copy(payment="auto")
    assert (auto.payment, auto.current_player, auto.decision) == ("auto", 1, "leech")
    assert auto.offers == (tm.Offer(source=0, target=1, power=2),)


def test_the_key_is_of_the_position_and_not_of_the_path(duel, find):
    first, second = duel(), duel()
    for game, order in ((first, 1), (second, -1)):
        for text in ["burn 1", "convert 1W to 1C"][::order]:
            game.apply(find(game, text))
    assert first == second and first.key == second.key != duel().key
    assert tm.Game(seed=1).key != tm.Game(seed=1, board="fjords").key
    assert tm.Game(seed=1) != tm.Game(seed=1, board="fjords")


def test_a_preview_gives_the_cost_the_conversions_and_the_offers(duel, find):
    # A spade and a dwelling cost 4 workers, and the fourth takes 3 burnt power. SCORE3 pays 2 VP.
    game = duel({"buildings": {"F4": "D"}}, payment="auto", terrain={"E6": "blue"})
    before = game.to_bytes()
    preview = game.preview(find(game, "build E6"))
    assert (preview.cost, preview.gain) == (tm.Goods(coins=2, workers=4), tm.Goods())
    assert (preview.spades, preview.vp, preview.offers) == (1, 2, ((0, 1, 2),))
    assert sorted(map(str, preview.conversions)) == ["burn 1"] * 3 + ["convert 3PW to 1W"]
    assert game.to_bytes() == before
    with pytest.raises(tm.IllegalActionError):
        game.preview(60)


def test_a_preview_gives_gains(duel, find):
    game = duel({"priests": 1, "power": [5, 3, 4]})
    coins = game.preview(find(game, "action ACT4"))
    assert (coins.cost, coins.gain) == (tm.Goods(power=4), tm.Goods(coins=7))
    # From 2 to 5 on the track passes the marks worth 1 and 2 power.
    priest = game.preview(find(game, "send p to AIR for 3"))
    assert (priest.cost, priest.gain, priest.cults) == ((0, 0, 1, 0), (0, 0, 0, 3), (0, 0, 0, 3))


def test_a_preview_gives_the_change_in_income_and_the_choices(duel, find):
    buildings = {"F4": "TP", "E6": "TP", "E7": "D", "G3": "TP"}
    game = duel({"buildings": buildings, "workers": 9, "power": [0, 0, 12], "bridges": ["F4:G3"]})
    temple = game.preview(find(game, "upgrade F4 to TE"))
    assert temple.income == tm.Goods(coins=-2, priests=1, power=-2)
    assert sorted(temple.choices) == ["favor", "town"]
    assert game.preview(find(game, "action ACT6")).choices == ("spades", "spades")
    assert game.preview(find(game, "transform E5 to green")).choices == ("dwelling",)
    coins = game.preview(find(game, "action ACT4"))
    assert (coins.income, coins.choices) == (tm.Goods(), ())
    picks = tm.Game(2, seed=1, rules=tm.Rules(fire_and_ice=True))
    assert picks.preview(find(picks, "setup yetis")).choices == ("color",)


@pytest.mark.parametrize("seed", range(12))
def test_the_income_and_choices_of_a_preview_come_true(varied_game, walk, seed):
    game = varied_game(seed)
    for action in walk(game, seed):
        seat, preview, after = game.current_player, game.preview(action), game.copy()
        after.apply(action)
        if game.round == 0:
            continue
        incomes = zip(after.players[seat].income, game.players[seat].income, strict=True)
        assert preview.income == tuple(new - old for new, old in incomes)
        turn = after.turn
        assert preview.choices.count("favor") == max(turn.favors - game.turn.favors, 0)
        if game.decision == "action" and after.current_player == seat and not turn.actions_left:
            assert after.decision in (*preview.choices, "end_turn") or turn.transformed
        assert not preview.choices or seat in after.waiting_for or after.round > game.round


@pytest.mark.parametrize("seed", range(4))
def test_every_action_of_a_game_has_a_preview_without_income(varied_game, walk, seed):
    game = varied_game(seed)
    for action in walk(game, seed):
        preview = game.preview(action)
        assert min(*preview.cost, *preview.gain) >= 0
        if action.kind == "pass":
            assert preview.gain[1:] == (0, 0, 0)
            assert preview.vp == (game.players[game.current_player].pass_vp if game.round else 0)


def test_a_game_that_was_never_started_raises_instead_of_crashing():
    game = tm.Game.__new__(tm.Game)
    for name in set(dir(game)) - {"__init__"}:
        for arguments in ((), (0,), (0, 0), (0, "A1"), (b"",)):
            with suppress(TypeError, ValueError):
                getattr(game, name)(*arguments)
    with pytest.raises(tm.TerraMysticaError, match="never started"):
        game.legal_actions()
    with pytest.raises(TypeError):
        tm.Board.__new__(tm.Board)


class Labelled(tm.Game):
    pass


def test_a_subclass_survives_copies_and_pickles():
    game = Labelled(seed=1)
    game.label = "mine"
    assert type(game.copy()) is type(Labelled.from_bytes(game.to_bytes())) is Labelled
    assert copy.deepcopy(game).label == copy.copy(game).label == "mine"


def test_a_copy_keeps_its_board_alive():
    game = tm.Game(2, seed=1, board=tm.Board(["YYGGBBKK", "RRUUSSI"])).copy()
    gc.collect()
    assert "setup witches" in map(str, game.legal_actions())


def test_threads_that_share_a_game_leave_it_whole():
    game = tm.Game(seed=1)

    def meddle(seed):
        for step in range(1500):
            with suppress(tm.TerraMysticaError, IndexError):
                game.apply(game.legal_actions()[-1])
                if step % 3 == seed:
                    game.undo()
                if step % 400 == 0:
                    game.__init__(2 + seed, seed=step, board=["fjords", "original"][seed % 2])

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_manual_lists_the_ids_of_each_kind():
    manual = (Path(__file__).resolve().parents[2] / "docs" / "game.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+)(?:\u2013(\d+))? \| `(\w+)`", manual, flags=re.MULTILINE)
    kinds = [tm._core.decode(number)[0] for number in range(tm.NUM_ACTIONS)]
    in_use = [(number, kind) for number, kind in enumerate(kinds) if kind]
    runs = [list(run) for _, run in groupby(in_use, key=lambda it: it[1])]
    assert [(int(first), int(last or first), kind) for first, last, kind in rows] == [
        (run[0][0], run[-1][0], list(tm.ActionKind)[run[0][1] - 1]) for run in runs
    ]
