"""How many threads to use."""

import math
import os
import sys
from functools import cache
from pathlib import Path

from terramystica._util import checks


def resolve_threads(threads: int | None) -> int:
    """Check a number of threads; None is the number of cores that this process may use."""
    if threads is not None:
        return checks.integer(threads, "threads", 1, 1024)
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, _container_cores() or cores)


def has_gil() -> bool:
    """Even on free-threaded Python, importing a module that needs the GIL turns it on."""
    return bool(getattr(sys, "_is_gil_enabled", lambda: True)())


@cache
def _container_cores() -> int | None:
    """A container sees all of its host's cores, but may have a quota of far fewer."""
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return math.ceil(int(quota) / int(period))
    except (OSError, ValueError):
        return None
