"""Each command that reads a file refuses a hostile one within a small address space."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")

COMMANDS = {"replay": [], "board": [], "analyze": [], "simulate": ["--from"]}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with (folder / "huge").open("wb") as file:
        file.write(b"option strict-leech\n")
        file.truncate(2**30)
    (folder / "nested").write_text('{"moves":\n' + "[" * 10**6 + "\n" + "]" * 10**6 + "}")
    return folder


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["huge", "nested"])
def test_it_is_refused_under_a_cap_of_500_mb(files, child_env, command, name):
    too_deep = "a board needs" if command == "board" else "line 2: nested deeper than the limit"
    cause = "limit of 8 MiB" if name == "huge" else too_deep
    capped = ["sh", "-c", 'ulimit -v 488000 && exec "$@"', "sh", sys.executable]
    done = subprocess.run(
        [*capped, "-m", "terramystica", command, *COMMANDS[command], files / name],
        # OpenBLAS reserves address space for each core.
        env=child_env | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert name in done.stderr and cause in done.stderr and "Traceback" not in done.stderr
