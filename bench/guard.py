"""Count the instructions of the hot paths, and fail if any costs 5% more than its baseline."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build" / "hot-paths"
BASELINE = BENCH / "baseline.json"
TOLERANCE = 0.05


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


def count_instructions():
    """Instructions for one operation of each hot path, by name."""
    run("cmake", "-S", BENCH, "-B", BUILD, "-DCMAKE_BUILD_TYPE=Release")
    run("cmake", "--build", BUILD, "--parallel", str(os.cpu_count()))
    return callgrind([BUILD / "hot_paths"], in_all)


def count_bindings():
    """The same for calls from Python to the installed package, once the marks are built."""
    calls = [sys.executable, BENCH / "hot_calls.py", BUILD / "libmarks.so"]
    return callgrind(["--instr-atstart=no", "--compress-strings=no", *calls], in_our_modules)


def callgrind(arguments, count):
    counts = {}
    with tempfile.TemporaryDirectory() as folder:
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/n", *arguments)
        for dump in sorted(Path(folder).glob("n.*"), key=lambda path: int(path.suffix[1:])):
            text = dump.read_text()
            name, operations = re.search(r"Client Request: (.+)/(\d+)", text).groups()
            counts[name] = round(count(text) / int(operations), 1)
    return counts


def in_all(dump):
    return int(re.search(r"^(?:summary|totals): (\d+)", dump, re.MULTILINE)[1])


def in_our_modules(dump):
    """The interpreter's share is left out, since it differs from one build of Python to another."""
    without_callees = re.sub(r"^calls=.*\n.*\n", "", dump, flags=re.MULTILINE)
    return sum(
        int(cost)
        for part in without_callees.split("\nob=")
        if re.match(r".*/terramystica/_(core|sim)\.", part)
        for cost in re.findall(r"^[-+*\d]\w* (\d+)$", part, re.MULTILINE)
    )


def toolchain():
    """What the counts depend on besides the source, once it is built."""
    facts = next(BUILD.glob("CMakeFiles/*/CMakeCXXCompiler.cmake")).read_text()
    compiler = re.findall(r'set\(CMAKE_CXX_COMPILER_(?:ID|VERSION) "(.+)"\)', facts)
    features = ["avx2"] if "avx2" in Path("/proc/cpuinfo").read_text() else []
    return " ".join([platform.machine(), *features, *compiler])


def regressions(counts, baseline):
    """The paths that cost too much, or that only one side has."""
    names = counts.keys() | baseline.keys()
    shared = counts.keys() & baseline.keys()
    return sorted(n for n in names if n not in shared or counts[n] > baseline[n] * (1 + TOLERANCE))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="make these counts the baseline")
    update = parser.parse_args().update

    counts = count_instructions() | count_bindings()
    baselines = json.loads(BASELINE.read_text())
    key = toolchain()
    baseline = baselines.get(key, {})
    print(f"{key:<28}instructions  baseline   change")
    for name, count in counts.items():
        old = baseline.get(name)
        print(f"{name:<28}{count:12.1f}" + (f"{old:10.1f}{count / old - 1:+9.1%}" if old else ""))

    if update:
        BASELINE.write_text(json.dumps(baselines | {key: counts}, indent=2) + "\n")
    elif not baseline:
        sys.exit(f"no baseline for {key}: run with --update before you change the source")
    elif slower := regressions(counts, baseline):
        sys.exit(f"over {TOLERANCE:.0%} above the baseline, or not in it: {', '.join(slower)}")


if __name__ == "__main__":
    main()
