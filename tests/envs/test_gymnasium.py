import numpy as np
import pytest

import terramystica as tm

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

from terramystica.envs.gymnasium import Env, VectorEnv  # noqa: E402

FACTIONS = ["witches", "nomads", "giants"]


def sample(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.filterwarnings("ignore:an illegal action")
@pytest.mark.parametrize("options", [{}, {"players": 2, "opponents": "greedy", "reward": "vp"}])
def test_gymnasiums_own_check(options):
    check_env(gymnasium.make("TerraMystica-v0", **options).unwrapped)


class Passer:
    payment = "exact"

    def choose(self, game):
        assert game.payment == "exact"
        return game.legal_actions()[0]


@pytest.mark.parametrize("payment", ["auto", "exact"])
def test_the_agent_decides_only_for_its_seat_and_gains_its_vp(payment):
    env = Env(
        factions=FACTIONS, seat=1, opponents=[Passer(), "random"], reward="vp", payment=payment
    )
    rng = np.random.default_rng(0)
    _, info = env.reset(seed=1)
    total, is_over = 20, False
    while not is_over:
        assert env.game.current_player == 1
        assert np.array_equal(info["action_mask"], env.action_masks())
        seen, reward, is_over, _, info = env.step(sample(rng, info["action_mask"]))
        total += reward
    assert total == env.game.scores[1] == info["scores"][1]
    assert np.array_equal(seen["vector"], env.game.observation(1).vector)
    with pytest.raises(tm.TerraMysticaError, match="call reset"):
        env.step(0)


def test_an_illegal_action_changes_nothing_and_is_never_silent():
    env = Env(factions=FACTIONS)
    before, _ = env.reset(seed=1)
    with pytest.warns(UserWarning, match="illegal action"):
        after, reward, is_over, _, info = env.step(0)
    assert data_equivalence(before, after) and (reward, is_over) == (0, False)
    assert "cannot" in info["illegal_action"]

    env = Env(factions=FACTIONS, strict=True)
    env.reset(seed=1)
    with pytest.raises(tm.IllegalActionError):
        env.step(0)


@pytest.mark.parametrize("reward", ["vp", "score"])
def test_vector_games_pay_the_agents_seat_and_start_again(reward):
    envs = gymnasium.make_vec("TerraMystica-v0", num_envs=6, factions=FACTIONS, reward=reward)
    rng = np.random.default_rng(0)
    seen, info = envs.reset(seed=1)
    totals, seats = np.zeros(6), []
    while len(seats) < 12:
        assert seen in envs.observation_space and info["action_mask"].any(axis=1).all()
        seen, rewards, ended, _, info = envs.step(sample(rng, info["action_mask"]))
        totals += rewards
        for index in np.flatnonzero(ended):
            seats.append(info["final_info"]["seat"][index])
            score = info["final_info"]["scores"][index, seats[-1]]
            assert totals[index] == score - 20 * (reward == "vp")
            own_vp = info["final_obs"][index]["vector"][tm.observation.FIELDS["player0.vp"]]
            assert own_vp == score
            assert info["scores"][index].tolist() == [20, 20, 20]
            totals[index] = 0
    assert set(seats) == {0, 1, 2}


def test_a_seed_fixes_the_vector_games_whatever_the_threads_and_what_came_before():
    def run(envs):
        rng = np.random.default_rng(0)
        steps = [envs.reset(seed=5)]
        for _ in range(80):
            steps.append(envs.step(sample(rng, steps[-1][-1]["action_mask"])))
        return [step[0] for step in steps]

    envs = VectorEnv(4, players=2, threads=1)
    first = run(envs)
    assert data_equivalence(first, run(envs))
    assert data_equivalence(first, run(VectorEnv(4, players=2, threads=2)))


def test_an_illegal_vector_action_stops_its_own_game_or_if_strict_all():
    for strict in (False, True):
        envs = VectorEnv(2, factions=FACTIONS, strict=strict)
        before, info = envs.reset(seed=1)
        actions = np.array([info["action_mask"][0].argmax(), 10**6])
        if strict:
            with pytest.raises(tm.IllegalActionError, match="game 1"):
                envs.step(actions)
            assert np.array_equal(envs.action_masks(), info["action_mask"])
            continue
        with pytest.warns(UserWarning, match="illegal action"):
            after, *_, info = envs.step(actions)
        assert info["illegal_action"].tolist() == [False, True]
        assert (before["planes"] == after["planes"]).all(axis=(1, 2, 3)).tolist() == [False, True]
    with pytest.raises(tm.TerraMysticaError, match="expected 2 integer actions"):
        envs.step([1.5, 2.5])
