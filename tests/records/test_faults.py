"""Small inputs that were once misread, each with its right result."""

import os
import subprocess
from pathlib import Path

import pytest

import terramystica as tm

FAULTS = Path(__file__).parents[1] / "faults"


def final(name):
    return tm.load(FAULTS / name).final()


def test_the_costless_transformation_before_a_first_dwelling_is_no_move():
    game = final("bga_ice_setup_row.txt")
    assert (game.round, game.players[0].color, game["E9"].terrain) == (1, "green", "ice")


def test_the_shapeshifters_change_their_terrain():
    player = final("bga_shapeshifters_shift.txt").players[0]
    assert (player.home, sum(player.power)) == ("green", 8 - 5)


def test_the_shapeshifters_buy_a_token():
    player = final("bga_shapeshifters_token.txt").players[0]
    assert (player.vp, player.power) == (19, (4, 4, 1))


def test_the_riverwalkers_unlock_a_terrain():
    player = final("bga_riverwalkers_unlock.txt").players[0]
    assert ("red" in player.unlocked, player.buildings["E3"]) == (True, "D")
    assert player.coins == 15 - 1 - 2


def test_a_conversion_in_the_cleanup():
    record = tm.load(FAULTS / "bga_conversion_in_cleanup.txt")
    before, after = (record.position(line=line).players[0] for line in (22, 23))
    assert (after.workers - before.workers, after.coins - before.coins) == (-1, 1)
    assert record.final()["E6"].terrain == "black"


def test_the_archipelago():
    game = final("bga_archipelago.txt")
    assert (game.board.name, game.round) == ("archipelago", 1)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("bga_no_hexes.txt", "line 7: this older log names no hexes"),
        ("bga_replay_export.json", "Board Game Arena's replay data.*copy the text log"),
    ],
)
def test_what_cannot_be_replayed_is_named(name, reason):
    with pytest.raises(tm.RecordError, match=reason):
        tm.load(FAULTS / name)


def test_the_sites_json(shared):
    record = tm.load(shared / "ledgers/faults/snellman_view_game.json")
    assert record.scores == {"witches": 65, "nomads": 63, "engineers": 46}
    text = Path(record.source).read_text()
    assert (record.rows_checked, record.names) == (text.count('"commands"'), ("p1", "p2", "p3"))


def test_a_command_list_as_the_site_stores_it(shared):
    scores = tm.load(shared / "ledgers/faults/commands_as_stored.txt").scores
    assert scores == {"engineers": 161, "mermaids": 152, "darklings": 143, "nomads": 140}


def test_a_player_who_drops_out_during_the_picks():
    record = tm.load(FAULTS / "ledger_drop_during_picks.txt")
    assert record.scores == {"witches": 61, "nomads": 45, "engineers": 48}
    assert tm.loads(record.to_commands()).final() == record.final()


def test_a_seat_without_a_faction():
    record = tm.load(FAULTS / "ledger_no_faction.txt")
    assert record.scores == {"witches": 61, "engineers": 48}
    assert record.notes[0].startswith("player2 left before picking a faction")


def test_a_board_on_one_line():
    assert tm.Board.load(FAULTS / "board_one_line.txt").rows[::3] == ("YUKIGSR", "RGIKSU")


def test_an_export_gives_up_a_favor_tile_that_cannot_be_taken():
    commands = tm.load(FAULTS / "export_no_favor_left.txt").to_commands()
    assert "chaosmagicians: -GAIN_FAVOR" in commands.split("\n")


def test_the_reference_accepts_that_export(shared, tmp_path):
    if "SNELLMAN" not in os.environ:
        pytest.skip("set SNELLMAN to a checkout of jsnell/terra-mystica")
    record, path = tm.load(FAULTS / "export_no_favor_left.txt"), tmp_path / "commands.txt"
    path.write_text(record.to_commands())
    ledger = subprocess.check_output(["perl", shared / "tools/snellman_replay.pl", path])
    assert tm.loads(ledger).scores == record.scores


def test_a_position_edited_by_hand_can_be_printed():
    assert "Witches" in str(final("position_passed.json"))


def test_the_alchemists_power_comes_after_their_conversion():
    assert final("bga_alchemists_late_power.txt").players[0].power == (0, 5, 4)


def test_the_cultists_decline_their_step():
    game = final("bga_cultists_decline.txt")
    assert game.players[0].cults == tm.Faction.CULTISTS.info.cults
    assert game["E7"].building == "TP"


def test_a_ledger_that_lacks_its_header_is_refused_with_the_remedy():
    text = (FAULTS / "ledger_drop_during_picks.txt").read_text()
    with pytest.raises(tm.RecordError, match="Load full log"):
        tm.loads(text[text.index("witches") :])


def test_an_option_with_a_note_beside_it_still_holds():
    text = (FAULTS / "ledger_drop_during_picks.txt").read_text()
    noted = text.replace("strict-leech", "strict-leech\tas in the league")
    assert tm.loads(noted).final().rules == tm.loads(text).final().rules


@pytest.mark.parametrize("name", ["击尽彻徽", "Zoë", "Иван", "메썹락"])
def test_a_name_in_utf_8_is_never_read_in_another_encoding(name):
    text = (FAULTS / "bga_cultists_decline.txt").read_text()
    assert tm.loads(text.replace("p1", name).encode()).names[0] == name
