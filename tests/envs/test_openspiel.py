import pickle

import numpy as np
import pytest

import terramystica as tm

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python.algorithms import mcts  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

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


@pytest.mark.parametrize("parameters", [{}, {"factions": ""}, {"factions": "witches+nomads"}])
def test_a_state_pickles(parameters):
    game = pyspiel.load_game("python_terramystica", parameters)
    assert "" not in game.get_parameters().values()  # which OpenSpiel 1.5 to 1.6.1 cannot read
    state = game.new_initial_state()
    state.apply_action(state.legal_actions()[1])
    copy = pickle.loads(pickle.dumps(state))
    assert copy.game == state.game and copy.history() == state.history()


def test_a_sealed_bid_is_private_and_all_else_is_public():
    game = pyspiel.load_game("python_terramystica(factions=witches+nomads,auction=fast)")
    start = game.new_initial_state()
    low, high = (start.child(start.legal_actions()[bid]) for bid in (3, 9))

    def seen(state, player, public, private):
        private = getattr(pyspiel.PrivateInfoType, private)
        kind = pyspiel.IIGObservationType(public, False, private)
        observer = make_observation(game, kind)
        observer.set_from(state, player)
        return observer.tensor.tolist(), observer.string_from(state, player)

    public = seen(low, 0, True, "NONE")
    assert public == seen(high, 0, True, "NONE") == seen(high, 1, True, "NONE")
    assert public[0] != seen(start, 0, True, "NONE")[0]
    assert seen(low, 1, True, "SINGLE_PLAYER") == seen(high, 1, True, "SINGLE_PLAYER")
    own, text = seen(low, 0, False, "SINGLE_PLAYER")
    assert np.count_nonzero(own) == 1 and text == "seat 0\nsealed bids [3]"
    assert np.add(public[0], own).tolist() == low.observation_tensor(0)
    with pytest.raises(tm.TerraMysticaError, match="sealed bids of all"):
        seen(low, 0, True, "ALL_PLAYERS")
