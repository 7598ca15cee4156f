"""Logs of Board Game Arena: real ones, and ones written from our own games."""

import json
import random
import re

import pytest

import terramystica as tm
from bga_logs import AGES, logged_game
from bga_sweeps import check_cut, check_garbled, check_self_play, cuts, outcome, read, verbs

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
    factions = ["witches", "nomads", "cultists"]
    game = tm.Game(factions=factions, seed=3, rules=tm.Rules(spade_rewards_on_use=True))
    return logged_game(3, game=game)


@pytest.fixture(scope="module", params=["own 1", "own 5", "own 7", *REAL])
def log(request):
    if request.param.startswith("own"):
        return logged_game(int(request.param[4:]))[1]
    path = request.getfixturevalue("shared") / "ledgers/wild/bga" / f"{request.param}.txt"
    return path.read_text(encoding="utf-8").split("\n")


def find(lines, text):
    return next(index for index, line in enumerate(lines) if text in line)


def renamed(lines, *names):
    return [re.sub(r"^player (\d)", lambda it: names[int(it[1]) - 1], line) for line in lines]


@pytest.mark.parametrize("name", REAL)
def test_real_logs_reach_their_known_scores(shared, name):
    wild = shared / "ledgers" / "wild"
    record = tm.load(wild / "bga" / f"{name}.txt")
    assert record.scores == json.loads((wild / "expected.json").read_text())[f"bga/{name}.txt"]
    assert (record.format, record.is_finished) == ("bga", True)
    assert record.final().rules.variable_turn_order == ("fixed_order" not in name)
    assert tm.loads(record.dumps()).final() == record.final()


def test_a_real_log_with_fan_factions_reaches_its_scores_and_tiles(shared):
    record = tm.load(shared / "ledgers" / "wild" / "bga" / "fan_factions.txt")
    scores = {"wisps": 157, "timetravellers": 143, "chaosmagicians": 162, "dyniongeifr": 135}
    assert record.scores == scores
    assert record.final().round_tiles[:5] == ("SCORE3", "SCORE7", "SCORE1", "SCORE4", "SCORE2")
    assert tm.loads(record.dumps()).final() == record.final()


def test_a_log_that_is_cut_off_is_the_game_so_far(log):
    whole, lengths = read(log), cuts(log)
    for length in [*lengths[:45], *random.Random(1).sample(lengths, 25)]:
        check_cut(log, whole, length)


def test_a_garbled_verb_is_refused_at_its_line(log):
    places = verbs(log, read(log).names)
    for index, span in [*places[:8], *random.Random(1).sample(places, 25)]:
        check_garbled(log, index, span)


def test_self_play_reads_back_in_each_wording():
    games = [check_self_play(seed, AGES[seed % 3]) for seed in range(45)]
    assert {it.faction for game in games for it in game.players} == set(list(tm.Faction)[:20])
    assert {game.rules.auction for game in games} == {None, "open", "fast"}
    assert any("landscape" in it.buildings.values() for game in games for it in game.players)


@pytest.mark.parametrize(
    "retype",
    [
        lambda lines: [f"  {line.replace(' ', chr(0xA0))}\t" for line in lines],
        lambda lines: [f'"{line}",,' for line in lines],
        lambda lines: [line.upper().replace("→", "->") for line in lines],
        lambda lines: lines[::-1],
        lambda lines: [f"Move {i} : 10:15:0{i % 10} PM {line}" for i, line in enumerate(lines)],
        lambda lines: [it for line in lines for it in ("Move 7 :", f"{line}21:05", "")],
        lambda lines: [f"[20:{i // 60:02}:{i % 60:02}] {line}" for i, line in enumerate(lines)],
        lambda lines: [f"{i}. 2024-03-01 20:05 - {line}" for i, line in enumerate(lines)],
        lambda lines: [f"{i}\t{line}\t3/1/2024 8:05 PM" for i, line in enumerate(lines)],
        lambda lines: [f"{i} {line}" if i % 3 else line for i, line in enumerate(lines)],
        lambda lines: [f'{i},"20:05","{line}"' for i, line in enumerate(lines)],
        lambda lines: [f"{line} ({i})" for i, line in enumerate(lines)],
        lambda lines: ["Board Game Arena", "Replay", *lines, "player 1: good game", "Contact"],
        lambda lines: [
            line.replace("player 1", "player").replace("player 2", "Zoë <b>") for line in lines
        ],
    ],
)
def test_a_log_as_people_copy_it_reads_the_same(sample, retype):
    game, lines = sample
    record = read(retype(lines))
    assert outcome(record.final()) == outcome(game)
    assert record.names[2].lower() == "player 3"


@pytest.mark.parametrize(
    "stamp", ["", "20:05:08 ", "[8:05 PM] ", "Move 12 : ", "Move 3 :8:05:01 PM", "12 "]
)
@pytest.mark.parametrize(
    "names",
    [
        ("Amy", "Pm", "am 2"),
        ("7 of 9", "42", "1. FC Köln"),
        ("Bo", "Bo passes", "Bo gets 2 VP"),
        ("Game board", "End", "~ x ~"),
        ('a "b" c', "x: y", "İpek 李"),
        ("10:30", "Move 5", "a.*(b"),
    ],
)
def test_any_name_is_kept(sample, names, stamp):
    game, lines = sample
    record = read([stamp + line for line in renamed(lines, *names)])
    assert record.scores == {it.faction: it.vp for it in game.players}
    if stamp != "12 ":  # a number of the name's own cannot be told from one of the line's
        assert record.names == names


@pytest.mark.parametrize(
    "chat",
    [
        "player 3 : who is playing the Giants faction?",
        "player 3: Bob is playing the Giants Faction (with 20 VP Starting VPs)",
        "20:05 player 1: passes",
        "player 2: player 1 builds a Dwelling for 1 workers 2 coins [E6]",
        "A spectator: player 2 is playing the Giants Faction",
        "player 1: Game board: Fjords",
        "player 2: ~ Income phase ~",
        "player 1: Round 1 scoring: SCORE2, and I have 5/7/0 PW",
        "player 1 145",
        f"player 1: {'ha' * 500}",
    ],
)
def test_chat_is_no_part_of_the_game(sample, chat):
    game, lines = sample
    for place in (0, 7, 60):
        record = read([*lines[:place], chat, *lines[place:]])
        assert outcome(record.final()) == outcome(game)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("player 1 gains 4 power (Stronghold Action)", "belongs to another faction"),
        ("player 1 gains 4 lamps (Stronghold Action)", "cannot read this move"),
        ("player 1 passes player 2 passes", "cannot read this move"),
        (f"player 1 builds {'a ' * 500}", "cannot read this move"),
        ("playr 1 passes", "no line of a player who is seated"),
        ("player 1 gains 2 on the Cult of Air track", "no priest or town"),
        ("player 1 gets 2 coins (Cult bonus)", "no cult bonus is due"),
        ("player 1 chooses 1 Bonus card", "no pass above"),
        ("player 1 transforms a Terrain space forest → ice [A3]", "only a starting hex"),
    ],
)
def test_a_line_that_explains_nothing_is_refused(sample, line, reason):
    place = find(sample[1], "Action phase") + 1
    with pytest.raises(tm.RecordError, match=f"^line {place + 1}: .*{reason}"):
        read([*sample[1][:place], line])


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann joue la faction Sorcières", "Ann place une Habitation [F4]", "~ Phase de revenus ~"],
        ["Ann wählt das Volk Hexen"],
        [
            "Ann is playing the Witches Faction (with 20 VP Starting VPs)",
            "Bo is playing the Nomads Faction (with 20 VP Starting VPs)",
            "Ann platziert ein Wohnhaus [F4]",
        ],
        [
            "Ann is playing the Witches Faction (with 20 VP Starting VPs)",
            "Bo is playing the Nomads Faction (with 20 VP Starting VPs)",
            "Ein Wohnhaus von Ann",
        ],
    ],
)
def test_a_log_in_another_language_is_refused_with_the_remedy(lines):
    with pytest.raises(tm.RecordError, match=r"switch (the|that) site to English"):
        read(lines)


def test_seats_without_end_are_refused_at_once():
    lines = [f"p{n} is playing the Witches Faction" for n in range(20_000)]
    with pytest.raises(tm.RecordError, match="a file holds one game"):
        read(lines)


@pytest.mark.parametrize("kind", ["open", "fast"])
def test_an_auction_is_replayed_and_checked(kind):
    rules = tm.Rules(auction=kind, spade_rewards_on_use=True)
    game, lines = logged_game(1, game=tm.Game(3, seed=1, rules=rules))
    assert [it.faction for it in read(lines).final().players] == [it.faction for it in game.players]
    assert read(lines[: find(lines, "bids on") + 2]).final().phase == "auction"
    seat = find(lines, "is playing")
    lines[seat] = re.sub(r"\d+(?= VP)", lambda it: str(int(it[0]) - 1), lines[seat])
    if kind == "open":
        with pytest.raises(tm.RecordError, match=f"line {seat + 1}: the bids give this player"):
            read(lines)
    else:  # the site breaks the last tie at random, so its seats hold
        assert "the sealed bids lead to other seats" in read(lines[: seat + 3]).notes[0]


def test_what_is_given_fills_the_gaps(sample):
    game, lines = sample
    lines = lines[: find(lines, "Income phase")]
    tiles = dict(zip(["witches", "nomads", "cultists"], game.setup.bonus, strict=False))
    record = read(lines, setup=game.setup, holds=tiles)
    assert {it.faction: it.bonus for it in record.final().players} == tiles
    assert record.final().round_tiles == game.round_tiles
    assert record.notes == ("the turn order is taken to be variable; fixed would fit too",)


def test_what_is_given_is_checked(sample):
    _, lines = sample
    held = read(lines).position(line=find(lines, "Action phase")).players[0].bonus
    wrong = "BON8" if held == "BON3" else "BON3"
    for given, reason in [
        ({"holds": {"witches": wrong}}, f"the given {wrong} does not fit"),
        ({"holds": {"giants": "BON3"}}, "giants .* do not play"),
        ({"setup": tm.Setup(["SCORE8"])}, r"line \d+: "),
        ({"setup": tm.Setup(final="building-on-edge")}, "no extra final tile"),
        ({"setup": tm.Setup(starting_vp=[20, 20, 21])}, "starting VP"),
        ({"board": "fjords"}, "line 1: this is not the given board"),
    ]:
        with pytest.raises(tm.RecordError, match=reason):
            read(
                lines[: find(lines, "Cleanup phase") + 4] if "holds" not in given else lines[:25],
                **given,
            )


def test_a_custom_board_is_given(sample):
    rows = tm.Board.named("original").rows
    board = tm.Board([row[::-1] for row in rows])
    game = tm.Game(factions=["witches", "nomads"], board=board, rules=sample[0].rules, seed=1)
    _, lines = logged_game(1, game=game)
    assert outcome(read(lines, board=board).final()) == outcome(game)
    with pytest.raises(tm.RecordError, match=r"line 1: .*--board"):
        read(lines)
    with pytest.raises(tm.RecordError, match=r"line \d+: "):
        read(lines, board="original")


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
        ("is playing", lambda it: re.sub("the .* Faction", "the Beavers Faction", it), "'Beavers'"),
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
    index = find(lines, "Forever")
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


@pytest.mark.parametrize(
    ("faction", "paid"), [("Dragonlords", "tokens"), ("Acolytes", "the Cult of Air")]
)
def test_a_volcano_is_read_whatever_its_price_is_called(faction, paid):
    opening = [
        f"Ann is playing the {faction} Faction (with 20 VP Starting VPs)",
        "Bo is playing the Darklings Faction (with 20 VP Starting VPs)",
        *("Ann places a Dwelling [F4]", "Bo places a Dwelling [A8]"),
        *("Bo places a Dwelling [A13]", "Ann places a Dwelling [G3]"),
        *("Bo chooses 1 Bonus card", "Ann chooses 1 Bonus card"),
        *("~ Income phase ~", "~ Action phase ~"),
    ]
    moves = [
        f"Ann transforms a Terrain space plains → volcano for {paid} [E6]",
        "Ann builds a Dwelling for 1 workers 2 coins [E6]",
        "Bo passes",
    ]
    player = read(opening + moves).final().players[0]
    assert player.buildings["E6"] == "D"
    assert player.cults == (3, 3, 3, 0) if faction == "Acolytes" else sum(player.power) == 7


def test_a_free_level_may_be_logged_above_or_below_its_landscape():
    opening = [
        "Ann is playing the Giants Faction (with 20 VP Starting VPs)",
        "Bo is playing the Darklings Faction (with 20 VP Starting VPs)",
        *("Ann places a Dwelling [D4]", "Bo places a Dwelling [A8]"),
        *("Bo places a Dwelling [A13]", "Ann places a Dwelling [D7]"),
        *("Bo chooses 1 Bonus card", "Ann chooses 1 Bonus card"),
        *("~ Income phase ~", "~ Action phase ~"),
        "Ann transforms a Terrain space plains → wasteland for 6 workers → 2 spade(s) [E6]",
    ]
    moves = [
        "Ann places his Special Landscape [E6]",
        "Ann advances on the Exchange Track for free and earns 6 VP",
    ]
    below, above = (read(opening + it).final() for it in (moves, moves[::-1]))
    assert (above, above.players[0].digging) == (below, 1)


def test_a_log_cut_among_the_seats_leaves_a_colour_for_those_it_shows():
    lines = [
        "Assigning faction Auren on forest to play in position #4",
        "Ann is playing the Yetis Faction (with 20 VP Starting VPs)",
        "Bo is playing the Nomads Faction (with 20 VP Starting VPs)",
    ]
    assert [it.faction for it in read(lines).final().players] == ["yetis", "nomads", None, None]
