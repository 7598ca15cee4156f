"""The hot paths as Python sees them. Run with `pytest bench`.

Positions come from the league ledgers if $TERRAMYSTICA_SHARED (by default ../shared) has them,
else from random games. The times of a benchmark on `positions` are for all 100 of them.
"""

import os
from pathlib import Path

import pytest
from workloads import in_new_process, middle_game, opening, random_actions, running_batch

import terramystica as tm

POSITIONS = 100
SHARED = Path(os.environ.get("TERRAMYSTICA_SHARED") or Path(__file__).parents[2] / "shared")
LEDGERS = sorted((SHARED / "ledgers" / "league").glob("*.txt"))[:10]


@pytest.fixture(scope="module")
def positions():
    if not LEDGERS:
        return [middle_game(seed) for seed in range(POSITIONS)]
    games = [game.copy(payment="auto") for path in LEDGERS for game in tm.load(path)]
    turns = [game for game in games if game.decision == "action"]
    return turns[:: len(turns) // POSITIONS][:POSITIONS]


def test_adjacency(benchmark):
    board = tm.Board.named("original")
    assert len(benchmark(board.neighbors, "E6")) == 6


def test_reach(benchmark, positions):
    assert any(benchmark(lambda: [game.reachable(0) for game in positions]))


def test_largest_network(benchmark, positions):
    assert all(benchmark(lambda: [game.largest_network(0) for game in positions]))


def test_legal_actions(benchmark, positions):
    assert all(benchmark(lambda: [game.legal_actions() for game in positions]))


def test_copy(benchmark, positions):
    assert benchmark(lambda: [game.copy() for game in positions]) == positions


def test_apply(benchmark, positions):
    actions = [game.legal_actions()[-1] for game in positions]

    def copies():
        return ([game.copy() for game in positions],), {}

    def apply(games):
        for game, action in zip(games, actions, strict=True):
            game.apply(action)
        return games

    assert benchmark.pedantic(apply, setup=copies, rounds=2000) != positions


def test_whole_game_from_python(benchmark):
    start, (actions, _) = opening(1), random_actions(1)

    def play():
        game = start.copy()
        for action in actions:
            game.legal_actions()
            game.apply(action)
        return game

    assert benchmark(play).is_over


def test_1000_whole_native_games(benchmark):
    assert benchmark(tm.simulate, games=1000, players=4, seed=1, threads=1).games == 1000


def test_batch_step_of_4096_games(benchmark):
    batch = running_batch(4096)
    result = benchmark.pedantic(batch.step, setup=lambda: ((batch.choose(),), {}), rounds=300)
    assert len(result.ended) == 4096


@pytest.mark.skipif(not LEDGERS, reason="needs the league ledgers")
def test_replay_of_a_league_ledger(benchmark):
    assert benchmark(tm.load, LEDGERS[0]).rows_checked > 0


@pytest.mark.parametrize("module", ["sys", "terramystica", "numpy"])
def test_start_and_import(benchmark, module):
    assert benchmark(in_new_process, f"import {module}; print(1)") == [1]
