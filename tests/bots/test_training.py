"""Self-play, its samples, and the pipeline that learns from them."""

import gzip
import json

import numpy as np
import pytest
from filelock import FileLock

import terramystica as tm
from terramystica import _sim
from terramystica.bots.weights import load_network, shipped_weights
from terramystica.training import provenance, train
from terramystica.training._chances import fit_halvings
from terramystica.training._weights import decode, encode

BRIEF = {"width": 64, "generation_minutes": 0, "match_games": 16, "threads": 1, "iterations": 2}


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch", reason="needs the extra `train`")


def games(count, iterations=0, threads=1):
    weights = load_network(shipped_weights("best"))
    return np.concatenate(_sim.self_play(weights, iterations, 1, count, threads)[0])


@pytest.mark.parametrize(("count", "iterations"), [(24, 0), (6, 4)])
def test_self_play_does_not_depend_on_threads(count, iterations):
    assert np.array_equal(games(count, iterations), games(count, iterations, threads=3))


def test_frozen_samples_still_replay(samples):
    words = np.frombuffer(gzip.decompress((samples / "selfplay-v1.gz").read_bytes()), "<u2")
    ((*_, to_come, _, counts, shares, groups),) = _sim.lessons([words], 0.7, 5, 1, 1)
    assert (len(to_come), len(counts) // 2) == (sum(groups), sum(groups[::2])) == (911, 242)
    assert shares.sum() == pytest.approx(len(counts), rel=0.02)


def test_most_searched_games_teach_only_their_ending():
    def seats_by_stage(iterations):
        groups = _sim.lessons([games(40, iterations)], 0.7, 0.2, 1, 1)[0][-1]
        return np.reshape(groups, (-1, 2)).sum(1)

    glanced, searched = seats_by_stage(0), seats_by_stage(1)
    assert 0.1 < searched[2] / glanced[2] < 0.6
    assert 0.8 < searched[6] / glanced[6] < 1.3


def test_the_chances_are_fitted_to_the_networks_own_doubt():
    tables = dict(decode(shipped_weights("fast"))[0])
    usual = fit_halvings(_sim.Weights(encode(tables, {})), 1, 150, 1)[0]
    assert 0.4 < usual[4] < 1
    # Its games stay the same if it claims half the error, so a lead must count for half as much.
    for name in [name for name in tables if name.startswith("layer.outputs")]:
        tables[name] = tables[name] * np.float32([[1], [0.5]])
    surer = fit_halvings(_sim.Weights(encode(tables, {})), 1, 150, 1)[0]
    assert surer[2:] == pytest.approx(2 * usual[2:], rel=0.08)


def test_damaged_samples_are_refused():
    words, rng = games(2), np.random.default_rng(1)
    with pytest.raises(tm.TerraMysticaError, match="middle of a game"):
        _sim.lessons([words[:-1]], 0.7, 0.1, 1, 1)
    refused = 0
    for place in rng.integers(len(words), size=200).tolist() + list(range(16)):
        changed = words.copy()
        changed[place] = rng.integers(2**16)
        try:
            _sim.lessons([changed], 0.7, 0.1, 1, 1)
        except tm.TerraMysticaError:
            refused += 1
    assert refused > 20


def test_the_trainer_computes_what_the_core_does(torch):
    from terramystica.training._model import Lesson, Model

    tables, origin = decode(shipped_weights("best"))
    model = Model(origin["width"]).eval()
    model.adopt(tables)
    again = decode(encode(model.export() | {"halvings": tables["halvings"]}, {}))[0]
    assert all(np.array_equal(again[name][: len(table)], table) for name, table in tables.items())

    # With no weight on later decisions, a deciding seat's target is the core's value of its best
    # action, and the shares are the core's policy but for what the checks changed.
    lesson = Lesson.of(_sim.lessons([games(16)], 0, 0.5, 1, 1)[0])
    with torch.no_grad():
        to_come, spread, promises, _ = model(lesson)
    assert (to_come - lesson.to_come).abs().median() < 1
    assert 2 < spread.mean() < 12
    counts = lesson.action_counts.tolist()
    pairs = zip(promises.split(counts), lesson.shares.split(counts), strict=True)
    agrees = [bool(mine.argmax() == theirs.argmax()) for mine, theirs in pairs]
    assert np.mean(agrees[::2]) > 0.7  # the actions
    assert np.mean(agrees[1::2]) > 0.7  # their sketches


def test_training_learns_and_resumes(torch, tmp_path, cli):
    def run(generations):
        def report(generation):
            seen.append(generation)
            if len(seen) == generations:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            train(tmp_path, hours=1, rate=0.003, searching=0, report=report, **BRIEF)

    seen = []
    run(1)
    first = tmp_path / "first.weights"
    first.write_bytes((tmp_path / "best.weights").read_bytes())
    run(4)
    assert [(it.number, it.games) for it in seen] == [(n, 512 * n) for n in (1, 2, 3, 4)]
    assert [it.passed for it in seen] == [True] + [it.lead > 0 for it in seen[1:]]
    assert seen[-1].mean_score > seen[0].mean_score + 10
    kept = [it for it in seen if it.passed][-1]
    origin = provenance(tmp_path / "best.weights")
    assert (origin["generation"], origin["match"]["lead"]) == (kept.number, round(kept.lead, 2))
    assert len((tmp_path / "log.jsonl").read_text().splitlines()) == 4
    assert json.loads((tmp_path / "log.jsonl").read_text().splitlines()[0])["lead"] is None

    done = cli("train", tmp_path, "--hours", 0)
    assert (done.returncode, "best.weights" in done.stdout) == (0, True)
    for other, cause in [({"seed": 5}, "with seed 0"), ({"start": first}, "did not start from")]:
        with pytest.raises(tm.TerraMysticaError, match=cause):
            train(tmp_path, hours=0, **other)


def test_a_worse_network_does_not_pass_the_gate(torch, tmp_path):
    start = tmp_path / "start.weights"
    start.write_bytes(shipped_weights("fast"))
    seen = []
    options = BRIEF | {"width": None, "hours": 1e-9, "rate": 0.2, "searching": 1}
    best = train(tmp_path / "run", start=start, teacher=start, report=seen.append, **options)
    assert [(it.passed, it.lead < -5) for it in seen] == [(False, True)]
    assert best.read_bytes() == start.read_bytes()
    origin = provenance(tmp_path / "run" / "latest.weights")
    assert origin["searched_games"] == 128
    assert origin["parent"] == origin["teacher"]
    assert origin["parent"]["games"] == provenance(start)["games"]
    assert train(tmp_path / "run", hours=0, start=start, seed=0) == best


def test_with_threads_it_learns_while_it_plays_and_reports_damaged_samples(torch, tmp_path):
    def report(generation):
        positions.append(provenance(tmp_path / "latest.weights")["positions"])
        if generation.number == 2:
            raise KeyboardInterrupt

    positions = []
    options = BRIEF | {"threads": 2, "searching": 1, "iterations": 1, "report": report}
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, **options)
    assert 0 < positions[0] < positions[1]
    for path in (tmp_path / "samples").iterdir():
        path.write_bytes(path.read_bytes()[:-2])
    with pytest.raises(tm.TerraMysticaError, match=r"middle of a game: delete .*samples"):
        train(tmp_path, **options)


def test_a_folder_that_is_not_this_trainings_is_left_alone(torch, tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(tm.TerraMysticaError, match="another training"):
        train(tmp_path, **BRIEF)
    (tmp_path / "best.weights").write_bytes(b"mine")
    with pytest.raises(tm.TerraMysticaError, match="choose a new folder"):
        train(tmp_path, **BRIEF)
    (tmp_path / "checkpoint.pt").write_bytes(b"torn")
    with pytest.raises(tm.TerraMysticaError, match="cannot be resumed"):
        train(tmp_path, **BRIEF)
    assert (tmp_path / "best.weights").read_bytes() == b"mine"
    with pytest.raises(tm.TerraMysticaError, match="multiple of 64, not 100"):
        train(tmp_path / "new", width=100)
    with pytest.raises(tm.TerraMysticaError, match="no weights yet"):
        train(tmp_path / "new", hours=0)


def test_weights_without_a_provenance_are_named(tmp_path):
    (tmp_path / "torn.weights").write_bytes(shipped_weights("fast")[:100])
    with pytest.raises(tm.TerraMysticaError, match=r"torn\.weights: "):
        provenance(tmp_path / "torn.weights")
