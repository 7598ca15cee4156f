"""A value of each public class, the import paths and the header, for tests/samples/release-*/.

To freeze a release, run `python tests/released.py` with that release installed.
"""

import importlib
import json
import pickle
import pkgutil
import shutil
from pathlib import Path

import terramystica as tm
from terramystica import simulation

SAMPLES = Path(__file__).with_name("samples")
ENUMS = (
    *(tm.ActionKind, tm.BonusTile, tm.Building, tm.Cult, tm.Decision, tm.Faction, tm.FavorTile),
    *(tm.FinalTile, tm.Phase, tm.RoundTile, tm.Space, tm.Terrain, tm.TownTile),
)
ERRORS = (tm.TerraMysticaError, tm.IllegalActionError, tm.RecordError, tm.BoardError, tm.BotError)


class Stubborn:
    def choose(self, game):
        return 0 if game.round else game.legal_actions()[0]


def played():
    """A game that no bot has a part in, so that every release plays the same one."""
    game = tm.Game(factions=["witches", "nomads", "engineers"], seed=3)
    for step in range(120):
        actions = [it for it in game.legal_actions() if it.kind not in ("pass", "convert", "burn")]
        actions = actions or game.legal_actions()
        game.apply(actions[7 * step % len(actions)])
        if game.round == 3:
            break
    return game


def plain_values():
    """Values that every release makes equal."""
    game = played()
    record = game.record()
    custom = tm.Board(["YUKBG", "SRIY", "UKBGS"])
    return {
        **{names.__name__: tuple(names) for names in ENUMS},
        "Action": (tm.Action(633), game.legal_actions()[-1], tm.Action(633, "fjords")),
        "Board": (tm.Board.named("loon-lakes"), custom),
        "Game": (game, game.copy(payment="auto"), tm.Game(players=2, seed=1, board="fjords")),
        "Goods": tm.Goods(1, 2, 3, 4),
        "Hex": (game["E6"], custom["A1"]),
        "Lot": tm.Lot(tm.Faction.AUREN, 1, 7),
        "Move": record.moves[-1],
        "Offer": tm.Offer(0, 1, 2),
        "Owed": tm.Owed(1, 2, 0, 1),
        "Player": game.players,
        "Preview": tm.Preview(
            tm.Goods(2, 1), tm.Goods(), 2, (0, 0, 1, 0), 1, 0, (tm.Action(633),), ()
        ),
        "Record": (record, tm.loads(record.to_commands())),
        "Rules": tm.Rules(fire_and_ice=["ice"], auction="fast", landscapes=True),
        "Setup": tm.Setup(["SCORE2", None], ["BON3"], "building-on-edge", [20, 25]),
        "Turn": game.turn,
        "Interval": simulation.Interval(0.25, 0.5),
        "SpaceInfo": tm.Space.ACT6.info,
        "StrongholdInfo": tm.Faction.WITCHES.info.stronghold,
        "TownTileInfo": tm.TownTile.TW6.info,
    }


def other_values():
    """Values that depend on how the bots play, or that do not compare equal."""
    try:
        tm.simulate(games=1, players=2, bots=Stubborn(), seed=1)
    except tm.BotError as error:
        failure = error
    run = tm.simulate(games=4, players=2, bots="random", seed=1)
    contest = tm.arena(["random", "greedy"], games=4, players=2, seed=1)
    analysis = tm.analyze(played(), bot="greedy")
    return {
        **{error.__name__: error("what went wrong") for error in ERRORS},
        "BotError in a run": failure,
        "Analysis": analysis,
        "RankedAction": analysis[0],
        "Bot": tuple(map(tm.bot, ["random(seed=3)", "greedy", "mcts(iterations=5)", "best(ms=1)"])),
        "Observation": played().observation(0),
        "StepResult": tm.Batch(1, players=2, seed=1).step([tm.Game(players=2).legal_actions()[0]]),
        "SimulationResult": run,
        "Standing": next(iter(run.by_faction.values())),
        "ArenaResult": contest,
        "Rating": next(iter(contest.bots.values())),
    }


def import_paths():
    """Each module without an underscore, and the public names that it exports or defines."""
    found = pkgutil.walk_packages(tm.__path__, "terramystica.")
    modules = [importlib.import_module(it.name) for it in found if "._" not in it.name]
    public = {id(getattr(it, name)) for it in (tm, *modules) for name in getattr(it, "__all__", ())}
    return {
        module.__name__: sorted(
            name
            for name, value in vars(module).items()
            if name in getattr(module, "__all__", ())
            or (id(value) in public and getattr(value, "__module__", None) == module.__name__)
        )
        for module in (tm, *modules)
    }


if __name__ == "__main__":
    folder = SAMPLES / f"release-{tm.__version__}"
    folder.mkdir(exist_ok=True)
    values = plain_values() | other_values()
    pickles = {name: pickle.dumps(value, protocol=4) for name, value in values.items()}
    (folder / "classes.pickle").write_bytes(pickle.dumps(pickles, protocol=4))
    (folder / "imports.json").write_text(json.dumps(import_paths(), indent=1) + "\n", "utf-8")
    shutil.copytree(tm.get_include(), folder / "include", dirs_exist_ok=True)
    (folder / "cython_bot").mkdir(exist_ok=True)
    shutil.copy(SAMPLES.parents[1] / "examples/cython_bot/rollout_bot.pyx", folder / "cython_bot")
