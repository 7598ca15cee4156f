import numpy as np
import pytest
from packaging.version import Version

import terramystica as tm

gymnasium = pytest.importorskip("gymnasium")

from gymnasium import wrappers  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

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


def test_closing_the_environment_closes_each_opponent_once():
    closed = []

    class Closing:
        choose = tm.bot("random").choose

        def on_close(self):
            closed.append(self)

    env = Env(players=3, opponents=Closing)
    env.close()
    env.close()
    assert len(closed) == len(set(closed)) == 2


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


@pytest.mark.parametrize("mode", ["same_step", "NextStep", AutoresetMode.DISABLED])
@pytest.mark.parametrize("limit", [None, 7])
def test_gymnasiums_statistics_count_each_episode_in_every_mode(mode, limit):
    options = {"factions": FACTIONS[:2], "reward": "vp", "max_episode_steps": limit}
    inner = gymnasium.make_vec("TerraMystica-v0", 3, autoreset_mode=mode, strict=True, **options)
    assert VectorEnv.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    if mode == "same_step" and Version(gymnasium.__version__) < Version("1.4"):
        pytest.skip("Gymnasium miscounts same-step resets before 1.4")
    envs, rng = wrappers.vector.RecordEpisodeStatistics(inner), np.random.default_rng(0)
    _, info = envs.reset(seed=1)
    lengths, resting, episodes = np.zeros(3, int), np.zeros(3, bool), 0
    while episodes < 7:
        _, rewards, terminated, truncated, info = envs.step(sample(rng, info["action_mask"]))
        ended = terminated | truncated
        assert not rewards[resting].any() and not ended[resting].any()
        assert not (terminated if limit else truncated).any()
        lengths += ~resting
        last = info.get("final_info", info)
        for game in np.flatnonzero(ended):
            assert info["episode"]["r"][game] == last["scores"][game, last["seat"][game]] - 20
            assert info["episode"]["l"][game] == lengths[game] == (limit or lengths[game])
            lengths[game], episodes = 0, episodes + 1
        resting = ended & (mode == "NextStep")
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(tm.TerraMysticaError, match="has ended"):
                envs.step([0, 0, 0])
            _, info = envs.reset(options={"reset_mask": ended})


def test_gymnasiums_observation_wrappers_take_next_step_resets():
    inner = VectorEnv(2, factions=FACTIONS, autoreset_mode="next_step", max_episode_steps=2)
    envs = wrappers.vector.NormalizeObservation(wrappers.vector.FlattenObservation(inner))
    _, info = envs.reset(seed=1)
    for expected in (False, True, False):
        seen, _, _, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
        assert seen.shape == envs.observation_space.shape and truncated.all() == expected


def test_a_reset_mask_starts_only_the_games_that_it_marks():
    envs = VectorEnv(3, factions=FACTIONS, max_episode_steps=3)
    with pytest.raises(tm.TerraMysticaError, match="must start all"):
        envs.reset(options={"reset_mask": np.array([True, False, True])})
    _, info = envs.reset(seed=1)
    for _ in range(2):
        before, *_, info = envs.step(info["action_mask"].argmax(axis=1))
    for mask in ([1, 0, 1], [True]):
        with pytest.raises(tm.TerraMysticaError, match="3 booleans"):
            envs.reset(options={"reset_mask": mask})
    after, info = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (before["vector"] == after["vector"]).all(axis=1).tolist() == [True, False, True]
    assert envs.step(info["action_mask"].argmax(axis=1))[3].tolist() == [True, False, True]


@pytest.mark.parametrize("wrong", [{"autoreset_mode": "soon"}, {"max_episode_steps": 0}])
def test_wrong_vector_arguments_are_named(wrong):
    with pytest.raises(tm.TerraMysticaError, match=r"autoreset mode|max_episode_steps"):
        VectorEnv(2, **wrong)


def test_vector_games_render_a_frame_each():
    envs = gymnasium.make_vec("TerraMystica-v0", 2, factions=FACTIONS, render_mode="rgb_array")
    _, info = envs.reset(seed=1)
    first, second = envs.render()
    assert first.dtype == np.uint8 and first.shape == second.shape and first.shape[2] == 3
    envs.step(info["action_mask"].argmax(axis=1))
    assert 0 < (envs.render()[0] != first).mean() < 0.2


@pytest.mark.filterwarnings("error:.*render_mode")
def test_stable_baselines_makes_the_environment_by_id_trains_and_renders():
    sb3_contrib = pytest.importorskip("sb3_contrib")
    from stable_baselines3.common.env_util import make_vec_env

    envs = make_vec_env("TerraMystica-v0", 2, seed=1, env_kwargs={"players": 2, "strict": True})
    options = {"n_steps": 4, "batch_size": 8, "n_epochs": 1, "policy_kwargs": {"net_arch": [4]}}
    assert sb3_contrib.MaskablePPO("MultiInputPolicy", envs, **options).learn(8).num_timesteps == 8
    assert envs.render_mode == "rgb_array" and envs.render().shape[2] == 3
