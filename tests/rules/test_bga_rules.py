"""Where real games show that Board Game Arena plays otherwise. Each case is tried both ways."""

import pytest

import scenarios
import terramystica as tm
from scenarios import change, listed, player, refused, take

both_ways = pytest.mark.parametrize("bga", [False, True])


def scenario(bga, tile="SCORE9", rules=(), **given):
    return scenarios.scenario(tile, {"bga": bga, **dict(rules)}, **given)


class TestTheKeyOfANewTown:
    def founded_by_fav5(self, bga, **rules):
        witches = player("A1:TP A2:TP A3 A4", cults=(8, 0, 0, 0), power=(0, 3, 0))
        game = scenario(bga, rules=rules, witches=witches)
        game.play("upgrade A1 to TE. +FAV5")
        return game

    @both_ways
    def test_it_serves_before_the_tile_is_picked(self, bga):
        game = self.founded_by_fav5(bga)
        assert game.turn.towns == 1
        assert game.players[0].cults[0] == (10 if bga else 9)
        assert ("convert 3PW to 1W" in listed(game)) == bga

    @both_ways
    @pytest.mark.parametrize(("tile", "keys"), [("TW1", 0), ("TW6", 1)])
    def test_the_tile_does_not_bring_it_again(self, bga, tile, keys):
        game = self.founded_by_fav5(bga)
        game.play(f"+{tile}")
        assert (game.players[0].cults[0], game.players[0].keys) == (10, keys)

    def test_it_waits_where_a_tile_may_have_none(self):
        game = self.founded_by_fav5(True, keyless_tw8=True)
        game.play("+TW8")
        assert (game.players[0].cults[0], game.players[0].keys) == (9, 0)


class TestTheAlchemistsPower:
    def alchemists(self, bga):
        return scenario(bga, alchemists=player("A1:TP A2:TP A3 A4", power=(0, 6, 6)), nomads="B1")

    @both_ways
    def test_a_town_and_conversions_come_before_it(self, bga):
        game = self.alchemists(bga)
        game.play("upgrade A1 to SH. +TW1. convert 6PW to 6C")
        assert game.turn_player == 1
        assert game.players[0].power == ((0, 6, 6) if bga else (6, 0, 6))

    def test_a_command_fetches_it_once_for_use_in_that_turn(self):
        game = self.alchemists(True)
        refused(game, "+12PW", "by hand")
        game.play("upgrade A1 to SH. convert 6PW to 6C. +12PW")
        refused(game, "+12PW", "by hand")
        game.play("convert 6PW to 6C. +TW1")
        assert (game.turn_player, game.players[0].power) == (1, (6, 6, 0))

    def test_it_survives_storing(self):
        game = self.alchemists(True)
        game.play("upgrade A1 to SH")
        for again in (tm.Game.from_bytes(game.to_bytes()), tm.Game.from_dict(game.to_dict())):
            again.play("+TW1")
            assert again.players[0].power == (0, 0, 12)


class TestTheCultistsStep:
    @both_ways
    def test_it_may_be_declined(self, bga):
        game = scenario(bga, cultists=player("A1", cults=(9, 9, 9, 9), keys=1), nomads="A2")
        game.play("upgrade A1 to TP\nleech")
        if not bga:
            refused(game, "-CULT", "only under BGA's rules")
            return
        take(game, "-CULT")
        cultists = game.players[0]
        assert (cultists.cults, cultists.keys, game.current_player) == ((9, 9, 9, 9), 1, 1)

    def test_other_factions_must_take_their_steps(self):
        game = scenario(True, witches=player("A1", bonus="BON2"))
        game.play("action BON2")
        refused(game, "-CULT", "only the cultists may")


class TestConverting:
    @both_ways
    def test_it_is_open_while_a_cult_bonus_leaves_spades(self, bga):
        game = scenario(bga, "SCORE8", witches=player("A1", cults=(0, 0, 0, 4)))
        game.play("pass BON3")
        assert (game.phase, game.decision) == ("cult_bonus", "spades")
        assert listed(game.copy(payment="auto"), "convert") == set()
        assert ("convert 1W to 1C" in listed(game)) == bga
        if bga:
            assert change(game, "convert 1W to 1C") == {"workers": -1, "coins": 1}
        else:
            refused(game, "convert 1W to 1C", "has not begun")

    @both_ways
    def test_it_is_open_after_a_pass(self, bga):
        game = scenario(bga, witches="A1", nomads="I1")
        take(game, "pass BON3")
        assert game.players[0].bonus == "BON3"
        assert game.current_player == (0 if bga else 1)
        if bga:
            assert {action.kind for action in game.legal_actions()} == {"burn", "convert", "done"}
            take(game, "convert 1W to 1C", "done")
            assert (game.players[0].coins, game.current_player) == (31, 1)

    def test_the_last_pass_waits_for_it_before_the_income(self):
        game = scenario(True, witches="A1")
        take(game, "pass BON3", "convert 1W to 1C")
        assert game.round == 1
        take(game, "done")
        assert game.round == 2

    @pytest.mark.parametrize("payment", ["exact", "auto"])
    def test_nothing_else_is(self, payment):
        game = scenario(True, mermaids="F2:TP F1:TP G1:TP E1", nomads="I1").copy(payment=payment)
        take(game, "pass BON3")
        refused(game, "mermaids: connect r20", "have passed")
        assert game.current_player == (0 if payment == "exact" else 1)


def test_the_flag_reaches_a_game_and_its_record(cli, tmp_path):
    done = cli("simulate", "--bga", "--games", "1", "--seed", "1", "--records", str(tmp_path))
    assert done.returncode == 0, done.stderr
    [record] = map(tm.load, tmp_path.rglob("*.json"))
    assert record.final().rules == tm.Rules(bga=True)
    assert tm.loads(record.to_commands()).final() == record.final()
