"""Executors, clusters, interruptions and output files."""

import csv
import errno
import multiprocessing
import socket
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest

import terramystica as tm
from sample_bots import Seeded
from terramystica.simulation import output, rows, workers

GAMES = 12_000
RUN = {"games": GAMES, "players": 2, "seed": 11}


@pytest.fixture(params=["csv", "parquet"])
def out(request, tmp_path):
    if request.param == "parquet":
        pytest.importorskip("pyarrow")
    return tmp_path / f"games.{request.param}"


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """The result and the file of the run on one thread."""
    pytest.importorskip("pyarrow")
    path = tmp_path_factory.mktemp("reference") / "games.parquet"
    return timeless(tm.simulate(**RUN, threads=1, out=path)), path.read_bytes()


def timeless(result):
    return replace(result, seconds=0, resumed=0)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def shards(path):
    return sorted(output.shard_folder(path).glob("0*"))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def interrupted(monkeypatch, out, error=KeyboardInterrupt, **run):
    """Run until the third shard is half written."""
    file_format = type(rows.format_of(out))
    write = file_format.write

    def fail(self, path, columns):
        if len(shards(out)) == 2:
            path.write_text("half a")
            raise error
        write(self, path, columns)

    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, OSError)) as caught:
        patch.setattr(file_format, "write", fail)
        tm.simulate(out=out, threads=1, **run)
    return caught.value


def test_threads_and_processes_give_the_same_file(reference, tmp_path):
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, spawn) as processes:
        for name, how in (("threads", {"threads": 2}), ("processes", {"executor": processes})):
            path = tmp_path / f"{name}.parquet"
            assert (timeless(tm.simulate(**RUN, **how, out=path)), path.read_bytes()) == reference
    assert names_in(tmp_path) == ["processes.parquet", "threads.parquet"]


def test_a_killed_run_resumes(reference, tmp_path, child_env):
    path = tmp_path / "games.parquet"
    words = f"-m terramystica simulate --games {GAMES} --players 2 --seed 11 --threads 2 --out"
    with subprocess.Popen([sys.executable, *words.split(), path], env=child_env) as child:
        wait_for(lambda: len(shards(path)) >= 3)
        child.kill()
    assert not path.exists()
    result = tm.simulate(**RUN, out=path)
    assert 0 < result.resumed < GAMES
    assert (timeless(result), path.read_bytes()) == reference
    assert names_in(tmp_path) == [path.name]


def test_a_cluster_gives_the_same_file_though_a_worker_is_killed(reference, tmp_path, child_env):
    distributed = pytest.importorskip("distributed")
    path = tmp_path / "games.parquet"
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=0, **local) as cluster, ThreadPoolExecutor() as pool:
        address = cluster.scheduler_address
        flags = "--nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1 "
        flags += "--dashboard-address 127.0.0.1:0"
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *flags.split()]
        crew = {
            name: subprocess.Popen([*command, "--name", name], env=child_env, cwd=tmp_path)
            for name in ("a", "b")
        }
        try:
            wait_for(lambda: len(cluster.scheduler.workers) == 2)
            run = pool.submit(tm.simulate, **RUN, cluster=address, out=path)

            def kill_a_busy_worker():
                busy = [w.name for w in list(cluster.scheduler.workers.values()) if w.processing]
                if busy and len(shards(path)) >= 3:
                    crew[busy[0]].kill()
                    return True
                assert not run.done(), run.result()
                return False

            wait_for(kill_a_busy_worker)
            assert (timeless(run.result(60)), path.read_bytes()) == reference
        finally:
            for worker in crew.values():
                worker.kill()
                worker.wait()


def test_an_unreachable_cluster_is_named(cli, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    refused = cli("simulate", "--cluster", address, "--out", tmp_path / "games.csv")
    assert refused.returncode == 1
    assert f"cannot reach a Dask scheduler at {address}" in refused.stderr
    assert not names_in(tmp_path)


def test_a_full_disk_is_explained_and_the_run_resumes_with_its_drawn_seed(out, monkeypatch):
    full = OSError(errno.ENOSPC, "No space left on device")
    assert "The disk is full" in str(interrupted(monkeypatch, out, full, games=300))
    result = tm.simulate(300, out=out)
    assert result.resumed > 0
    whole = out.with_stem("whole")
    assert timeless(result) == timeless(tm.simulate(300, seed=result.seed, out=whole))
    assert out.read_bytes() == whole.read_bytes()


def test_a_finished_run_is_read_back_and_never_replaced(out):
    result = tm.simulate(30, seed=1, out=out)
    written = out.read_bytes()
    again = tm.simulate(30, seed=1, out=out)
    assert (again.resumed, timeless(again)) == (30, timeless(result))
    for change in ({"seed": 2}, {"games": 29}, {"games": 31}, {"bots": "greedy"}, {"players": 3}):
        with pytest.raises(tm.TerraMysticaError, match="will not write"):
            tm.simulate(**{"games": 30, "seed": 1, "out": out, **change})
    assert out.read_bytes() == written
    assert names_in(out.parent) == [out.name]


def test_a_python_bot_may_have_changed_so_its_old_rows_are_no_answer(out):
    tm.simulate(2, seed=1, bots=Seeded, out=out)
    with pytest.raises(tm.TerraMysticaError, match="it is there already"):
        tm.simulate(2, seed=1, bots=Seeded, out=out)


@pytest.mark.parametrize("name", ["", ".shards/notes.txt"])
def test_other_files_are_left_alone(out, name):
    other = out.parent / f"{out.name}{name}"
    other.parent.mkdir(exist_ok=True)
    other.write_text("a,b\n1,2\n")
    with pytest.raises(tm.TerraMysticaError, match="will not write"):
        tm.simulate(3, out=out)
    assert [path for path in out.parent.rglob("*") if path.is_file()] == [other]
    assert other.read_text() == "a,b\n1,2\n"


def test_a_folder_is_no_output_file(out):
    out.mkdir()
    with pytest.raises(tm.TerraMysticaError, match="it is there already"):
        tm.simulate(3, out=out)


def test_an_unfinished_run_is_joined_by_no_other(out, monkeypatch):
    interrupted(monkeypatch, out, games=300, seed=1)
    kept = shards(out)
    for change in ({"seed": 2}, {"games": 1}, {"rules": tm.Rules(landscapes=True)}):
        with pytest.raises(tm.TerraMysticaError, match="will not write"):
            tm.simulate(**{"games": 300, "seed": 1, "out": out, **change})
    with pytest.raises(tm.TerraMysticaError, match="lacks the records"):
        tm.simulate(300, seed=1, out=out, records=out.parent / "records")
    assert shards(out) == kept

    kept[0].write_bytes(kept[0].read_bytes()[:-40])
    with pytest.raises(tm.TerraMysticaError, match=f"{kept[0].name} is damaged"):
        tm.simulate(300, seed=1, out=out)
    kept[0].unlink()
    assert timeless(tm.simulate(300, seed=1, out=out)) == timeless(tm.simulate(300, seed=1))


def test_two_runs_cannot_write_one_file_at_once(tmp_path):
    class Meddler:
        def choose(self, game):
            tm.simulate(1, seed=1, out=tmp_path / "games.csv")

    with pytest.raises(tm.BotError, match="another run is writing"):
        tm.simulate(1, seed=1, bots=Meddler, out=tmp_path / "games.csv")


def test_records_of_two_runs_do_not_mix(tmp_path):
    tm.simulate(2, seed=1, records=tmp_path)
    with pytest.raises(tm.TerraMysticaError, match="records of another run"):
        tm.simulate(2, seed=2, records=tmp_path)
    assert len(names_in(tmp_path)) == 2


def test_a_name_is_never_a_formula(tmp_path):
    tm.simulate(1, bots=type("=1+1", (Seeded,), {}), out=tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(newline="") as file:
        assert {row["bot"] for row in csv.DictReader(file)} == {"'=1+1"}


def test_format_1_is_frozen(out, samples):
    def columns(path):
        if path.suffix == ".csv":
            return path.read_text().splitlines()[0]
        return pytest.importorskip("pyarrow.parquet").read_schema(path)

    frozen = samples / f"results-1{out.suffix}"
    tm.simulate(2, players=2, seed=1, out=out)
    assert columns(out) == columns(frozen)
    (read,) = rows.format_of(frozen).read(frozen, ["format", "seed", "vp"], 10)
    assert [int(cell) for cell in read["format"]] == [rows.FORMAT_VERSION] * 4
    assert [int(cell) for cell in read["seed"][:2]] == [1, 1]
