"""What bots hear, how long they live, and what a fault costs them."""

import asyncio
import csv
import json
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import terramystica as tm
from sample_bots import Faulty, Forgetful, Seeded


class Mirror(Seeded):
    """Keeps a game of its own from what it hears and chooses."""

    def __init__(self):
        self.finished = []

    def reset(self, seat, seed):
        super().reset(seat, seed)
        self.heard = []

    def on_move(self, seat, action):
        self.heard.append((seat, action))

    def choose(self, game):
        self.game = game.copy()
        self.heard.append((self.seat, super().choose(game)))
        return self.heard[-1][1]

    def on_finish(self, scores):
        game = tm.Game(3, seed=self.game.seed, rules=self.game.rules, payment="auto")
        for seat, action in self.heard:
            game.apply(action, seat=seat)
        assert (game.is_over, game.scores) == (True, scores)
        self.finished.append(scores)


@pytest.mark.parametrize("auction", [None, "open", "fast"])
def test_a_bot_can_follow_the_game_from_what_it_hears(auction):
    bot = Mirror()
    result = tm.arena([bot, "random", Seeded], 6, players=3, seed=1, auction=auction)
    assert len(bot.finished) == result.games == 6


def test_sealed_bids_are_heard_only_once_all_are_in():
    class Eavesdropper(Mirror):
        def choose(self, game):
            told = [
                seat for seat, action in self.heard if action.kind == "bid" and seat != self.seat
            ]
            assert len(told) == (0 if game.phase in ("factions", "auction") else 6)
            return super().choose(game)

    assert tm.arena([Eavesdropper, "random", "random"], 3, players=3, auction="fast").games == 3


class Logged(Forgetful):
    """Notes in a folder when it is built and closed."""

    def __init__(self, folder):
        super().__init__()
        self.path = Path(folder) / os.urandom(8).hex()
        self.path.write_text("built")

    def on_close(self):
        self.path.write_text(f"{self.path.read_text()} closed")


class Slow(Logged):
    def reset(self, seat, seed):
        time.sleep(0.02)


def lives(folder):
    return [path.read_text() for path in folder.iterdir()]


@pytest.mark.parametrize(("kind", "built"), [(Slow, 1), (Logged, 30)])
def test_a_bot_is_built_once_if_it_can_be_reset_and_each_is_closed_once(tmp_path, kind, built):
    tm.arena([partial(kind, tmp_path), "random"], 30, players=2, threads=1)
    assert lives(tmp_path) == ["built closed"] * built


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_each_worker_builds_a_bot_once_and_closes_it_with_the_run(tmp_path, pool):
    with pool(2) as executor:
        tm.arena([partial(Slow, tmp_path), "random"], 60, players=2, executor=executor, threads=2)
        assert lives(tmp_path) in (["built closed"] * 2, ["built closed"] * 3)


def test_an_object_is_closed_once_even_if_the_run_fails(tmp_path):
    with pytest.raises(tm.BotError):
        tm.simulate(3, bots=[*[Logged(tmp_path)] * 2, Faulty(1)], players=3, seed=1)
    assert lives(tmp_path) == ["built closed"]


def test_a_fault_after_the_last_move_loses_no_game():
    class Sore(Seeded):
        def on_finish(self, scores):
            raise KeyError("lost")

        def on_close(self):
            raise KeyError("stuck")

    with pytest.warns(UserWarning, match="stuck"), pytest.raises(tm.BotError) as caught:
        tm.arena([Sore, "random"], 4, players=2, threads=1)
    assert caught.value.result.games == 1
    with pytest.warns(UserWarning, match="lost|stuck"):
        result = tm.arena([Sore, "random"], 4, players=2, on_error="forfeit")
    assert (result.games, result.forfeits) == (4, ())


class Stalling(Seeded):
    def __init__(self, how):
        self.how = how

    def choose(self, game):
        while game.round == 3 and game.seed == 1 and self.seat == 0:
            time.sleep(self.how)
        return super().choose(game)


@pytest.mark.parametrize("how", [0, 3])
def test_a_bot_that_hangs_forfeits_and_its_thread_ends(how):
    before = set(threading.enumerate())
    options = {"players": 2, "seed": 1, "move_ms": 700}
    result = tm.arena([partial(Stalling, how), "random"], 6, on_error="forfeit", **options)
    assert (result.games, len(result.forfeits)) == (6, 1)
    assert "took longer than 700 ms" in result.forfeits[0].reason
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_without_forfeits_a_late_answer_stops_the_run():
    with pytest.raises(tm.BotError, match="took longer than 300 ms; in game 0, seat 0, seed 1"):
        tm.simulate(2, bots=[Stalling(0), "random"], players=2, seed=1, move_ms=300)


class Quitter:
    """Plays well, and then fails."""

    def __init__(self, round):
        self.round = round

    def reset(self, seat, seed):
        if self.round < 0:
            raise KeyError("=no start")

    def choose(self, game):
        return None if game.round == self.round else tm.bot("greedy").choose(game)


@pytest.mark.parametrize("round", [-1, 0, 6])
@pytest.mark.parametrize("auction", [None, "fast"])
def test_who_forfeits_is_last_whatever_their_score(tmp_path, round, auction):
    out, records = tmp_path / "rows.csv", tmp_path / "records"
    options = {"players": 3, "seed": 1, "auction": auction, "out": out, "records": records}
    result = tm.arena([Quitter(round), "random", "random"], 3, on_error="forfeit", **options)
    name = f"Quitter(round={round})"
    assert (list(result.bots)[-1], result.bots[name].win_rate) == (name, 0)
    with out.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["forfeit"]]
    assert [(row["bot"], row["rank"]) for row in rows] == [(name, "3")] * 3
    for forfeit, row, path in zip(result.forfeits, rows, sorted(records.iterdir()), strict=True):
        assert (forfeit.seed, forfeit.reason) == (int(row["seed"]), row["forfeit"])
        game = tm.load(path).final()
        assert game.is_over
        assert forfeit.seat not in game.winners
        assert path.read_text() == game.record().dumps()


def test_nobody_wins_a_game_that_all_forfeit():
    result = tm.arena([Quitter(1), Quitter(2)], 2, players=2, on_error="forfeit")
    assert [bot.win_rate for bot in result.bots.values()] == [0, 0]


def test_a_resumed_run_remembers_its_forfeits(tmp_path):
    class Interrupted(Quitter):
        games_left = 5

        def reset(self, seat, seed):
            Interrupted.games_left -= 1
            if Interrupted.games_left == 0:
                raise KeyboardInterrupt

    run = partial(tm.arena, [Interrupted(1), "random"], 8, players=2, seed=1, on_error="forfeit")
    with pytest.raises(KeyboardInterrupt):
        run(out=tmp_path / "rows.csv")
    resumed, whole = run(out=tmp_path / "rows.csv"), run()
    assert resumed.resumed > 0
    assert (resumed.forfeits, resumed.bots) == (whole.forfeits, whole.bots)


def test_the_command_reports_forfeits(cli):
    bots = "sample_bots:Faulty(seed=1)", "random"
    words = "arena", *bots, "--games", 4, "--players", 2, "--seed", 1, "--on-error", "forfeit"
    assert "forfeited in 2 games; first in game 0, seed 1: bot" in cli(*words).stdout
    assert [it["game"] for it in json.loads(cli(*words, "--json").stdout)["forfeits"]] == [0, 1]


@pytest.mark.parametrize("options", [{"move_ms": 0}, {"move_ms": 1.5}, {"on_error": "ignore"}])
def test_bad_limits_are_refused(options):
    with pytest.raises(tm.TerraMysticaError, match=next(iter(options))):
        tm.arena(["random", "greedy"], **options)


class Raising:
    def __init__(self, error):
        self.error = error

    def choose(self, game):
        raise self.error


@pytest.mark.parametrize("move_ms", [None, 20_000])
def test_a_cancelled_task_is_a_fault_and_other_signals_reach_the_caller(move_ms):
    class Enough(BaseException):
        pass

    options = {"seed": 1, "players": 2, "move_ms": move_ms, "on_error": "forfeit"}
    result = tm.arena([Raising(asyncio.CancelledError), "random"], 2, **options)
    assert ["raised CancelledError" in it.reason for it in result.forfeits] == [True, True]
    with pytest.raises(Enough):
        tm.arena([Raising(Enough), "random"], 2, **options)
