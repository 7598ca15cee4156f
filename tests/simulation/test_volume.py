"""Records in bulk, and one board against another."""

import csv
import json
import math
import statistics

import pytest

import terramystica as tm
from sample_bots import Exact

EVERYTHING = {"fire_and_ice": True, "landscapes": True, "final_scoring": True}


def midgame():
    game = tm.Game(players=3, seed=4)
    while game.round < 3:
        game.apply(tm.bot("greedy").choose(game))
    return game


@pytest.mark.parametrize(
    "options",
    [
        {"games": 40, "players": 5, "board": "fire-and-ice", **EVERYTHING},
        {"games": 20, "bots": "random(payment=exact)", "auction": "open", **EVERYTHING},
        {"games": 6, "bots": ["greedy", Exact, "greedy"], "players": 3, "auction": "fast"},
        {"games": 6, "factions": ["acolytes", "giants"], "rotate": True, "starting_vp": [9, 30]},
        {"games": 3, "from_": midgame()},
        {"games": 3, "from_": midgame().copy()},
    ],
)
def test_a_run_s_records_are_those_of_its_games_byte_for_byte(tmp_path, options):
    tm.simulate(seed=1, records=tmp_path, **options)
    paths = list(tmp_path.iterdir())
    assert len(paths) == options["games"]
    for path in paths:
        assert path.read_text() == tm.load(path).final().record().dumps()


def test_only_a_table_of_random_bots_disclaims_balance():
    assert "nothing about balance" in str(tm.simulate(2, seed=1))
    assert "nothing about balance" in str(tm.simulate(2, seed=1, bots="random(seed=2)"))
    assert "balance" not in str(tm.simulate(2, seed=1, bots="greedy"))


def test_a_board_gains_nothing_against_itself():
    result = tm.simulate(200, seed=1, compare="original")
    assert len(result.gains) == 14
    for gain in result.gains.values():
        ends = *gain.mean_score_interval, *gain.lead_interval, *gain.win_rate_interval
        assert ends == pytest.approx([0] * 6, abs=1e-6)


def test_a_gain_in_win_rate_stays_within_what_is_possible():
    gains = tm.simulate(12, seed=1, board="fjords", compare="original").gains.values()
    ends = [end for gain in gains if gain.games > 1 for end in gain.win_rate_interval]
    assert (min(ends), max(ends)) == (-1, 1)


def test_gains_are_the_paired_differences_of_the_two_runs(tmp_path):
    def witches(board):
        tm.simulate(600, seed=3, board=board, out=tmp_path / f"{board}.csv")
        with (tmp_path / f"{board}.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        return {row["game"]: int(row["vp"]) for row in rows if row["faction"] == "witches"}

    here, there = witches("fjords"), witches("original")
    assert here.keys() == there.keys()
    differences = [here[game] - there[game] for game in here]
    mean = statistics.mean(differences)
    reach = 1.975 * statistics.stdev(differences) / math.sqrt(len(differences))

    options = {"seed": 3, "board": "fjords", "compare": "original"}
    result = tm.simulate(600, threads=2, **options)
    gain = result.gains["witches"]
    assert (gain.games, gain.mean_score) == (len(here), pytest.approx(mean))
    assert gain.mean_score_interval == pytest.approx((mean - reach, mean + reach), abs=0.02)
    assert tm.simulate(600, out=tmp_path / "fjords.csv", **options).gains == result.gains


def test_the_command_prints_the_gains(cli):
    words = "simulate", "--games", 30, "--seed", 1, "--board", "fjords", "--compare", "original"
    assert "against the board original" in cli(*words).stdout
    data = json.loads(cli(*words, "--json").stdout)
    low, high = data["gains"]["witches"]["lead_interval"]
    assert low < data["gains"]["witches"]["lead"] < high
    assert "compared_with" not in json.loads(cli(*words[:-2], "--json").stdout)


def test_a_bad_board_to_compare_costs_no_game(cli, tmp_path):
    done = cli("simulate", "--compare", "atlantis", "--records", tmp_path / "games")
    assert (done.returncode, "atlantis" in done.stderr) == (1, True)
    assert not (tmp_path / "games").exists()
