import csv
import json
import math
import statistics
from collections import Counter

import pytest

import terramystica as tm
from sample_bots import Exact, Faulty, Forgetful, Seeded

FOUR = ["witches", "nomads", "giants", "dwarves"]


@pytest.fixture
def rows_of(tmp_path):
    """Runs a simulation or an arena into a new file, and returns its result and its rows."""

    def run(*arguments, play=tm.simulate, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        result = play(*arguments, out=path, **options)
        with path.open(newline="") as file:
            return result, [
                {
                    name: int(cell) if cell.lstrip("-").isdigit() else cell
                    for name, cell in row.items()
                }
                for row in csv.DictReader(file)
            ]

    return run


def by_game(rows):
    players = rows[0]["players"]
    return [rows[first : first + players] for first in range(0, len(rows), players)]


def test_the_result_sums_up_the_rows(rows_of):
    result, rows = rows_of(400, players=3, seed=1)
    assert [(row["game"], row["seat"]) for row in rows] == [divmod(n, 3) for n in range(1200)]
    assert result.mean_score == pytest.approx(statistics.mean(row["vp"] for row in rows))
    assert result.turns == sum(row["turns"] for row in rows) // 3 < result.decisions
    for game in by_game(rows):
        for row in game:
            assert row["vp"] == sum(cell for name, cell in row.items() if name.startswith("vp_"))
            assert row["rank"] == 1 + sum(other["vp"] > row["vp"] for other in game)
            row["win"] = (row["rank"] == 1) / sum(other["rank"] == 1 for other in game)
    assert len(result.by_faction) == 14
    for column, standings in (
        ("faction", result.by_faction),
        ("seat", dict(enumerate(result.by_seat))),
    ):
        for key, standing in standings.items():
            mine = [row for row in rows if row[column] == key]
            scores = [row["vp"] for row in mine]
            assert standing.games == len(mine)
            assert standing.mean_score == pytest.approx(statistics.mean(scores))
            assert standing.win_rate == pytest.approx(statistics.mean(row["win"] for row in mine))
            reach = 1.98 * statistics.stdev(scores) / math.sqrt(len(scores))
            low, high = standing.mean_score_interval
            assert (high - low) / 2 == pytest.approx(reach, rel=0.02)
            # Wilson's ends are the rates from which the one seen is 1.96 deviations away.
            for end in standing.win_rate_interval:
                deviation = math.sqrt(end * (1 - end) / len(mine))
                assert abs(end - standing.win_rate) == pytest.approx(1.96 * deviation, abs=1e-4)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"factions": FOUR, "rotate": True, "setup": tm.Setup(starting_vp=[10, 20, 30, 40])},
        {"players": 3, "bots": "greedy,random,sample_bots:Exact", "rotate": True, "pick": "bot"},
        {"players": 2, "bots": Forgetful, "rules": tm.Rules(fire_and_ice=True, auction="fast")},
    ],
)
def test_any_game_is_played_again_from_its_seed(rows_of, options):
    _, rows = rows_of(6, seed=2**64 - 1, **options)
    for game in by_game(rows):
        _, again = rows_of(1, seed=game[0]["seed"], **options)
        assert [row | {"game": 0, "run": ""} for row in game] == [
            row | {"run": ""} for row in again
        ]
    assert all(row["seed"] < 10**15 for row in rows if row["game"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bots": "random(payment=exact)", "players": 2},
        {"bots": [Exact, Seeded, "greedy", "random"], "factions": FOUR, "rotate": True},
        {"rules": tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction="open")},
    ],
)
def test_records_replay_to_the_rows(rows_of, tmp_path, options):
    _, rows = rows_of(5, seed=3, records=tmp_path / "records", **options)
    assert rows == rows_of(5, seed=3, **options)[1]
    for path, game in zip(sorted((tmp_path / "records").iterdir()), by_game(rows), strict=True):
        final = tm.load(path).final()
        assert final.is_over
        assert [(p.faction, p.vp) for p in final.players] == [(r["faction"], r["vp"]) for r in game]
        assert final.seed == game[0]["seed"]
        assert list(final.round_tiles) == [game[0][f"round_{n}"] for n in range(1, 7)]
        assert list(final.setup.bonus) == game[0]["bonus_tiles"].split()
        assert (final.final_tile or "none") == game[0]["final_tile"]


def test_rotation_moves_faction_bot_and_starting_vp_together(rows_of):
    bots = ["random", "random", "greedy", "random"]
    setup = tm.Setup(starting_vp=[10, 20, 30, 40])
    _, rows = rows_of(8, seed=7, factions=FOUR, bots=bots, setup=setup, rotate=True)
    assert set(Counter((row["faction"], row["seat"]) for row in rows).values()) == {2}
    players = {(row["faction"], row["bot"], row["vp_start"]) for row in rows}
    assert players == set(zip(FOUR, bots, setup.starting_vp, strict=True))


def test_bots_pick_their_factions_only_if_asked():
    class Lowest:
        def choose(self, game):
            return game.legal_actions()[0]

    assert len(tm.simulate(20, players=2, bots=Lowest, seed=1).by_faction) > 8
    picked = tm.simulate(3, players=2, bots=Lowest, seed=1, pick="bot")
    assert set(picked.by_faction) == {"alchemists", "auren"}


def test_one_object_can_fill_several_seats():
    shared = tm.simulate(3, bots=Seeded(), seed=1, threads=2)
    assert shared.by_seat == tm.simulate(3, bots="sample_bots:Seeded", seed=1, threads=2).by_seat


def test_games_start_from_a_position(tmp_path, cli):
    game = tm.Game(factions=FOUR[:2], seed=1, payment="auto")
    while game.round < 6:
        game.apply(game.legal_actions()[0])
    result = tm.simulate(20, from_=game, seed=1, records=tmp_path / "records")
    for path in (tmp_path / "records").iterdir():
        assert game in list(tm.load(path))
    game.record().save(tmp_path / "game.json")
    printed = cli(
        "simulate", "--from", tmp_path / "game.json", "--games", 20, "--seed", 1, "--json"
    )
    assert json.loads(printed.stdout)["by_faction"] == result.to_dict()["by_faction"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise", r"raised KeyError: 'no plan' \(.*sample_bots.py, line \d+\)"),
        ("exit", "raised SystemExit"),
        ("illegal", "returned an illegal action: .* cannot"),
        ("nothing", "returned None, which is not an action"),
        ("huge", "returned an illegal action"),
    ],
)
def test_a_faulty_bot_is_named_with_its_game(rows_of, fault, message):
    seed = rows_of(4, players=2, seed=1)[1][-1]["seed"]
    with pytest.raises(tm.BotError, match=f"bot Faulty.* {message}.*seed {seed}") as caught:
        tm.simulate(9, players=2, bots=["random", Faulty(seed, fault)], seed=1)
    error = caught.value
    assert (error.bot, error.seed) == (f"Faulty(seed={seed}, fault={fault})", seed)
    assert error.result.games == 3
    position = error.record.final()
    assert (position.round, position.current_player, position.seed) == (2, 1, seed)
    assert isinstance(error.__cause__, KeyError) == (fault == "raise")


def test_the_command_keeps_finished_games_when_a_bot_fails(rows_of, cli, tmp_path, monkeypatch):
    seed = rows_of(4, seed=1)[1][-1]["seed"]
    out = tmp_path / "kept.csv"
    bot = f"sample_bots:Faulty(seed={seed})"
    command = ("simulate", "--games", 6, "--seed", 1, "--bots", bot, "--out", out, "--json")
    command += ("--threads", 1)
    failed = cli(*command)
    assert failed.returncode == 1
    assert "3 finished games are kept" in failed.stderr
    assert tm.load(failed.stderr.split("recorded in ")[1].strip()).final().round == 2
    assert not out.exists()

    monkeypatch.setattr(Faulty, "mended", True)
    assert json.loads(cli(*command).stdout)["resumed"] == 3
    tm.simulate(6, seed=1, bots=bot, out=tmp_path / "whole.csv")
    assert out.read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_the_command_prints_tables_or_json(cli, tmp_path, monkeypatch):
    data = json.loads(cli("simulate", "--games", 50, "--seed", 1, "--json").stdout)
    assert data | {"seconds": 0} == tm.simulate(50, seed=1).to_dict() | {"seconds": 0}
    assert {"games", "turns", "decisions", "seconds", "mean_score", "by_faction"} < set(data)
    table = cli("simulate", "--games", 50, "--seed", 1).stdout
    line = next(line for line in table.splitlines() if line.startswith("witches"))
    assert line.split()[2] == f"{data['by_faction']['witches']['mean_score']:.1f}"
    assert "Infinity" not in cli("simulate", "--games", 1, "--json").stdout

    (tmp_path / "bot_next_door.py").write_text("from sample_bots import Seeded as Mine")
    monkeypatch.chdir(tmp_path)
    assert cli("simulate", "--games", 1, "--bots", "bot_next_door:Mine").returncode == 0


def test_the_chart_shows_every_faction_and_seat(tmp_path):
    pytest.importorskip("matplotlib")
    tm.simulate(20, factions=FOUR, plot=tmp_path / "chart.svg")
    chart = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert all(label in chart for label in [*FOUR, "seat 3", "win rate"])


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("simulate --games 0", 2, "from 1 up"),
        ("simulate --line 3", 2, "--line needs --from"),
        ("simulate --from x --players 2", 2, "the record gives"),
        ("simulate --bots random,greedy", 1, "one bot for all 4 seats or one for each, not 2"),
        ("simulate --factions witches,auren", 1, "share the colour"),
        ("simulate --out results.xlsx", 1, ".parquet or .csv"),
        ("simulate --plot chart.doc", 1, ".png, .svg or .pdf"),
        ("simulate --seed -1", 1, "seed must be"),
        ("arena greedy", 2, "at least two"),
        ("arena greedy genius", 1, "unknown bot"),
    ],
)
def test_bad_commands_are_refused(cli, tmp_path, monkeypatch, words, status, message):
    monkeypatch.chdir(tmp_path)
    refused = cli(*words.split())
    assert (refused.returncode, refused.stdout) == (status, "")
    assert message in refused.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("bots", "players"), [(2, 4), (3, 4), (4, 4), (5, 2)])
def test_in_an_arena_each_bot_plays_every_seat_and_faction_of_a_set_up(rows_of, bots, players):
    _, rows = rows_of(["random"] * bots, 6 * bots, players=players, seed=1, play=tm.arena)
    places = Counter((row["seed"], row["seat"], row["faction"]) for row in rows)
    assert list(places.values()) == [bots] * (6 * players)
    assert len({(row["seed"], row["seat"], row["bot"]) for row in rows}) == len(rows)


def test_an_arena_tells_strong_from_weak_and_not_equal_from_equal(cli):
    printed = cli("arena", "random", "greedy", "random", "--games", 30, "--seed", 1, "--json")
    bots = json.loads(printed.stdout)["bots"]
    assert next(iter(bots)) == "greedy"
    for measure in ("mean_score_interval", "win_rate_interval", "rating_interval"):
        strong, weak, twin = (bots[name][measure] for name in ("greedy", "random", "random#2"))
        assert strong[0] > max(weak[1], twin[1])
        assert weak[0] < twin[1] and twin[0] < weak[1]
    assert sum(bot["win_rate"] for bot in bots.values()) == pytest.approx(1)


def test_a_rating_gap_is_the_odds_of_finishing_ahead(rows_of):
    result, rows = rows_of(["random", Forgetful], 60, players=2, seed=1, play=tm.arena)
    ranks = Counter(row["bot"] for row in rows if row["rank"] == 1)
    ties = (sum(ranks.values()) - 60) / 2
    odds = (ranks["random"] - ties + 1) / (ranks["Forgetful"] - ties + 1)
    gap = result.bots["random"].rating - result.bots["Forgetful"].rating
    assert gap == pytest.approx(400 * math.log10(odds), abs=0.2)
    assert "rating" in str(result)


@pytest.mark.parametrize("play", [tm.simulate, tm.arena])
def test_a_rule_may_be_given_by_the_name_of_its_flag(rows_of, play):
    common = {"games": 2, "factions": ["yetis", "nomads"], "bots": ["random"] * 2, "seed": 1}
    rules = tm.Rules(fire_and_ice=True, landscapes=True)
    whole = rows_of(play=play, rules=rules, setup=tm.Setup(starting_vp=[5, 9]), **common)[1]
    assert rows_of(play=play, landscapes=True, starting_vp=[5, 9], **common)[1] == whole
    with pytest.raises(TypeError, match="'landscape' is neither"):
        play(landscape=True, **common)
