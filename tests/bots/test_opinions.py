"""What `evaluate` and `analyze` say of a position."""

import json
import pickle

import numpy as np
import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True)


def positions(step=1, **options):
    game, bot = tm.Game(**{"seed": 2, "payment": "auto", **options}), tm.bot("fast")
    found = [game.copy()]
    while not game.is_over:
        game.apply(bot.choose(game))
        found.append(game.copy())
    return found[::-step][::-1]


@pytest.fixture(scope="module")
def midgame():
    return next(it for it in positions() if it.round == 3 and len(it.legal_actions()) > 20)


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("auction", [None, "open", "fast"])
def test_every_position_has_an_evaluation(players, auction):
    rules = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction=auction)
    games = positions(players=players, rules=rules)
    for game in games:
        scores, wins = game.evaluate()
        assert len(scores) == len(wins) == players
        assert all(50 < score < 260 for score in scores), game
        assert sum(wins) == pytest.approx(1, abs=0.001)
    assert scores == game.scores
    assert [seat for seat, chance in enumerate(wins) if chance] == list(game.winners)


@pytest.mark.parametrize("auction", [None, "open"])
def test_before_the_picks_as_much_is_expected_as_after_them(auction):
    drops = []
    for seed in range(12):
        game, bot = tm.Game(seed=seed, rules=tm.Rules(auction=auction)), tm.bot("fast")
        before = game.evaluate().scores
        while game.phase == "factions":
            game.apply(bot.choose(game))
        drops.append(np.mean(before) - np.mean(game.evaluate().scores))
    assert abs(np.mean(drops)) < 3


def test_an_evaluation_depends_on_the_position_alone():
    games = positions(7, rules=EVERYTHING)
    forward = [game.evaluate() for game in games]
    assert forward == [game.evaluate() for game in games[::-1]][::-1]
    assert pickle.loads(pickle.dumps(forward)) == forward


def test_a_turn_with_only_done_left_counts_as_over():
    game, player, seen = tm.Game(players=3, seed=2, payment="exact"), tm.bot("fast", seed=1), 0
    while not game.is_over:
        before = game.evaluate()
        moves = {str(action).split()[0] for action in game.legal_actions()}
        game.apply(action := player.choose(game))
        if str(action) == "done" and moves <= {"done", "convert", "burn"}:
            seen += 1
            assert game.evaluate().scores == pytest.approx(before.scores, abs=0.01)
    assert seen > 30


def test_goods_and_points_are_worth_having(midgame):
    def with_more(**gains):
        data = midgame.to_dict()
        player = data["players"][1]
        player.pop("vp_by_source", None)
        for name, gain in gains.items():
            player[name] += gain
        return tm.Game.from_dict(data).evaluate()

    plain = with_more()
    for richer in with_more(vp=10), with_more(coins=8, workers=4):
        assert richer.scores[1] > plain.scores[1] + 5
        assert richer.wins[1] > plain.wins[1]


def test_sealed_bids_do_not_show_in_an_evaluation():
    seen = []
    for choice in 2, 20:
        game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
        while game.current_player == 0:
            game.apply(game.legal_actions()[choice])
        seen.append((game.evaluate(), tm.analyze(game, bot="best(iterations=25)").actions))
    assert seen[0] == seen[1]


def test_whoever_has_forfeited_has_no_chance(midgame):
    game = midgame.copy()
    leader = int(np.argmax(game.evaluate().wins))
    game.resign(leader, forfeit=True)
    assert game.evaluate().wins[leader] == 0
    assert sum(game.evaluate().wins) == pytest.approx(1, abs=0.001)


def test_a_batch_gives_the_same_as_its_games():
    games = positions()
    batch = tm.Batch(len(games), payment="auto", threads=2)
    for index, game in enumerate(games):
        batch[index] = game
    scores, wins = batch.evaluate()
    assert np.allclose(scores, [game.evaluate().scores for game in games])
    assert np.allclose(wins, [game.evaluate().wins for game in games])
    assert np.array_equal(batch.evaluate([5, 3]).scores, scores[[5, 3]])
    assert batch.evaluate([]).wins.shape == (0, 4)
    with pytest.raises(IndexError):
        batch.evaluate([len(games)])


@pytest.mark.parametrize("bot", ["best(iterations=100)", "mcts(iterations=40)"])
def test_the_top_actions_and_those_asked_about_are_searched_alike(midgame, bot):
    listed = {it.action for it in tm.analyze(midgame, bot=bot, top=1)}
    odd = next(action for action in midgame.legal_actions() if action not in listed)
    analysis = tm.analyze(midgame, bot=bot, top=3, moves=[odd])
    searched = [it for it in analysis if it.searched]
    assert list(analysis[: len(searched)]) == searched
    assert len(searched) in (3, 4) and odd in [it.action for it in searched]
    visits = [it.visits for it in searched]
    assert 20 <= min(visits) >= 0.8 * max(visits)
    assert not any(it.continuation for it in analysis[len(searched) :])
    for row in searched:
        assert row.win_chance == row.wins[analysis.seat]
        assert sum(row.wins) == pytest.approx(1, abs=0.01)
        assert len(row.continuation) > 4
        game = midgame.copy()
        for action in row.action, *row.continuation:
            game.apply(action)
    assert tm.analyze(midgame, bot=bot, top=3, moves=[midgame.notation(odd)]) == analysis


def test_every_action_can_be_asked_about_by_its_text():
    game, bot = tm.Game(factions=["witches", "nomads"], seed=1, payment="auto"), tm.bot("greedy")
    kinds = set()
    while game.round < 3:
        legal = game.legal_actions()
        kinds |= {action.kind for action in legal}
        by_text = tm.analyze(game, bot="greedy", moves=[game.notation(it) for it in legal])
        assert sorted(row.action for row in by_text) == sorted(legal)
        game.apply(bot.choose(game))
    assert tm.ActionKind.TRANSFORM in kinds  # `play` would end the turn after it


@pytest.mark.parametrize("bot", ["fast", "best(iterations=0)"])
def test_the_table_shows_a_move_that_was_asked_about_without_a_search(midgame, bot):
    last = tm.analyze(midgame, bot=bot)[-1]
    assert last.turn not in tm.analyze(midgame, bot=bot).table(1)
    assert last.turn in tm.analyze(midgame, bot=bot, moves=[last.action]).table(1)


def test_a_move_that_cannot_be_analysed_says_why(midgame):
    with pytest.raises(tm.IllegalActionError, match="cannot"):
        tm.analyze(midgame, bot="fast", moves=["upgrade A1 to SA"])
    with pytest.raises(tm.IllegalActionError):
        tm.analyze(midgame, bot="fast", moves=[10**6])
    with pytest.raises(tm.TerraMysticaError, match="top must be"):
        tm.analyze(midgame, bot="fast", top=0)


def test_the_table_marks_what_was_not_searched(midgame, cli, tmp_path):
    analysis = tm.analyze(midgame, bot="best(iterations=40)", top=2)
    rows = str(analysis).splitlines()[3:13]
    assert ["unsearched" in row for row in rows] == [False] * 2 + [True] * 8
    assert f"{analysis[0].win_chance:.0%}" in rows[0]

    path, last = tmp_path / "game.json", str(analysis[-1].action)
    midgame.record().save(path)
    flags = ["--bot", "best(iterations=40)", "--top", 1, "--move", last, "--json"]
    actions = json.loads(cli("analyze", path, *flags).stdout)["actions"]
    assert [row["searched"] for row in actions[:3]] == [True, True, False]
    assert actions[1]["id"] == analysis[-1].action
