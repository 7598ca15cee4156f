"""tm.Search, with networks simple enough that the right answer is known."""

import copy

import numpy as np
import pytest

import terramystica as tm

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="fast")


def batch_at(steps, n=6, **options):
    batch = tm.Batch(n, **{"players": 2, "seed": 1, "payment": "auto"} | options)
    for _ in range(steps):
        batch.step(batch.choose())
    return batch


def batch_of(game, **options):
    batch = tm.Batch(1, players=len(game.players), payment=game.payment, **options)
    batch[0] = game
    return batch


def blank(leaves):
    return np.zeros(len(leaves.actions)), np.zeros((len(leaves), len(leaves[0].players)))


def projected(leaves):
    return np.zeros(len(leaves.actions)), [leaf.projected_scores() for leaf in leaves]


def hashed(leaves):
    """Arbitrary, but a function of what it is shown."""
    vectors = leaves.observations.vector.astype(np.int64)
    sums = vectors @ np.arange(vectors.shape[1]) ** 2
    seats = 1 + np.arange(len(leaves[0].players))
    return np.sin(np.repeat(sums, np.diff(leaves.offsets)) + leaves.actions), np.sin(
        sums[:, None] * seats
    )


def run(search, network=hashed):
    """Returns the game of each leaf."""
    asked = []
    for leaves in search:
        asked += leaves.indices.tolist()
        search.submit(*network(leaves))
    return asked


def parts(flat, offsets):
    return np.split(flat, offsets[1:-1])


def assert_same(one, other):
    for ours, theirs in zip(one, other, strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (3, {"payment": "exact"}), (4, {"reward": "vp"}), (5, {"rules": EVERYTHING})],
)
def test_whole_games_are_played_and_each_policy_is_over_the_legal_actions(players, options):
    batch = batch_at(0, 2, players=players, auto_reset=False, **options)
    search = tm.Search(batch, simulations=5, leaves=2, seed=1)
    ends = 0
    while (batch.current_players >= 0).any():
        asked = run(search)
        assert max(map(asked.count, range(2))) <= 5
        found = search.policy()
        assert_same(found[:2], batch.legal_actions())
        sums = [part.sum() for part in parts(found.probabilities, found.offsets)]
        np.testing.assert_allclose(sums, batch.current_players >= 0, rtol=1e-5)
        assert found.values.shape == (2, players)
        ended, scores, _ = search.advance(search.actions())
        assert scores.tolist() == [list(game.scores) for game in batch]
        ends += ended.sum()
    assert ends == 2
    assert list(search) == [] and search.actions().tolist() == [-1, -1]


@pytest.mark.parametrize("version", [1, 2])
def test_leaves_are_seen_as_their_games_are_and_stay_readable(version):
    batch = batch_at(30, players=3, rules=tm.Rules(fan_factions=version == 2))
    search = tm.Search(batch, simulations=12, leaves=3, seed=1)
    kept = []
    for leaves in search:
        kept.append(leaves)
        search.submit(*blank(leaves))
    assert max(np.bincount(leaves.indices).max() for leaves in kept) == 3
    for leaves in kept:
        small = leaves.observe(compact=True)
        for row, ids in enumerate(parts(leaves.actions, leaves.offsets)):
            game, seat = leaves[row], leaves.current_players[row]
            assert seat == game.current_player
            assert ids.tolist() == game.legal_actions() and len(ids) > 1
            for compact, seen in enumerate([leaves.observations, small]):
                expected = game.observation(seat, compact=compact, version=version)
                assert_same([part[row] for part in seen], expected)


def near_the_end(seed, players):
    """A position from which every line can be played out."""

    def size(game, most):
        total = 1
        for action in game.legal_actions():
            if total <= most:
                game.apply(action)
                total += size(game, most - total)
                game.undo()
        return total

    game, bot = tm.Game(players, seed=seed, payment="auto"), tm.bot("random", seed=seed)
    while not game.is_over:
        game.apply(bot.choose(game))
    while size(game, 300) <= 300:
        found = game.copy()
        game.undo()
    return found


def best_score(game):
    """The mover's VP after each action, with several where a rival's tie leaves them open."""

    def outcomes():
        if game.is_over:
            return {game.scores}
        seat, choices = game.current_player, list(after_each().values())
        floor = max(min(scores[seat] for scores in choice) for choice in choices)
        return {scores for choice in choices for scores in choice if scores[seat] >= floor}

    def after_each():
        found = {}
        for action in game.legal_actions():
            game.apply(action)
            found[action] = outcomes()
            game.undo()
        return found

    seat = game.current_player
    return {action: [it[seat] for it in ends] for action, ends in after_each().items()}


@pytest.mark.parametrize("reward", ["score", "vp"])
@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5)])
def test_an_ending_is_played_and_valued_as_trying_every_line_says(seed, players, reward):
    game = near_the_end(seed, players)
    search = tm.Search(batch_of(game, reward=reward), simulations=20_000, seed=1)
    for leaves in search:  # the network takes it that nobody will score again
        search.submit(blank(leaves)[0], [np.multiply(it.scores, reward != "vp") for it in leaves])
    scores, seat = best_score(game), game.current_player
    assert max(scores[search.actions()[0]]) >= max(map(min, scores.values()))
    paid = game.scores[seat] if reward == "vp" else 0
    expected = search.policy().values[0, seat] + paid
    assert any(abs(expected - score) < 0.5 for score in scores[search.actions()[0]])


@pytest.mark.parametrize("unit", [0.01, 1])
@pytest.mark.parametrize("leaves", [1, 8])
def test_the_policy_improves_on_a_flat_prior_at_any_scale_of_values(unit, leaves):
    def network(leaves):
        priors, values = projected(leaves)
        return priors, np.multiply(values, unit)

    batch = batch_at(25, 12, reward="score")
    search = tm.Search(batch, simulations=60, leaves=leaves, noise=0)
    run(search, network)
    found, gains = search.policy(), []
    for game, odds in zip(batch, parts(found.probabilities, found.offsets), strict=True):
        worths = []
        for action in game.legal_actions():
            after = game.copy()
            after.apply(action)
            worths.append(after.projected_scores()[game.current_player])
        gains.append(odds @ worths - np.mean(worths))
    assert np.mean(gains) > 0.5


def first_moves(n=400, simulations=1, **options):
    """Copies of one position, searched under a prior of 1 to 3 for two actions."""
    batch = tm.Batch(n, factions=["witches", "nomads"], seed=1, payment="auto")
    search = tm.Search(batch, simulations, **{"seed": 1} | options)
    one, other = batch[0].legal_actions()[:2]
    for leaves in search:
        priors = np.full((len(leaves), tm.NUM_ACTIONS), -1e4, np.float32)
        priors[:, [one, other]] = np.log([1, 3])
        search.submit(priors, np.zeros((len(leaves), 2)))
    return search, other


@pytest.mark.parametrize(
    ("noise", "temperature", "share"), [(0, 0, 1), (1, 0, 0.75), (0, 1, 0.75), (0, 0.5, 0.9)]
)
def test_noise_and_temperature_draw_from_the_policy(noise, temperature, share):
    search, likelier = first_moves(noise=noise)
    assert np.mean(search.actions(temperature) == likelier) == pytest.approx(share, abs=0.06)
    np.testing.assert_allclose(search.policy().probabilities[:3], [0.25, 0.75, 0], atol=1e-3)


def test_an_action_that_is_ruled_out_gets_no_visit():
    found = first_moves(1, simulations=30)[0].policy()
    assert found.visits[:2].sum() == 29 and not found.visits[2:].any()


def test_results_follow_from_the_seeds_and_not_from_threads():
    def played(threads, seed):
        search = tm.Search(batch_at(20, 100, threads=threads), 8, leaves=2, seed=seed)
        for _ in range(2):
            run(search)
            found = search.policy()
            search.advance(search.actions())
        return found

    assert_same(played(1, 1), played(3, 1))
    assert not np.array_equal(played(1, 1).visits, played(1, 2).visits)


def test_a_subtree_is_kept_by_advance_and_not_by_a_step_of_the_batch():
    def visits(step):
        batch = batch_at(3)
        search = tm.Search(batch, simulations=50, seed=1)
        run(search)
        step(batch, search)(search.actions())
        run(search)
        found = search.policy()
        return np.add.reduceat(found.visits, found.offsets[:-1])

    assert (visits(lambda batch, _: batch.step) == 49).all()
    assert (visits(lambda _, search: search.advance) > 49).all()


def test_some_games_may_advance_by_actions_of_another_bot():
    batch = batch_at(10)
    search = tm.Search(batch, simulations=10, seed=1)
    run(search)
    search.advance(batch.choose("greedy", [4, 1]), [4, 1])
    assert set(run(search)) == {1, 4}


def test_a_loop_that_is_left_goes_on_where_it_was():
    whole, broken = (tm.Search(batch_at(20), simulations=20, leaves=2, seed=1) for _ in range(2))
    run(whole)
    for count, leaves in enumerate(broken):
        if count == 3:
            break
        broken.submit(*hashed(leaves))
    broken.actions()
    run(broken)
    assert_same(whole.policy(), broken.policy())


def test_sealed_bids_change_nothing_for_those_who_cannot_see_them():
    def found(pick):
        game = tm.Game(2, seed=1, rules=tm.Rules(auction="fast"), payment="auto")
        while game.decision != "bid":
            game.apply(game.legal_actions()[0])
        first = game.current_player
        while game.current_player == first:
            game.apply(game.legal_actions()[pick])
        search = tm.Search(batch_of(game, rules=game.rules), simulations=100, seed=1)
        run(search)
        return search.policy()

    assert_same(found(0), found(7))


def test_memory_stays_within_the_stated_bound():
    batch, simulations = batch_at(0, 16), 64
    search = tm.Search(batch, simulations, seed=1)
    for _ in range(300):
        for leaves in search:  # a sharp prior, so that large subtrees are kept
            search.submit(leaves.actions % 17, np.zeros((len(leaves), 2)))
        assert np.add.reduceat(search.policy().visits, search.policy().offsets[:-1]).max() < 192
        search.advance(search.actions())
    assert 200 * simulations < search.nbytes / len(batch) < 8192 + 4096 * simulations


def changed(array, value):
    array = np.array(array, float)
    array.flat[-1] = value
    return array


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p, v: (changed(p, np.nan), v), r"leaf 5 \(of game 5\): a prior is NaN"),
        (lambda p, v: (changed(p, np.inf), v), r"a prior is NaN or \+inf"),
        (lambda p, v: (p - np.inf, v), "leaf 0 .* all its priors are -inf"),
        (lambda p, v: (p, changed(v, np.nan)), "leaf 5 .* a value is NaN"),
        (lambda p, v: (p, changed(v, -np.inf)), "a value is not between -4000 and 4000"),
        (lambda p, v: (p[1:], v), r"priors must have the shape \(\d+,\), .* or \(6, 3008\), not"),
        (lambda p, v: (p[:, None], v), "priors must have the shape"),
        (lambda p, v: (0.0, v), r"priors must have the shape .* not \(\)"),
        (lambda p, v: (p, v[:, 0]), r"values must have the shape \(6, 2\), .* not \(6,\)"),
        (lambda p, v: (p, v.T), r"not \(2, 6\)"),
        (lambda p, v: (p, None), "values must be numbers"),
        (lambda p, v: ([[1], [1, 2]], v), "priors must be one array"),
    ],
)
def test_a_bad_answer_is_refused_and_a_good_one_may_follow(spoil, message):
    clean, search = (tm.Search(batch_at(4), simulations=6, seed=1) for _ in range(2))
    run(clean)
    for count, leaves in enumerate(search):
        if count < 2:
            with pytest.raises(tm.TerraMysticaError, match=message):
                search.submit(*spoil(*hashed(leaves)))
        search.submit(*hashed(leaves))
    assert_same(clean.policy(), search.policy())


def test_calls_out_of_order_say_what_is_missing():
    batch = batch_at(4)
    search = tm.Search(batch, simulations=4, seed=1)
    for call in (search.policy, search.actions):
        with pytest.raises(tm.TerraMysticaError, match="game 0: it has not been searched"):
            call()
    with pytest.raises(tm.TerraMysticaError, match="no leaves wait"):
        search.submit([], [])
    with pytest.raises(tm.TerraMysticaError, match="call submit"):
        list(search)
    run(search)
    before = list(batch)
    with pytest.raises(tm.IllegalActionError, match="game 5"):
        search.advance([*search.actions()[:5], 0])
    with pytest.raises(tm.TerraMysticaError, match="got 1 actions for 6 games"):
        search.advance([0])
    assert list(batch) == before
    batch.reset([2])
    with pytest.raises(tm.TerraMysticaError, match="game 2: the batch has changed it"):
        search.actions()
    assert set(run(search)) == {2}


def test_a_game_that_was_replaced_may_advance_without_a_search():
    batch = batch_at(4)
    search = tm.Search(batch, simulations=4, seed=1)
    run(search)
    batch.reset([2])
    search.advance(batch.choose("random", [2]), [2])
    assert set(run(search)) == {2}


@pytest.mark.parametrize(
    "options",
    [{"simulations": 0}, {"leaves": 0}, {"noise": -1}, {"noise": np.nan}, {"exploration": "x"}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(tm.TerraMysticaError, match=next(iter(options))):
        tm.Search(batch_at(0), **options)


def test_a_search_needs_a_batch_and_cannot_be_copied():
    with pytest.raises(TypeError, match="needs a Batch"):
        tm.Search(tm.Game())
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(tm.Search(batch_at(0)))
