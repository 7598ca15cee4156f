"""What a network is given by a batch, and how its answers become actions."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import terramystica as tm
from terramystica import observation

EVERYTHING = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="fast")
SHORT_ROW_FIRST = "fire-and-ice"


def played(n=24, steps=150, **options):
    batch = tm.Batch(n, **{"players": 3, "seed": 1, "payment": "auto"} | options)
    for step in range(steps):
        going = np.flatnonzero(batch.current_players[: 1 + step % n * 3] >= 0)
        batch.step(batch.choose(indices=going), going)
    return batch


def assert_same(ours, theirs):
    for one, other in zip(ours, theirs, strict=True):
        assert one.dtype == other.dtype
        np.testing.assert_array_equal(one, other)


@pytest.mark.parametrize("board", ["original", SHORT_ROW_FIRST])
def test_kept_observations_equal_fresh_ones_whatever_happens_to_a_slot(board):
    batch = tm.Batch(6, players=5, seed=2, payment="auto", rules=EVERYTHING, board=board)
    kept = batch.observations
    for step in range(600):
        batch.step(batch.choose("greedy" if step % 8 == 0 else "random"))
        if step % 97 == 96:
            batch.copy_slots([0, 1], [1, 2])
            batch.reset([3])
            batch[4] = tm.Game(
                players=5, seed=step, board=board, rules=tm.Rules(mini_expansions=False)
            )
        assert all(map(np.array_equal, kept, batch.observe())), step


def test_legal_actions_are_the_masks_as_lists():
    batch = played(600, 30, threads=3)
    actions, offsets = batch.legal_actions()
    games, ids = np.nonzero(batch.masks)
    assert actions.tolist() == ids.tolist()
    assert offsets.tolist() == np.searchsorted(games, range(601)).tolist()
    actions, offsets = batch.legal_actions([7, 7, 2])
    assert actions[offsets[2] :].tolist() == batch[2].legal_actions()
    assert [part.tolist() for part in batch.legal_actions([])] == [[], [0]]


def test_a_finished_game_has_no_actions_to_list_or_draw():
    batch = played(1, 1000, auto_reset=False)
    assert batch.legal_actions().offsets.tolist() == [0, 0]
    with pytest.raises(tm.IllegalActionError, match="game 0: the game is over"):
        batch.sample(np.zeros((1, tm.NUM_ACTIONS)))


@pytest.mark.parametrize("temperature", [0.5, 1, 3])
def test_samples_follow_the_softmax(temperature):
    batch = tm.Batch(20_000, factions=["witches", "nomads"], seed=1)
    actions = batch[0].legal_actions()
    logits = np.linspace(1000, 1003, len(actions))
    logits[[0, -1]] = -np.inf
    drawn = batch.sample(np.tile(logits, len(batch)), temperature)
    weights = np.exp((logits - logits.max()) / temperature)
    shares = (drawn[:, None] == actions).mean(axis=0)
    np.testing.assert_allclose(shares, weights / weights.sum(), atol=0.012)
    assert shares[0] == shares[-1] == 0


def test_samples_depend_on_the_seed_and_the_legal_logits_alone():
    one, other = played(600, 30, threads=1), played(600, 30, threads=3)
    logits = np.random.default_rng(1).normal(size=one.masks.shape).astype(np.float32)
    first = one.sample(np.where(one.masks, logits, np.nan))
    assert other.sample(logits[one.masks].astype(np.float64)).tolist() == first.tolist()
    assert one.sample(logits).tolist() != first.tolist()
    best = np.where(one.masks, logits, -np.inf).argmax(axis=1)
    assert one.sample(logits, 0).tolist() == best.tolist()
    assert one.sample(logits[[5, 3]], 0, indices=[5, 3]).tolist() == best[[5, 3]].tolist()


@pytest.mark.parametrize(
    ("logits", "options", "message"),
    [
        (np.full((2, tm.NUM_ACTIONS), [[0], [np.nan]]), {}, "game 1: .* NaN"),
        (np.full((2, tm.NUM_ACTIONS), np.inf), {}, "game 0: .*inf"),
        (np.full((2, tm.NUM_ACTIONS), -np.inf), {}, "game 0: .* all are -inf"),
        (np.zeros((3, tm.NUM_ACTIONS)), {}, "3 rows of logits for 2 games"),
        (np.zeros((2, 30)), {}, r"not the shape \(2, 30\)"),
        (np.zeros(5), {}, "5 logits for 28 legal actions"),
        (1.0, {}, r"not the shape \(\)"),
        (["a"], {}, "must be numbers"),
        (np.zeros(28), {"temperature": -1}, "temperature"),
        (np.zeros(28), {"temperature": np.nan}, "temperature"),
        (np.zeros(28), {"indices": [1, 1]}, "given twice"),
    ],
)
def test_bad_logits_are_refused_and_draw_nothing(logits, options, message):
    batch, twin = tm.Batch(2, seed=1), tm.Batch(2, seed=1)
    with pytest.raises(tm.TerraMysticaError, match=message):
        batch.sample(logits, **options)
    for _ in range(3):
        assert batch.sample(np.zeros(28)).tolist() == twin.sample(np.zeros(28)).tolist()


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("dtype", [np.float16, "float32", float])
def test_every_type_holds_the_same_numbers(dtype, compact):
    batch = played(rules=EVERYTHING, board=SHORT_ROW_FIRST, steps=400)
    planes, vectors = batch.observe(compact=compact)
    assert_same((planes[5], vectors[5]), batch[5].observation(compact=compact))
    scaled = vectors * observation.layout(3, compact=compact).scales
    assert np.abs(scaled).max() <= 6
    for options, numbers in (({}, vectors), ({"scaled": True}, scaled)):
        seen = batch.observe(dtype=dtype, compact=compact, **options)
        assert_same(seen, (planes.astype(dtype), numbers.astype(dtype)))


def test_out_is_filled_in_place_and_nothing_beside_it():
    batch = played()
    form = observation.layout()
    planes, vectors = batch.observe([1, 0], [4, 9], scaled=True)
    assert planes.dtype == np.float32

    room = np.full((4, form.size + 2), 7, np.float32)
    seen = batch.observe([1, 0], [4, 9], scaled=True, out=room[1:3, 1:-1])
    assert_same(seen, (planes, vectors))
    assert all(np.shares_memory(part, room) for part in seen)
    assert_same([room[1:3, 1:-1]], [np.hstack([vectors, planes.reshape(2, -1)])])
    assert (room[::3] == 7).all()
    assert (room[:, [0, -1]] == 7).all()

    only = np.empty((24, form.vector_size), np.int16)
    assert batch.observe(out=(None, only)).vector is only
    assert_same([only], [batch.observations.vector])
    assert len(batch.observe(indices=[], dtype=np.float32).planes) == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dtype": np.int8}, "dtype must be"),
        ({"out": np.zeros((2, 5), np.float32)}, r"shape \(2, 5761\)"),
        ({"out": np.zeros((2, 5761), np.int16)}, "must hold floats"),
        ({"out": np.zeros((2, 5761)), "dtype": np.float32}, "hold float32"),
        ({"out": np.zeros((2, 5761), order="F")}, "contiguous"),
        ({"out": (None, np.zeros((2, 1081), np.int16)), "scaled": True}, "hold float32"),
        ({"out": tm.Batch(2).observations}, "read-only"),
        ({"out": [[0.0], [0.0]]}, "must be a NumPy array"),
        ({"seats": [0]}, "1 seats for 2 games"),
        ({"seats": [0, 4]}, "game 1: there is no seat 4"),
    ],
)
def test_a_bad_request_for_observations_says_why(options, message):
    with pytest.raises((tm.TerraMysticaError, TypeError), match=message):
        tm.Batch(2).observe(**options)


def test_the_compact_form_agrees_with_the_full_one_and_with_the_game():
    batch = played(12, 500, rules=EVERYTHING, players=4, board=SHORT_ROW_FIRST)
    small, full = observation.layout(4, compact=True), observation.layout()
    for index, game in enumerate(batch[i] for i in range(len(batch))):
        viewer = index % 4
        planes, vector = game.observation(viewer, compact=True)
        whole = game.observation(viewer)
        for name in small.fields.keys() & full.fields.keys():
            expected = whole.vector[full.fields[name]]
            expected = [expected.sum()] if name.endswith(".towns") else expected
            assert vector[small.fields[name]].tolist() == list(expected), name
        owners = whole.planes[full.planes["owner"]]
        assert_same(planes[:2], [owners[0], owners[1:].max(axis=0)])
        for place in range(4):
            seat = (viewer + place) % 4
            spades = [game.spades_needed(seat, name) for name in game.reachable(seat)]
            sites = np.bincount([min(it, 2) for it in spades if it is not None], minlength=3)
            read = [
                vector[small.fields[f"player{place}.{name}"]].tolist()
                for name in ("sites", "network", "projected_vp")
            ]
            scores = game.projected_scores()
            assert read == [sites.tolist(), [game.largest_network(seat)], [scores[seat]]]
        assert (
            planes[2:].sum(axis=(1, 2)).tolist() == vector[small.fields["player0.sites"]].tolist()
        )


def test_the_compact_form_hides_sealed_bids():
    def seen_after(bid):
        game = tm.Game(factions=["witches", "nomads"], rules=tm.Rules(auction="fast"), seed=1)
        bidder = game.current_player
        game.apply(game.legal_actions()[bid])
        return game.observation(1 - bidder, compact=True)

    assert_same(seen_after(0), seen_after(9))


def described(position):
    """Version 1 of the compact form and of both forms' scales, as the sample holds it."""
    game = tm.Game.from_dict(position)
    small, full = observation.layout(len(game.players), compact=True), observation.layout()
    planes, vector = game.observation(1, compact=True)

    def divisors(form):
        return {name: int(1 / form.scales[part.start]) for name, part in form.fields.items()}

    return {
        "version": small.version,
        "planes": {name: np.flatnonzero(planes[at]).tolist() for name, at in small.planes.items()},
        "fields": [[name, vector[part].tolist()] for name, part in small.fields.items()],
        "divisors": divisors(small),
        "full divisors": {name: by for name, by in divisors(full).items() if by != 1},
    }


def test_version_1_of_the_compact_form_and_the_scales_are_frozen(samples):
    position = json.loads((samples / "observation-1.json").read_text())["position"]
    assert described(position) == json.loads((samples / "observation-compact-1.json").read_text())


def test_the_manual_lists_the_compact_layout():
    page = (Path(__file__).parents[2] / "docs" / "compact.md").read_text(encoding="utf-8")
    form = observation.layout(2, compact=True)
    assert re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE) == [
        (name.removeprefix("player0."), str(part.stop - part.start))
        for name, part in [*form.planes.items(), *form.fields.items()]
        if not name.startswith("player1.")
    ]
    for players in tm.PLAYER_COUNTS:
        assert str(observation.layout(players, compact=True).vector_size) in page
