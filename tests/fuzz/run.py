"""Run coverage-guided fuzzers under ASan and UBSan, and the threaded paths under TSan.

Needs Linux, clang with its runtime libraries, g++, and the `fuzz` extra. Each corpus, log and
finding is kept under build/fuzz/, and a later run goes on from that corpus.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build" / "fuzz"
NATIVE = ["actions", "state"]
PARSERS = ["notation", "ledger", "bga", "board", "record", "position", "bytes"]
# The library's assertions catch an index that leaves its array but not the State around it.
COMMON = "-O1 -g1 -D_GLIBCXX_ASSERTIONS"
BUILDS = {
    "address": (
        "clang++",
        f"{COMMON} -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr,function "
        "-fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp,stack-depth",
    ),
    "thread": ("g++", f"{COMMON} -fsanitize=thread"),
}


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def build(sanitizer, targets):
    """Builds the CMake targets; `all` is the package, which goes in the folder `site`."""
    compiler, flags = BUILDS[sanitizer]
    folder = WORK / sanitizer
    defines = {
        "CMAKE_CXX_COMPILER": compiler,
        "CMAKE_CXX_FLAGS": flags,
        "CMAKE_BUILD_TYPE": "Debug",  # or pybind11 strips its module
        "CMAKE_CXX_FLAGS_DEBUG": "",
        "Python_EXECUTABLE": sys.executable,
        "pybind11_DIR": output_of(sys.executable, "-m", "pybind11", "--cmakedir"),
    }
    output_of("cmake", "-S", HERE, "-B", folder, *(f"-D{k}={v}" for k, v in defines.items()))
    output_of("cmake", "--build", folder, "--parallel", str(os.cpu_count()), "--target", *targets)
    if "all" in targets:
        shutil.rmtree(folder / "site", ignore_errors=True)
        shutil.copytree(ROOT / "python", folder / "site", ignore=shutil.ignore_patterns("*.so"))
        output_of("cmake", "--install", folder, "--component=modules", "--prefix", folder / "site")


def library(name):
    return output_of("g++", f"-print-file-name={name}")


def command_of(name, seconds):
    """The command that runs a target, and what it needs in its environment."""
    if name == "threads":
        return [sys.executable, HERE / "threads.py"], {
            "PYTHONPATH": WORK / "thread" / "site",
            "LD_PRELOAD": f"{library('libtsan.so')} {library('libstdc++.so')}",
            "OPENBLAS_NUM_THREADS": 1,
        }
    corpus = WORK / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    flags = [corpus, f"-max_total_time={seconds}", f"-artifact_prefix={WORK}/{name}-"]
    flags += ["-timeout=180", "-print_final_stats=1", "-entropic_scale_per_exec_time=1"]
    if name in NATIVE:
        return [WORK / "address" / name, *flags, "-max_len=256", "-len_control=0"], {}

    import atheris

    # A preloaded libFuzzer looks for a custom mutator before atheris would load its hook.
    hook = find_spec("atheris.custom_mutator").origin
    return [sys.executable, HERE / "parsers.py", name, *flags], {
        "PYTHONPATH": WORK / "address" / "site",
        "LD_PRELOAD": f"{atheris.path()}/asan_with_fuzzer.so {library('libstdc++.so')} {hook}",
        "ASAN_OPTIONS": "detect_leaks=0",  # CPython never frees some of its own
    }


def run(name, seconds):
    command, settings = command_of(name, seconds)
    environment = os.environ | {key: str(value) for key, value in settings.items()}
    log = WORK / f"{name}.log"
    start = time.monotonic()
    with log.open("w") as file:
        child = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
        _, status, usage = os.wait4(child.pid, 0)
    runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    facts = [f"{time.monotonic() - start:.0f} s", f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU"]
    facts += [f"{int(count):,} executions" for count in runs]
    print(f"{name}: {', '.join(facts)}, {f'FINDING in {log}' if status else 'clean'}", flush=True)
    return status == 0


def main():
    names = [*NATIVE, *PARSERS, "threads"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"by default all: {', '.join(names)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each fuzzer")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time")
    args = parser.parse_args()
    chosen = args.targets or names
    if unknown := set(chosen) - set(names):
        parser.error(f"no such target: {', '.join(unknown)}")

    if fuzzers := {name if name in NATIVE else "all" for name in chosen if name != "threads"}:
        build("address", fuzzers)
    if "threads" in chosen:
        build("thread", ["all"])
    with ThreadPoolExecutor(args.jobs) as pool:
        clean = list(pool.map(lambda name: run(name, args.seconds), chosen))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
