"""Each example runs briefly, as a user would start it."""

import re
import runpy
import sys
from pathlib import Path

import pytest

import terramystica as tm

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr()

    return run


def ranks_above_random(name, table):
    return table.index(name) < table.index("\nrandom")


def test_first_bot_has_20_lines_and_beats_random(run):
    assert len((EXAMPLES / "first_bot.py").read_text().splitlines()) <= 20
    assert ranks_above_random("FirstBot", run("first_bot.py").out)


def test_search_bot_beats_random(run):
    out = run("search_bot.py", "--games", 4, "--playouts", 60).out
    assert ranks_above_random("SearchBot", out)


def test_masked_ppo_trains_and_plays(run, tmp_path):
    pytest.importorskip("sb3_contrib")
    out = run("masked_ppo.py", "--minutes", 0, "--games", 2, "--save", tmp_path / "m.zip").out
    assert re.search(r"\d,\d{3} steps in", out) and "Trained" in out
    assert (tmp_path / "m.zip").exists()


def test_self_play_trains_and_plays(run):
    pytest.importorskip("torch")
    out = run("self_play.py", "--minutes", 0.001, "--games", 2).out
    assert "Trained" in out and "greedy" in out


def test_league_analysis_counts_what_was_played_and_skips_a_damaged_file(run, tmp_path):
    pytest.importorskip("pandas")
    for seed in range(3):
        game, bot = tm.Game(factions=["witches", "nomads"], seed=seed), tm.bot("greedy")
        while not game.is_over:
            game.apply(bot.choose(game))
        (tmp_path / f"{seed}.txt").write_text(game.record().to_commands())
    (tmp_path / "damaged.txt").write_text("no game")
    out, err = run("league_analysis.py", tmp_path)
    scores = [tm.load(tmp_path / f"{seed}.txt").scores["witches"] for seed in range(3)]
    assert float(re.search(r"witches +3 +([\d.]+)", out)[1]) == round(sum(scores) / 3, 2)
    assert "damaged.txt" in err


@pytest.mark.parametrize("flags", [(), ("--resign", 5)])
def test_hosted_game_takes_bids_answers_and_turns_out_of_order(run, flags):
    out = run("hosted_game.py", *flags).out
    counts = re.search("Out of turn: (.*)", out)[1]
    assert all(re.search(rf"\d+ {decision}", counts) for decision in ("bid", "leech", "action"))
    assert "not_allowed" in out and "wins" in out
    assert not flags or ("resigns" in out and not re.search("seat 3 .*wins", out))
