"""What the fuzzers found, each reduced to its cause."""

import terramystica as tm


def test_explaining_a_bid_names_no_holder_where_nobody_has_bid():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="open"))
    reason = game._explain(game.current_player, game.parse("bid 3 on 2"))
    assert reason.endswith("it is not on offer now")
