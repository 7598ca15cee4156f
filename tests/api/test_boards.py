import json
import re

import pytest

import terramystica as tm

ROWS = ("YUKIGSR", "BIIRGY", "SKUIBYG", "RGIKSU")
CLEAN = "".join(",".join(row) + "\n" for row in ROWS)


def test_hexes_have_the_names_and_neighbours_of_ledgers():
    board = tm.Board.named("original")
    assert board.neighbors("e6") == ("r15", "D4", "E5", "E7", "F3", "F4")
    assert (len(board.land), len(board.river), len(board.bridge_sites)) == (77, 36, 29)
    assert board.bridge_sites[0] == ("A3", "C1")
    assert (board.distance("A1", "A4"), "R20" in board, "J1" in board) == (3, True, False)
    assert set(tm.Board.named("fire-and-ice").neighbors("B1")) == {"C1", "C2", "r0"}


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("Fire & Ice", "fire-and-ice-1"),
        ("loon_lakes", "loon-lakes-1.6"),
        ("FJORDS", "fjords-2.1"),
        ("original-2017", "original"),
    ],
)
def test_aliases(alias, name):
    assert tm.Game(board=alias).board.name == name


def test_the_built_in_boards_equal_the_reference(shared):
    paths = sorted((shared / "rules" / "maps").glob("*.txt"))
    assert len(paths) == 9
    for path in paths:
        assert tm.Board.load(path).rows == tm.Board.named(path.stem).rows


SAVED = {
    "lower case": CLEAN.lower(),
    "spaces": CLEAN.replace(",", "  "),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", "; "),
    "indented with a final semicolon": CLEAN.replace("\n", ";\n "),
    "padding cells": CLEAN.replace("\n", ",,,\n,,,,\n"),
    "an empty first column": "".join(f",{line}\n" for line in CLEAN.split()),
    "quoted cells": re.sub(r"\w", r'" \g<0>"', CLEAN).replace("\n", ',""\n'),
    "quoted rows": re.sub(r".+", r'"\g<0>"', CLEAN),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "titles": "sep=,\nMap B,,,\nMy map, v 2\n" + CLEAN,
    "one word as a title": "Ruby\n" + CLEAN,
    "filled up with N": CLEAN.replace("G,Y\n", "G,Y,N\n").replace("S,U\n", "S,U,n\n"),
    "titles of terrain letters": "Rising\nRising sun\nBoard A v 2\n" + CLEAN,
    "a code fence": f"```txt\n{CLEAN}```",
    "short rows indented by a cell": CLEAN.replace("\nB", "\n,B").replace("\nR", "\n,R"),
    "one line": CLEAN.replace("\n", ";"),
    "one line with spaces": "My map\n" + CLEAN.replace("\n", " "),
    "one line with slashes": CLEAN.replace("\n", " / ").replace(",", " "),
    "one line with escapes": CLEAN.replace("\n", "\\n"),
    "one line of words": " ".join(ROWS),
    "a line that an editor has wrapped": CLEAN.replace("\n", ";", 2),
    "a first row with full stops": CLEAN.replace(",", ".", 6),
    "row letters": "".join(f"{a},{b}\n" for a, b in zip("ABCD", CLEAN.split(), strict=True)),
    "row letters from B": "".join(
        f"{a}: {b}\n" for a, b in zip("BCDE", CLEAN.split(), strict=True)
    ),
    "an index": ",0,1,2,3,4,5,6\n" + "".join(f"{i},{b}\n" for i, b in enumerate(CLEAN.split())),
    "named rows": "row,1,2,3,4,5,6,7\n"
    + "".join(f"Row {i},{b}\n" for i, b in enumerate(CLEAN.split(), 1)),
    "column letters": "A,B,C,D,E,F,G\n" + CLEAN,
    "a drawn table": "|1|2|3|4|5|6|7|\n|-|-|\n" + re.sub(".+", r"|\g<0>|", CLEAN).replace(",", "|"),
    "interlocking": CLEAN.replace(",", ",,").replace("\nB", "\n,B").replace("\nR", "\n,R"),
    "CR": CLEAN.replace("\n", "\r"),
    "no-break spaces": CLEAN.replace(",", ",\xa0"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert tm.Board.parse(text).rows == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_board_reads_the_same_however_it_is_encoded(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes(("Café\n" + CLEAN).replace("\n", "\r\n").encode(encoding))
    assert tm.Board.load(path) == tm.Board(ROWS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("B,I,I", "B,X,I"), "line 2, column 2: 'X' is not a terrain"),
        (CLEAN.replace("Y,U,K", "X,U,K"), "line 1, column 1: 'X' is not a terrain"),
        (CLEAN.replace("Y,U,K", "Yellow,U,K"), "line 1, column 1: 'Yellow'"),
        (CLEAN.replace("Y,U,K,I,G,S,R", "YUKIGSR"), "line 1, column 1: 'YUKIGSR'"),
        (CLEAN.replace("B,I,I", "B,,I"), "line 2, column 2: the cell is empty"),
        (CLEAN.replace("B,I,I", "B,,I").replace(",", "\t"), "line 2, column 2: the cell is empty"),
        ("Title\n\n" + CLEAN.replace("S,K,U,", "S,"), "line 5, column 6: the row has 5 cells"),
        (
            CLEAN.replace("Y,U,K,", "Y,") + CLEAN,
            "line 1, column 6: the row has 5 cells and needs 7",
        ),
        (CLEAN + "The end\n", "line 5, column 1: 'The'"),
        (CLEAN.replace("\nB", "\n"), "line 2, column 1: the cell is empty"),
        (CLEAN * 3, "line 10, column 1: a board has at most 9 rows"),
        ("Y," * 14 + "\n" + "Y," * 13, "line 1, column 14: a row has at most 13 cells"),
        ("Y,U,K", "needs 2 to 9 rows"),
        ("", "needs 2 to 9 rows"),
    ],
)
def test_a_wrong_board_is_refused_with_its_place(text, cause):
    with pytest.raises(tm.BoardError, match=re.escape(cause)):
        tm.Board.parse(text)


@pytest.mark.parametrize(
    "row",
    [
        *(separator.join(ROWS[0]) for separator in ("-", "/", ":", "_", "\uff0c", " + ")),
        *("YUKIGSX", "yukigsr", "YUK IGSR", "Y,U,KIGSR", "0,1,5,7,4,5,6", "?,?,?,?,?,?,?"),
        "yellow,brown,black,river,green,gray,red",
        "gelb,braun,schwarz,Fluss,grün,grau,rot",
        "Y,U,K,I,G,S,R this is the top row of my board and I like it a lot",
        *("#NAME?,U,K,I,G,S,R", "#N/A,U,K,I,G,S,R"),
    ],
)
def test_a_first_row_that_cannot_be_read_is_never_taken_for_a_title(row):
    with pytest.raises(tm.BoardError, match="line 1, column"):
        tm.Board.parse("\n".join([row, *CLEAN.split()[1:]]))


def test_a_name_must_be_text():
    with pytest.raises(TypeError, match="not NoneType"):
        tm.Board.named(None)


def test_a_board_that_the_ledgers_lack_is_exported_in_full():
    game = tm.Game(factions=["witches", "nomads"], board="archipelago", seed=1)
    assert tm.loads(game.record().to_commands()).final() == game


def test_a_board_without_room_for_a_faction_is_refused_at_set_up():
    board = tm.Board.parse("Y,Y,Y,G\nK,K,I")
    with pytest.raises(tm.BoardError, match=r"witches .* need 2 green hexes"):
        tm.Game(factions=["nomads", "witches"], board=board)
    with pytest.raises(tm.BoardError, match="too few colours"):
        tm.Game(players=3, board=board)


def test_real_custom_boards_load_and_play(shared, walk):
    paths = sorted((shared / "ledgers" / "wild" / "boards").glob("*.txt"))
    assert paths
    for seed, path in enumerate(paths):
        if path.stem == "uneven_rows":
            with pytest.raises(tm.BoardError, match=r"uneven_rows\.txt, line \d+, column \d+"):
                tm.Board.load(path)
            continue
        game = tm.Game(2 + seed % 4, seed=seed, board=path, payment="auto")
        assert "".join(game.board.rows).replace("N", "") == re.sub(
            "[^YUKBGSRI]", "", path.read_text()
        )
        assert sum(1 for _ in walk(game, seed)) > 20 and game.is_over


def test_the_board_command_prints_json(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(CLEAN)
    result = json.loads(cli("board", path, "--json").stdout)
    assert (result["rows"], result["land"], result["river"]) == (4, 21, 5)
    assert (result["terrain"]["A4"], result["terrain"]["r0"]) == ("green", "river")


def test_the_board_command_shows_and_draws(cli, tmp_path):
    result = cli("board", "fjords", "--svg", tmp_path / "board.svg")
    assert result.returncode == 0 and "80 land, 33 river, 33 bridge sites" in result.stdout
    assert "<svg" in (tmp_path / "board.svg").read_text(encoding="utf-8")


def test_the_board_command_names_the_file_and_line(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(CLEAN.replace("B,I,I", "B,\x1b[2J,I"))
    result = cli("board", path)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"{path}, line 2, column 2" in result.stderr and "\x1b" not in result.stderr
