"""Objects that threads share, above all on Python without the GIL."""

import pickle
import random
import re
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm
from sample_bots import Seeded
from terramystica.simulation import execution

IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
GAME_SOURCE = Path(__file__).parents[1] / "src/tm_native/bindings/game.pxi"


def together(*jobs, times):
    """Runs the jobs at once. One may be refused because another got there first."""
    start = threading.Barrier(len(jobs))

    def repeat(job):
        start.wait()
        for _ in range(times):
            with suppress(tm.TerraMysticaError):
                job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(repeat, jobs))


@pytest.mark.skipif(not IS_FREE_THREADED, reason="needs free-threaded Python")
def test_importing_the_package_leaves_the_gil_off(child_env):
    code = "import sys, terramystica as tm; tm.simulate(1); tm.Search; print(sys._is_gil_enabled())"
    environment = {key: value for key, value in child_env.items() if key != "PYTHON_GIL"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).split() == [
        b"False"
    ]


def test_every_method_of_the_native_game_takes_its_lock():
    source = GAME_SOURCE.read_text("utf-8")
    unlocked = re.findall(r"(?<!@cython\.critical_section\n)^    c?p?def (\w+)\(", source, re.M)
    assert unlocked == ["__eq__"]  # which takes two


def test_a_shared_game_stays_a_legal_game():
    game, other = (tm.Game(3, seed=1, payment="auto") for _ in range(2))

    def step():
        if actions := game.legal_actions():
            game.apply(random.choice(actions))

    def look():
        seen = game.copy(history=True)
        assert not seen._broken_invariant()
        assert pickle.loads(pickle.dumps(seen)) == seen

    def ask():
        game.observation(0), game.evaluate(), game.key, game.players[0].income
        [game.preview(action) for action in game.legal_actions()[:3]]

    together(step, step, step, game.undo, look, ask, lambda: game == other == game, times=3000)
    assert game.record().final() == game


def test_a_game_may_be_started_again_while_others_use_it():
    game = tm.Game(5, seed=1)

    def restart():
        board = tm.Board(tm.Board.named(random.choice(["original", "fjords"])).rows)
        game.__init__(random.randint(2, 5), board=board)

    def step():
        for action in game.legal_actions()[:1]:
            game.apply(action)
        game.reachable(1), game.copy(history=True), game._start

    together(restart, step, step, game.undo, times=300)
    assert not game._broken_invariant()


def test_threads_get_the_same_actions_of_a_new_board_and_the_same_evaluations():
    board = tm.Board(tm.Board.named("original").rows)
    start = threading.Barrier(4)

    def play(_):
        game, listed, opinions = tm.Game(2, seed=1, board=board), [], []
        start.wait()
        while actions := game.legal_actions():
            listed += map(id, actions)
            opinions.append(game.evaluate())
            game.apply(actions[len(listed) % len(actions)])
        return listed, opinions

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(play, range(4))
    assert others == [first] * 3


def test_a_shared_batch_and_search_stay_whole():
    batch = tm.Batch(64, players=2, seed=1, payment="auto", threads=2)
    search = tm.Search(batch, simulations=4, leaves=2, seed=1)

    def think():
        for leaves in search:
            leaves.observe(compact=True)
            search.submit(np.zeros(len(leaves.actions)), np.zeros((len(leaves), 2)))
        search.policy()
        search.advance(search.actions())

    together(
        think,
        think,
        lambda: search.advance(batch.choose()),
        lambda: batch.step(batch.choose()),
        lambda: batch.copy_slots(range(8), range(8, 16)),
        lambda: (batch.reset([3]), batch.masks, batch.observations, search.nbytes),
        times=200,
    )
    think()
    assert not any(game._broken_invariant() for game in batch)
    assert [np.flatnonzero(row).tolist() for row in batch.masks] == [
        game.legal_actions() for game in batch
    ]


@pytest.mark.parametrize("name", ["random", "fast", "mcts(iterations=5)"])
def test_a_shared_bot_answers_each_thread_for_its_own_game(name):
    bot = tm.bot(name)

    def play(seed):
        game = tm.Game(2, seed=seed, payment="auto")
        while not game.is_over:
            game.apply(bot.choose(game))
        return game.round

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, range(3))) == [6] * 3


def test_python_bots_get_all_cores_where_there_is_no_gil_and_play_the_same_games(monkeypatch):
    threads = set()

    class Noting(Seeded):
        def choose(self, game):
            threads.add(threading.current_thread())
            return super().choose(game)

    monkeypatch.setattr(execution, "resolve_threads", lambda threads: threads or 3)
    alone = tm.simulate(12, players=2, bots=Noting, seed=1, threads=1)
    threads.clear()
    assert tm.simulate(12, players=2, bots=Noting, seed=1).by_faction == alone.by_faction
    has_gil = not IS_FREE_THREADED or sys._is_gil_enabled()
    assert (threads == {threading.main_thread()}) == has_gil
