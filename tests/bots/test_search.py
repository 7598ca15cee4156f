"""How the built-in bots search and choose."""

import operator
import subprocess
import sys
from statistics import fmean

import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="open")


def test_each_bot_outscores_the_one_below():
    game = tm.Game(factions=["witches", "nomads", "darklings", "cultists"], seed=5)
    bots = [
        "random",
        "greedy",
        "mcts(iterations=20)",
        "fast",
        "best(iterations=20, objective=score)",
    ]
    means = [fmean(game.playouts(6, seed=1, bot=bot).flat) for bot in bots]
    assert means == sorted(means)
    assert means[-1] > 120


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("board", ["fjords", "fire-and-ice"])
def test_best_plays_well_under_every_option(players, board):
    game = tm.Game(players=players, board=board, rules=EVERYTHING, seed=players)
    assert fmean(game.playouts(4, seed=1, bot="best(iterations=0)").flat) > 115
    assert fmean(game.playouts(4, seed=1, bot="fast").flat) > 110


def test_sealed_bids_price_the_stronger_faction():
    rules = tm.Rules(auction="fast")
    game = tm.Game(factions=["giants", "darklings"], rules=rules, seed=1, payment="auto")
    bot = tm.bot("best(iterations=100)")
    while game.phase == "auction":
        game.apply(bot.choose(game))
    starting_vp = {player.faction: player.vp for player in game.players}
    assert starting_vp["giants"] == 40
    assert starting_vp["darklings"] < 35


def positions(seed, keep, **options):
    """The positions of a game of `fast` that `keep` likes."""
    game, bot = tm.Game(seed=seed, payment="auto", **options), tm.bot("fast", seed=seed)
    while not game.is_over:
        if keep(game):
            yield game.copy()
        game.apply(bot.choose(game))


def outcome(game, seat, measure):
    """By plain minimax between two players: the first takes the most of `measure`."""
    if game.is_over:
        return measure(game.scores[seat], game.scores[1 - seat])
    later = []
    for action in game.legal_actions():
        after = game.copy()
        after.apply(action)
        later.append(outcome(after, seat, measure))
    return (max if game.current_player == seat else min)(later)


def is_ending(game):
    """Whether so few positions can follow that minimax is quick."""
    if game.round != 6 or game.decision != "action":
        return False
    waiting = [game]
    for _ in range(1500):
        if not waiting:
            return True
        here = waiting.pop()
        for action in here.legal_actions():
            waiting.append(here.copy())
            waiting[-1].apply(action)
    return False


def test_best_counts_an_ending_exactly():
    counted = 0
    for seed in range(16):
        for game in positions(seed, is_ending, players=2):
            seat = game.current_player
            after = game.copy()
            after.apply(tm.bot("best").choose(game))
            assert outcome(after, seat, operator.sub) >= outcome(game, seat, operator.sub) - 1
            counted += len(game.legal_actions()) > 1
    assert counted > 8


def test_the_objective_decides_between_own_points_and_the_lead():
    by_objective = {"win": 0, "score": 0}
    for seed in range(6):
        game = next(positions(seed, lambda game: game.round == 5, players=2))
        for seat in 0, 1:
            for objective in by_objective:
                bots = [f"best(iterations=30, objective={objective})", "fast"]
                ended = game.copy()
                players = [tm.bot(name) for name in (bots if seat == 0 else bots[::-1])]
                while not ended.is_over:
                    ended.apply(players[ended.current_player].choose(ended))
                by_objective[objective] += ended.scores[1 - seat]
    assert by_objective["win"] < by_objective["score"]  # playing to win costs the rival points


@pytest.mark.parametrize("tokens", [1, 2])
def test_best_converts_power_that_the_income_would_waste(tokens):
    witches = {"faction": "witches", "buildings": {"F4": "D"}, "coins": 0, "workers": 0}
    witches |= {"power": [0, 0, tokens], "favors": ["FAV8"]}  # 4 power bring two tokens back
    game = tm.Game.from_dict({"round": 3, "players": [witches, "nomads"]})
    bot, played = tm.bot("best(iterations=200)"), []
    assert bot.payment == "exact"
    while game.current_player == 0:
        played.append(bot.choose(game))
        game.apply(played[-1])
    assert [action.kind for action in played] == ["convert"] * tokens + ["pass"]


def test_best_considers_a_dig_that_only_blocks():
    players = [
        {"faction": "witches", "buildings": {"F4": "D"}, "workers": 8},
        {"faction": "nomads", "buildings": {"E5": "D"}},
    ]
    game = tm.Game.from_dict({"round": 2, "payment": "auto", "players": players})
    blocks = {str(it.action) for it in tm.analyze(game, bot="best(iterations=0)")}
    assert {"transform F3 to red", "transform F3 to brown"} <= blocks
    assert "transform E7 to red" not in blocks  # out of the nomads' reach


def test_best_goes_on_with_its_tree_until_it_is_reset():
    def moves(forgets):
        game, bot = tm.Game(players=2, seed=3, payment="auto"), tm.bot("best(iterations=12)")
        bots = [bot, tm.bot("fast")]
        bot.reset(0, 1)
        while not game.is_over:
            if forgets:
                bot.reset(0, 1)
            game.apply(bots[game.current_player].choose(game))
        return game.record().to_commands()

    assert moves(forgets=False) == moves(forgets=False) != moves(forgets=True)


def test_a_search_on_several_threads_is_reproducible():
    game = next(positions(1, lambda game: game.round == 3 and game.decision == "action"))
    first, second = (tm.analyze(game, bot="best(iterations=400, threads=3)") for _ in range(2))
    assert first == second
    alone = tm.analyze(game, bot="best(iterations=400)")
    assert first[0].expected_score == pytest.approx(alone[0].expected_score, abs=5)


def test_both_instruction_sets_play_the_same_games(child_env):
    program = (
        "import terramystica as tm\n"
        "from terramystica._sim import INSTRUCTION_SET\n"
        "print(INSTRUCTION_SET)\n"
        "game = tm.Game(rules=tm.Rules(fire_and_ice=True, landscapes=True), seed=3)\n"
        "for bot in 'random', 'greedy', 'fast', 'best(iterations=3)':\n"
        "    print(game.playouts(3, seed=1, bot=bot).tolist())"
    )
    (default, games), (forced, portable_games) = (
        subprocess.check_output(
            [sys.executable, "-c", program], env={**child_env, "TERRAMYSTICA_PORTABLE": portable}
        ).split(maxsplit=1)
        for portable in "01"
    )
    assert forced == b"portable"
    if default == forced:
        pytest.skip("only the portable build runs here: there is no AVX2 to compare it with")
    assert games == portable_games
