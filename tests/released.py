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
from terramystica import bots, observation, records, simulation, training, view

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


def values_since_0_2():
    """Of the classes that 0.1.0 did not have."""
    game, quick = played(), "best(iterations=0)"
    review = tm.review(game, bot=quick, seats=[0])
    draft = bots.draft(factions=["witches", "nomads"], bot="fast")
    run = tm.simulate(
        games=8, factions=["witches", "nomads"], bots="fast", seed=1, compare="fjords"
    )
    match = tm.compare(Stubborn(), "random", 4, players=2, seed=1, sprt=None, on_error="forfeit")
    trees = tm.Search(tm.Batch(1, players=2, seed=1, payment="auto"), simulations=2, seed=1)
    for leaves in trees:
        trees.submit([0.0] * len(leaves.actions), [[0.0, 0.0]] * len(leaves))
    return {
        "Assumption": records.Assumption("tiles", "they were drawn", "give them"),
        "FactionInfo": tm.Faction.WITCHES.info,  # 0.1.0 could not pickle it
        "Choice": view.choice(game, game.legal_actions()[0]),
        "Comparison": match,
        "Forfeit": match.forfeits[0],
        "Dataset": records.dataset(game.record().until(6), compact=True),
        "Draft": draft,
        "DraftedFaction": draft.factions[0],
        "Evaluation": game.evaluate(),
        "SimulationResult with gains": run,
        "Gain": run.gains[tm.Faction.WITCHES],
        "Game with fan factions": tm.Game(factions=["djinn", "goblins"], seed=1),
        "Generation": training.Generation(1, 0.5, 100, 120.0, 2.5, 0.4, 1.0, passed=True),
        "Holdings": tm.Holdings(lamps=3, safe=tm.Goods(1), lava={"E6": 2}),
        "Layout": observation.layout(2, compact=True),
        "Review": review,
        "GradedMove": review.moves[0],
        "Skipped": records.Skipped("game.txt", 7, 1, "burn 3", "auto payment has no such action"),
        "Targets": trees.policy(),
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
    values = plain_values() | other_values() | values_since_0_2()
    pickles = {name: pickle.dumps(value, protocol=4) for name, value in values.items()}
    (folder / "classes.pickle").write_bytes(pickle.dumps(pickles, protocol=4))
    (folder / "imports.json").write_text(json.dumps(import_paths(), indent=1) + "\n", "utf-8")
    shutil.copytree(tm.get_include(), folder / "include", dirs_exist_ok=True)
    (folder / "cython_bot").mkdir(exist_ok=True)
    shutil.copy(SAMPLES.parents[1] / "examples/cython_bot/rollout_bot.pyx", folder / "cython_bot")
