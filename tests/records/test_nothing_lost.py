"""Commands keep the files that they are not meant to write, and explain wrong arguments."""

import json
import shutil

import pytest

import terramystica as tm
from bga_logs import logged_game


@pytest.fixture
def folder(tmp_path, ledger, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "b.txt", "c[1].log"):
        shutil.copy(ledger, name)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kept.txt", ["replay", "--html", "kept.txt", "b.txt"]),
        ("kept.html", ["replay", "--html", "kept.html", "b.txt"]),
        ("kept.txt", ["board", "--svg", "kept.txt", "original"]),
        ("kept.png", ["simulate", "--games", "2", "--plot", "kept.png"]),
        ("kept.csv", ["simulate", "--games", "2", "--out", "kept.csv"]),
        ("kept.json", ["play", "--save", "kept.json"]),
    ],
)
def test_no_command_replaces_a_file_of_another_kind(cli, folder, ledger, name, words):
    shutil.copy(ledger, name)
    result = cli(*words)
    assert result.returncode == 1 and name in result.stderr
    assert (folder / name).read_bytes() == ledger.read_bytes()


@pytest.mark.parametrize("words", [["replay", "a.txt", "--html"], ["board", "fjords", "--svg"]])
def test_a_command_replaces_what_it_wrote_before(cli, folder, words):
    assert [cli(*words, "out").returncode for _ in range(2)] == [0, 0]
    assert "is a folder" in cli(*words, ".").stderr


def test_a_document_that_holds_a_picture_is_no_picture(cli, folder):
    (folder / "notes").write_text('<?xml version="1.0"?><html><svg/></html>')
    assert "is no SVG file" in cli("board", "base", "--svg", "notes").stderr


def test_patterns_are_expanded(cli, folder):
    lines = cli("replay", "--json", "*.txt", "c[1].log").stdout.splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.txt", "b.txt", "c[1].log"]
    assert cli("analyze", "a.*", "--line", 60, "--bot", "greedy").returncode == 0
    assert "names 2 files" in cli("analyze", "*.txt").stderr
    assert "*.json: No such file" in cli("replay", "*.json").stderr


@pytest.mark.parametrize(
    "words", [["replay"], ["analyze", "--bot", "greedy"], ["simulate", "--games", "1", "--from"]]
)
def test_what_a_log_does_not_say_can_be_given_to_each_command(cli, folder, words):
    board = tm.Board([row[::-1] for row in tm.Board.named("original").rows])
    _, lines = logged_game(1, game=tm.Game(factions=["giants", "nomads"], board=board, seed=1))
    (folder / "log").write_text("\n".join(lines[: lines.index("~ Income phase ~")]), "utf-8")
    (folder / "board").write_text("\n".join(map(",".join, board.rows)))
    given = ["log", "--board", "boa*", "--setup", "SCORE2,BON3"]
    assert cli(*words, *given, "--holds", "giants=BON3").returncode == 0
    assert "do not play" in cli(*words, *given, "--holds", "auren=BON3").stderr
    assert cli(*words, *given, "--holds", "giants").returncode == 2


def test_drawn_seeds_survive_a_spreadsheet():
    assert max(tm.Game().seed for _ in range(200)) < 10**15
    assert tm.simulate(1).seed < 10**15


def test_wrong_arguments_of_a_run_are_explained(cli, folder):
    assert "must end in .parquet or .csv" in cli("simulate", "--out", ".").stderr
    with pytest.raises(TypeError, match=r"executor must be .* use threads"):
        tm.simulate(2, executor=8)


@pytest.mark.parametrize(
    ("column", "value"),
    [("vp", ""), ("vp", "1e99"), ("vp", "9" * 30), ("rank", "9"), ("turns", "x"), ("rank", None)],
)
def test_an_edited_file_of_results_is_refused_in_our_words(folder, column, value):
    tm.simulate(3, seed=1, out="rows.csv")
    rows = [line.split(",") for line in (folder / "rows.csv").read_text().splitlines()]
    if value is None:
        del rows[2]
    else:
        rows[2][rows[0].index(column)] = value
    (folder / "rows.csv").write_text("\n".join(map(",".join, rows)))
    with pytest.raises(tm.TerraMysticaError, match=r"will not write rows.csv: (its |a game)"):
        tm.simulate(3, seed=1, out="rows.csv")
