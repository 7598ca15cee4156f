"""The judgements that the tools in bench/ make."""

import os

import pytest
from guard import in_our_modules, regressions
from tmai_match import Result, play_game


def test_the_guard_trips_past_five_percent_and_on_a_path_that_one_side_lacks():
    baseline = {"same": 100, "edge": 100, "slower": 100, "faster": 100, "gone": 100}
    counts = {"same": 100, "edge": 105, "slower": 105.1, "faster": 50, "new": 1}
    assert regressions(counts, baseline) == ["gone", "new", "slower"]


def test_the_guard_counts_the_bindings_without_what_they_call():
    lines = [
        *("", "ob=/lib/libpython.so", "fn=run", "0 500"),
        *("ob=/site/terramystica/_core.so", "fn=apply", "12 30", "+3 4", "cob=/lib/libc.so"),
        *("cfn=memcpy", "calls=1 0", "* 900", "-2 1", "ob=/site/terramystica/_sim.so", "0 7", ""),
    ]
    assert in_our_modules("\n".join(lines)) == 42


@pytest.mark.parametrize(
    ("scores", "overruled", "tmai", "won", "undisputed"),
    [
        ([90, 91, 80, 70], [], {"scores": [90, 91, 80, 70]}, True, True),
        ([91, 91, 80, 70], [], {"scores": [91, 91, 80, 70]}, False, False),
        ([90, 91, 80, 70], ["build E6"], {"scores": [90, 91, 80, 70]}, True, False),
        ([90, 91, 80, 70], [], {"scores": [92, 91, 80, 70]}, True, False),
    ],
)
def test_no_doubt_in_a_match_counts_for_our_bot(scores, overruled, tmai, won, undisputed):
    result = Result(seed=1, seat=1, scores=scores, overruled=overruled, tmai=tmai)
    assert (result.won, result.won_undisputed) == (won, undisputed)


@pytest.mark.skipif("TMAI" not in os.environ, reason="set TMAI to a checkout of lvandeve/tmai")
def test_tmai_replays_a_match_to_our_scores():
    results = [play_game("greedy", 1, "bot", index) for index in range(4)]
    assert [result.seat for result in results] == [0, 1, 2, 3]
    assert [result.tmai.get("scores") for result in results] == [it.scores for it in results]
    assert [result.tmai.get("difference") for result in results] == [None] * 4
