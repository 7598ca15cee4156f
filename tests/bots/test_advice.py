"""Advice in a game under way: whole turns, and what had to be guessed."""

import json
import re

import pytest
from live_advice import check

import terramystica as tm
from bga_logs import logged_game
from scenarios import player, scenario


@pytest.fixture(scope="module")
def fixed_order():
    rules = tm.Rules(bga=True, spade_rewards_on_use=True, variable_turn_order=False)
    game = tm.Game(factions=["witches", "nomads", "giants"], seed=4, rules=rules)
    return logged_game(4, game=game)


@pytest.fixture
def live_log(fixed_order, tmp_path):
    """Cut where the first round's actions begin."""
    _, lines = fixed_order
    path = tmp_path / "log.txt"
    cut = next(number for number, line in enumerate(lines, 1) if "Action phase" in line)
    path.write_text("\n".join(lines[:cut]), encoding="utf-8")
    return path, tm.loads("\n".join(lines)).position(line=cut)


@pytest.mark.parametrize("bot", ["fast", "best(iterations=30)"])
def test_advice_names_the_whole_turn(bot):
    game = scenario(witches=player("A3:TP", power=[0, 0, 12]), nomads="F3")
    rows = tm.analyze(game, bot=bot, top=1, moves=["action ACT6", "upgrade A3 to TE"])
    turns = {it.notation: it.turn for it in rows}
    assert re.match(r"action ACT6\. .*(transform|build) \w\d", turns["action ACT6"])
    assert re.match(r"upgrade A3 to TE\. \+FAV\d", turns["upgrade A3 to TE"])
    assert turns["upgrade A3 to TE"] in rows.table(100)
    for row in rows:
        after = game.copy()
        after.play(row.turn, strict=True)
        assert after.current_player == 1, row.turn


def test_guesses_are_listed_with_the_way_to_give_them(cli, live_log):
    path, _ = live_log
    kinds = {it.about for it in tm.load(path).assumptions}
    assert kinds == {"round_tile", "bonus_tile", "turn_order"}
    listed = json.loads(cli("analyze", path, "--bot", "fast", "--json").stdout)["assumptions"]
    assert all(re.search("--(setup|holds|turn-order) ", it) for it in listed)
    text = cli("analyze", path, "--bot", "fast").stdout
    assert "rests on guesses" in text and all(it in text for it in listed)
    assert tm.loads(tm.load(path).dumps()).assumptions == tm.load(path).assumptions


def test_nothing_is_guessed_once_all_is_given(cli, live_log, ledger):
    path, real = live_log
    tiles = ",".join([*real.setup.rounds, *real.setup.bonus])
    holds = ",".join(f"{it.faction}={it.bonus}" for it in real.players)
    flags = ["--setup", tiles, "--holds", holds, "--turn-order", "fixed", "--bot", "fast", "--json"]
    assert json.loads(cli("analyze", path, *flags).stdout)["assumptions"] == []
    assert tm.analyze(ledger, line=100, bot="fast").assumptions == ()


def test_a_given_turn_order_is_checked(ledger):
    assert tm.load(ledger, turn_order="variable").is_finished
    with pytest.raises(tm.RecordError, match="turn order is not fixed"):
        tm.load(ledger, turn_order="fixed")
    with pytest.raises(tm.RecordError, match="'variable' or 'fixed'"):
        tm.load(ledger, turn_order="clockwise")


@pytest.mark.parametrize(("cut", "decision"), [(177, "spades"), (451, "dwelling")])
def test_a_log_cut_before_the_wisps_sequel_leaves_it_to_them(shared, cut, decision):
    lines = (shared / "ledgers/wild/bga/fan_factions.txt").read_text("utf-8").split("\n")
    game = tm.loads("\n".join(lines[:cut])).final()
    assert (game.players[game.current_player].faction, game.decision) == ("wisps", decision)


def test_advice_is_legal_at_the_real_table(shared):
    counts = check(shared / "ledgers/wild/bga/no_auction_fixed_order.txt", "fast", 23, 4)
    assert counts["given"] > 20 and counts["blind"] > 4 and not counts["faults"]
