import pickle

import pytest

import terramystica as tm


def test_a_player_is_an_immutable_snapshot(duel, find):
    game = duel({"bonus": "BON3", "favors": ["FAV9"]})
    before = game.players[0]
    game.apply(find(game, "upgrade F4 to TP"))
    after = game.players[0]
    assert (before.coins, before.workers, before.buildings) == (15, 3, {"F4": "D"})
    assert (after.coins, after.workers, after.buildings) == (12, 1, {"F4": "TP"})
    assert before.income == tm.Goods(coins=6 + 3, workers=2)
    assert after.income == tm.Goods(coins=6 + 3 + 2, workers=1, power=1)
    assert before != after == game.players[0] == pickle.loads(pickle.dumps(after))
    with pytest.raises(AttributeError):
        after.coins = 99


def test_a_hex_tells_what_stands_on_it(duel):
    game = duel()
    assert game["f3"] == tm.Hex("F3", 5, 4, 9, False, "yellow", "TE", 1, False)
    assert (game["r0"].terrain, game["r0"].owner, game["A1"].on_edge) == ("river", None, True)
    with pytest.raises(tm.BoardError, match="no hex 'Z9'"):
        game["Z9"]


def test_the_questions_of_an_evaluation(duel):
    game = duel({"buildings": {"F4": "D", "E6": "D", "A1": "D"}})
    assert game.reachable(0) == ("A2", "B1", "D4", "E5", "E7", "G2")
    assert game.largest_network(0) == 2
    assert [game.spades_needed(0, it) for it in ("A3", "A2", "B1", "F3", "r0")] == [
        0,
        1,
        3,
        None,
        None,
    ]
    # Air and the larger network, against fire, earth and second place; then 18 and 17 coins.
    assert game.projected_scores() == (20 + 8 + 18 + 7, 20 + 16 + 12 + 6)
    for seat in (-1, 2, 256, 10**30):
        with pytest.raises(tm.TerraMysticaError, match="no seat"):
            game.reachable(seat)


def test_supplies_follow_the_play(duel, find):
    game = duel({"priests": 1, "favors": ["FAV1"]}, payment="auto", bonus_coins={"BON3": 2})
    assert (game.favor_supply["FAV1"], game.favor_supply["FAV5"]) == (0, 3)
    for text in ("send p to FIRE for 2", "action ACT2", "pass BON3"):
        game.apply(find(game, text))
    assert game.cult_slots["FIRE"] == (None, 0, None, None)
    assert game.power_actions_used == ("ACT2",)
    assert (game.players[0].bonus, game.players[0].coins) == ("BON3", 17)
    assert "BON3" not in game.bonus_supply
    assert game.pass_order == (0,) and [p.passed for p in game.players] == [True, False]


def test_the_turn_tells_what_is_open(duel, find):
    game = duel({"buildings": {"F4": "TP"}})
    game.apply(find(game, "upgrade F4 to TE"))
    assert (game.turn.favors, game.turn.actions_left, game.decision) == (1, 0, "favor")


def test_an_open_auction_shows_its_lots(find):
    game = tm.Game(factions=["witches", "nomads"], rules=tm.Rules(auction="open"))
    game.apply(find(game, "bid 7 on 2"))
    assert game.lots == (tm.Lot("witches", None, 0), tm.Lot("nomads", 0, 7))
    game.apply(find(game, "bid 0 on 1"))
    assert (game.lots, game.turn_order, game.scores) == ((), (1, 0), (33, 40))


@pytest.mark.parametrize("seed", range(3))
def test_every_attribute_can_be_read_throughout_a_game(varied_game, walk, seed):
    def read_all(thing):
        return {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}

    game = varied_game(seed)
    for step, _ in enumerate(walk(game, seed)):
        if step < 12 or step % 10 == 0:
            assert read_all(game)["scores"] == tuple(read_all(p)["vp"] for p in game.players)
            assert all(sum(p.vp_by_source.values()) == p.vp for p in game.players)
    assert read_all(game)["scores"] == game.projected_scores()


@pytest.mark.parametrize("faction", list(tm.Faction)[:20])
def test_the_faction_table_agrees_with_play(faction):
    info, rival = faction.info, "nomads" if faction.info.home == "gray" else "dwarves"
    built = {"A1": "D", "A2": "D", "A3": "TP", "A4": "TE", "A5": "SH"}
    position = {"players": [{"faction": faction, "buildings": built}, rival]}
    player = tm.Game.from_dict(position).players[0]
    incomes = [info.income[kind][list(built.values()).count(kind)] for kind in info.income]
    assert player.income == tuple(map(sum, zip(*incomes, strict=True)))
    new = tm.Game(factions=[faction, rival]).players[0]
    assert (new.coins, new.workers, new.priests, 0) == info.start
    assert (new.power, new.cults, new.shipping) == (info.power, info.cults, info.shipping)


def test_the_tile_tables():
    assert tm.BonusTile.BON7.info.pass_vp["TP"] == 2
    assert tm.BonusTile.BON1.info.action is tm.Space.BON1
    assert tm.FavorTile.FAV11.info.building_vp["D"] == 2
    assert (tm.FavorTile.FAV8.info.cult, tm.FavorTile.FAV8.info.income.power) == ("AIR", 4)
    assert (tm.TownTile.TW6.info.keys, tm.TownTile.TW1.info.goods.coins) == (2, 6)
    assert (tm.RoundTile.SCORE9.info.cult, tm.RoundTile.SCORE2.info.town_vp) == (None, 5)
    assert (tm.Space.ACT6.info.power, tm.Space.ACT6.info.spades) == (6, 2)
    assert tm.Faction.DWARVES.info.abilities == {"jumps"}
    assert tm.Faction.WITCHES.info.landscape == "Raven's Blunder"


def test_rewards_are_those_of_a_batch():
    game = tm.Game(players=3, seed=1, payment="auto")
    bot = tm.bot("random")
    while not game.is_over:
        before, action = game.copy(), bot.choose(game)
        game.apply(action)
    for kind in ("win", "rank", "score", "vp"):
        batch = tm.Batch(1, players=3, payment="auto", reward=kind)
        batch[0] = before
        assert game.rewards(kind, before.scores) == batch.step([action]).rewards[0].tolist()
    for arguments in [("vp",), ("vp", [1]), ("luck",)]:
        with pytest.raises(ValueError):
            game.rewards(*arguments)


def test_a_record_takes_a_name_for_each_seat():
    game = tm.Game(players=2, seed=1)
    assert tm.loads(game.record(names=["Ann", "best"]).dumps()).names == ("Ann", "best")
    for names in (["Ann"], ["Ann", 2]):
        with pytest.raises(tm.TerraMysticaError, match="each of 2 seats"):
            game.record(names)
