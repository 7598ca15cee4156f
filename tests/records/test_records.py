import json
import pickle
import random

import pytest

import terramystica as tm

CUSTOM = tm.Board.parse("Y,U,K,B,G,S,R\nR,I,G,I,K,U\nB,S,I,Y,I,G,K\nU,Y,R,B,S,G")
SAMPLE_SCORES = [71, 85]
GAMES = {
    "base": {"players": 4},
    "factions": {"factions": ["icemaidens", "acolytes", "riverwalkers", "chaosmagicians"]},
    "auction": {"players": 3, "rules": tm.Rules(auction="fast", fire_and_ice=True)},
    "landscapes": {"players": 5, "rules": tm.Rules(landscapes=True, final_scoring=True)},
    "custom": {"players": 2, "board": CUSTOM, "setup": tm.Setup(starting_vp=[7, 31])},
    "2017": {"players": 2, "board": "original-2017"},
}


def played(seed=1, payment="exact", stop=10**6, **options):
    """A random game, and each position with the action taken in it."""
    game, draw, path = tm.Game(seed=seed, payment=payment, **options), random.Random(seed), []
    while not game.is_over and len(path) < stop:
        actions = game.legal_actions()
        path.append((game.copy(), draw.choice([a for a in actions if a.kind != "pass"] or actions)))
        game.apply(path[-1][1])
    return game, path


@pytest.mark.parametrize("payment", ["exact", "auto"])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_survives_both_written_forms(name, payment):
    game, _ = played(payment=payment, **GAMES[name])
    record = game.record()
    stored = tm.loads(record.dumps())
    assert stored.final() == game
    assert stored.final().seed == game.seed
    assert stored.dumps() == record.dumps()
    assert tm.loads(record.to_commands()).final() == game


def test_iteration_gives_the_game_before_each_action():
    game, path = played(players=3)
    record = game.record()
    assert list(zip(record, record.actions, strict=True)) == path
    assert len(record) == len(path)


def test_rows_follow_the_actions():
    game, path = played(players=2)
    rows = game.record().rows()
    assert [row["notation"] for row in rows] == [before.notation(action) for before, action in path]
    assert [row["seat"] for row in rows] == [before.current_player for before, _ in path]
    assert {(row["seat"], row["final_vp"]) for row in rows} == set(enumerate(game.scores))


def test_the_text_of_each_move_leads_to_the_next_position():
    record = played(players=3, payment="auto")[0].record()
    positions = list(record.positions())
    for move, before, after in zip(record.moves, positions, positions[1:], strict=False):
        game = before.copy()
        game.play(move.text)
        assert game == after, move
    assert positions[-1] == record.final()
    assert record.position(line=20) == positions[20]


def test_a_record_can_stop_in_the_middle_of_a_turn_and_go_on():
    for stop in range(30, 40):
        game, _ = played(players=2, stop=stop)
        record = tm.loads(game.record().dumps())
        assert not record.is_finished
        assert record.final().legal_actions() == game.legal_actions()


def test_a_record_is_apart_from_its_game():
    game, _ = played(players=2, stop=30)
    record, before = game.record(), game.copy()
    game.apply(game.legal_actions()[0])
    record.final().apply(before.legal_actions()[0])
    assert record.final() == before
    assert pickle.loads(pickle.dumps(record)).final() == before


def test_a_copy_without_history_starts_from_its_position():
    game = played(players=2, stop=40)[0].copy()
    start = game.copy()
    game.apply(game.legal_actions()[0])
    record = tm.loads(game.record().dumps())
    assert (record.start(), record.final()) == (start, game)
    with pytest.raises(tm.RecordError, match="starts later"):
        record.to_commands()


def test_the_frozen_sample_still_opens(samples):
    record = tm.load(samples / "record-v1.json")
    assert record.is_finished
    assert list(record.scores.values()) == json.loads(record.dumps())["scores"] == SAMPLE_SCORES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_may_be_saved_again_in_any_layout(samples, encoding):
    data = json.loads((samples / "record-v1.json").read_text(), parse_int=float)
    text = json.dumps(data, indent="\t", sort_keys=True)
    text = f"```json\n{text}\n```".replace("\n", "\r\n")
    assert list(tm.loads(text.encode(encoding)).scores.values()) == SAMPLE_SCORES


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda data: data.update(version=3), "version 3"),
        (lambda data: data.pop("format"), "not a record"),
        (lambda data: data.pop("rules"), 'lacks "rules"'),
        (lambda data: data.update(board="../board.txt"), "no built-in board"),
        (lambda data: data.update(names=[1]), "names must be text"),
        (lambda data: data["moves"].pop(), "not to those stored"),
        (lambda data: data["moves"].pop(9), r"line \d+: move 10: "),
        (lambda data: data["moves"][3].update(steps=[[0, 70000, 0]]), "move 4: a step's action"),
        (lambda data: data["moves"][3].update(steps=[[0]]), "move 4: a step is"),
    ],
)
def test_damaged_json_is_refused(samples, change, reason):
    data = json.loads((samples / "record-v1.json").read_text())
    change(data)
    with pytest.raises(tm.RecordError, match=reason):
        tm.loads(json.dumps(data, indent=1))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"a shopping list", "not a record"),
        (b'{"format": ', "line 1, column 12: damaged JSON"),
        (b"[" * 100_000, "nested deeper"),
        (b"x\n" * 50_001, "limit of 50,000 lines"),
        (b"\x89PNG\r\n\0\0", "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_is_refused_by_name(tmp_path, content, reason):
    (tmp_path / "game.txt").write_bytes(content)
    with pytest.raises(tm.RecordError, match=rf"game\.txt.*{reason}"):
        tm.load(tmp_path / "game.txt")


def test_replay_reports_each_file_and_goes_on(cli, samples, tmp_path):
    unfinished = tmp_path / "unfinished.txt"
    unfinished.write_text(played(players=2, stop=30)[0].record().to_commands())
    done = cli("replay", "--json", tmp_path / "none.txt", samples / "record-v1.json", unfinished)
    missing, whole, part = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (missing["ok"], missing["scores"]) == (False, {})
    assert "none.txt" in missing["error"]
    assert (whole["ok"], whole["error"], whole["finished"]) == (True, None, True)
    assert list(whole["scores"].values()) == SAMPLE_SCORES
    assert (part["ok"], part["finished"]) == (True, False)
    assert "unfinished, in round" in cli("replay", unfinished).stdout


def test_replay_converts_one_file(cli, samples, tmp_path):
    sample, page = samples / "record-v1.json", tmp_path / "game.html"
    done = cli("replay", sample, "--to", "commands", "--html", page)
    assert list(tm.loads(done.stdout).scores.values()) == SAMPLE_SCORES
    assert "<html" in page.read_text(encoding="utf-8")
    assert cli("replay", sample, sample, "--to", "json").returncode == 2
    assert cli("replay", page, "--html", page).returncode == 2


def test_a_position_in_a_file_is_a_record_without_moves(cli, tmp_path):
    by_hand = {"players": [{"faction": "witches", "buildings": {"F4": "D"}}, "nomads"], "round": 6}
    game = tm.Game.from_dict(by_hand)
    path = tmp_path / "position.json"
    for data in (game.to_dict(), by_hand):
        path.write_text(json.dumps(data))
        record = tm.load(path)
        assert (record.final(), len(record)) == (game, 0)
    result = json.loads(cli("simulate", "--from", path, "--games", 2, "--json").stdout)
    assert set(result["by_faction"]) == {"witches", "nomads"}

    path.write_text(json.dumps({**by_hand, "round": 7}))
    with pytest.raises(tm.RecordError, match=r"position\.json: .*round"):
        tm.load(path)


def test_records_are_equal_if_they_save_the_same():
    game = tm.Game(factions=["witches", "nomads"], seed=1)
    before = game.record()
    game.play("build F4")
    assert {game.record(), before} == {tm.loads(game.record().dumps()), before}
    assert game.record() != before
