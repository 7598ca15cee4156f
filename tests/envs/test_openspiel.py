import pickle

import numpy as np
import pytest

import terramystica as tm

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python.algorithms import mcts  # noqa: E402

import terramystica.envs.openspiel  # noqa: E402


@pytest.mark.parametrize(
    "parameters",
    [
        "",
        "(factions=witches+nomads,reward=vp,setups=5)",
        "(players=2,reward=rank,auction=fast,fire_and_ice=true)",
    ],
)
def test_openspiels_own_check(parameters):
    game = pyspiel.load_game(f"python_terramystica{parameters}")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_openspiels_mcts_finishes_a_game():
    game = pyspiel.load_game("python_terramystica(players=2)")
    rng = np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    scores = np.array(state.game.scores)
    assert state.returns() == list((scores == scores.max()) / sum(scores == scores.max()))


def test_a_clone_is_apart_and_chance_draws_the_set_up():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_terramystica(seed=7,setups=3)")))
    state = game.new_initial_state()
    assert state.is_chance_node()
    state.apply_action(2)
    child = state.child(state.legal_actions()[0])
    assert state.game == tm.Game(seed=9, payment="auto") != child.game
    assert state.action_to_string(state.legal_actions()[0]) == "setup alchemists"
    with pytest.raises(tm.IllegalActionError):
        state.apply_action(0)
