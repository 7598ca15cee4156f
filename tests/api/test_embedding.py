import importlib
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import terramystica as tm

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
RELEASES = sorted(EXAMPLES.parent.glob("tests/samples/release-*"))

# Calls each function of the table that the example does not.
PROBE = """
from libc.stdint cimport uint16_t
from terramystica_api cimport tm_player

def probe(game, int action, like):
    cdef tm_position position
    cdef tm_player player
    cdef int[TM_MAX_PLAYERS] scores
    cdef uint16_t[TM_NUM_ACTIONS] actions
    api.load(game, &position)
    status = api.apply(&position, action)
    api.player(&position, 0, &player)
    api.projected_scores(&position, scores)
    return dict(
        status=status,
        game=api.to_game(&position, like),
        player=player,
        actions=[actions[i] for i in range(api.legal_actions(&position, actions))],
        projected=tuple([scores[i] for i in range(api.players(&position))]),
        facts=(api.round(&position), api.key(&position), api.largest_network(&position, 0)),
    )
"""

SINCE_VERSION_2 = """
from terramystica_api cimport tm_evaluator

def evaluate(game):
    cdef tm_position position
    cdef double[TM_MAX_PLAYERS] scores
    cdef double[TM_MAX_PLAYERS] wins
    api.load(game, &position)
    cdef tm_evaluator* evaluator = api.new_evaluator()
    with nogil:
        api.evaluate(evaluator, &position, scores, wins)
        api.free_evaluator(evaluator)
    return tuple([scores[i] for i in range(5)]), tuple([wins[i] for i in range(5)])
"""


def name_of(release):
    return release.name if release else "now"


def run(command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def compiler():
    if os.name != "nt" and not shutil.which("c++"):
        pytest.skip("no compiler")


@pytest.fixture(scope="module", params=[None, *RELEASES], ids=name_of)
def rollout_bot(request, compiler, tmp_path_factory, child_env):
    """The example, built against today's header and, as it was then, against each release's."""
    pytest.importorskip("Cython")
    folder = tmp_path_factory.mktemp("cython_bot")
    setup = (EXAMPLES / "cython_bot" / "setup.py").read_text()
    if request.param:
        assert "tm.get_include()" in setup
        setup = setup.replace("tm.get_include()", repr(str(request.param / "include")))
    (folder / "setup.py").write_text(setup)
    source = ((request.param or EXAMPLES) / "cython_bot" / "rollout_bot.pyx").read_text()
    has_evaluator = request.param != RELEASES[0]
    (folder / "rollout_bot.pyx").write_text(source + PROBE + SINCE_VERSION_2 * has_evaluator)
    command = [sys.executable, "setup.py", "build_ext", "--inplace"]
    run(command, cwd=folder, env={**child_env, "CFLAGS": "-O0"})
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        module = importlib.import_module("rollout_bot")
    del sys.modules["rollout_bot"]
    assert Path(module.__file__).parent == folder
    return module


def test_the_cython_bot_beats_a_random_player(rollout_bot):
    game = tm.Game(factions=["witches", "nomads"], seed=1, payment="auto")
    bot, random_moves = rollout_bot.RolloutBot(), random.Random(1)
    while not game.is_over:
        is_bot = game.current_player == 0
        game.apply(bot.choose(game) if is_bot else random_moves.choice(game.legal_actions()))
    assert game.scores[0] > game.scores[1] + 20


def test_the_function_table_agrees_with_the_python_api(rollout_bot, duel, find):
    game = duel()
    refused = rollout_bot.probe(game, 60, game)
    assert (refused["status"], refused["game"]) == (-1, game)

    action = find(game, "upgrade F4 to TP")
    seen = rollout_bot.probe(game, action, game)
    game.apply(action)
    player = game.players[0]
    assert (seen["status"], seen["game"], seen["actions"]) == (0, game, game.legal_actions())
    assert seen["projected"] == game.projected_scores()
    assert seen["facts"] == (game.round, game.key, game.largest_network(0))
    assert seen["player"] == {
        **{name: getattr(player, name) for name in ("vp", "coins", "workers", "priests")},
        **{f"income_{name}": amount for name, amount in player.income._asdict().items()},
        "power": list(player.power),
        "cults": list(player.cults),
        "buildings": [0, 1, 0, 0, 0],
        "shipping": 0,
        "digging": 0,
    }
    with pytest.raises(tm.BoardError):
        rollout_bot.probe(game, 0, tm.Game(board="fjords"))
    with pytest.raises(TypeError):
        rollout_bot.probe(None, 0, game)


@pytest.mark.parametrize("rollout_bot", [None, *RELEASES[1:]], ids=name_of, indirect=True)
def test_the_table_evaluates_as_python_does(rollout_bot, duel):
    game = duel()
    assert rollout_bot.evaluate(game) == tuple((*part, 0, 0, 0) for part in game.evaluate())


def test_the_cpp_program_plays_without_python(compiler, tmp_path):
    cmake = shutil.which("cmake") or shutil.which("cmake", path=Path(sys.executable).parent)
    if cmake is None:
        pytest.skip("no cmake")
    run([cmake, "-S", EXAMPLES / "cpp_program", "-B", tmp_path])
    run([cmake, "--build", tmp_path, "--parallel", str(os.cpu_count() or 1)])
    name = "random_games.exe" if os.name == "nt" else "random_games"
    lines = run([next(tmp_path.rglob(name))]).splitlines()
    assert len(lines) == 3
    for seed, line in enumerate(lines):
        tile, *scores = re.fullmatch(r"seed \d, (\w+): witches (\d+), nomads (\d+)", line).groups()
        assert tile == tm.Game(players=2, seed=seed).round_tiles[0]
        assert all(20 < int(score) < 200 for score in scores)
