"""The built-in bots' judgement, and the frozen weights format."""

import gzip
import subprocess
import sys
from statistics import fmean

import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="open")


def test_frozen_weights_give_the_same_values(samples, tmp_path):
    # Every weight row of the sample differs, so a moved or changed input changes these values.
    weights = tmp_path / "sample.weights"
    weights.write_bytes(gzip.decompress((samples / "weights-v1.gz").read_bytes()))
    bot = tm.bot("best", weights=weights, iterations=0)
    values = []
    for game in list(tm.load(samples / "record-v1.json"))[8::11]:
        game = game.copy(payment="auto")
        first = min(tm.analyze(game, bot=bot), key=lambda ranked: ranked.action)
        values.append(round(first.scores[(game.current_player + 1) % len(game.players)], 2))
    assert values == [9.26, 7.26, 38.03, 28.43, 17.04, 25.34, 20.14, 85.0]


def test_each_bot_outscores_the_one_below():
    game = tm.Game(factions=["witches", "nomads", "darklings", "cultists"], seed=5)
    bots = ["random", "greedy", "mcts(iterations=60)", "best(iterations=0)"]
    means = [fmean(game.playouts(6, seed=1, bot=bot).flat) for bot in bots]
    assert means == sorted(means)
    assert means[-1] > 120


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("board", ["fjords", "fire-and-ice"])
def test_best_plays_well_under_every_option(players, board):
    game = tm.Game(players=players, board=board, rules=EVERYTHING, seed=players)
    assert fmean(game.playouts(4, seed=1, bot="best(iterations=0)").flat) > 115


def test_sealed_bids_price_the_stronger_faction():
    rules = tm.Rules(auction="fast")
    game = tm.Game(factions=["giants", "darklings"], rules=rules, seed=1, payment="auto")
    bot = tm.bot("best")
    while game.phase == "auction":
        game.apply(bot.choose(game))
    starting_vp = {player.faction: player.vp for player in game.players}
    assert starting_vp["giants"] == 40
    assert starting_vp["darklings"] < 35


def test_both_instruction_sets_play_the_same_games(child_env):
    program = (
        "import terramystica as tm\n"
        "from terramystica._sim import INSTRUCTION_SET\n"
        "print(INSTRUCTION_SET)\n"
        "game = tm.Game(rules=tm.Rules(fire_and_ice=True, landscapes=True), seed=3)\n"
        "for bot in 'random', 'greedy', 'best(iterations=3)':\n"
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
