"""Each part of the source uses only the parts above it in docs/contributing.md."""

import ast
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
NATIVE = ROOT / "src" / "tm_native"
PACKAGE = ROOT / "python" / "terramystica"

NATIVE_PARTS = ["board", "rules", "notation", "search", "sim", "training", "bindings"]
PYTHON_LAYERS = [
    ["errors", "_version", "_core", "_sim"],
    ["_util", "support", "embedding"],
    ["_model", "enums", "tables", "action", "snapshots", "rules", "player", "auction"],
    ["_engine", "_stored"],
    ["_draw", "observation"],
    ["game", "board"],
    ["records"],
    ["bots"],
    ["batch"],
    ["search"],
    ["simulation"],
    ["view", "training"],
    ["__init__"],
    ["envs", "web"],
    ["cli"],
    ["__main__"],
]
# `game.record()` and `game.playouts()` hand over to a later layer, which they import when called.
HANDOVERS = {"game": {"records", "bots"}}
APPLICATIONS = ["envs", "web", "cli"]
PUBLIC = json.loads((ROOT / "tests/samples/snapshot/names.json").read_text("utf-8"))


def module_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts)


SOURCES = {
    module_of(path): ast.parse(path.read_text(encoding="utf-8"))
    for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]
}


def file_of(name):
    """The module whose file defines a dotted name."""
    parts = name.split(".")[1:]
    for end in range(len(parts), -1, -1):
        for module in (".".join(parts[:end]), ".".join([*parts[:end], "__init__"])):
            if module in SOURCES:
                return module
    raise AssertionError(name)


def imported_names(tree):
    """All that a file imports from the package: at its top, in functions or only for types."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name for name in names if name.split(".")[0] == "terramystica")


IMPORTS = {module: set(map(file_of, imported_names(tree))) for module, tree in SOURCES.items()}


def circles(imports):
    """The sets of files in which each leads to every other."""
    reach = {}
    for module in imports:
        reach[module], new = set(), imports[module]
        while new:
            reach[module] |= new
            new = set().union(*map(imports.get, new)) - reach[module]
    return {frozenset(it for it in reach[module] if module in reach[it]) for module in imports}


def native_sources():
    return {
        path.relative_to(NATIVE): path.read_text(encoding="utf-8")
        for path in NATIVE.rglob("*.[ch]pp")
    }


def test_python_imports_a_later_layer_only_to_hand_over():
    layer = {part: number for number, parts in enumerate(PYTHON_LAYERS) for part in parts}
    upward = {}
    for module, used in IMPORTS.items():
        part = module.split(".")[0]
        for other in {name.split(".")[0] for name in used}:
            if layer[other] > layer[part]:
                upward.setdefault(part, set()).add(other)
    assert upward == HANDOVERS


def test_no_import_circle_has_more_than_three_files():
    assert [sorted(circle) for circle in circles(IMPORTS) if len(circle) > 3] == []


def test_the_search_for_circles_finds_one():
    tied = IMPORTS | {"errors": {"records.record"}}
    assert max(map(len, circles(tied))) > 20


def private_uses(tree, part):
    """What a file of `part` imports from the rest of the package, or reads, that is not public."""
    modules = {}
    for name in imported_names(tree):
        if name.split(".")[1] == part:
            continue
        if name in PUBLIC:
            modules[name.rpartition(".")[2]] = name
        elif not is_public(name):
            yield name
    for node in ast.walk(tree):
        if not isinstance(node, ast.Attribute):
            continue
        owner = ast.unparse(node.value)
        if (owner in modules and not is_public(f"{modules[owner]}.{node.attr}")) or (
            re.fullmatch(r"_(?!_\w+__$)\w*", node.attr) and owner != "self"
        ):
            yield ast.unparse(node)


def is_public(name):
    """In the reference, and reached by a path with no underscore."""
    module, _, last = name.rpartition(".")
    listed = PUBLIC["terramystica"] + PUBLIC.get(module, [])
    is_listed = any(re.match(rf"([a-z.]+\.)?{last}\b(?!\.)", line) for line in listed)
    return name == "terramystica.__version__" or ("._" not in name and is_listed)


@pytest.mark.parametrize("part", APPLICATIONS)
def test_applications_use_public_names_only(part):
    trees = [tree for module, tree in SOURCES.items() if module.startswith(f"{part}.")]
    assert trees
    assert [use for tree in trees for use in private_uses(tree, part)] == []


@pytest.mark.parametrize(
    "code",
    [
        "from terramystica._util import checks",
        "from terramystica import _sim",
        "from terramystica.bots.entrants import Entrant",
        "from terramystica.view import words; words.initials",
        "self._game._marks()",
    ],
)
def test_the_search_for_private_names_finds_each_kind(code):
    assert len(list(private_uses(ast.parse(code), "cli"))) == 1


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


def test_the_engine_names_no_faction_and_no_rule_reads_a_faction_s_labels():
    sources = {path.as_posix(): text for path, text in native_sources().items()}
    table = re.sub(r"//.*", "", sources["rules/factions.hpp"])
    factions, labels = (
        set(re.findall(r"\bk[A-Z]\w+", re.search(rf"enum {name} [^{{]*{{([^}}]*)}}", table)[1]))
        for name in ("Faction", "Ability")
    )
    assert {"kWitches", "kJumps"} <= factions | labels
    for path, text in sources.items():
        words = set(re.findall(r"\w+", text))
        if path.startswith("rules/") and path != "rules/factions.hpp":
            assert not words & labels, path
        if path.startswith("rules/engine/"):
            assert words & factions <= {"kNoFaction"}, path
            assert not re.search(r"Landscape::k(?!None)", text), path
