"""Ledgers and command lists of terra.snellman.net, against the reference material."""

import csv
import io
import json
import os
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import terramystica as tm
from site_json import as_json

load = cache(tm.load)
OWN = Path(__file__).parents[1] / "games"


def cells_of(path):
    return [line.split("\t") for line in path.read_text().splitlines()]


def text_of(rows):
    return "\n".join(map("\t".join, rows))


def folder_of(request, name):
    return OWN if name == "own" else request.getfixturevalue("shared") / "ledgers" / name


@pytest.mark.parametrize("folder", ["own", "league", "generated/base", "generated/fire-and-ice"])
def test_every_row_of_every_ledger_is_equal(request, folder):
    paths = sorted(folder_of(request, folder).glob("*.txt"))
    assert paths
    for path in paths:
        rows, record = [row for row in cells_of(path) if len(row) == 15], load(path)
        assert (record.is_finished, record.rows_checked, record.notes) == (True, len(rows), ()), (
            path
        )
        assert record.scores == {row[0]: int(row[2].removesuffix(" VP")) for row in rows}, path


@pytest.mark.parametrize("name", ["own", "."])
def test_the_legal_actions_equal_the_reference_s(request, name):
    folder = folder_of(request, name)
    lines = (folder / "positions.jsonl").read_text().splitlines()
    assert lines
    for expected in map(json.loads, lines):
        game = load(folder / expected["file"]).position(line=expected["line"])
        assert_position(game, expected)


def assert_position(game, expected):
    def listed(kind, part):
        return {part(action) for action in game.legal_actions() if action.kind == kind} - {None}

    found = {
        "reach": set(game.reachable(game.current_player)),
        "build": listed("build", lambda action: action.hex),
        "upgrade": listed("upgrade", lambda action: f"{action.hex} to {action.building}"),
        "action": listed("action", lambda action: action.space),
        "send": listed("send", lambda action: action.cult),
        "advance": listed("advance", lambda action: str(action).split()[1]),
        "pass": listed("pass", lambda action: action.tile),
    }
    place = expected["file"], expected["line"]
    assert game.players[game.current_player].faction == expected["faction"], place
    assert found == {key: set(expected[key]) for key in found}, place
    networks = {p.faction: game.largest_network(seat) for seat, p in enumerate(game.players)}
    assert networks == expected["network"], place


def test_records_from_the_wild_reach_their_scores(shared):
    wild = shared / "ledgers/wild"
    expected = json.loads((wild / "expected.json").read_text())
    names = [name for name in expected if name.startswith("snellman/")]
    assert {name: load(wild / name).scores for name in names} == {n: expected[n] for n in names}

    assert load(wild / "snellman/commands_5p_setup_only.txt").final().phase == "bonus"
    part = load(wild / "snellman/commands_5p_two_rounds.txt")
    assert (part.final().round, part.final().scores) == (3, (30, 27, 36, 35, 26))
    with pytest.raises(tm.RecordError, match="line 160: mermaids"):
        load(wild / "snellman/commands_4p_hand_scored.txt")
    with pytest.raises(tm.RecordError, match="not a record of a game"):
        load(wild / "snellman/monthly_summary_2013-03.json")


@pytest.mark.parametrize("blank", [range(1, 14), range(1, 13), range(2, 13, 2), range(1, 14, 2)])
def test_blanked_columns_give_the_same_game(ledger, blank):
    rows = [["" if i in blank else cell for i, cell in enumerate(row)] for row in cells_of(ledger)]
    assert tm.loads(text_of(rows)).final() == load(ledger).final()


@pytest.mark.parametrize("column", range(1, 14))
def test_an_altered_number_fails_at_its_line(ledger, column):
    rows, draw = cells_of(ledger), random.Random(column)
    for index in draw.sample([i for i, row in enumerate(rows) if len(row) == 15], 2):
        row = rows[index].copy()
        row[column] = re.sub(r"\d+", lambda n: str(int(n[0]) + 1), row[column] or "+0", count=1)
        with pytest.raises(tm.RecordError, match=f"^line {index + 1}: "):
            tm.loads(text_of([*rows[:index], row, *rows[index + 1 :]]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("to TP", "to SA"),
        ("dig 1. ", ""),
        ("leech 2", "decline 2"),
        ("leech 1", "leech 7"),
        ("+8vp", "+9vp"),
        ("pass BON", "pas BON"),
        ("darklings\t", "darklinks\t"),
        ("strict-leech", "strict-peach"),
        ("opponent accepted", "all opponents declined"),
    ],
)
def test_an_altered_command_fails_at_its_line(ledger, old, new):
    text = ledger.read_text()
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(tm.RecordError, match=f"^line {line}: "):
        tm.loads(text.replace(old, new, 1))


def through_a_spreadsheet(text, **dialect):
    rows = [[*line.split("\t"), *[""] * 15][:15] for line in text.splitlines()]
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(
        [[re.sub(r"^\+(\d+)$", r"\1", c) for c in r] for r in rows]
    )
    return out.getvalue()


PAGE = "Terra Mystica\nwitches (p1) 20 VP\nRound 6\ncultists: build E5\n"
SAVED_AS = {
    "spaces": lambda text: text.replace("\t", " "),
    "aligned": lambda text: text.expandtabs(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "trimmed": lambda text: "\n\n".join(map(str.strip, text.splitlines())),
    "noted": lambda text: text.replace("setup\n", "setup\tmy note\n"),
    "upper case": str.upper,
    "page": lambda text: PAGE + text + PAGE,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "csv": through_a_spreadsheet,
    "semicolons": lambda text: through_a_spreadsheet(text, delimiter=";", quoting=csv.QUOTE_ALL),
    "tsv": lambda text: through_a_spreadsheet(text, delimiter="\t"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_ledger_as_people_have_it_reads_the_same(ledger, way):
    record, clean = tm.loads(SAVED_AS[way](ledger.read_text())), load(ledger)
    assert (record.final(), record.rows_checked) == (clean.final(), clean.rows_checked)


@pytest.mark.parametrize("line", [27, 60, 151, 262])
def test_an_unfinished_ledger_gives_the_position_so_far(ledger, line):
    record = tm.loads(text_of(cells_of(ledger)[:line]) + "\n" + PAGE)
    assert not record.is_finished
    assert record.final() == load(ledger).position(line=line)


def test_a_ledger_keeps_its_lines_names_and_game_in_both_written_forms(ledger):
    record = load(ledger)
    stored = tm.loads(record.dumps())
    assert (stored.moves, stored.names) == (record.moves, ("p1", "p2", "p3", "p4"))
    assert stored.position(line=100) == record.position(line=100)
    assert tm.loads(record.to_commands()).final() == record.final()


@pytest.mark.parametrize("kind", ["base", "fire-and-ice"])
def test_the_reference_plays_our_games_to_the_same_scores(shared, child_env, kind):
    if "SNELLMAN" not in os.environ:
        pytest.skip("set SNELLMAN to a checkout of jsnell/terra-mystica")
    driver = Path(__file__).parents[2] / "bench/snellman_oracle.py"
    done = subprocess.run(
        [sys.executable, driver, "--games", "4", "--set", kind],
        env={**child_env, "TERRAMYSTICA_SHARED": str(shared)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith("4 of 4 games"), done.stdout + done.stderr


def test_the_oldest_ledgers_export_without_an_option_that_the_site_has_dropped(shared):
    record = load(shared / "ledgers/wild/snellman/old_5p_fakirs.txt")
    commands = record.to_commands()
    assert "merge-income-phases" not in commands
    assert tm.loads(commands).scores == record.scores


@pytest.mark.parametrize(
    "comment",
    ["nomads w/ BON6 is strong", " witches pass", "cultists: build E5", "nomads 5/7/0 PW, 20 VP"],
)
def test_a_comment_that_looks_like_a_move_is_a_comment(ledger, comment):
    rows = cells_of(ledger)
    record = tm.loads(text_of([*rows[:60], [comment], *rows[60:]]))
    assert record.final() == load(ledger).final()
    assert comment.strip() in [move.comment for move in record.moves]


def test_a_row_that_has_lost_its_columns_is_still_played(ledger):
    rows = cells_of(ledger)
    index = next(i for i, row in enumerate(rows) if "upgrade" in row[-1])
    rows[index] = [f"{rows[index][0]}: {rows[index][-1]}"]
    assert tm.loads(text_of(rows)).final() == load(ledger).final()


def test_a_last_line_that_is_no_move_is_never_dropped_silently(ledger):
    rows = cells_of(ledger)[:60]
    assert "line 61 is no row" in tm.loads(text_of([*rows, ["witches: build A3"]])).notes[0]
    bare = [[f"{row[0]}: {row[-1]}"] if len(row) > 1 else row for row in rows]
    with pytest.raises(tm.RecordError, match=r"^line 61: .*biuld"):
        tm.loads(text_of([*bare, ["witches: biuld A3"]]))


def test_the_last_rows_alone_are_refused_with_the_remedy(ledger):
    for end in (None, 150):
        with pytest.raises(tm.RecordError, match="Load full log"):
            tm.loads(text_of(cells_of(ledger)[:end][-20:]))


@pytest.mark.parametrize("path", sorted(OWN.glob("*.txt")), ids=lambda path: path.stem)
def test_the_sites_json_reads_as_its_ledger(path):
    data = as_json(path)
    data["ledger"].insert(40, {"comment": f"{data['ledger'][30].get('faction')}: pass BON1"})
    record = tm.loads(json.dumps(data))
    assert (record.final(), record.rows_checked) == (load(path).final(), load(path).rows_checked)


def test_damaged_json_of_the_site_is_refused_with_its_place(ledger):
    data = as_json(ledger)
    data["ledger"][27]["C"]["value"] = 99
    with pytest.raises(tm.RecordError, match=r"entry 28 of the ledger: .* differ in coins"):
        tm.loads(json.dumps(data))
    data["ledger"][5] = [1]
    with pytest.raises(tm.RecordError, match="entry 6 of the ledger"):
        tm.loads(json.dumps(data))
    with pytest.raises(tm.RecordError, match="Unknown game"):
        tm.loads('{"error": ["Unknown game: x"]}')


def test_what_is_given_must_agree_with_a_ledger(ledger):
    game = load(ledger).final()
    assert tm.load(ledger, setup=game.setup, board="original").final() == game
    for given, reason in [
        ({"setup": tm.Setup(game.round_tiles[1:])}, "in round 1, not"),
        ({"holds": {"nomads": "BON8"}}, "nomads hold .* not BON8"),
        ({"board": "fjords"}, r"line \d+: "),
    ]:
        with pytest.raises(tm.RecordError, match=reason):
            tm.load(ledger, **given)


def test_a_map_of_unknown_id_is_given():
    path = OWN / "fire_and_ice_5p.txt"
    text = re.sub(r"map \w+", "map 123abc", path.read_text())
    board = tm.Board(tm.Board.named("fire-and-ice").rows)
    assert tm.loads(text, board=board).final() == load(path).final()


@pytest.mark.parametrize("has_move", [False, True])
def test_the_row_that_a_resignation_leaves_open(has_move):
    """The site prints it empty, or with the next player's move in it."""
    lines = (OWN.parent / "faults/ledger_drop_during_picks.txt").read_text().split("\n")
    lines.remove("nomads dropped from the game")
    nomads = lines[13].removesuffix("setup")
    opening = [*lines[:15], "nomads dropped from the game"]
    rest = lines[15:]
    if has_move:
        rest[0] = nomads + rest[0].rpartition("\t")[2]
    else:
        rest.insert(0, nomads)
    scores = tm.loads("\n".join(opening + rest)).scores
    assert scores == {"witches": 61, "nomads": 45, "engineers": 48}
