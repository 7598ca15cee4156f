"""Run `simulate` and `replay` from the installed package, and print a digest of the games.

Every build of one release must print the same.
"""

import hashlib
import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import terramystica as tm
from terramystica import cli

EVERYTHING = ["--fire-and-ice", "--final-scoring", "--landscapes", "--auction", "fast"]
RUNS = {
    "random": ["--games", "8"],
    "greedy": ["--games", "2", "--players", "5", *EVERYTHING],
    "mcts(iterations=8)": ["--games", "1", "--players", "2", "--board", "fjords"],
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


def main():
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
    print(json.dumps(digests))


if __name__ == "__main__":
    main()
