import csv
import json
import random
import statistics

import pytest

import terramystica as tm
from sample_bots import Faulty, Seeded
from terramystica.simulation.sequential import SequentialTest


@pytest.mark.parametrize("spread", [1, 4, 12])
@pytest.mark.parametrize(("lead", "wrong"), [(0, "better"), (2, "not better")])
def test_the_test_errs_no_more_often_than_it_says(lead, wrong, spread):
    rng, verdicts = random.Random(1), []
    for _ in range(600):
        test = SequentialTest((0, 2), 0.05)
        while test.verdict == "undecided":
            test.add_pair(rng.gauss(lead, spread))
        verdicts.append(test.verdict)
    assert verdicts.count(wrong) <= 39  # 5%, and what chance adds


def test_a_clear_difference_is_soon_settled_either_way():
    ahead, behind = tm.compare("greedy", "random", seed=1), tm.compare("random", "greedy", seed=1)
    assert (ahead.verdict, behind.verdict) == ("better", "not better")
    assert ahead.games <= 60
    assert behind.interval.high < 0 < ahead.interval.low


def test_a_bot_is_not_better_than_itself():
    result = tm.compare("greedy", "greedy", seed=1)
    assert (result.verdict, result.difference) == ("not better", 0)


@pytest.mark.parametrize("players", [2, 3])
def test_the_difference_is_that_of_the_arena_s_games_in_pairs(tmp_path, players):
    tm.arena([Seeded, "random"], 20, players=players, seed=1, out=tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))

    def score(game, bot):
        return statistics.mean(int(r["vp"]) for r in rows if (r["game"], r["bot"]) == (game, bot))

    leads = [score(str(game), "Seeded") - score(str(game), "random") for game in range(20)]
    pairs = [(one + other) / 2 for one, other in zip(leads[::2], leads[1::2], strict=True)]
    mean, reach = statistics.mean(pairs), 2.262 * statistics.stdev(pairs) / 10**0.5
    result = tm.compare(Seeded, "random", 21, sprt=None, players=players, seed=1)
    assert (result.games, result.difference) == (20, pytest.approx(mean))
    assert result.interval == pytest.approx((mean - reach, mean + reach), abs=0.01)


def test_where_it_stops_does_not_depend_on_threads():
    one, three = (
        tm.compare("random", "random(payment=exact)", sprt=(0, 0.5), seed=2, threads=threads)
        for threads in (1, 3)
    )
    assert one.verdict != "undecided"
    assert (one.games, one.interval) == (three.games, three.interval)


def test_it_is_undecided_if_the_games_run_out():
    assert tm.compare("greedy", "random", games=4).verdict == "undecided"


def test_a_fault_is_raised_or_forfeited():
    with pytest.raises(tm.BotError) as caught:
        tm.compare(Faulty(1), "random", seed=1)
    assert caught.value.result.verdict == "undecided"
    result = tm.compare(Faulty(1), "random", 4, players=2, seed=1, on_error="forfeit")
    assert (result.games, len(result.forfeits)) == (4, 2)


@pytest.mark.parametrize(
    "options",
    [{"sprt": (2, 0)}, {"sprt": 2}, {"sprt": (0, float("nan"))}, {"error_rate": 5}, {"games": 1}],
)
def test_a_test_that_cannot_be_made_says_why(options):
    with pytest.raises(tm.TerraMysticaError, match=next(iter(options)).replace("_", " ")):
        tm.compare("greedy", "random", **options)


def test_the_command_prints_the_verdict(cli):
    words = "compare", "greedy", "random", "--seed", 1, "--sprt", "0,5"
    assert "better (a lead of 0 against 5 VP, with an error rate of 5%)" in cli(*words).stdout
    data = json.loads(cli(*words, "--json").stdout)
    assert data["interval"][0] < data["difference"] < data["interval"][1]
    assert cli(*words[:-1], "5").returncode == 2
