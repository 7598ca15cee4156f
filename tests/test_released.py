"""What programs and pickles made with a release rely on, against tests/samples/release-*/."""

import copy
import dataclasses
import importlib
import json
import pickle
import subprocess
import sys

import pytest

import released
import terramystica as tm
from terramystica import observation
from terramystica.records import bga, snellman

FOLDERS = sorted(released.SAMPLES.glob("release-*"))
PATHS = {
    (folder.name, module): names
    for folder in FOLDERS
    for module, names in json.loads((folder / "imports.json").read_text("utf-8")).items()
}


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def thawed(request):
    pickles = pickle.loads((request.param / "classes.pickle").read_bytes())
    return {name: pickle.loads(data) for name, data in pickles.items()}


@pytest.mark.parametrize(("release", "module"), PATHS)
def test_an_import_path_still_has_its_names(release, module):
    if ".envs." in module:
        pytest.importorskip(module.rpartition(".")[2].replace("openspiel", "pyspiel"))
    imported = importlib.import_module(module)
    for name in PATHS[release, module]:
        assert getattr(imported, name) is getattr(tm, name, getattr(imported, name))


def test_the_readers_of_each_site_take_lines_and_give_a_record():
    for reader, name in [(snellman, "games/base_2p.txt"), (bga, "faults/bga_archipelago.txt")]:
        path = released.SAMPLES.parent / name
        lines = path.read_text("utf-8").splitlines()
        assert reader.recognizes(lines) and reader.read(lines) == tm.load(path)


def test_modules_are_attributes_of_the_package():
    names = "action auction board embedding enums errors game player rules snapshots tables view"
    code = f"import terramystica as tm; [getattr(tm, name) for name in {names.split()}]"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_pickled_values_equal_new_ones(thawed):
    for name, value in released.plain_values().items():
        if name in ("ActionKind", "Decision", "Faction", "Space"):  # these grow at their ends
            value = value[: len(thawed[name])]
        assert thawed[name] == value, name
        assert repr(thawed[name]) == repr(value), name


def test_pickled_games_and_records_keep_their_history(thawed):
    game, expected = thawed["Game"][0], released.played()
    assert game.record() == expected.record()
    assert str(game.board) == str(expected.board)
    for record, new in zip(thawed["Record"], released.plain_values()["Record"], strict=True):
        assert record.rows() == new.rows()


def test_pickled_bots_play(thawed):
    game = released.played()
    for bot in thawed["Bot"]:
        bot.reset(game.current_player, 1)
        assert bot.choose(game) in game.legal_actions()


def test_pickled_results_print_and_convert(thawed):
    for name, part in [("SimulationResult", "Standing"), ("ArenaResult", "Rating")]:
        result = thawed[name]
        assert result.games == result.to_dict()["games"] == 4
        assert f"{thawed[part].mean_score:.1f}" in str(result)
    analysis = thawed["Analysis"]
    assert analysis[0] == thawed["RankedAction"]
    assert analysis.to_dict()["actions"][0]["action"] == analysis[0].notation
    assert analysis[0].notation in str(analysis)


def test_pickled_arrays_and_errors_are_whole(thawed):
    assert (thawed["Observation"].vector == released.played().observation(0).vector).all()
    assert thawed["StepResult"].scores.shape == (1, 2)
    for error in released.ERRORS:
        assert type(thawed[error.__name__]) is error
        assert str(thawed[error.__name__]) == "what went wrong"
    failure = thawed["BotError in a run"]
    assert failure.record.final().round == 1 and failure.bot == "Stubborn"


def fields_of(value):
    if dataclasses.is_dataclass(value):
        return {field.name for field in dataclasses.fields(value) if hasattr(value, field.name)}
    return getattr(value, "_fields", None)


@pytest.mark.parametrize("thawed", FOLDERS[1:], ids=lambda folder: folder.name, indirect=True)
def test_pickles_of_the_later_classes_are_whole(thawed):
    for name, new in pickle.loads(pickle.dumps(released.values_since_0_2())).items():
        assert (type(thawed[name]), fields_of(thawed[name])) == (type(new), fields_of(new)), name
        if name in (
            "Assumption",
            "FactionInfo",
            "Game with fan factions",
            "Generation",
            "Holdings",
        ):
            assert thawed[name] == new, name
    assert thawed["Layout"].fields == observation.layout(2, compact=True).fields
    review, draft, match = thawed["Review"], thawed["Draft"], thawed["Comparison"]
    assert review.record == released.played().record()
    assert review.moves[0] == thawed["GradedMove"] and review.rows()[0]["faction"] == "witches"
    assert len(draft.to_dict()["factions"]) == 2 and "Witches" in str(draft).title()
    assert match.to_dict()["games"] == 4 and match.forfeits[0] == thawed["Forfeit"]
    assert thawed["SimulationResult with gains"].gains[tm.Faction.WITCHES] == thawed["Gain"]


@pytest.mark.parametrize(
    "names", [tm.Faction, tm.BonusTile, tm.FavorTile, tm.TownTile, tm.RoundTile, tm.Space]
)
def test_printed_tables_pickle_and_copy(names):
    for name in names:
        assert pickle.loads(pickle.dumps(name.info)) == copy.deepcopy(name.info) == name.info
        assert dataclasses.asdict(name.info)


def test_printed_tables_cannot_be_changed():
    for costs in (tm.Faction.WITCHES.info.costs, copy.deepcopy(tm.Faction.WITCHES.info).costs):
        with pytest.raises(TypeError):
            costs[tm.Building.TEMPLE] = tm.Goods()
        with pytest.raises((TypeError, AttributeError)):
            costs.clear()
