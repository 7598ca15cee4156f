"""Weights files of each version, frozen and damaged."""

import gzip
import random

import numpy as np
import pytest

import terramystica as tm
from terramystica import _sim
from terramystica.bots.weights import shipped_weights
from terramystica.training import provenance


@pytest.fixture
def frozen(samples, tmp_path):
    def unpack(version):
        path = tmp_path / f"{version}.weights"
        path.write_bytes(gzip.decompress((samples / f"weights-v{version}.gz").read_bytes()))
        return path

    return unpack


def values(path, samples):
    bot = tm.bot("best", weights=path, iterations=0)
    found = []
    for game in list(tm.load(samples / "record-v1.json"))[8::11]:
        game = game.copy(payment="auto")
        first = min(tm.analyze(game, bot=bot), key=lambda ranked: ranked.action)
        found.append(round(first.scores[(game.current_player + 1) % len(game.players)], 2))
    return found


# Every row of a sample differs from its neighbours, so a moved or changed input changes these.


def test_version_1_gives_the_same_values(frozen, samples):
    assert values(frozen(1), samples) == [9.26, 7.26, 38.03, 28.43, 17.04, 25.34, 20.14, 85.0]


def test_version_2_gives_the_same_values_and_choices(frozen, samples):
    assert values(frozen(2), samples) == [52.5, 51.87, 75.7, 76.64, 76.25, 72.04, 56.35, 85.0]
    bot = tm.bot("fast", weights=frozen(2))
    games = [game.copy(payment="auto") for game in tm.load(samples / "record-v1.json")][8::11]
    assert [int(bot.choose(game)) for game in games] == [4, 4, 18, 60, 827, 4, 592, 10]
    assert provenance(frozen(2)) == {"note": "a pattern"}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ["fast", "best(iterations=4)"])
def test_each_version_plays_a_whole_game(frozen, version, name):
    game, bot = tm.Game(players=2, seed=1), tm.bot(name, weights=frozen(version))
    while not game.is_over:
        game.apply(bot.choose(game))
    assert game.round == 6


@pytest.mark.parametrize("bot", ["best", "fast"])
def test_the_shipped_weights_are_small_and_say_where_they_came_from(bot, tmp_path):
    path = tmp_path / "weights"
    path.write_bytes(shipped_weights(bot))
    assert len(shipped_weights("best")) + len(shipped_weights("fast")) < 5_000_000
    assert provenance(path)["data"] == "self-play"
    assert provenance(path)["games"] > 10_000


def test_rows_of_every_size_are_stored_exactly():
    edges = [[0, 0, 0], *([-(2**bits), 0, 2**bits - 1] for bits in range(16))]
    table = np.array(edges + [[0, 2**bits, 0] for bits in range(15)], np.int16)
    text, tensors = _sim.read_weights(_sim.write_weights("é", {"edges": table}))
    assert (text.decode(), tensors["edges"].tolist()) == ("é", table.tolist())


def rewritten(change, tmp_path):
    tensors = dict(_sim.read_weights(shipped_weights("fast"))[1])
    change(tensors)
    path = tmp_path / "changed.weights"
    path.write_bytes(_sim.write_weights("{}", tensors))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.pop("layer.context"), "layer.context is missing"),
        (lambda it: it.pop("players"), "its width"),
        (lambda it: it.update(moons=it["coins"]), "later release: this one has no place for moons"),
        (lambda it: it.update(keys=it["coins"]), "no place for keys in that shape"),
    ],
)
def test_weights_of_another_shape_are_refused(change, message, tmp_path):
    with pytest.raises(tm.BotError, match=message):
        tm.bot("fast", weights=rewritten(change, tmp_path))


def test_a_block_that_the_file_lacks_counts_as_zero(tmp_path):
    game = tm.Game(seed=1)

    def scores(change):
        return game.playouts(3, seed=1, bot=tm.bot("fast", weights=rewritten(change, tmp_path)))

    shorter = scores(lambda it: it.update(faction=it["faction"][:8]) or it.pop("purse"))

    def zeroed(tensors):
        tensors["faction"][8:] = tensors["purse"][:] = 0

    assert np.array_equal(shorter, scores(zeroed))
    assert not np.array_equal(shorter, scores(lambda it: None))


def test_any_numbers_play_legal_games(tmp_path):
    rng = np.random.default_rng(1)

    def scramble(tensors):
        for name, tensor in tensors.items():
            tensors[name] = rng.integers(-(2**15), 2**15, tensor.shape, np.int16)

    game = tm.Game(players=2, seed=1)
    bot = tm.bot("best(iterations=6)", weights=rewritten(scramble, tmp_path))
    while not game.is_over:
        game.apply(bot.choose(game))
    assert game.round == 6


def test_a_changed_byte_or_a_later_version_is_refused(frozen):
    path, rng = frozen(2), random.Random(1)
    whole = path.read_bytes()
    for place in [5, 9, len(whole) - 1, *rng.sample(range(len(whole)), 5)]:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        with pytest.raises(tm.BotError, match="damaged"):
            tm.bot("best", weights=path)
    path.write_bytes(whole[:4] + b"\3" + whole[5:])
    with pytest.raises(tm.BotError, match="version 3, and this release reads versions 1 and 2"):
        tm.bot("best", weights=path)
