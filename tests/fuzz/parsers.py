"""Fuzzes one of targets.py with atheris: `parsers.py TARGET CORPUS [libFuzzer flags]`."""

import importlib
import os
import pkgutil
import random
import sys
from pathlib import Path

import atheris

os.environ.pop("LD_PRELOAD", None)  # or the program that names a crash's frames cannot start
sys.path.append(str(Path(__file__).resolve().parent.parent))

with atheris.instrument_imports(include=["terramystica"]):
    import targets

    import terramystica

    # Now, since a module that is first imported later would give no coverage.
    for module in pkgutil.walk_packages(terramystica.__path__, "terramystica."):
        if module.name.split(".")[1] in ("records", "_engine", "_model"):
            importlib.import_module(module.name)


def mutator(data, max_size, seed):
    rng = random.Random(seed)
    if rng.random() < 0.3:
        return atheris.Mutate(data, max_size)
    return targets.mutate(data, rng)[:max_size]


target, seeds = targets.TARGETS[sys.argv.pop(1)]
for number, seed in enumerate(seeds()):
    Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
atheris.Setup(sys.argv, target, custom_mutator=mutator)
atheris.Fuzz()
