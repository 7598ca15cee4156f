import gc
import multiprocessing
import sys
import threading

import numpy as np
import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="fast")


def keys(batch):
    return [game.key for game in batch]


def advance(batch, steps):
    for _ in range(steps):
        batch.step(batch.choose())
    return batch


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "payment": "auto"},
        {"players": 3, "payment": "exact"},
        {"players": 5, "payment": "auto", "rules": EVERYTHING, "board": "fire-and-ice"},
        {"players": 4, "payment": "auto", "rules": tm.Rules(auction="open")},
    ],
)
def test_a_batch_plays_as_its_games_would(options):
    batch = tm.Batch(4, seed=5, reward="vp", **options)
    games = [tm.Game(seed=game.seed, **options) for game in batch]
    endings = 0
    while endings < 6:
        planes, vectors = batch.observations
        for index, game in enumerate(games):
            assert batch.current_players[index] == game.current_player
            assert np.array_equal(batch.masks[index], game.legal_mask())
            seen = game.observation()
            assert np.array_equal(planes[index], seen.planes)
            assert np.array_equal(vectors[index], seen.vector)
        actions = batch.choose()
        ended, scores, rewards = batch.step(actions)
        for index, game in enumerate(games):
            before = game.scores
            game.apply(actions[index])
            assert ended[index] == game.is_over
            assert tuple(scores[index]) == game.scores
            assert list(rewards[index]) == list(np.subtract(game.scores, before))
            if game.is_over:
                endings += 1
                assert batch[index].seed != game.seed
                games[index] = tm.Game(seed=batch[index].seed, **options)
    assert list(batch) == games


def test_results_do_not_depend_on_threads_or_on_reading_masks():
    one, three = (tm.Batch(700, players=2, seed=3, payment="auto", threads=n) for n in (1, 3))
    masks = three.masks
    assert keys(advance(one, 150)) == keys(advance(three, 150))
    assert np.array_equal(one.masks, masks)
    assert len(set(keys(one))) == 700


@pytest.mark.parametrize("reward", ["win", "rank", "score"])
def test_rewards_come_at_the_end(reward):
    batch = tm.Batch(300, players=3, seed=1, payment="auto", reward=reward, auto_reset=False)
    ties = 0
    while len(live := np.flatnonzero(batch.current_players >= 0)):
        ended, scores, rewards = batch.step(batch.choose(indices=live), live)
        assert not rewards[~ended].any()
        for final, paid in zip(scores[ended], rewards[ended], strict=True):
            won = final == final.max()
            ties += won.sum() > 1
            ranks = np.sign(final[:, None] - final).sum(axis=1) / 2
            expected = {"win": won / won.sum(), "rank": ranks, "score": final}[reward]
            assert paid == pytest.approx(expected)
    assert ties
    assert not batch.masks.any()
    with pytest.raises(tm.IllegalActionError, match="game 7: the game is over"):
        batch.step([0], [7])
    with pytest.raises(tm.IllegalActionError, match="game 0: the game is over"):
        batch.choose()


def test_indices_step_only_those_games_in_the_order_given():
    batch = advance(tm.Batch(6, seed=2, payment="auto"), 60)
    expected = list(batch)
    actions = batch.choose(indices=[4, 1])
    expected[4].apply(actions[0])
    expected[1].apply(actions[1])
    result = batch.step(actions, indices=[4, 1])
    assert list(batch) == expected
    assert result.scores.tolist() == [list(expected[4].scores), list(expected[1].scores)]
    assert len(batch.step([], indices=[]).ended) == 0


def test_reset_starts_other_games_unless_it_is_given_the_seed():
    batch = tm.Batch(5, seed=9)
    first = keys(batch)
    assert batch[0] == tm.Game(seed=9)
    batch.reset([1, 3])
    assert [a == b for a, b in zip(keys(batch), first, strict=True)] == [1, 0, 1, 0, 1]
    advance(batch, 9).reset(seed=9)
    assert keys(batch) == first


@pytest.mark.parametrize(
    ("src", "dst"), [([0, 1], [2, 3]), ([0, 1, 2], [1, 2, 0]), (1, [0, 1, 4]), (2, 3), ([], [])]
)
def test_slots_are_copied_as_numpy_would(src, dst):
    batch = advance(tm.Batch(5, seed=4), 30)
    masks, vectors = batch.masks.copy(), batch.observations.vector.copy()
    expected = np.array(keys(batch), np.uint64)
    for array in (expected, masks, vectors):
        array[dst] = array[src]
    batch.copy_slots(src, dst)
    assert keys(batch) == expected.tolist()
    assert np.array_equal(batch.masks, masks)
    assert np.array_equal(batch.observations.vector, vectors)


def test_games_go_in_and_out_as_copies():
    batch = tm.Batch(3, players=2, seed=1)
    masks = batch.masks
    game = tm.Game(factions=["witches", "nomads"], seed=8)
    batch[-1] = game
    assert (batch[2], batch[2].seed) == (game, 8)
    assert np.array_equal(masks[2], game.legal_mask())
    batch[2].apply(game.legal_actions()[0])
    assert batch[2] == game
    with pytest.raises(tm.TerraMysticaError, match="game 1: the game has 3 players"):
        batch[1] = tm.Game(players=3)
    with pytest.raises(tm.TerraMysticaError, match="another board"):
        batch[1] = tm.Game(players=2, board="fire-and-ice")
    with pytest.raises(TypeError):
        batch[1] = None
    with pytest.raises(IndexError, match="no game 3 in a batch of 3"):
        batch[3]


@pytest.mark.parametrize("with_masks", [False, True])
@pytest.mark.parametrize("action", [0, -1, tm.NUM_ACTIONS, 2**16 + 192, 2**40])
def test_an_illegal_action_names_its_game_and_steps_none(action, with_masks):
    batch = tm.Batch(600, seed=1, threads=2)
    actions = batch.masks.argmax(axis=1) if with_masks else batch.choose()
    before = keys(batch)
    actions[[300, 599]] = action
    with pytest.raises(tm.IllegalActionError, match=r"^game 300: "):
        batch.step(actions)
    assert keys(batch) == before


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.step([192, 192]), ValueError, "2 actions for 3 games"),
        (lambda b: b.step(np.full((3, 1), 192)), ValueError, r"shape \(3, 1\)"),
        (lambda b: b.step(192), ValueError, "one entry a game"),
        (lambda b: b.step([192, 192.5, 192]), ValueError, r"actions\[1\] is 192.5"),
        (lambda b: b.step([192, 192, None]), ValueError, r"actions\[2\] is None"),
        (lambda b: b.step([192, 10**30, 192]), ValueError, r"actions\[1\]"),
        (lambda b: b.step(np.full(3, 192.0)), ValueError, "whole numbers"),
        (lambda b: b.step([192] * 3, np.ones(3, bool)), ValueError, "flatnonzero"),
        (lambda b: b.step([192, 193], [1, 1]), ValueError, "game 1: its index is given twice"),
        (lambda b: b.step([192, 192], [0, 3]), IndexError, "no game 3"),
        (lambda b: b.reset([0, -1]), IndexError, "no game -1"),
        (lambda b: b.copy_slots([0, 1], [2]), ValueError, "2 sources for 1 games"),
        (lambda b: b.copy_slots([0, 1], [2, 2]), ValueError, "given twice"),
        (lambda b: b.copy_slots([0, 9], [1, 2]), IndexError, "no game 9"),
        (lambda b: b.observe([0, 4, 0]), ValueError, "game 1: there is no seat 4"),
        (lambda b: b.choose("sample_bots:Seeded"), tm.BotError, "only a built-in bot"),
        (lambda b: b.masks.fill(True), ValueError, "read-only"),
    ],
)
def test_bad_arguments_change_nothing(call, error, message):
    batch = tm.Batch(3, seed=1)
    before = keys(batch)
    with pytest.raises(error, match=message):
        call(batch)
    assert keys(batch) == before
    batch.step([192, 193, 194], [2, 1, 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "number of games"),
        ({"threads": 0}, "threads"),
        ({"reward": "glory"}, "unknown reward"),
        ({"payment": "cash"}, "payment"),
        ({"factions": ["witches", "auren"]}, "share the colour"),
    ],
)
def test_a_batch_that_cannot_be_made_says_why(options, message):
    with pytest.raises(tm.TerraMysticaError, match=message):
        tm.Batch(**{"n": 2, **options})


def test_arrays_outlive_their_batch():
    masks = tm.Batch(50, seed=1).masks
    gc.collect()
    advance(tm.Batch(50, seed=2), 20)
    assert (masks == tm.Game().legal_mask()).all()


def test_threads_can_share_a_batch():
    batch = tm.Batch(600, seed=1, payment="auto", threads=2)
    masks = batch.masks
    steps = []

    def use(number):
        for _ in range(60):
            try:
                steps.append(batch.step(batch.choose()))
            except tm.IllegalActionError:  # another thread has moved in between
                batch.copy_slots([number], [number + 5])
                batch[number] = batch[number + 1]

    threads = [threading.Thread(target=use, args=(number,)) for number in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert steps
    assert np.array_equal(masks, [game.legal_mask() for game in batch])


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_use_and_drop_a_batch():
    held = [advance(tm.Batch(600, seed=1, threads=2), 2)]
    child = multiprocessing.get_context("fork").Process(target=lambda: advance(held.pop(), 2))
    child.start()
    child.join(30)
    child.kill()
    assert child.exitcode == 0
