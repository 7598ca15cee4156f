"""Command lists, and the habits of the site's players that ledgers preserve."""

import re

import pytest

import terramystica as tm

HEADER = """\
option strict-leech
option strict-darkling-sh
option strict-chaosmagician-sh
option errata-cultist-power
option temple-scoring-tile
score SCORE2,SCORE3,SCORE4,SCORE5,SCORE6,SCORE7
delete BON5
delete BON7
delete BON8
delete BON9
player ann
player bob
"""
OPENING = f"""{HEADER}\
setup cultists
setup witches
cultists: build E6
witches: build F4. build G3
cultists: build F5
witches: pass BON6
cultists: pass BON2
"""
NEXT_LINE = OPENING.count("\n") + 1


def game_after(commands, opening=OPENING):
    return tm.loads(opening + commands).final()


def test_names_comments_and_lines_are_kept():
    record = tm.loads(OPENING + "# <b>bold</b>\nCultists: Upgrade e6 to Trading post # why not")
    move = record.moves[-1]
    assert record.names == ("ann", "bob")
    assert (move.faction, move.line, move.round) == ("cultists", NEXT_LINE + 1, 1)
    assert (move.text, move.comment) == ("Upgrade e6 to Trading post", "<b>bold</b>\nwhy not")


def test_an_answer_runs_first_on_its_line():
    game = game_after("cultists: upgrade E6 to TP\nwitches: pass BON1. leech 1 from cultists")
    assert game.players[1].power == (4, 8, 0)


def test_an_action_declines_an_open_offer():
    game = game_after("cultists: upgrade E6 to TP\nwitches: pass BON1")
    assert [player.power for player in game.players] == [(4, 8, 0), (5, 7, 0)]


def test_a_lone_player_may_settle_a_choice_turns_later():
    lone = "cultists: convert 1W to 1C. upgrade E6 to TP\nwitches: pass BON1\n"
    game = game_after(lone + "cultists: action BON2\ncultists: pass BON3\ncultists: +AIR")
    assert (game.players[0].cults, game.round) == ((1, 0, 1, 1), 2)


def test_with_others_in_the_round_a_choice_holds_the_turn():
    with pytest.raises(tm.RecordError, match=f"line {NEXT_LINE + 1}: witches cannot"):
        game_after("cultists: action BON2\nwitches: pass BON1")


def test_a_tile_named_in_the_last_pass_is_not_taken():
    tiles = [("BON1", "BON3"), ("BON2", "BON6")] * 3
    rounds = "".join(f"cultists: pass {one}\nwitches: pass {other}\n" for one, other in tiles)
    assert game_after(rounds).is_over


def test_a_dropped_player_takes_no_more_turns():
    game = game_after("drop-faction cultists\nwitches: pass BON2")
    assert (game.round, game.current_player) == (2, 1)


def test_gains_by_hand_pass_only_in_a_game_older_than_the_rule():
    with pytest.raises(tm.RecordError, match="by hand"):
        game_after("cultists: +2W")
    old = tm.loads(OPENING.replace("option ", "# ") + "cultists: +2W")
    assert old.final().players[0].workers == game_after("").players[0].workers + 2
    assert "loose-adjust-resource" in old.notes[0]


def test_randomize_draws_what_the_site_draws():
    options = (
        "option shipping-bonus\noption temple-scoring-tile\noption fire-and-ice-final-scoring\n"
    )
    record = tm.loads(f"{options}player Cy\nplayer ann\nplayer bob\nrandomize v2 seed Our game")
    setup = record.final().setup
    assert setup.rounds == tuple(f"SCORE{n}" for n in (7, 1, 4, 5, 2, 3))
    assert setup.bonus == tuple(f"BON{n}" for n in (2, 5, 6, 8, 9, 10))
    assert (setup.final, record.names) == ("connected-clusters", ("Cy", "ann", "bob"))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("option strict-leech", "option speedy", "line 1: unknown option 'speedy'"),
        ("option strict-leech", "map 12345", "line 1: unknown map"),
        ("SCORE7", "SCORE12", "line 6: unknown round tile"),
        (",SCORE7", "", "5 round tiles"),
        ("delete BON9\n", "", "leaves 6 bonus tiles"),
        ("setup witches", "setup elves", "line 14: unknown faction"),
        ("setup witches", "setup halflings", "line 14: .*brown"),
        ("setup witches", "drop-faction player2", "line 14: only 1 of the 2 players"),
        ("witches: pass", "auren: pass", "line 18: 'auren' is not in this game"),
        ("witches: pass", "pass", "line 18: .*names no faction"),
        ("build F5", "build F5. " * 300, "line 17: .*limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_list_is_refused_with_its_line(old, new, reason):
    with pytest.raises(tm.RecordError, match=reason):
        tm.loads(OPENING.replace(old, new))


TWO_STEPS_OWED = """\
cultists: action BON2. +AIR
witches: pass BON1
cultists: upgrade E6 to TP
cultists: upgrade E6 to SH
cultists: pass BON3
witches: leech 1 from cultists
witches: leech 1 from cultists
"""


def as_ledger(commands):
    """A ledger with no columns, as the oldest ones are."""
    tiles = "".join(f"Round {n} scoring: SCORE{n + 1}\n" for n in range(1, 7))
    text = commands.replace("score SCORE2,SCORE3,SCORE4,SCORE5,SCORE6,SCORE7\n", tiles)
    return re.sub(r"setup (\w+)", r"\1 setup", text.replace("delete", "Removing tile"))


def test_a_ledger_may_pay_the_cult_bonus_between_two_cult_steps():
    start = as_ledger(OPENING + TWO_STEPS_OWED) + "cultists +FIRE. cult_income_for_faction\n"
    waiting = tm.loads(start).final()
    assert (waiting.phase, waiting.players[0].owed.cult_steps) == ("cult_bonus", 1)
    assert tm.loads(start + "cultists +WATER").final().players[0].cults == (2, 1, 1, 1)


def test_the_ice_maidens_favor_may_share_its_row_with_the_first_dwelling():
    header = as_ledger("option fire-and-ice-factions/ice\n" + HEADER)
    rows = "witches setup\nicemaidens setup\nicemaidens pick-color red\nicemaidens +FAV7. build F4"
    assert tm.loads(header + rows).final()["F4"].owner == 0


@pytest.mark.parametrize("rest", ["convert 1W to 1C", "convert 1W to 1C. +FIRE", "+FIRE"])
def test_an_answer_within_a_turn_does_not_cut_the_exported_turn_short(rest):
    game = game_after("")
    game.apply(game.parse("upgrade E6 to TP"))
    game._apply_step(1, game.parse("leech"))  # as in a log of Board Game Arena
    game.play(f"cultists: {rest}")
    assert tm.loads(game.record().to_commands()).final().players == game.players


@pytest.mark.parametrize(
    "line", ["cultists: drop-faction cultists", "cultists: resign", "drop-faction cultists"]
)
def test_a_player_may_be_dropped_in_any_words_and_twice(line):
    assert game_after(f"{line}\n{line}") == game_after("drop-faction cultists")


def test_a_priest_sent_for_0_takes_the_best_slot():
    opening = OPENING.replace("cultists", "darklings").replace(" E6", " E5").replace("F5", "G5")
    assert game_after("darklings: send p to fire for 0", opening).players[0].cults[0] == 3


@pytest.mark.parametrize("faction", ["auren", "dragonlords", "shapeshifters"])
def test_a_player_may_be_dropped_before_the_factions_are_settled(faction):
    header = "option fire-and-ice-factions/volcano\noption fire-and-ice-factions/variable_v5\n"
    picks = f"setup {faction}\ndrop-faction {faction}\nsetup nomads\nnomads: build F3"
    game = tm.loads(header + HEADER + picks).final()
    assert (game.players[0].dropped, game["F3"].owner) == (True, 1)


def test_a_list_without_player_lines_draws_the_same_tiles():
    start = "option fire-and-ice-final-scoring\n{}randomize v2 seed x\nsetup auren\n{}"
    named, picks = "player a\nplayer b\nplayer c\n", "setup giants\nsetup nomads"
    assert tm.loads(start.format("", picks)).final() == tm.loads(start.format(named, picks)).final()
    counted = tm.loads(start.format("player-count 3\n", ""))
    assert counted.final() == tm.loads(start.format(named, "")).final()
