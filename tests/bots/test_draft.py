"""`draft`, and the bids of the bots."""

import json
from statistics import fmean

import pytest

import terramystica as tm
from terramystica.bots import draft

TABLE = ["giants", "darklings", "yetis"]


def errors_at_the_bids(seed):
    result = draft(factions=TABLE, seed=seed, bot="fast")
    starts = {it.faction: it.starting_vp for it in result.factions}
    assert result.line_up == tuple(TABLE) and max(starts.values()) == 40
    setup = tm.Setup(result.setup.rounds, result.setup.bonus, None, [starts[it] for it in TABLE])
    game = tm.Game(factions=TABLE, setup=setup)
    color = next(it.color for it in result.factions if it.faction == "yetis")
    assert f" on {color}" in str(result)
    game.play(f"pick-color {color}")
    means = game.playouts(150, seed=1, bot="fast").mean(axis=0)
    weakest = result.factions[-1]
    surplus = means[TABLE.index(weakest.faction)] - 20 - weakest.expected_score
    return means.max() - means.min(), abs(surplus)


def test_at_its_bids_the_factions_end_level():
    # Over several tables, as each has the luck of 64 and 150 games.
    leads, misses = zip(*map(errors_at_the_bids, range(6)), strict=True)
    assert fmean(leads) < 5 and fmean(misses) < 3


def test_the_dwellings_of_a_table_can_all_be_placed():
    result = draft(factions=["nomads", "chaosmagicians", "witches"], bot="fast")
    left = {it.faction: list(it.dwellings) for it in result.factions}
    game = tm.Game(factions=result.line_up, setup=result.setup)
    while game.phase == "dwellings":
        game.play(f"build {left[game.players[game.current_player].faction].pop(0)}")
    assert not any(left.values())


def test_fan_factions_can_be_drafted():
    result = draft(factions=["atlanteans", "changelings", "goblins"], bot="fast")
    counts = {it.faction: len(it.dwellings) for it in result.factions}
    assert counts == {"atlanteans": 1, "changelings": 2, "goblins": 2}


def test_a_bot_bids_what_a_draft_of_as_many_games_says(monkeypatch):
    monkeypatch.setattr("terramystica.bots.drafting._GAMES_AT_A_TABLE", 1)
    name, factions = "best(iterations=42)", ["fakirs", "cultists"]
    result = draft(factions=factions, seed=3, bot=name, threads=2)
    assert result.factions[0].games == 3
    game = tm.Game(setup=result.setup, players=2, rules=tm.Rules(auction="fast"))
    game.play("setup fakirs\nsetup cultists")
    bot, bids = tm.bot(f"{name[:-1]}, threads=2)", seed=9), []  # another bot, which plays anew
    while game.phase == "auction":
        bids.append(bot.choose(game))
        game.apply(bids[-1])
    wanted = {it.faction: it.bid for it in result.factions}
    assert [it.amount for it in bids] == [wanted[it] for it in factions] * 2


def test_without_a_table_all_factions_are_ranked(cli):
    flags = ("--setup", "SCORE1,BON3", "--bot", "fast")
    data = json.loads(cli("draft", *flags, "--json").stdout)
    rows = data["factions"]
    assert len(rows) == 14 and min(it["games"] for it in rows) > 40
    scores = [it["expected_score"] for it in rows]
    assert scores == sorted(scores, reverse=True)
    for row in rows:
        worth = row["expected_score"] - max(scores[-1], scores[0] - 40)
        assert row["bid"] == pytest.approx(max(worth, 0), abs=0.51)
        assert row["starting_vp"] == 40 - row["bid"]
        home = tm.Faction(row["faction"]).info.home
        assert {tm.Board.of(None)[hex].terrain for hex in row["dwellings"]} == {home}
    assert data["setup"]["rounds"][0] == "SCORE1" and len(data["drawn"]) == 11


def test_fewer_factions_are_picked_already_and_more_are_the_choice():
    beside = draft(2, ["witches"], bot="fast")
    ranked = {it.faction for it in beside.factions}
    assert len(ranked) == 13 and "auren" not in ranked and not beside.line_up
    choice = ["witches", "auren", "nomads"]
    assert {it.faction for it in draft(2, choice, bot="fast").factions} == set(choice)


def test_the_text_says_whose_values_these_are_and_what_was_drawn(cli):
    text = cli("draft", "--factions", "witches,nomads", "--bot", "fast", "--setup", "BON3").stdout
    assert "in the hands of the bot fast" in text and "starting VP on BGA" in text
    drawn = next(line for line in text.splitlines() if line.startswith("Drawn"))
    assert "SCORE" in drawn and "BON3" not in drawn


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--factions", "witches,auren"], "share the colour"),
        (["--factions", "witches,witches"], "twice"),
        (["--starting-vp", "20,30"], "no starting VP"),
        (["--bot", "clever"], "unknown bot"),
    ],
)
def test_what_cannot_be_drafted_says_why(cli, flags, message):
    result = cli("draft", *flags)
    assert result.returncode == 1 and message in result.stderr
