import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "simulation.md"


def test_the_manuals_worker_command_gives_each_core_a_process_with_one_thread(monkeypatch):
    command = pytest.importorskip("distributed.cli.dask_worker")
    from click.testing import CliRunner

    threads = []

    class Nanny:
        """Stands in for a worker's process, so that none is started."""

        def __init__(self, scheduler, nthreads, **options):
            threads.append(nthreads)
            if len(threads) * nthreads == 16:
                raise SystemExit(0)

    monkeypatch.setattr(command, "Nanny", Nanny)
    monkeypatch.setattr(command, "CPU_COUNT", 16)
    monkeypatch.setattr(command.nprocesses_nthreads, "__defaults__", (16,))
    for name in ("enable_proctitle_on_current", "enable_proctitle_on_children"):
        monkeypatch.setattr(command, name, lambda: None)
    monkeypatch.setattr(command.gc, "set_threshold", lambda *_: None)
    flags = re.search(r"^dask worker (.*?)#", MANUAL.read_text("utf-8"), re.MULTILINE)[1].split()
    result = CliRunner().invoke(command.main, flags)
    assert threads == [1] * 16, result.output
