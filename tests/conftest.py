import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of reference rules and ledgers, which is not part of this repository."""
    folder = Path(os.environ.get("TERRAMYSTICA_SHARED") or ROOT.parent / "shared")
    if not (folder / "ledgers").is_dir():
        pytest.skip(f"no reference ledgers in {folder}: set TERRAMYSTICA_SHARED")
    return folder


@pytest.fixture(scope="session")
def ledger():
    """A ledger under the league's rules, with Cultists and a player who drops out."""
    return ROOT / "tests" / "games" / "league_rules.txt"


@pytest.fixture(scope="session")
def samples():
    """Frozen samples of the formats that users store."""
    return ROOT / "tests" / "samples"


@pytest.fixture(scope="session")
def child_env():
    """An environment in which a child process imports the package under test, from any folder."""
    import terramystica

    paths = [str(Path(terramystica.__file__).resolve().parent.parent), os.environ.get("PYTHONPATH")]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


@pytest.fixture
def cli(capsys):
    """Runs a command in this process and returns its returncode, stdout and stderr."""
    from terramystica.cli import main

    def run(*arguments):
        words = [str(argument) for argument in arguments]
        status = main(words)
        out, err = capsys.readouterr()
        return subprocess.CompletedProcess([sys.executable, *words], status, out, err)

    return run
