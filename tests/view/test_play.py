"""`terramystica play`, typed at through a pipe and through a pseudo-terminal."""

import io
import re
import sys

import pytest

import terramystica as tm
from terramystica.records import Record

TWO = ("--factions", "witches,nomads", "--seed", "1", "--bots", "random")


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())  # the command adds its folder

    def play(lines, *flags):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *flags)

    return play


def test_a_whole_game_in_a_pseudo_terminal(child_env, tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminal for pexpect")
    pexpect = pytest.importorskip("pexpect")
    pytest.importorskip("prompt_toolkit")
    saved = tmp_path / "game.json"
    child = pexpect.spawn(
        sys.executable,
        ["-m", "terramystica", "play", "--players", "2", "--seed", "1", "--save", str(saved)],
        env={**child_env, "TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1"},
        encoding="utf-8",
        dimensions=(50, 100),
        timeout=120,
    )
    child.delaybeforesend = None
    prompt = "\x1b[?2004h"  # prompt_toolkit switches bracketed paste on for each line
    with child:
        child.expect_exact(prompt)
        assert "48;5;" in child.before and "suits a beginner" in child.before
        child.send("setup wit")
        child.expect_exact("setup witches")
        child.send("\t\r")
        bot = tm.bot("random")
        while child.expect_exact([prompt, pexpect.EOF]) == 0:
            game = tm.load(saved).final().copy(payment="auto")
            child.send(f"{game.notation(bot.choose(game))}\r")
    record = tm.load(saved)
    assert child.exitstatus == 0 and record.is_finished
    assert f"{record.scores['witches']} VP  Witches (you)" in child.before


def test_a_mistyped_move_gets_the_reason_and_the_nearest_moves_and_play_goes_on(play):
    typed = ["biuld F4", "build E6", "999", "nomads: build F3", "\x1b[2J", "build F4"]
    result = play(typed, *TWO, "--save", "game.json")
    _, typo, illegal, number, foreign, control, *_ = result.stdout.split("place a dwelling> ")
    assert "biuld" in typo and re.search(r"nearest legal moves:\n +\d+  build F4", typo)
    assert "witches cannot" in illegal and "E6" in illegal and "nearest" in illegal
    assert "numbered 1 to 11" in number
    assert "nearest" in foreign and "nearest" in control
    assert "\x1b" not in result.stdout
    assert result.returncode == 0
    assert tm.load("game.json").moves[0].text == "build F4"


def test_undo_takes_back_the_bots_moves_too_also_after_resuming(play):
    flags = ("--factions", "witches,nomads", "--seed", "1", "--save", "game.json")
    first = play(["undo", "build F3"], *flags, "--seat", "1", "--bots", "mcts(iterations=5)")
    assert "no move to take back" in first.stdout
    play(["build D3"], "--save", "game.json")
    assert len(tm.load("game.json").moves) == 4
    play(["undo", "undo"], *flags)
    record = tm.load("game.json")
    assert len(record.moves) == 1 and record.names == ("mcts(iterations=5)", "you")


def test_lists_and_hints(play):
    out = play(["hint", "setup witches"], "--players", "2", "--seed", "1").stdout
    advice = out[out.index("These suit a beginner") :]
    assert all(f"  {name}: " in advice for name in ("witches", "nomads", "mermaids", "halflings"))
    assert re.search(r"setup \w+ +expecting \d+ VP", advice)

    out = play(["build F4", "build E9", "1", "moves", "moves upgrade f4"], *TWO).stdout
    *_, everything, some, _ = out.split("take an action> ")
    assert re.search(r"action ACT2 +pay 3 PW; get 1 P", everything)
    assert re.fullmatch(r" +\d+  upgrade F4 to TP +pay [36] C, 2 W.*\n.*", some)


def test_quitting_warns_of_an_unsaved_game_and_saving_never_overwrites(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    typed = ["build F4", "quit", "save notes.txt", "save no/such/folder", "save game.json", "quit"]
    out = play(typed, *TWO).stdout
    assert "not saved" in out and "notes.txt exists" in out and "no/such/folder" in out
    assert tm.load("game.json").moves[0].text == "build F4"

    tm.Game(seed=1).record().save("other.json")
    kept = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for flags in (["notes.txt"], ["other.json"], ["game.json", "other.json"]):
        result = play(["1"], "--save", *flags)
        assert result.returncode == 1 and flags[0] in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == kept


def test_a_saved_name_is_neither_imported_nor_shown(play):
    game = tm.Game(factions=["witches", "nomads"], seed=1)
    Record._of(game, names=["you", "this:s\x1b[2J"]).save("game.json")
    result = play(["build F4"], "game.json")
    assert result.returncode == 0 and "Nomads: build" in result.stdout
    assert "this" not in sys.modules and "\x1b" not in result.stdout


def test_a_failing_bot_is_named_and_the_last_move_is_kept(play, tmp_path):
    (tmp_path / "broken_bot.py").write_text("class Bot:\n    def choose(self, game): 1 / 0\n")
    result = play(["build F4"], *TWO, "--bots", "broken_bot:Bot", "--save", "game.json")
    assert result.returncode == 1 and "ZeroDivisionError" in result.stderr
    assert [move.text for move in tm.load("game.json").moves] == ["build F4"]


def test_the_bots_sealed_bids_stay_secret(play):
    out = play([], *TWO, "--auction", "fast", "--seat", "1").stdout
    assert "Seat 0: bids in secret" in out


def test_a_ledger_can_be_taken_over_midway(play, ledger):
    game = tm.load(ledger).position(line=200)
    out = play([], ledger, "--line", "200", "--seat", game.current_player).stdout
    assert f"{game.players[game.current_player].faction.title()}, " in out.splitlines()[-1]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--seat", "4"], 1, "--seat"),
        (["--bots", "clever"], 1, "unknown bot"),
        (["--bots", "random,random"], 1, "2"),
        (["--save", "no/folder/game.json"], 1, "no/folder/game.json"),
        (["--line", "3"], 2, "needs a FILE"),
        (["game.json", "--players", "2"], 2, "leave those flags out"),
    ],
)
def test_wrong_flags(play, flags, status, message):
    result = play([], *flags)
    assert result.returncode == status and message in result.stderr
