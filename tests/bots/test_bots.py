import json
import pickle
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm
from sample_bots import Exact, Forgetful, Seeded
from terramystica import bots
from terramystica.bots.entrants import for_seats, move
from terramystica.bots.lookup import split_names
from terramystica.bots.protocol import ask

QUICK = [
    "random",
    "greedy",
    "mcts(iterations=8)",
    "best(iterations=0)",
    "best(iterations=4)",
    "fast",
]


def midgame(**options):
    game = tm.Game(**{"players": 3, "seed": 4, "payment": "auto", **options})
    bot = tm.bot("random")
    while game.round < 2 or game.decision != "action":
        game.apply(bot.choose(game))
    return game


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.parametrize("payment", ["auto", "exact"])
def test_a_built_in_bot_finishes_a_game(name, payment):
    bot = pickle.loads(pickle.dumps(tm.bot(name)))
    assert isinstance(bot, tm.Bot)
    game = tm.Game(players=2, seed=1, payment=payment)
    while not game.is_over:
        action = bot.choose(game)
        assert isinstance(action, tm.Action)
        game.apply(action)
    with pytest.raises(tm.TerraMysticaError, match="the game is over"):
        bot.choose(game)


def test_random_draws_anew_each_time_and_reset_repeats_it():
    game, bot = tm.Game(seed=1), tm.bot("random")
    bot.reset(0, 5)
    draws = [bot.choose(game) for _ in range(1400)]
    assert set(draws) == set(game.legal_actions())
    assert all(60 < count < 140 for count in Counter(draws).values())
    bot.reset(0, 5)
    assert [bot.choose(game) for _ in range(20)] == draws[:20]


def test_options_come_in_brackets_or_as_keywords():
    assert repr(tm.bot(" MCTS( ms = 5 ) ")) == repr(tm.bot("mcts", ms=5)) == "bot('mcts(ms=5)')"
    for text, value in [("3", 3), ("'a, b'", "a, b"), ("/a b/c.d", "/a b/c.d"), (r"C:\n", r"C:\n")]:
        assert tm.bot(f"sample_bots:Forgetful(start={text})").start == value
    assert split_names("a, b(c=1,d=')'),e") == ["a", "b(c=1,d=')')", "e"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("genius", "unknown bot 'genius': choose from random, greedy, mcts, best, fast"),
        ("best(objective=fun)", "plays for 'win' or 'score', not 'fun'"),
        ("best(threads=0)", "threads of best must be a whole number from 1 to 64"),
        ("fast(iterations=5)", "no option 'iterations'"),
        ("", "unknown bot"),
        ("mcts(ms=5", "cannot read"),
        ("mcts(100)", "option=value"),
        ("mcts(depth=2)", "no option 'depth': choose from iterations, ms"),
        ("mcts(ms=0)", "ms of mcts must be a whole number from 1"),
        ("mcts(ms=1, iterations=1)", "not both"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("sample_bots:Nobody", "no attribute 'Nobody'"),
        ("sample_bots:Seeded(x=1)", "raised TypeError"),
        ("collections:Counter", "no method choose"),
    ],
)
def test_a_bad_name_says_what_is_wrong(name, message):
    with pytest.raises(tm.TerraMysticaError, match=message):
        tm.bot(name)


def test_best_loads_other_weights_and_refuses_damaged_ones(tmp_path):
    weights = (Path(bots.__file__).parent / "best.weights").read_bytes()
    path = tmp_path / "my weights.bin"
    path.write_bytes(weights)
    game = midgame()
    mine = tm.analyze(game, bot=f"best(iterations=0, weights={path})")
    assert mine.actions == tm.analyze(game, bot="best(iterations=0)").actions
    path.write_bytes(weights[:-9])
    with pytest.raises(tm.BotError, match="my weights"):
        tm.bot("best", weights=path)


@pytest.mark.parametrize("payment", ["auto", "exact"])
def test_bots_of_either_payment_move_in_one_game(payment):
    game = tm.Game(players=3, seed=2, payment=payment)
    seated = for_seats([Exact, Seeded, "greedy"], 3)
    for seat, bot in enumerate(seated):
        bot.reset(seat, 1)
    while not game.is_over:
        before = game.copy()
        move(seated[game.current_player], game)
        assert game.payment == payment
        undone = game.copy(history=True)
        undone.undo()
        assert undone == before != game


def test_a_bot_gets_a_copy_without_the_others_bids():
    class Nosy(Forgetful):
        def choose(self, game):
            self.saw = game.copy()
            action = super().choose(game)
            game.apply(action)
            return action

    saw = []
    for choice in (3, 9):
        game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
        while game.current_player == 0:
            game.apply(game.legal_actions()[choice])
        before, bot = game.copy(), Nosy()
        ask(bot, game)
        assert game == before
        saw.append(bot.saw)
    assert saw[0] == saw[1]


def test_playouts_depend_on_the_seed_alone():
    game = midgame(payment="exact")
    before = game.copy()
    scores = game.playouts(1200, seed=1, threads=1)
    assert scores.shape == (1200, 3)
    assert game == before
    assert len(np.unique(scores, axis=0)) > 1000
    assert np.array_equal(scores, game.playouts(1200, seed=1, threads=3))
    assert np.array_equal(scores[:5], game.playouts(5, seed=1))
    assert not np.array_equal(scores[:5], game.playouts(5, seed=2))
    assert game.playouts(0).shape == (0, 3)
    assert game.playouts(4, seed=1, bot="greedy").mean() > scores.mean() + 10


@pytest.mark.parametrize("name", QUICK)
def test_every_bot_varies_its_play_with_the_seed(name):
    scores = midgame().playouts(6, seed=1, bot=name)
    assert len(np.unique(scores, axis=0)) >= 4


def test_playouts_of_a_finished_game_are_its_scores():
    game = midgame()
    while not game.is_over:
        game.apply(game.legal_actions()[0])
    assert game.playouts(2).tolist() == [list(game.scores)] * 2


@pytest.mark.parametrize("name", ["greedy", "mcts(iterations=50)", "best(iterations=20)"])
def test_analysis_ranks_legal_actions_reproducibly(name):
    game = midgame()
    analysis = tm.analyze(game, bot=name)
    assert analysis == tm.analyze(game, bot=name)
    assert analysis.seat == game.current_player
    assert len(analysis) > 1
    for ranked in analysis:
        assert game.parse(ranked.notation) == ranked.action
        assert ranked.action in game.legal_actions()
        assert len(ranked.scores) == 3
        assert 20 < ranked.expected_score == ranked.scores[analysis.seat] < 250


def test_the_text_of_an_analysed_action_can_be_played_with_exact_payment():
    game = tm.Game.from_dict(
        {"players": [{"faction": "witches", "buildings": {"F4": "D"}}, "nomads"]}
    )
    analysis = tm.analyze(game, bot="greedy")
    assert "burn 3. action ACT2" in [ranked.notation for ranked in analysis]
    for ranked in analysis:
        by_text, by_action = game.copy(), game.copy(payment="auto")
        by_text.play(ranked.notation)
        by_action.apply(ranked.action)
        assert by_text.players == by_action.players


def test_the_analyze_command(cli, tmp_path):
    game = midgame()
    path = tmp_path / "game.json"
    game.record().save(path)
    best = tm.analyze(game.record(), bot="greedy")[0]
    data = json.loads(cli("analyze", path, "--bot", "greedy", "--json").stdout)
    assert data["actions"][0]["action"] == best.notation
    assert data["actions"][0]["expected_score"] == best.expected_score
    assert best.notation in cli("analyze", path, "--bot", "greedy", "--top", 1).stdout

    while not game.is_over:
        game.apply(game.legal_actions()[0])
    path = tmp_path / "game.txt"
    path.write_text(game.record().to_commands())
    over = cli("analyze", path, "--bot", "greedy")
    assert (over.returncode, over.stdout) == (1, "")
    assert "choose an earlier line" in over.stderr
    assert cli("analyze", path, "--line", 40, "--bot", "greedy").returncode == 0


LONG_CALLS = """
import signal, sys, threading
import terramystica as tm
game = tm.Game(factions=["witches", "nomads"], seed=1)
endless = "mcts(ms=1000000)"
for call in (
    lambda: game.playouts(10**7),
    lambda: game.playouts(4, bot=endless),
    lambda: tm.bot(endless).choose(game),
    lambda: tm.analyze(game, bot=endless),
    lambda: tm.Batch(2, factions=["witches", "nomads"]).choose(endless),
    lambda: tm.simulate(4, bots=endless, threads=1),
    lambda: tm.simulate(4, bots=endless, threads=2),
    lambda: tm.simulate(10**10),
):
    tm.Batch, tm.simulate(1)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        call()
    except KeyboardInterrupt:
        for thread in set(threading.enumerate()) - {threading.main_thread()}:
            thread.join(5)  # a pool forgets a thread if it is interrupted while starting it
        print(threading.active_count())
"""


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_ends_calls_that_would_take_minutes(child_env):
    command = [sys.executable, "-c", LONG_CALLS]
    child = subprocess.run(command, env=child_env, capture_output=True, text=True, timeout=60)
    assert child.stdout.split() == ["1"] * 8, child.stderr
