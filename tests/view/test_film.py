"""The steps that a page is given, and the words for a player's choices."""

import re
from collections import Counter

import pytest

import showcase
import terramystica as tm
from scenarios import player, scenario
from terramystica import view
from terramystica._draw import explanations, lore
from terramystica.view import words
from terramystica.view._table import Painter


def steps_of(game):
    return view.Film(game.record()).data()["steps"]


def frames(data):
    """The markup of every slot, and the numbers, at each step."""
    frame, stock = {}, {}
    for step in data["steps"]:
        for slot, fragment in zip(step["draw"][::2], step["draw"][1::2], strict=True):
            pieces = data["fragments"][fragment]
            frame[data["slots"][slot]] = "".join(data["tags"][piece] for piece in pieces)
        stock.update(zip(step["stocks"][::2], step["stocks"][1::2], strict=True))
        yield {name: markup for name, markup in frame.items() if markup}, dict(stock)


def test_moves_name_terrains_as_the_legend_does():
    game = scenario(witches="A1")
    game.play("transform A2 to red")
    data = view.Film(game.record()).data()
    assert data["steps"][1]["text"] == "dig 1. transform A2 to wasteland"
    assert "wasteland" in data["parts"]["legend"]
    assert words.in_lands("Transform E6 to Grey. pick-color gray") == (
        "Transform E6 to mountains. pick-color mountains"
    )


def test_power_is_counted_as_it_is_paid_burned_and_gained():
    game = scenario(witches=player("A1", power=[5, 4, 3]))
    game.play("burn 1. action ACT4")
    assert steps_of(game)[1]["changes"] == {0: [(7, "C"), (-1, "burned"), (-4, "PW")]}
    game = scenario(witches=player("A1", power=[1, 4, 3], priests=1, cults=[2, 0, 0, 0]))
    game.play("send p to FIRE")
    assert steps_of(game)[1]["changes"] == {0: [(-1, "P"), (3, "PW"), (3, "fire")]}


def test_income_and_the_cult_bonus_are_steps_of_their_own():
    game = scenario("SCORE4", witches=player("A1:TP", cults=[4, 0, 0, 0]))
    game.play("pass BON3")
    _, passing, bonus, income = steps_of(game)
    assert (passing["text"], passing["round"], passing.get("changes")) == ("pass BON3", 1, None)
    assert (bonus["text"], bonus["round"], bonus["changes"]) == ("Cult bonus", 1, {0: [(2, "W")]})
    assert (income["text"], income["round"], income["place"]) == ("Income", 2, 1)
    assert income["changes"][0] == [(8, "C"), (1, "W"), (1, "PW")]


def test_final_scoring_is_told_for_everyone_and_is_no_part_of_the_last_pass(ledger):
    record = tm.load(ledger)
    data = view.Film(record).data()
    scoring = [it for it in data["steps"] if it["text"].startswith("Final scoring")]
    assert data["steps"][-len(scoring) :] == scoring
    assert [it["text"][15:] for it in scoring][-3:] == ["air", "network", "resources"]
    _, before = list(frames(data))[-len(scoring) - 1]
    for it in record.final().players:
        told = sum(n for step in scoring for n, _ in step["changes"].get(it.seat, ()))
        assert told == sum(it.vp_by_source[source] for source in ("cults", "network", "resources"))
        assert before[it.seat * len(data["columns"])] == it.vp - told


@pytest.mark.parametrize("name", showcase.GAMES)
def test_every_step_shows_its_position_and_its_changes_add_up(name):
    record = showcase.finished(name).record()
    data, positions = view.Film(record).data(), list(record.positions())
    width, earlier = len(data["columns"]), None
    for step, (frame, stock) in zip(data["steps"], frames(data), strict=True):
        if step.get("place", 1) % 3 == 0:
            game = positions[step["place"]]
            panels = Painter(record.names).panels(game, game).values()
            slots = [slot for part in panels for panel in part for slot in panel.slots]
            assert frame == {slot.name: slot.content for slot in slots if slot.content}
        for seat in range(len(record.names)):
            row = [stock[seat * width + column] for column in range(width)]
            assert min(row[:11]) >= 0 and row[0] == sum(row[12:])
            told = {unit: n for n, unit in step.get("changes", {}).get(seat, ())}
            assert told.get("VP", 0) == row[0] - earlier[seat * width] if step["round"] else True
        earlier = stock


def test_an_auction_s_result_is_no_gain_of_the_last_bidder():
    steps = steps_of(showcase.finished("auction"))
    index = [it["text"] for it in steps].index("The auction ends")
    assert re.fullmatch(r"bid \d+ on [A-Z][\w ]+", steps[index - 1]["text"])
    assert "changes" not in steps[index - 1]


def test_a_film_that_borrows_from_another_is_the_same_and_sends_only_what_is_new():
    record = showcase.finished("two").record().until(40)
    start = view.Film(record.until(30))
    whole = view.Film(record, like=[start])
    assert whole.data() == view.Film(record).data()
    known = [step["key"] for step in start.data()["steps"]]
    update = whole.data(known)
    assert (update["kept"], update["steps"][0]["move"]) == (len(known), 30)
    assert (whole.place(known[-1]), whole.place(0)) == (30, None)


def test_every_action_and_landscape_and_faction_has_words():
    assert [it for it in tm.Space if not explanations.purpose(it)] == []
    assert set(lore.FACTIONS) == set(tm.Faction)
    assert set(lore.LANDSCAPES) == {it.info.landscape for it in tm.Faction} - {None}


def test_a_choice_has_its_price_its_effects_and_its_place():
    game = scenario("SCORE3", witches=player("A1", workers=2, power=[0, 0, 12]), nomads="A3")
    game = game.copy(payment="auto")
    assert view.choice(game, game.parse("build A2")) == view.Choice(
        "Build on A2",
        "2 C, 4 W",
        "1 spade; +2 VP; income +1 W; offers power: 1 to the Nomads; first convert 6PW to 2W",
        "Build",
        ("A2",),
    )


@pytest.mark.parametrize("name", showcase.GAMES)
def test_no_two_choices_read_alike(name):
    for game in list(showcase.positions(name))[::5]:
        choices = [view.choice(game, action) for action in game.legal_actions()]
        counts = Counter((it.group, it.label) for it in choices)
        assert [it for it, count in counts.items() if count > 1] == []
