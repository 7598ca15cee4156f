"""Logs of Board Game Arena: real ones, and ones written from our own games."""

import json
import re

import pytest

import terramystica as tm
from bga_logs import logged_game

REAL = [
    "auction_fakirs_tie",
    "auction_giants_engineers",
    "landscapes",
    "no_auction_fixed_order",
    "sealed_bids_alchemists_chaos",
    "sealed_bids_dwarves_mermaids",
]


@pytest.fixture(scope="module")
def sample():
    return logged_game(3)


def read(lines):
    return tm.loads("\n".join(lines))


def find(lines, text):
    return next(index for index, line in enumerate(lines) if text in line)


def outcome(game):
    return [(it.faction, it.vp, it.coins, it.cults, it.buildings, it.favors) for it in game.players]


@pytest.mark.parametrize("name", REAL)
def test_real_logs_reach_their_known_scores(shared, name):
    wild = shared / "ledgers" / "wild"
    record = tm.load(wild / "bga" / f"{name}.txt")
    assert record.scores == json.loads((wild / "expected.json").read_text())[f"bga/{name}.txt"]
    assert (record.format, record.is_finished) == ("bga", True)
    assert record.final().rules.variable_turn_order == ("fixed_order" not in name)
    assert tm.loads(record.dumps()).final() == record.final()


def test_a_real_log_with_fan_factions_is_refused_by_their_names(shared):
    with pytest.raises(
        tm.RecordError, match=r"line 47: fan .*Wisps.*Time Travellers.*Dynion Geifr"
    ):
        tm.load(shared / "ledgers" / "wild" / "bga" / "fan_factions.txt")


@pytest.mark.parametrize("seed", [0, 2, 3, 5, 6, 8, 9, 13])
def test_the_tiles_are_found_or_named_among_those_that_fit(seed):
    game, lines = logged_game(seed)
    record = read(lines)
    assert outcome(record.final()) == outcome(game)
    found = record.final().round_tiles
    for round, tile in enumerate(game.round_tiles, start=1):
        notes = [note for note in record.notes if f"the tile of round {round} " in note]
        assert tile in (re.findall(r"SCORE\d", notes[0]) if notes else [found[round - 1]])


@pytest.mark.parametrize(
    "retype",
    [
        lambda lines: [f"  {line.replace(' ', chr(0xA0))}\t" for line in lines],
        lambda lines: [f'"{line}",,' for line in lines],
        lambda lines: [line.upper().replace("→", "->") for line in lines],
        lambda lines: lines[::-1],
        lambda lines: [f"Move {i} : 10:15:0{i % 10} PM {line}" for i, line in enumerate(lines)],
        lambda lines: [it for line in lines for it in ("Move 7 :", f"{line}21:05", "")],
        lambda lines: ["Board Game Arena", "Replay", *lines, "player 1: good game", "Contact"],
        lambda lines: [
            line.replace("player 1", "player").replace("player 2", "Zoë <b>") for line in lines
        ],
    ],
    ids=["spaces", "csv", "case", "backwards", "stamps", "review", "page", "names"],
)
def test_a_log_as_people_copy_it_reads_the_same(sample, retype):
    game, lines = sample
    assert outcome(read(retype(lines)).final()) == outcome(game)


def test_an_unfinished_log_gives_the_position_so_far(sample):
    _, lines = sample
    record = read(lines[: find(lines, "Cleanup phase")])
    assert (record.is_finished, record.names[0]) == (False, "player 1")
    assert "the log does not show the tiles from round 2 on" in record.notes


def test_a_position_can_be_taken_at_any_line(sample):
    _, lines = sample
    line = find(lines, "upgrades a") + 1
    hex = re.search(r"\[(\w+)\]", lines[line - 1])[1]
    record = read(lines)
    assert record.position(line=line - 1)[hex].building == "D"
    assert record.position(line=line)[hex].building == "TP"


@pytest.mark.parametrize(
    ("text", "damage", "message"),
    [
        ("is playing", lambda it: re.sub("the .* Faction", "the Goblins Faction", it), "'Goblins'"),
        ("Game board", lambda it: "Game board: Custom", "the board 'Custom' is not supported"),
        ("upgrades a", lambda it: re.sub(r"\[\w+\]", "[J9]", it), "J9"),
        ("upgrades a", lambda it: it.replace("upgrades", "juggles"), "cannot read this move"),
        ("chooses 1 Bonus", lambda it: f"{it} and gets 4 coins", "no bonus tile fits"),
    ],
)
def test_damage_is_refused_at_its_line(sample, text, damage, message):
    lines = list(sample[1])
    index = find(lines, text)
    lines[index] = damage(lines[index])
    with pytest.raises(tm.RecordError, match=f"^line {index + 1}: .*{message}"):
        read(lines)


def test_vp_that_the_rules_do_not_give_are_refused(sample):
    lines = list(sample[1])
    lines[-1] = re.sub(r"scores \d+", "scores 99", lines[-1])
    with pytest.raises(tm.RecordError, match=r"the rules give \w+ \d+ VP and the log \d+"):
        read(lines)


def test_two_games_in_one_file_are_refused(sample):
    with pytest.raises(tm.RecordError, match="seated twice"):
        read(sample[1] * 2)


def test_moves_that_the_site_allows_late_are_taken_in_the_order_of_the_rules():
    conversion = "(spent: 0 power 0 Priests 2 workers ; collects: 0 Priests  0 workers 2 coins)"
    record = read(
        [
            "Ann is playing the Witches Faction (with 20 VP Starting VPs)",
            "Bo is playing the Darklings Faction (with 20 VP Starting VPs)",
            *("Ann places a Dwelling [F4]", "Bo places a Dwelling [A8]"),
            *("Bo places a Dwelling [A13]", "Ann places a Dwelling [G3]"),
            *("Bo chooses 1 Bonus card", "Ann chooses 1 Bonus card", "~ Income phase ~"),
            "Ann gets 4 workers 0 Priests 0 coins 3 power (Income)",
            "Bo gets 3 workers 0 Priests 6 coins 0 power (Income)",
            "~ Action phase ~",
            "Ann sacrificed 4 power in Bowl 2 to get 4 power from Bowl 2 to Bowl 3",
            "Ann spends 3 power to collect 1 Priests (Power action)",
            "Bo passes and becomes the first player for the next round",
            "Bo chooses 1 Bonus card and gets 1 coins",
            f"Bo does some Conversions {conversion}",
        ]
    )
    darklings = record.final().players[1]
    assert (darklings.passed, darklings.workers, darklings.coins) == (
        True,
        1 + 3 - 2,
        15 + 6 + 1 + 2,
    )


def test_a_priest_whose_steps_are_not_logged_takes_the_best_slot(sample):
    game, lines = sample
    index = next(i for i, it in enumerate(lines) if "Forever" in it and "gains 3" in lines[i + 1])
    assert outcome(read(lines[: index + 1] + lines[index + 2 :]).final()) == outcome(game)


@pytest.mark.parametrize(("hex", "other"), [("B1", "B2"), ("A1", "A2")])
def test_a_map_that_opens_with_a_short_row_may_be_lettered_from_a_or_b(hex, other):
    record = read(
        [
            "Game board: Fire & Ice",
            "Ann is playing the Halflings Faction (with 20 VP Starting VPs)",
            "Bo is playing the Darklings Faction (with 20 VP Starting VPs)",
            f"Ann places a Dwelling [{hex}]",
        ]
    )
    assert (record.final()[hex].row, record.final()[other].terrain) == (0, "brown")
