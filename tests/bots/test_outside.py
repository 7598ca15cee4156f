"""Bots in other processes, from both ends of the protocol."""

import io
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import terramystica as tm
from sample_bots import Exact

ROOT = Path(__file__).resolve().parents[2]
GAME = {"players": 2, "seed": 1}
posix = pytest.mark.skipif(os.name != "posix", reason="looks for processes with signals")


def command(*words):
    return "exec:" + " ".join(f'"{word}"' for word in words)


@pytest.fixture
def rogue(tmp_path):
    """Names the bot with a fault, and checks afterwards that none of its processes is left."""
    folder = tmp_path / "process ids"
    folder.mkdir()
    yield lambda fault: command(sys.executable, "-S", ROOT / "tests/bots/rogue.py", fault, folder)
    started = [int(path.name) for path in folder.iterdir()]
    assert started
    for _ in range(100):
        if not any(map(is_running, started)):
            return
        time.sleep(0.02)
    pytest.fail("a process was left behind")


def is_running(pid):
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not (stat.exists() and stat.read_text().rpartition(")")[2].split()[0] == "Z")
    except (ProcessLookupError, FileNotFoundError):
        return False


FAULTS = {
    "hang": "gave no answer within 1,500 ms",
    "exit": "ended with status 3",
    "killed": "ended by signal 15",
    "flood": "wrote 'xxx.*no JSON object",
    "endless": "longer than the limit",
    "nonsense": r"wrote 'thinking\\x1b",
    "list": "no JSON object",
    "nested": "no JSON object",
    "float": "has no id",
    "illegal": "returned an illegal action",
    "error": "reported an error: no plan",
}


@posix
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_the_run_with_its_cause_and_the_finished_games(rogue, fault):
    with pytest.raises(tm.BotError, match=f"{FAULTS[fault]}.*in game 1") as caught:
        tm.arena([rogue(fault), "random"], 4, move_ms=1500, **GAME)
    assert caught.value.result.games == 1
    assert not caught.value.record.is_finished


@posix
@pytest.mark.parametrize("fault", ["hang", "killed", "endless"])
def test_a_fault_costs_one_game_and_the_bot_is_started_again(rogue, fault):
    result = tm.arena([rogue(fault), "random"], 6, move_ms=1500, on_error="forfeit", **GAME)
    assert (result.games, [it.game for it in result.forfeits]) == (6, [1])
    assert FAULTS[fault] in str(result)


@posix
@pytest.mark.parametrize(("fault", "message"), [("version", '"protocol": 1'), ("payment", "cash")])
def test_a_wrong_hello_is_refused_before_any_game(rogue, fault, message):
    with pytest.raises(tm.BotError, match=message):
        tm.arena([rogue(fault), "random"], on_error="forfeit")


@posix
def test_one_process_plays_all_games_and_is_ended_though_it_lingers(rogue, tmp_path):
    assert tm.arena([rogue("lingers"), "random"], 40, **GAME).games == 40
    assert len(list((tmp_path / "process ids").iterdir())) == 1


@posix
def test_a_bot_that_hangs_does_not_outlive_a_host_that_is_killed(rogue, tmp_path, child_env):
    words = [sys.executable, "-m", "terramystica", "arena", rogue("hang"), "random"]
    folder = tmp_path / "process ids"
    with subprocess.Popen([*words, "--players", "2", "--seed", "1"], env=child_env) as host:
        while host.poll() is None and len(list(folder.iterdir())) < 2:
            time.sleep(0.05)
        host.kill()
    started = [int(path.name) for path in folder.iterdir()]
    assert len(started) == 2
    deadline = time.monotonic() + 30
    while any(map(is_running, started)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@posix
def test_a_bot_is_ended_when_the_next_cannot_be_found(rogue):
    with pytest.raises(tm.BotError, match="unknown bot"):
        tm.arena([rogue("none"), "nobody"])


@pytest.mark.parametrize(
    ("name", "message"),
    [("exec: ", "needs a command"), ("exec:./no-such-bot", "cannot be started")],
)
def test_a_command_that_cannot_run_says_so(name, message):
    with pytest.raises(tm.BotError, match=message):
        tm.simulate(1, bots=name)


@posix
def test_no_shell_reads_the_command(tmp_path):
    with pytest.raises(tm.BotError, match="no JSON object"):
        tm.simulate(1, bots=f"exec:echo hello > {tmp_path}/made; touch $HOME/made")
    assert not any(tmp_path.iterdir())


def test_a_saved_game_cannot_name_a_command(cli, tmp_path, monkeypatch):
    marker = tmp_path / "ran"
    name = command(sys.executable, "-c", f"open(r'{marker}', 'w')")
    tm.Game(**GAME).record(["you", name]).save(tmp_path / "game.json")
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    assert "Resuming" in cli("play", tmp_path / "game.json").stdout
    assert not marker.exists()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_beats_random(cli):
    bot = command("node", ROOT / "examples/outside_bot.js")
    done = cli("arena", bot, "random", "--games", 10, "--players", 2, "--seed", 1, "--json")
    assert list(json.loads(done.stdout)["bots"]) == [bot, "random"]


def test_a_bot_plays_the_same_games_behind_the_engine_command(child_env, monkeypatch):
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join([child_env["PYTHONPATH"], str(ROOT / "tests")])
    )
    engine = command(sys.executable, "-m", "terramystica", "engine", "--bot", "sample_bots:Exact")
    inside, outside = (
        tm.simulate(3, bots=[bot, "random"], auction="fast", **GAME) for bot in (Exact, engine)
    )
    assert (outside.by_seat, outside.decisions) == (inside.by_seat, inside.decisions)


def test_the_engine_answers_bad_messages_with_errors_and_goes_on(child_env):
    game = tm.Game(**GAME)
    messages = [
        {"type": "hello", "protocol": 1},
        {"type": "news"},
        {"type": "hello", "protocol": 2},
        {"type": "choose"},
        {"type": "choose", "bytes": "!"},
        {"type": "choose", "position": {"players": 7}},
        {"type": "reset", "seat": 9, "seed": 1},
        [],
        {"type": "choose", "position": game.to_dict()},
        {"type": "close"},
        {"type": "hello", "protocol": 1},
    ]
    done = subprocess.run(
        [sys.executable, "-m", "terramystica", "engine", "--bot", "greedy"],
        input="{\n\n" + "".join(f"{json.dumps(message)}\r\n" for message in messages),
        capture_output=True,
        text=True,
        env=child_env,
        check=True,
    )
    damaged, hello, *errors, answer = map(json.loads, done.stdout.splitlines())
    assert "message 1" in damaged["error"]
    assert hello == {"protocol": 1, "payment": "auto", "position": "bytes"}
    assert [list(error) for error in errors] == [["error"]] * 6
    assert game.parse(answer["text"]) == answer["action"]


def test_the_engine_reads_on_after_bytes_that_are_no_text(child_env):
    done = subprocess.run(
        [sys.executable, "-m", "terramystica", "engine", "--bot", "random"],
        input=b'\xff\n{"type": "hello", "protocol": 1, "host": "Zo\xc3\xab"}\n',
        env={**child_env, "PYTHONIOENCODING": "ascii:strict"},
        capture_output=True,
        check=True,
    )
    refusal, hello = map(json.loads, done.stdout.splitlines())
    assert "message 1" in refusal["error"] and hello["protocol"] == 1
