"""Each part of the source uses only the parts above it in docs/contributing.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NATIVE = ROOT / "src" / "tm_native"
PACKAGE = ROOT / "python" / "terramystica"

NATIVE_PARTS = ["board", "rules", "search", "sim", "training", "bindings"]
# Whatever is not named here is the facade, which comes before all of these.
PYTHON_PARTS = [
    "records",
    "observation",
    "bots",
    "batch",
    "simulation",
    "view",
    "envs",
    "cli",
    "__main__",
]
# Methods such as `game.record()` only hand over to a later part, which they import when called.
# Annotations may name its types too.
HANDOVERS = {
    "__init__": {"records", "bots", "batch", "simulation"},
    "board": {"view"},
    "errors": {"records", "simulation"},
    "game": {"records", "observation", "bots", "view"},
}


def rank(part):
    return PYTHON_PARTS.index(part) if part in PYTHON_PARTS else -1


def imported_parts(node):
    """The first name under `terramystica` of all that an import statement brings in."""
    if isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    return [name.split(".")[1] for name in names if name.startswith("terramystica.")]


def native_sources():
    return {
        path.relative_to(NATIVE): path.read_text(encoding="utf-8")
        for path in NATIVE.rglob("*.[ch]pp")
    }


def test_python_imports_a_later_part_only_to_hand_over_when_called():
    at_once, deferred = {}, {}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        module = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(module):
            for used in imported_parts(node):
                if rank(used) > rank(part):
                    (at_once if node in module.body else deferred).setdefault(part, set()).add(used)
    assert at_once == {}
    assert deferred == HANDOVERS


def test_cpp_includes_no_later_part():
    includes = [
        (path, used)
        for path, text in native_sources().items()
        for used in re.findall(r'#include "(\w+)/', text)
    ]
    assert {path.parts[0] for path, _ in includes} == set(NATIVE_PARTS)
    place = NATIVE_PARTS.index
    assert [(path, used) for path, used in includes if place(used) > place(path.parts[0])] == []


def test_only_the_bindings_know_of_python():
    uses_python = re.compile(r"#include [<\"](Python\.h|pybind11/)").search
    parts = {path.parts[0] for path, text in native_sources().items() if uses_python(text)}
    assert parts == {"bindings"}
