"""Run `simulate` and `replay` from the installed package, and check a digest of the games.

Every build of one release must play the games of fingerprint.json. After a change that is meant to
alter them, such as a better bot, run this with --renew.
"""

import argparse
import hashlib
import io
import json
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import terramystica as tm
from terramystica import cli

EXPECTED = Path(__file__).with_suffix(".json")
EVERYTHING = ["--fire-and-ice", "--final-scoring", "--landscapes", "--auction", "fast"]
RUNS = {
    "random": ["--games", "8"],
    "greedy": ["--games", "2", "--players", "5", *EVERYTHING],
    "mcts(iterations=8)": ["--games", "1", "--players", "2", "--board", "fjords"],
    "fast": ["--games", "4", *EVERYTHING],
    "best(iterations=8)": ["--games", "2", "--players", "3", "--pick", "bot", *EVERYTHING],
}


def command(*arguments):
    # In this process: under an emulator, a child would run natively or not at all.
    with redirect_stdout(io.StringIO()) as output:
        status = cli.main([*map(str, arguments), "--json"])
    assert status == 0
    return [json.loads(line) for line in output.getvalue().splitlines()]


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def fingerprint():
    digests = {}
    for bot, flags in RUNS.items():
        with tempfile.TemporaryDirectory() as folder:
            command("simulate", "--bots", bot, "--seed", 1, "--records", folder, *flags)
            records = sorted(Path(folder).rglob("*.json"))
            replays = command("replay", *records)
            assert len(replays) == int(flags[1]) and all(replay["ok"] for replay in replays)
            digests[bot] = digest(b"".join(path.read_bytes() for path in records))

    many = tm.simulate(5000, seed=1, threads=2)
    digests["5,000 games"] = f"{many.turns} turns, {many.decisions} decisions"
    batch = tm.Batch(64, seed=1, threads=2)
    for _ in range(200):
        batch.step(batch.choose())
    digests["batch"] = digest(b"".join(a.tobytes() for a in (batch.masks, *batch.observations)))
    digests["position"] = digest(batch[0].to_bytes() + str(batch[0].key).encode())
    return digests


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renew", action="store_true", help=f"write {EXPECTED.name} anew")
    renew = parser.parse_args().renew
    found = fingerprint()
    if renew:
        EXPECTED.write_text(json.dumps(found, indent=2) + "\n")
    expected = json.loads(EXPECTED.read_text())
    differences = [
        f"{name}: {found.get(name)}, where {EXPECTED.name} has {expected.get(name)}"
        for name in expected | found
        if found.get(name) != expected.get(name)
    ]
    if differences:
        sys.exit("\n".join(["this build plays other games", *differences]))
    print(f"this build plays the games of {EXPECTED.name}")


if __name__ == "__main__":
    main()
