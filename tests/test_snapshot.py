"""What users rely on from release to release, against tests/samples/snapshot/.

A line of a snapshot may be added, but never changed or removed. To add the new ones, run
`python tests/test_snapshot.py` and read the difference.
"""

import enum
import hashlib
import importlib
import inspect
import json
import re
from pathlib import Path

import pytest

import terramystica as tm
from terramystica import observation

FOLDER = Path(__file__).with_name("samples") / "snapshot"
MANUAL = Path(__file__).parent.parent / "docs" / "api.md"
MODULES = re.findall(r"^::: (\S+)", MANUAL.read_text("utf-8"), re.MULTILINE)
EVERYTHING = {"fire_and_ice": True, "final_scoring": True, "landscapes": True}
VARIANTS = {
    "league": {},
    "plain": {"rules": tm.Rules(mini_expansions=False, variable_turn_order=False)},
    "everything": {"rules": tm.Rules(**EVERYTHING), "board": "fire-and-ice"},
    "fast auction": {"rules": tm.Rules(auction="fast", **EVERYTHING), "board": "fjords"},
    "open auction": {"rules": tm.Rules(auction="open"), "board": "loon-lakes"},
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def signature(function):
    """Without annotations, which each Python version spells in its own way."""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return "(...)"
    parts = inspect.signature(function).parameters.values()
    public = [part for part in parts if part.name not in ("self", "cls") and part.name[0] != "_"]
    return str(inspect.Signature([part.replace(annotation=part.empty) for part in public]))


def ours(thing):
    return thing.__module__.startswith("terramystica")


def describe(name, thing):
    if inspect.isclass(thing) and issubclass(thing, enum.Enum):
        yield f"{name}: {' '.join(f'{member.name}={member.value}' for member in thing)}"
    elif inspect.isclass(thing):
        bases = [base for base in thing.__mro__ if ours(base)]
        makers = [vars(base).get(key) for base in bases for key in ("__init__", "__new__")]
        maker = next((getattr(m, "__func__", m) for m in makers if m), None)
        yield name + (signature(maker) if maker and ours_by_code(maker) else "")
        members = {key for base in bases for key in (*vars(base), *inspect.get_annotations(base))}
        for key in sorted(key for key in members if not key.startswith("_")):
            member = getattr(thing, key, None)
            member = getattr(member, "__func__", member)
            yield f"{name}.{key}{signature(member) if callable(member) else ''}"
    else:
        yield name + (signature(thing) if callable(thing) else "")


def ours_by_code(function):
    return inspect.isfunction(function) and function.__module__ != "typing"


def public_names(module):
    imported = importlib.import_module(module)
    for name in sorted(imported.__all__):
        thing = getattr(imported, name)
        if module == "terramystica" or getattr(tm, name, None) is not thing:
            yield from describe(f"{module}.{name}".removeprefix("terramystica."), thing)
        else:
            yield f"{module}.{name} is {name}".removeprefix("terramystica.")


def action_ids():
    """Each id off the map, and the planes of ids by a few hexes and a digest."""
    yield f"count {tm.NUM_ACTIONS}"
    on_hexes = []
    for number in range(tm.NUM_ACTIONS):
        try:
            action = tm.Action(number)
        except tm.IllegalActionError:
            continue
        line = f"{number} {action.kind}: {action}"
        if action.hex:
            on_hexes.append(line)
        if action.hex in ("E6", "r20") or not (
            action.hex or action.amount not in (None, 0, 1, 2, 3)
        ):
            yield line
    yield f"all on hexes {digest(json.dumps(on_hexes).encode())}"


def observation_layout():
    yield f"version {observation.VERSION}: {observation.PLANES_SHAPE}, {observation.VECTOR_SIZE}"
    for name, part in [*observation.PLANES.items(), *observation.FIELDS.items()]:
        yield f"{name} {part.start}:{part.stop}"


def seeded_setups():
    for variant in ("league", "plain", "everything"):
        for players, seed in [(2, 0), (3, 1), (4, 7), (5, 2**64 - 1)]:
            setup = tm.Game(players=players, seed=seed, **VARIANTS[variant]).setup
            tiles = " ".join(filter(None, [*setup.rounds, *setup.bonus, setup.final]))
            yield f"{variant}, {players} players, seed {seed}: {tiles}"


def replay(variant, players, payment, actions):
    """The scores, and a digest of every list of legal actions and every observation on the way."""
    game = tm.Game(players=players, seed=players, payment=payment, **VARIANTS[variant])
    start = game.to_dict()
    if start["rules"].pop("landscape_rules", None):  # they were recorded under the first
        game = tm.Game.from_dict(start)
    legal, seen = hashlib.sha256(), hashlib.sha256()
    for action in actions:
        legal.update(json.dumps(game.legal_actions()).encode())
        seen.update(b"".join(array.tobytes() for array in game.observation(game.current_player)))
        game.apply(action)
    assert game.is_over
    return {
        "scores": [*game.scores],
        "legal": legal.hexdigest()[:16],
        "seen": seen.hexdigest()[:16],
    }


def record_games():
    for number, variant in enumerate(VARIANTS):
        for players, payment in [(2 + number % 4, "auto"), (5 - number % 4, "exact")]:
            game = tm.Game(players=players, seed=players, payment=payment, **VARIANTS[variant])
            bots, actions = [tm.bot("greedy"), tm.bot("random")], []
            for bot in bots:
                bot.reset(0, number)
            while not game.is_over:
                actions.append(bots[game.current_player == 1].choose(game))
                game.apply(actions[-1])
            given = {"variant": variant, "players": players, "payment": payment, "actions": actions}
            yield json.dumps([replay(**given), given], separators=(",", ":"))


SNAPSHOTS = {"actions": action_ids, "observation": observation_layout, "setups": seeded_setups}


def stored(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_it_is_as_in_its_snapshot(name):
    assert list(SNAPSHOTS[name]()) == stored(name)


@pytest.mark.parametrize("module", MODULES)
def test_public_names_and_signatures_are_as_in_their_snapshot(module):
    if ".envs." in module:
        pytest.importorskip(module.rpartition(".")[2].replace("openspiel", "pyspiel"))
    names = json.loads((FOLDER / "names.json").read_text("utf-8"))
    assert list(public_names(module)) == names[module]


def test_recorded_games_play_out_the_same():
    games = [json.loads(line) for line in stored("games")]
    assert len(games) == 2 * len(VARIANTS)
    assert [replay(**given) for _, given in games] == [expected for expected, _ in games]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    names = {module: list(public_names(module)) for module in MODULES}
    (FOLDER / "names.json").write_text(json.dumps(names, indent=0) + "\n", "utf-8")
    # The games are frozen. If a rule was wrong, delete their file to record new ones.
    missing = {} if (FOLDER / "games.txt").exists() else {"games": record_games}
    for name, lines in (SNAPSHOTS | missing).items():
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines()), "utf-8")
