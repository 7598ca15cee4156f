import argparse
import json
import subprocess
import sys

import pytest

import terramystica as tm
from terramystica.cli._flags import add_game_flags, game_options


def options(*words):
    parser = argparse.ArgumentParser()
    add_game_flags(parser)
    return game_options(parser.parse_args(words))


@pytest.mark.parametrize(
    ("words", "status"),
    [((), 2), (("nonsense",), 2), (("board",), 2), (("board", "."), 1), (("board", "-h"), 0)],
)
def test_exit_statuses(cli, words, status):
    result = cli(*words)
    assert result.returncode == status
    assert bool(result.stderr) == (status != 0) and "Traceback" not in result.stderr


def test_the_package_runs_as_a_module_and_imports_nothing_heavy(child_env):
    command = [sys.executable, "-X", "importtime", "-m", "terramystica", "--version"]
    result = subprocess.run(command, env=child_env, capture_output=True, text=True, check=True)
    assert result.stdout == f"terramystica {tm.__version__}\n"
    assert "terramystica.game" in result.stderr and "numpy" not in result.stderr


def test_each_rule_has_a_flag():
    for name, default in vars(tm.Rules()).items():
        if isinstance(default, bool):
            flag = f"--{'no-' if default else ''}{name.replace('_', '-')}"
            assert options(flag)["rules"] == tm.Rules(**{name: not default})
    given = options(
        "--auction", "fast", "--variable-version", "4", "--no-town-tiles", "--ice-factions"
    )
    assert given["rules"] == tm.Rules(
        auction="fast",
        variable_version=4,
        mini_expansions=["shipping-bonus", "temple-scoring-tile"],
        fire_and_ice=["ice"],
    )
    assert set(options().values()) == {None}


def test_a_rule_flag_does_not_shut_out_a_named_faction():
    game = tm.Game(**options("--factions", "Yetis,nomads", "--landscapes"))
    assert game.rules == tm.Rules(fire_and_ice=True, landscapes=True)


def test_a_setup_is_a_list_of_tiles_or_json_or_a_file(tmp_path):
    text = '{"rounds": ["SCORE2", "SCORE1"], "bonus": ["BON3"], "final": "building-on-edge"}'
    (tmp_path / "setup.json").write_text(text, encoding="utf-16")
    expected = tm.Setup(["SCORE2", "SCORE1"], ["BON3"], "building-on-edge", [10, 30])
    for setup in ("score2,BON3,building-on-edge,SCORE1", text, str(tmp_path / "setup.json")):
        assert options("--setup", setup, "--starting-vp", "10,30")["setup"] == expected


def test_a_board_is_not_replaced_by_its_picture(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("Y,U,K\nB,G\n")
    refused = cli("board", path, "--svg", f"{tmp_path}/./board.txt")
    assert (refused.returncode, path.read_text()) == (2, "Y,U,K\nB,G\n")
    assert "would be overwritten" in refused.stderr


class Talkative:
    def choose(self, game):
        print("thinking")
        return game.legal_actions()[0]


def test_what_a_bot_prints_stays_out_of_the_result(cli):
    done = cli("simulate", "--games", 1, "--bots", f"{__name__}:Talkative", "--json")
    assert json.loads(done.stdout)["games"] == 1
    assert "thinking" in done.stderr
