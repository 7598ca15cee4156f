"""What the fuzzers found, each reduced to its cause."""

import binascii

import pytest

import terramystica as tm


def test_explaining_a_bid_names_no_holder_where_nobody_has_bid():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="open"))
    reason = game._explain(game.current_player, game.parse("bid 3 on 2"))
    assert reason.endswith("it is not on offer now")


def test_state_bytes_with_a_gap_among_the_sealed_maxima_are_refused():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
    game.apply(game.parse("bid 37 on 1"))
    data = game.to_bytes()[:-4].replace(bytes([37, 255, 255, 255]), bytes([255, 37, 255, 255]))
    with pytest.raises(tm.RecordError, match="maxima: are named in order"):
        tm.Game.from_bytes(data + binascii.crc32(data).to_bytes(4, "little"))
