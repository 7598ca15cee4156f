import pytest

import terramystica as tm
from terramystica._util import files
from terramystica._util.optional import require


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(4 * files.MAX_FILE_BYTES)
    with pytest.raises(tm.BoardError, match=r"huge\.txt: larger than the limit of 8 MiB"):
        tm.Board.load(path)


def test_the_line_limit_is_exact():
    longest = "x" * files.MAX_LINE_LENGTH
    assert files.clean_text(f"a\n{longest}\r\nb") == f"a\n{longest}\nb"
    with pytest.raises(tm.RecordError, match="line 3: longer than the limit"):
        files.clean_text(f"a\n{longest}\n{longest}x\nb")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"some text\n" * 9 + bytes(99), "line 10: binary data"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "line 3: binary data"),
        ("two\nlines".encode("utf-16")[:-1], "line 2: damaged utf-16"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(tm.RecordError, match=cause):
        files.clean_text(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "line 1: nested deeper than the limit of 32"),
        ('{"a":\n' * 33, "line 33: nested deeper"),
        ('{"a": 1,\n"b" 2}', "line 2, column 5: damaged JSON"),
    ],
    ids=["lists", "objects", "syntax"],
)
def test_bad_json_is_refused_with_its_place(text, cause):
    with pytest.raises(tm.RecordError, match=cause):
        files.parse_json(text)


def test_brackets_in_strings_are_not_nesting():
    assert files.parse_json('["\\"' + "[" * 99 + '"]') == ['"' + "[" * 99]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "kept.txt"
    files.write_atomically(path, "old é")
    with pytest.raises(KeyboardInterrupt), files.replacing(path) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert [it.read_text(encoding="utf-8") for it in tmp_path.iterdir()] == ["old é"]


def test_a_write_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"wanted\.txt"):
        files.write_atomically(tmp_path / "missing" / "wanted.txt", "text")


def test_a_missing_library_names_its_extra():
    with pytest.raises(ImportError, match=r'pip install "\.\[plot\]"'):
        require("a_library_that_is_not_installed.sub", "plot")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["Zoë", "Jürgen Müß", "¤§¦ “€”"])
def test_a_name_survives_each_encoding(ledger, encoding, name):
    text = ledger.read_text().replace("Player 1: p1", f"Player 1: {name}")
    assert tm.loads(text.encode(encoding)).names[0] == name


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Ѓорѓи"), ("cp932", "ゆき、")])
def test_another_code_page_gives_the_same_game(ledger, encoding, name):
    text = ledger.read_text().replace("Player 1: p1", f"Player 1: {name}")
    assert tm.loads(text.encode(encoding)).final() == tm.load(ledger).final()
