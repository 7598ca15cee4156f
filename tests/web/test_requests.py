"""The analysis board's server, asked as its page asks it."""

import base64
import http.client
import json
import shutil
import socket
import threading
import time

import pytest

import showcase
import terramystica as tm
from scenarios import scenario

pytest.importorskip("flask")

from terramystica.web import Server, _forms
from terramystica.web._app import application
from terramystica.web._engine import Opponents, Reviewer
from terramystica.web._shelf import Shelf

TWO = {"seats": ["", ""], "factions": ["witches", "nomads"], "seed": "1"}


def started(folder, bots=()):
    return application(Shelf(folder), Opponents(bots), Reviewer("greedy")).test_client()


@pytest.fixture
def client(tmp_path):
    return started(tmp_path)


class Window:
    """Keeps the steps of the line shown, as the page does."""

    def __init__(self, client, name):
        self.client, self.name, self.steps, self.state = client, name, [], {"line": None}
        self.send("show")

    @classmethod
    def new(cls, client, **form):
        answer = client.post("/api/new", json=TWO | form).json
        assert "name" in answer, answer
        return cls(client, answer["name"])

    @classmethod
    def read(cls, client, data, **given):
        form = {"base64": base64.b64encode(data).decode(), "given": given}
        return cls(client, client.post("/api/read", json=form).json["name"])

    def ask(self, verb, at=-1, **body):
        keys = [step["key"] for step in self.steps]
        named = {"line": self.state["line"], "known": keys, "key": keys[at] if keys else None}
        return self.client.post(f"/api/games/{self.name}/{verb}", json=named | body)

    def send(self, verb, at=-1, **body):
        response = self.ask(verb, at, **body)
        assert response.status_code == 200, response.json
        self.state = response.json
        self.steps[self.state["film"]["kept"] :] = self.state["film"]["steps"]

    def play(self, *labels, at=-1):
        for label in labels:
            choices = self.ask("ask", at).json["prompt"]["choices"]
            self.send("play", at, actions=[{it["label"]: it["id"] for it in choices}[label]])
            at = -1

    def download(self, kind="json"):
        query = {"line": self.state["line"], "as": kind}
        return self.client.get(f"/api/games/{self.name}/download", query_string=query).text

    @property
    def texts(self):
        return [step["text"] for step in self.steps[1:]]


def test_a_new_game_takes_every_option(client):
    options = client.get("/api/options").json
    usual = {rule["name"]: rule["usual"] for rule in options["rules"]}
    assert tm.Rules(**usual) == tm.Rules() and {"bga", "auction"} < set(usual)
    assert set(usual) <= set(_forms._RULES | _forms._FINE_RULES)
    assert {name: tm.Rules(**{name: True})._parts(name) for name in _forms._PARTS} == _forms._PARTS
    rows = "\n".join(map(",".join, tm.Board.named("fjords").rows[:7]))
    form = {"rounds": ["", "SCORE3"], "bonus": ["BON7"], "final": "building-on-edge"}
    form |= {"factions": ["yetis", "nomads"], "starting_vp": [7, 9], "board_text": rows}
    window = Window.new(client, rules=usual | {"landscapes": True}, **form)
    game = tm.loads(window.download()).final()
    assert game.rules == tm.Rules(landscapes=True, fire_and_ice=True, final_scoring=True)
    assert (game.round_tiles[1], game.scores, len(game.board.rows)) == ("SCORE3", (7, 9), 7)
    assert "BON7" in game.setup.bonus and game.seed == 1


def test_another_line_is_tried_left_and_removed_and_the_game_stays(client):
    window = Window.new(client)
    window.play("Build on F4", "Build on F3", "Build on D3")
    window.play("Build on G4", "Build on E8", at=1)
    assert (window.state["line"], window.texts) == (1, ["build F4", "build G4", "build E8"])
    assert window.state["lines"][1]["text"] == "Move 2: build G4"
    window.send("show", line=0)
    assert window.texts == ["build F4", "build F3", "build D3"]
    window.play("Build on F3", at=1)  # as in the game, so no new line
    assert (window.state["line"], window.state["place"], len(window.state["lines"])) == (0, 2, 2)
    window.send("show", line=1)
    window.send("take_back")
    assert window.texts == ["build F4", "build G4"]
    window.send("take_back")
    assert (window.state["line"], window.state["place"], len(window.state["lines"])) == (0, 1, 1)


def test_taking_back_undoes_the_bots_replies_too(client):
    window = Window.new(client, seats=["", "greedy"])
    assert window.ask("take_back").status_code == window.ask("reply").status_code == 400
    window.play("Build on F4")
    window.send("reply")
    assert [step["seat"] for step in window.steps[1:]] == [0, 1, 1]
    window.send("take_back")
    assert window.texts == []


def test_a_record_that_was_read_never_changes_in_any_encoding(client):
    text = showcase.finished("two").record().until(30).to_commands()
    window = Window.read(client, text.encode("utf-16"))
    before = window.download()
    assert not window.state["may_take_back"]
    window.send("play", actions=[window.state["prompt"]["choices"][0]["id"]])
    again = Window.read(client, text.encode())
    assert (again.name, again.state["line"]) == (window.name, 1)
    again.send("show", line=0)
    assert again.download() == before
    assert tm.loads(again.download("txt")).final() == tm.loads(text).final()


def test_another_move_can_be_tried_where_an_offer_was_answered_late(client):
    game = scenario(witches="A1", nomads="A5", giants="A2").copy(payment="auto")
    game.play("upgrade A1 to TP\nnomads: upgrade A5 to TP\ngiants: decline")
    window = Window.read(client, game.record().dumps().encode())
    assert window.ask("advise", 1, depth=0).json["seat"] == 1
    window.play("Pass and take BON3", at=1)
    assert (window.texts[1], window.state["prompt"]["decision"]) == ("pass BON3", "leech")


def test_converting_by_hand_is_on_offer_under_auto_payment_and_exact_payment_waits(client):
    position = tm.Game.from_dict({"players": [{"faction": "witches", "priests": 1}, "nomads"]})
    window = Window.read(client, position.record().dumps().encode())
    window.play("Burn 1 power", "Convert 1PW to 1C", "Advance shipping")
    assert window.texts == ["burn 1. convert 1PW to 1C. advance ship"]
    assert window.state["prompt"]["seat"] == 1
    window.send("arrange", payment="exact")
    window.play("Burn 1 power", "Burn 1 power", "Burn 1 power", "Use ACT2")
    assert window.state["prompt"]["decision"] == "end_turn"


def test_sealed_bids_are_hidden_until_all_are_in(client):
    window = Window.new(client, seats=["greedy", ""], rules={"auction": "fast"})
    window.send("reply")
    assert window.texts == ["a sealed bid on Witches", "a sealed bid on Nomads"]
    assert window.state["prompt"]["question"].endswith("for the Witches")
    for _ in range(2):
        window.send("play", known=[], actions=[window.state["prompt"]["choices"][3]["id"]])
    assert window.texts[0].startswith("bid ") and window.texts[-1] == "The auction ends"


def test_a_click_from_a_window_that_is_behind_changes_nothing(client, tmp_path):
    window = Window.new(client)
    window.play("Build on F4")
    other = Window(started(tmp_path), window.name)  # even of another server
    other.send("take_back")
    assert window.ask("play", actions=[tm.Game(seed=1).parse("build F3")]).status_code == 409
    window.send("show")
    assert window.texts == []


def test_advice_names_whole_turns_that_can_be_played(client):
    window = Window.read(client, showcase.finished("two").record().until(9).dumps().encode())
    advice = window.ask("advise", depth=0).json
    assert advice["deeper"] and len(advice["lines"]) == 3
    window.send("play", actions=advice["lines"][0]["actions"], is_advice=True)
    assert window.state["line"] == 1


def test_a_review_runs_in_the_background_and_is_kept(client, tmp_path):
    window = Window.read(client, showcase.finished("two").record().until(12).dumps().encode())
    window.ask("review")
    while (status := window.ask("progress").json["review"])["is_running"]:
        time.sleep(0.01)
    later = Window(started(tmp_path), window.name)
    assert len(later.state["film"]["grades"]) == status["total"] == 12
    assert later.download("html").count('"wins":[') == 12
    later.play("Build on A3", at=3)
    assert len(later.state["film"]["grades"]) == 3


def test_a_bot_that_thinks_holds_up_no_click_and_its_late_move_is_dropped(tmp_path, monkeypatch):
    asked, may_answer = threading.Event(), threading.Event()

    class Slow:
        def choose(self, game):
            asked.set()
            may_answer.wait(20)
            return game.legal_actions()[0]

    monkeypatch.setattr(showcase, "Slow", Slow, raising=False)
    window = Window.new(started(tmp_path, ["showcase:Slow"]), seats=["", "showcase:Slow"])
    window.play("Build on F4")
    replies = []
    thinking = threading.Thread(target=lambda: replies.append(window.ask("reply").status_code))
    thinking.start()
    assert asked.wait(20)
    window.send("take_back")
    window.play("Build on G3")
    may_answer.set()
    thinking.join()
    window.send("show")
    assert (replies, window.texts) == ([409], ["build G3"])
    # A server that was not told of this bot does not run it, whatever the stored game says.
    assert "not on offer" in Window(started(tmp_path), window.name).ask("reply").json["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com:8642"},
        {"Origin": "http://example.com"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_sites_and_unknown_hosts_are_refused(client, tmp_path, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.get("/api/games", headers=headers).status_code == 403
    assert client.post("/api/new", json=TWO, headers=headers).status_code == 403
    assert list(tmp_path.iterdir()) == []


def test_no_path_and_no_bot_command_is_taken_from_a_request(tmp_path):
    client, board = started(tmp_path / "games"), tmp_path / "board.json"
    board.write_text("\n".join(map(",".join, tm.Board.named("original").rows)))
    window = Window.new(client)
    for bot in ("exec:true", "sample_bots:First", f"best(weights={board})", "best(ms=999999)", 7):
        assert "not on offer" in client.post("/api/new", json={"seats": ["", bot]}).json["error"]
        assert "not on offer" in window.ask("arrange", seats=["", bot]).json["error"]
    for field in ("board", "board_text", "final"):
        assert client.post("/api/new", json=TWO | {field: str(board)}).status_code == 400
    for path in ("/view/static/..%2fpage.py", "/web/static/../_app.py", "/view/static/none.js"):
        assert client.get(path).status_code == 404
    for name in ("..%2fboard", "..\\board", ".."):
        assert client.post(f"/api/games/{name}/remove", json={}).status_code in (404, 409)
    assert board.exists() and len(list((tmp_path / "games").iterdir())) == 1


def test_bad_requests_are_refused_with_a_reason_and_change_nothing(client, tmp_path):
    window = Window.new(client)
    [file] = tmp_path.iterdir()
    stored, legal = file.read_bytes(), window.state["prompt"]["choices"][0]["id"]
    for verb, body in [
        *(("play", {"actions": it}) for it in ([], [0], [legal, legal], ["x"], [10**30], [[]], 3)),
        *(("arrange", it) for it in ({"seats": [""]}, {"payment": "later"}, {"line": "0"})),
        ("play", {"actions": [legal], "known": "all"}),
        ("remove_line", {}),
        ("give_tiles", {"given": {}}),
    ]:
        response = window.ask(verb, **body)
        assert (response.status_code, bool(response.json["error"])) == (400, True), body
    for form in ({"seats": [""]}, {"seed": "x"}, {"rules": {"_leniencies": []}}, {"factions": [1]}):
        assert client.post("/api/new", json=TWO | form).status_code == 400, form
    as_json = {"content_type": "application/json"}
    assert client.post("/api/new", data="[" * 100_000, **as_json).status_code == 400
    assert client.post("/api/new", data=json.dumps(TWO)).status_code == 415
    assert client.post("/api/read", data=b" " * 13 * 2**20, **as_json).status_code == 413
    large = base64.b64encode(b"\n" * (8 * 2**20 + 1)).decode()
    assert "8 MiB" in client.post("/api/read", json={"base64": large}).json["error"]
    window.send("show")
    assert ([it.read_bytes() for it in tmp_path.iterdir()], window.texts) == ([stored], [])


def test_a_move_that_cannot_be_saved_is_not_made(client, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    window = Window.new(client)
    monkeypatch.setattr("terramystica.web._shelf.write_atomically", fail)
    response = window.ask("play", actions=[window.state["prompt"]["choices"][0]["id"]])
    assert response.json == {"error": "nothing was changed: the disk is full"}
    window.send("show")
    assert window.texts == []


def test_a_stored_game_of_version_1_opens_whole(client, samples, tmp_path):
    shutil.copy(samples / "board-v1.json", tmp_path)
    window = Window(client, "board-v1")
    state = window.state
    assert (state["title"], state["seats"], state["payment"]) == ("Sample", ["", "greedy"], "exact")
    assert (state["line"], window.texts) == (1, ["build A3", "build G4"])
    assert state["given"] == {"rounds": ["SCORE2"]}
    window.send("show", line=0)
    assert window.texts == ["build A3", "build F3", "build D3"]
    [grade] = window.state["film"]["grades"]
    assert (grade["loss"], grade["best"], grade["targets"]) == (9.0, "build F4", ["F4"])
    assert window.ask("give_tiles", given={}).json["name"] != "board-v1"


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"version": 2}, "version 2"), ({"shown": 9}, "damaged"), ({"lines": [{}]}, "damaged")],
)
def test_a_damaged_or_later_file_is_named_and_left(client, samples, tmp_path, change, reason):
    text = json.dumps(json.loads((samples / "board-v1.json").read_text("utf-8")) | change)
    (tmp_path / "bad.json").write_text(text)
    (tmp_path / "cut.json").write_text(text[:99])
    assert reason in client.post("/api/games/bad/show", json={}).json["error"]
    listed = {it["name"]: it["summary"] for it in client.get("/api/games").json["games"]}
    assert "damaged" in listed["cut"] and (tmp_path / "bad.json").read_text() == text


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("line", {"start": 99}),
        ("line", {"origin": 1}),
        *(("grade", {name: 99}) for name in ("seat", "before", "after", "played", "best")),
        *(("grade", {"loss": value}) for value in ("9", float("nan"), 10**400)),
        *(("grade", {name: [1]}) for name in ("scores", "wins")),
    ],
    ids=lambda it: f"{it!s:.20}",
)
def test_a_damaged_line_or_grade_is_named(client, samples, tmp_path, part, change):
    data = json.loads((samples / "board-v1.json").read_text("utf-8"))
    line = data["lines"][1]
    (line if part == "line" else line["grades"][0]).update(change)
    (tmp_path / "bad.json").write_text(json.dumps(data))
    assert "bad.json is damaged" in client.post("/api/games/bad/show", json={}).json["error"]


def test_a_record_whose_stored_game_is_damaged_can_be_opened_anew(client, tmp_path):
    data = showcase.finished("two").record().until(4).dumps().encode()
    file = tmp_path / f"{Window.read(client, data).name}.json"
    file.write_text("{")
    again = Window.read(client, data)
    assert len(again.texts) == 4 and file.read_text() == "{"
    assert Window.read(client, data).name == again.name


def test_advice_for_a_bid_names_the_faction(client):
    window = Window.new(client, rules={"auction": "fast"})
    assert "Witches" in window.ask("advise", depth=0).json["lines"][0]["text"]


def test_a_file_from_the_command_line_is_read_again_with_what_the_flags_gave(tmp_path):
    board = tm.Board(tm.Board.named("fjords").rows[:7])
    game = tm.Game(factions=["witches", "nomads"], board=board, seed=1)
    game.record().save(tmp_path / "own.json")
    server = Server(0, tmp_path / "games")
    url = server.open(tmp_path / "own.json", game.setup, {}, board)
    server.close()
    window = Window(started(server.folder), url.rpartition("/")[2])
    assert window.state["given"]["rounds"] == list(game.round_tiles)
    assert window.ask("give_tiles", given=window.state["given"]).json == {"name": window.name}


def test_the_server_listens_on_loopback_alone_and_names_a_port_that_is_taken(tmp_path, cli):
    server = Server(0, tmp_path)
    running = threading.Thread(target=server.run)
    running.start()
    try:
        host, port = server._socket.getsockname()
        assert (server._socket.family, host) == (socket.AF_INET, "127.0.0.1")
        connection = http.client.HTTPConnection(host, port, timeout=20)
        connection.request("GET", "/")
        assert b"New game" in connection.getresponse().read()
        connection.close()
        refused = cli("web", "--port", port, "--games", tmp_path, "--no-browser")
        assert (refused.returncode, f"port {port}" in refused.stderr) == (1, True)
    finally:
        server.close()
        running.join()
    words = ("web", "--port", 0, "--games", tmp_path, "--no-browser")
    assert "missing.txt" in cli(*words, tmp_path / "missing.txt").stderr
    assert "unknown bot" in cli(*words, "--bots", "nobody").stderr
    assert cli(*words, "--board", "fjords").returncode == 2
