"""`terramystica play` gives nothing up and misreads nothing without a word."""

import io
import sys

import pytest

import terramystica as tm
from scenarios import player, scenario, unchanged_by_refusal

AUCTION = ("--factions", "witches,nomads", "--seed", "1", "--bots", "fast", "--auction")
DIGGER = player("A3", power=[0, 0, 12])


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Types lines, from a position or with flags. Returns the output and the person's moves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def play(start, *lines, payment="auto"):
        if isinstance(start, tm.Game):
            start.record().save("start.json")
            start = ["start.json", "--bots", "fast"]
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        result = cli("play", *start, "--payment", payment, "--save", "game.json")
        assert result.returncode == 0, result.stderr
        moves = tm.load("game.json").moves
        return result.stdout, [it.text for it in moves if it.seat == 0]

    return play


def offered():
    """The Witches, who move next, are offered 2 power."""
    game = scenario(position={"turn_player": 1}, witches="A3:TP", nomads="A4")
    game.play("upgrade A4 to TP")
    return game.copy()


@pytest.mark.parametrize("payment", ["auto", "exact"])
@pytest.mark.parametrize("joint", [". ", "\n"])
def test_two_transforms_leave_the_dwelling_open(play, payment, joint):
    typed = joint.join(["action ACT6", "transform A2 to green", "transform A4 to green"])
    _, moves = play(scenario(witches=DIGGER, nomads="F3"), typed, "build A4", payment=payment)
    assert moves == ["action ACT6. transform A2 to green. transform A4 to green. build A4"]


def test_a_spade_that_is_left_over_is_named(play):
    out, _ = play(scenario(witches=DIGGER, nomads="F3"), "action ACT6", "moves A4", "build A4")
    assert "gives up the spades left" in out and "-SPADE. build A4" in out and "`undo`" in out


def test_conversions_that_are_made_for_the_person_are_told(play):
    game = scenario(witches=player("A3", coins=5, priests=1, power=[12, 0, 0]), nomads="F3")
    out, _ = play(game, "upgrade A3 to TP")
    assert "You: convert 1W to 1C. upgrade A3 to TP" in out


@pytest.mark.parametrize("typed", ["pass BON3", "burn 1", "convert 1W to 1C. leech"])
def test_a_move_waits_until_the_offer_is_answered(play, typed):
    out, moves = play(offered(), typed)
    assert "The Nomads offer you 2 power" in out
    assert "must first answer the offer of 2 power from nomads" in out
    assert moves == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [("2", "leech"), ("1", "leech"), ("0", "decline"), ("decline. pass BON3", "decline")],
)
def test_the_number_of_an_offer_takes_it(play, typed, first):
    assert play(offered(), typed)[1][0] == f"{first} 2 from nomads"


@pytest.mark.parametrize("typed", ["5", "bon5"])
def test_the_number_of_a_tile_takes_that_tile(play, typed):
    game = tm.Game(factions=["witches", "nomads"], seed=1, setup=tm.Setup(bonus=["BON5"]))
    while game.decision != "bonus" or game.current_player:
        game.apply(next(it for it in game.legal_actions() if it.tile != "BON5"))
    assert list(game.bonus_supply).index("BON5") != 4
    assert play(game, typed)[1][-1] == "pass BON5"


def test_a_town_tile_that_is_due_too_takes_no_favor_tile_s_number(play):
    game = scenario(witches="A1:TP A2:TP A3:TP A4", nomads="F3")
    game.play("upgrade A1 to TE")
    assert game.turn.favors and game.turn.towns
    first, second = ("FAV", "TW") if game.decision == "favor" else ("TW", "FAV")
    assert f"+{first}3. +{second}4" in play(game, "3", "4")[1][0]


def test_a_sealed_bid_is_the_number_typed_and_the_result_is_announced(play):
    out, moves = play([*AUCTION, "fast"], "41", "10", "bid 0")
    assert ". ".join(moves) == "bid 10 on 1. bid 0 on 2"
    assert "is 0 to 40 VP" in out and "You bid 10 for the Witches" in out
    result = out[out.index("The auction is over") :]
    for it in tm.load("game.json").final().players:
        assert f"{it.faction.title()} (seat {it.seat}), starting on {it.vp} VP" in result


@pytest.mark.parametrize("typed", ["10 nomads", "Nomads 10", "bid 10 on the nom", "bid 10 on 2"])
def test_an_open_bid_needs_its_faction(play, typed):
    out, moves = play([*AUCTION, "open"], "10", typed)
    assert "`10 witches` or `10 nomads`" in out and moves[0] == "bid 10 on 2"


def test_the_cult_bonus_and_income_are_announced(play):
    witches = player("A3", cults=[0, 0, 3, 0], favors=["FAV9"])
    game = scenario("SCORE1", witches=witches)
    out, _ = play(game, "pass BON3")
    assert "Cult bonus:\n  Witches: 3 C\n" in out
    assert "Income for round 2:\n  Witches: 9 C, 2 W\n" in out


def test_final_scoring_is_announced(play):
    game = scenario("SCORE6", position={"round": 6}, witches=player("A3", cults=[3, 0, 0, 0]))
    out, _ = play(game, "pass")
    assert "VP for the fire cult:\n  Witches: 8\n" in out and "VP for goods:\n  Witches: " in out


@pytest.mark.parametrize(("typed", "move"), [("Yes", "leech"), ("n", "decline")])
def test_an_offer_is_answered_with_yes_or_no(play, typed, move):
    assert play(offered(), typed)[1] == [f"{move} 2 from nomads"]


def test_a_cult_s_name_steps_up_it_only_where_that_is_the_question(play):
    game = scenario(witches=player("A3", bonus="BON2", priests=1), nomads="F3")
    assert play(game, "fire", "action BON2", "water")[1] == ["action BON2. +WATER"]


def test_what_is_no_move_is_refused_and_undo_takes_no_count(play):
    out, moves = play(offered(), "wait", "leech", "undo 3")
    assert "That is no move" in out and "You: \n" not in out and "one move" in out
    assert moves == ["leech 2 from nomads"]


def test_the_list_says_which_choice_gives_a_bridge_up(play):
    out, _ = play(scenario(witches=DIGGER, nomads="F3"), "action ACT1")
    assert "do without" in next(it for it in out.splitlines() if "-BRIDGE" in it)


def test_going_on_from_a_log_names_its_guesses(play, samples):
    log = samples.parent / "faults/bga_archipelago.txt"
    out, _ = play([log])
    guesses = tm.load(log).assumptions
    assert guesses and all(f"Guessed: {it}" in out for it in guesses)


def test_strict_play_takes_one_turn_a_line_and_no_turn_out_of_order():
    alone = scenario(witches=DIGGER)
    with unchanged_by_refusal(alone, "cannot"):
        alone.play("action ACT6. build A4. transform A2", strict=True)
    game = scenario(witches="A3", nomads="F3", giants="A4")
    game.play("upgrade A3 to TP")
    with unchanged_by_refusal(game, "nomads must wait for giants"):
        game.play("nomads: pass BON3", strict=True)
