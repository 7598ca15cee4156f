"""Logs with what pages and people add: it is read past, and no move is lost with it."""

import pytest

import terramystica as tm
from bga_logs import logged_game
from bga_sweeps import outcome, read


@pytest.fixture(scope="module")
def lines():
    game = tm.Game(factions=["witches", "nomads"], seed=3)
    _, whole = logged_game(3, game=game)
    return whole[: whole.index("~ Action phase ~") + 1]


TIMES = [
    *("Today 20:05", "Yesterday at 8:05 PM", "Fri 20:05", "Mar 1, 2024 20:05", "20h05"),
    *("1 March 2024, 20:05", "2024-03-01T20:05:08+01:00", "20:05 UTC", "3 minutes ago"),
    *("[2024-03-01]", "(8:05 p.m.)", "1709323508"),
]


@pytest.mark.parametrize(
    "form",
    [
        *(f"{time} {{}}" for time in [*TIMES, "20.05", "<20:05>", "12/345", "-", "\u2022"]),
        *(f"{{}} {time}" for time in TIMES),
    ],
)
def test_times_in_words_and_bullets_are_read_past(lines, form):
    def named(line):
        return line.replace("player 1", "May").replace("player 2", "Sun 2")

    record = read([form.format(named(line)) for line in lines])
    assert outcome(record.final()) == outcome(read(lines).final())
    assert record.names == ("May", "Sun 2")


@pytest.mark.parametrize("author", ["player 1 (Witches)", "player 1 [20:05]", "player 1 20:05 "])
def test_chat_may_have_a_time_or_a_faction_after_its_author(lines, author):
    assert read([*lines, f"{author}: passes"]).final() == read(lines).final()


@pytest.mark.parametrize(
    "last",
    [
        "~ Action phase ~ player 1 passes",
        "~ Action phase ~ player 1 passes player 2 passes ~ Cleanup phase ~",
        "on the first of March at five past eight player 1 passes",
        "player 1passes",
        "player 1's move is taken back",
        "player 1はパスしました",
    ],
)
def test_a_move_is_never_taken_for_the_text_of_the_page(lines, last):
    with pytest.raises(tm.RecordError, match=f"^line {len(lines) + 1}: "):
        read([*lines, last])


def test_a_name_between_tildes_hides_no_unknown_move(lines):
    renamed = [line.replace("player 1", "~Zed~") for line in lines]
    with pytest.raises(tm.RecordError, match="cannot read this move"):
        read([*renamed, "~Zed~ dances"])
