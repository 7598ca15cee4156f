import subprocess
import sys

import numpy as np
import pytest

import terramystica as tm

checks = pytest.importorskip("pettingzoo.test")

from terramystica.envs.pettingzoo import env  # noqa: E402

# PettingZoo warns of dictionary observations in any game but its own.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize(
    "options",
    [{}, {"players": 2, "reward": "vp", "payment": "exact", "rules": tm.Rules(auction="fast")}],
)
def test_pettingzoos_own_checks(options):
    checks.api_test(env(**options), num_cycles=1000)
    checks.seed_test(lambda: env(**options))


@pytest.mark.parametrize("reward", ["win", "rank", "score", "vp"])
def test_each_agent_is_paid_its_reward(reward):
    table = env(factions=["witches", "nomads", "giants"], reward=reward)
    table.reset(seed=2)
    rng = np.random.default_rng(0)
    totals = dict.fromkeys(table.agents, 0.0)
    for agent in table.agent_iter():
        seen, paid, is_over, _, _ = table.last()
        totals[agent] += paid
        table.step(None if is_over else rng.choice(np.flatnonzero(seen["action_mask"])))
    scores = np.array(table.game.scores)
    assert len(set(scores)) == 3
    expected = {
        "win": scores == scores.max(),
        "rank": scores.argsort().argsort() - 1,
        "score": scores,
        "vp": scores - 20,
    }
    assert list(totals.values()) == expected[reward].tolist()


def test_an_illegal_action_raises_and_only_the_mover_has_a_mask():
    table = env(players=2, render_mode="ansi")
    table.reset(seed=1)
    before = table.render()
    with pytest.raises(tm.IllegalActionError):
        table.step(0)
    assert table.render() == before
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [14, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reward": "points"}, "unknown reward 'points': choose from win"),
        ({"render_mode": "rgb_array"}, "unknown render mode"),
        ({"seed": 1}, r"reset\(seed"),
        ({"players": 6}, "players"),
    ],
)
def test_wrong_arguments_are_refused_at_once(options, message):
    with pytest.raises(tm.TerraMysticaError, match=message):
        env(**options)


def test_the_environment_is_reached_from_the_package_alone(child_env):
    code = "import terramystica as tm; print(tm.envs.pettingzoo.env().possible_agents[0])"
    done = subprocess.run(
        [sys.executable, "-c", code], env=child_env, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"player_0"]
