"""`review`, in Python and on the command line."""

import csv
import json
from dataclasses import replace

import pytest

import terramystica as tm
from scenarios import player, scenario

QUICK = "best(iterations=20)"


def played_out(seed, until=7, **options):
    game, bot = tm.Game(seed=seed, **options), tm.bot("fast", seed=seed)
    while not game.is_over and game.round < until:
        game.apply(bot.choose(game))
    return game


@pytest.fixture(scope="module")
def reviewed(ledger):
    return tm.review(ledger, bot="fast")


@pytest.fixture
def short_game(tmp_path):
    path = tmp_path / "game.json"
    played_out(1, until=2, players=2).record(names=["=cmd()", "\x1b[2JBo"]).save(path)
    return path


def test_every_row_with_a_choice_is_graded(reviewed):
    moves = reviewed.record.moves
    graded = {index for it in reviewed.moves for index in range(it.before, it.after)}
    left = {it.text.split()[0].lower() for index, it in enumerate(moves) if index not in graded}
    assert left <= {"wait", "decline", "resign"}
    assert [(it.text, it.reason) for it in reviewed.skipped] == [("resign", "no_action")]
    assert reviewed.moves[-1].scores == reviewed.record.final().scores
    for move in reviewed.moves:
        assert sum(move.wins) == pytest.approx(1, abs=0.01)
        assert (move.loss > 0) == (move.best != move.played) == (move.verdict != "good")


def test_a_better_move_can_be_played_where_it_is_named(reviewed):
    positions = list(reviewed.record.positions())
    better = [it for it in reviewed.worst() if it.after == it.before + 1]
    assert better
    for move in better:
        positions[move.before].play(f"player{move.seat + 1}: {move.best}")


def test_a_thrown_away_ending_costs_what_it_was_worth():
    game = scenario("SCORE6", position={"round": 6}, witches=player("A3 A10", coins=12, workers=4))
    best = game.copy(payment="auto")
    bot = tm.bot("best(iterations=4000, objective=score)")
    while not best.is_over:
        best.apply(bot.choose(best))
    game.play("pass")
    [move] = tm.review(game, bot=bot).moves
    thrown = best.scores[0] - game.scores[0]
    assert thrown >= 3 and move.best != "pass"
    assert move.loss == pytest.approx(thrown, abs=1)


@pytest.mark.parametrize(
    "turn",
    [
        "convert 5W to 5C. convert 2P to 2C. pass BON3",  # a turn with conversions
        "transform A2 to brown",  # a dig that no bot would think of
    ],
)
def test_a_move_that_no_search_lists_is_graded_all_the_same(turn):
    witches = player("A3 A10", coins=10, workers=9, priests=2)
    game = scenario(position={"round": 4}, witches=witches, nomads="F3")
    game.play(turn)
    [move] = tm.review(game, bot="best(iterations=100)").moves
    assert move.loss > 0 and move.continuation


def test_a_late_answer_is_graded_as_it_was_asked():
    game = scenario(witches="A3", nomads="I7", giants="A4:TE")
    game.play("witches: upgrade A3 to TP\nnomads: pass BON3\ngiants: leech 2 from witches")
    review = tm.review(game, bot=QUICK)
    assert [it.played for it in review.moves][1:] == ["pass BON3", "leech 2 from witches"]
    assert not review.skipped


@pytest.mark.parametrize("auction", [None, "open"])
def test_any_options_can_be_reviewed(auction):
    rules = tm.Rules(fire_and_ice=True, landscapes=True, final_scoring=True, auction=auction)
    game = played_out(3, players=5, rules=rules, board="fjords")
    review = tm.review(game, bot="fast")
    assert {it.reason for it in review.skipped} == ({"auction"} if auction else set())
    assert {it.round for it in review.moves} == set(range(7))


def test_fan_factions_get_advice_that_plays_and_a_review():
    game = tm.Game(factions=["treasurers", "goblins", "changelings"], seed=1)
    while not game.is_over:
        game.play(tm.analyze(game, bot="fast", top=1)[0].turn, strict=True)
        if game.decision == "end_turn":
            game.play("done")
    review = tm.review(game, bot="fast")
    assert not review.skipped and review.moves[-1].scores == game.scores


def test_the_result_depends_on_neither_the_threads_nor_the_other_seats(short_game):
    calls = []
    whole = tm.review(short_game, bot=QUICK, threads=3, progress=lambda *it: calls.append(it))
    one = tm.review(short_game, bot=QUICK, threads=1, seats=[1])
    assert one.moves == tuple(it for it in whole.moves if it.seat == 1)
    assert calls == [(done, len(whole.moves)) for done in range(len(whole.moves) + 1)]


def test_wrong_arguments(short_game):
    with pytest.raises(tm.TerraMysticaError, match="a seat"):
        tm.review(short_game, seats=[2])
    with pytest.raises(tm.BotError, match="built-in"):
        tm.review(short_game, bot=object())
    with pytest.raises(TypeError, match="a record"):
        tm.review(5)
    assert "No move" in str(tm.review(tm.Game(seed=1)))


def test_the_report_has_the_worst_moves_and_what_follows(reviewed):
    line = (tm.Action(633),)
    moves = [replace(it, loss=0.0) for it in reviewed.moves]
    for index, loss in (100, 3.0), (120, 9.0):
        moves[index] = replace(moves[index], seat=0, loss=loss, best="pass", continuation=line)
    text = replace(reviewed, moves=tuple(moves)).report(worst=1)
    assert f"line {moves[120].line}, round {moves[120].round}: blunder, 9.0 VP" in text
    assert "better  pass\n    then    build E6" in text and "3.0 VP" not in text
    assert "round 6" in text and "12.0" in text


def test_the_command_prints_text_and_json(cli, short_game):
    text = cli("review", short_game, "--bot", "fast").stdout
    assert "chance of first place" in text and "\x1b" not in text
    data = json.loads(cli("review", short_game, "--bot", "fast", "--json").stdout)
    assert data["moves"] == tm.review(short_game, bot="fast").to_dict()["moves"]
    assert set(data["moves"][0]) >= {"line", "faction", "played", "best", "loss", "scores", "wins"}


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_many_records_give_a_row_per_player(cli, short_game, tmp_path, ending):
    parquet = pytest.importorskip("pyarrow.parquet") if ending == "parquet" else None
    out, simulated = tmp_path / f"rows.{ending}", tmp_path / "simulated.csv"
    result = cli("review", short_game, "missing.txt", short_game, "--bot", "fast", "--out", out)
    assert result.returncode == 1 and "missing.txt" in result.stderr
    assert "2 of 3 records" in result.stderr and len(result.stdout.splitlines()) == 5
    if parquet:
        rows = parquet.read_table(out).to_pylist()
    else:
        rows = list(csv.DictReader(out.read_text("utf-8").splitlines()))
    assert [(int(it["game"]), int(it["seat"])) for it in rows] == [(0, 0), (0, 1), (2, 0), (2, 1)]
    assert rows[0]["player"] == "'=cmd()"
    cli("simulate", "--games", 1, "--out", simulated)
    columns = set(simulated.read_text("utf-8").splitlines()[0].split(","))
    assert columns - set(rows[0]) == {"seed", "turns", "decisions", "bot", "run"}

    kept = out.read_bytes()
    assert "there already" in cli("review", short_game, "--out", out).stderr
    assert "no such folder" in cli("review", short_game, "--out", tmp_path / "no/rows.csv").stderr
    assert out.read_bytes() == kept


def test_seats_are_a_list_and_none_is_not_all(short_game):
    assert tm.review(short_game, bot="greedy", seats=[]).moves == ()
    with pytest.raises(tm.TerraMysticaError, match="seats must be a list"):
        tm.review(short_game, bot="greedy", seats=0)


def test_the_report_says_what_has_no_grade():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
    while game.round < 1:
        game.apply(game.legal_actions()[0])
    resigning = game.players[game.current_player].faction
    game.play("resign")
    review = tm.review(game, bot="greedy")
    assert "The auction, on lines 1 to 4, has no grades." in str(review)
    assert f"No grade for line {review.skipped[-1].line}, {resigning}: resign" in str(review)


def test_a_page_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path):
    result = cli("review", "missing.txt", "--html", tmp_path / "no/page.html")
    assert result.returncode == 1 and "no such folder" in result.stderr


def test_guesses_are_not_passed_over_among_many_records(cli, samples, short_game):
    log = samples.parent / "faults/bga_archipelago.txt"
    guesses = len(tm.load(log).assumptions)
    told = cli("review", log, short_game, "--bot", "greedy").stderr
    assert f"{log}: {guesses} guessed" in told and told.count("guessed") == 1


def test_a_turn_that_gives_up_a_cult_step_is_graded(shared):
    review = tm.review(shared / "ledgers/league/4pLeague_S63_D1L1_G2.txt", bot="fast")
    assert not review.skipped
    assert any("-WATER" in move.played for move in review.moves)
