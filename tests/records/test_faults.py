"""Small inputs that were once misread, each with its right result."""

import os
import re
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


def with_line_above(line):
    text = (FAULTS / "ledger_drop_during_picks.txt").read_text(encoding="utf-8")
    return tm.loads(f"{line}\n{text}")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("optoin loose-dig", "option loose-dig"),
        ("option: loose-dig", "option loose-dig"),
        ("optionloose-dig", "option loose-dig"),
        ("option loose dig", "option loose-dig"),
        ("loose-dig", "option loose-dig"),
        ("optoin landscapes", "option landscapes"),
        ("mpa be8f6ebf549404d015547152d5f2a1906ae8dd90", "map be8f"),
        ("Aded final scoring tile: connected-distance", "added final .*: connected-distance"),
        ("Added final scoring tile connected-sa-sh-distance", "added .* connected-sa-sh-distance"),
    ],
)
def test_a_garbled_heading_is_refused_at_its_line(line, meant):
    with pytest.raises(tm.RecordError, match=f"^line 1: cannot read .*: write '{meant}"):
        with_line_above(line)


def test_a_garbled_first_command_is_no_title():
    commands = tm.load(FAULTS / "ledger_drop_during_picks.txt").to_commands()
    with pytest.raises(tm.RecordError, match=r"^line 1: cannot read 'optoin loose-dig'"):
        tm.loads(f"optoin loose-dig\n{commands}")


@pytest.mark.parametrize(
    ("line", "is_noted"),
    [
        (" no loose-dig", True),
        ("option two was better", True),
        ("Player 3: somebody", True),
        ("strict-leech", False),  # the header has it anyway
        ("No landscapes", False),
        ("We chose to play without loose-dig", False),
    ],
)
def test_a_comment_like_a_heading_changes_nothing(line, is_noted):
    plain, record = with_line_above(""), with_line_above(line)
    assert (record.final(), record.names) == (plain.final(), plain.names)
    note = "line 1 is much like a heading, and was taken for a comment"
    assert list(record.notes) == [note] * is_noted + list(plain.notes)


def test_a_garbled_name_gets_a_note():
    record = with_line_above("Player 1: a\nPlayer 2: b\nPlyaer 3: c")
    assert record.notes == ("the header lacks the name of a player",)


@pytest.mark.parametrize("option", ["Landscapes expansion", "Final Scoring Tiles"])
def test_a_garbled_option_of_a_log_gets_a_note(option):
    text = (FAULTS / "bga_cultists_decline.txt").read_text(encoding="utf-8")
    notes = tm.loads(re.sub(f"(?i){option}", option[::-1], text)).notes
    assert any("lacks its line" in note and option.lower() in note for note in notes)


def test_a_misspelled_faction_in_a_ledger_without_columns_is_refused():
    lines = (FAULTS / "ledger_drop_during_picks.txt").read_text(encoding="utf-8").split("\n")
    bare = "\n".join(re.sub("\t.*\t", " ", line) for line in lines[:16])
    assert tm.loads(f"{bare}\n witchs build E6").final() == tm.loads(bare).final()
    with pytest.raises(tm.RecordError, match=r"^line 17: 'witchs' is not in this game"):
        tm.loads(f"{bare}\nwitchs build E6")


@pytest.mark.parametrize(
    "form", ["<div>p1 {}</div>", "| 12 | p1 {} |", "'p1 {}',", "\x1b[32mp1 {}\x1b[0m", "{}"]
)
def test_a_move_of_a_log_in_markup_or_without_its_name_is_never_skipped(form):
    lines = (FAULTS / "bga_conversion_in_cleanup.txt").read_text(encoding="utf-8").split("\n")
    start, move = "\n".join(lines[:14]), lines[14].removeprefix("p1 ")
    assert tm.loads(f"{start}\nif p1 passes I win").final() == tm.loads(start).final()
    with pytest.raises(tm.RecordError, match=r"^line 15: this is no line of a player"):
        tm.loads(f"{start}\n{form.format(move)}")


def test_a_position_may_open_with_a_comment_as_a_record_may():
    text = '{"format": "terramystica-position", "players": ["witches", "nomads"]}'
    assert tm.loads(f"// a note\n{text}").final() == tm.loads(text).final()
