"""Command lists need words that our own rules do without."""

import os
import subprocess
from pathlib import Path

import pytest

import terramystica as tm

NO_FAVOR_LEFT = Path(__file__).parents[1] / "faults" / "export_no_favor_left.txt"


def test_a_favor_pick_that_no_tile_is_left_for_is_given_up():
    record = tm.load(NO_FAVOR_LEFT)
    commands = record.to_commands()
    assert commands.count("GAIN_FAVOR") == 1
    assert "B5 to TE\nchaosmagicians: +FAV1\nchaosmagicians: -GAIN_FAVOR\n" in commands
    assert tm.loads(commands).final() == record.final()


def test_the_reference_accepts_that_game_and_refuses_it_without_those_words(shared, tmp_path):
    if "SNELLMAN" not in os.environ:
        pytest.skip("set SNELLMAN to a checkout of jsnell/terra-mystica")

    def complaint(file):
        command = ["perl", shared / "tools" / "snellman_replay.pl", file]
        return subprocess.run(command, capture_output=True, text=True).stderr

    exported = tmp_path / "exported.txt"
    exported.write_text(tm.load(NO_FAVOR_LEFT).to_commands())
    assert complaint(exported) == ""
    assert "favor" in complaint(NO_FAVOR_LEFT).lower()
