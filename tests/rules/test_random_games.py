"""Random games: no dead end, no broken invariant, and listed means accepted."""

import random

import pytest

import terramystica as tm
from random_games import BOARDS, LANDSCAPES, audit, landscape_effects, positions, random_game

# Seeds whose games show, between them, the effect of every landscape.
LANDSCAPE_SEEDS = 3, 10, 11, 12, 15, 27, 31, 45, 51, 57, 74, 86, 154, 177, 181, 202, 262, 381, 1206
CONVERSIONS = ("burn", "convert")


def sampled_positions(games, share):
    """Positions from random games, with those in the middle of an action favoured."""
    rng = random.Random(games)
    for seed in range(games):
        for game, _ in positions(random_game(seed), seed):
            is_common = game.decision in ("action", "end_turn", "leech", "bid", "dwelling")
            if rng.random() < share * (1 if is_common else 5):
                yield game


def test_base_games_keep_every_invariant():
    seen = audit(range(500), every_option=False)
    assert {"exact", "auto", "2 players", "3 players", "4 players", "5 players"} <= set(seen)
    assert sum(faction in seen for faction in tm.Faction) == 14


def test_games_under_every_option_keep_every_invariant():
    seen = audit(range(700), every_option=True)
    assert {*BOARDS, "random board", *list(tm.Faction)[:20], "auction", "landscapes"} <= set(seen)


def test_the_effect_of_every_landscape_occurs():
    effects = [landscape_effects(random_game(seed), seed) for seed in LANDSCAPE_SEEDS]
    assert set().union(*effects) == LANDSCAPES


def test_every_unlisted_id_is_refused_with_a_reason_and_every_listed_one_accepted():
    decisions = set()
    for game in sampled_positions(40, 0.006):
        decisions.add(game.decision)
        before, legal = game.copy(), set(game.legal_actions())
        for action in range(-1, tm.NUM_ACTIONS + 1):
            if action in legal:
                game.copy().apply(action)
                continue
            try:
                game.apply(action)
            except tm.IllegalActionError as error:
                assert not str(error).endswith("it is not on offer now"), game.to_dict()
            else:
                pytest.fail(f"{action} is accepted in {before.to_dict()}")
        assert game == before
    assert len(decisions) >= 10


def by_conversions(game):
    """What exact payment lists in any position that burning and converting can lead to."""
    seat, found, seen, frontier = game.current_player, set(), {game.key}, [game]
    while frontier:
        game = frontier.pop()
        for action in game.legal_actions():
            # The riverwalkers take a bought priest by a second action.
            is_priest = str(action) == "unlock-terrain gain-priest"
            if action.kind not in CONVERSIONS:
                found.add(action)
            if action.kind in CONVERSIONS or is_priest:
                after = game.copy()
                after.apply(action)
                is_same_turn = (
                    after.current_player == seat
                    and after.turn.actions_left == game.turn.actions_left
                )
                if is_same_turn and after.key not in seen:
                    seen.add(after.key)
                    frontier.append(after)
    return found


def test_auto_payment_lists_exactly_what_conversions_can_pay_for():
    compared = gained = 0
    for game in sampled_positions(150, 0.03):
        player = game.players[game.current_player]
        trades_vp = player.faction == "alchemists" and player.vp > 6
        if not game.round or player.workers > 7 or trades_vp or player.owed.unlocks:
            continue  # too many ways to convert, or a priest that is not a bought one
        auto, exact = game.copy(payment="auto"), game.copy(payment="exact")
        if auto != exact:
            continue  # auto payment has ended the turn
        expected = {it for it in by_conversions(exact) if it.kind != "unlock"}
        assert set(auto.legal_actions()) == expected, auto.to_dict()
        compared += 1
        gained += not expected <= set(exact.legal_actions())
    assert compared > 300
    assert gained > 50
