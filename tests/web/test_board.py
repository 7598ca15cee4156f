"""The analysis board in a real browser, against the real command, by clicks and taps alone."""

import base64
import random
import subprocess
import sys
from contextlib import ExitStack

import pytest

import bga_logs
import showcase
import terramystica as tm
from browsing import LAPTOP, PHONE, chromium, press, step, until, window
from every_decision import decisions
from scenarios import player, scenario
from terramystica import view
from terramystica.view import words
from terramystica.web._shelf import Shelf
from terramystica.web._table import Line, Table

pytest.importorskip("flask")

BOTH = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
# Where an action is offered: on the table if it has a place there, else among the buttons.
WAY_TO = """([id, group, target]) => {
  if (document.querySelector(".busy") || !document.querySelector("#choices button")) return null;
  const option = `[data-action="${id}"]`;
  const ways = [[`[data-target="${target}"]`, `#tip ${option}`], [`#choices ${option}`],
                [`[data-group="${group}"]`, `#tip ${option}`]];
  return ways.find(([first]) => document.querySelector(first));
}"""


class Command:
    def __init__(self, folder, env):
        self.words = [sys.executable, "-m", "terramystica", "web", "--no-browser"]
        self.words += ["--games", str(folder), "--reviewer", "best(iterations=20)"]
        self.folder, self.env = folder, env
        self.start(0)

    def start(self, port):
        line = [*self.words, "--port", str(port)]
        self.process = subprocess.Popen(line, env=self.env, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def server(tmp_path_factory, child_env):
    command = Command(tmp_path_factory.mktemp("games"), child_env)
    yield command
    command.kill()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


class Visitor:
    def __init__(self, page, url, touch):
        self.page, self.url, self.touch = page, url, touch

    def press(self, *selectors):
        for selector in selectors:
            press(self.page, selector, self.touch)

    def start(self, players, **fields):
        """From the first page, with `fields` as the values of its lists."""
        self.page.goto(self.url)
        self.page.select_option("[name=players]", str(len(players)))
        fields |= {f"player-{seat}": name for seat, name in enumerate(players)}
        for name, value in fields.items():
            self.page.select_option(f"#new [name={name.replace('_', '-')}]", value)
        self.press("#new .primary")
        self.page.wait_for_selector("#choices button")

    def open(self, record):
        form = {"base64": base64.b64encode(record.dumps().encode()).decode()}
        name = self.page.request.post(f"{self.url}api/read", data=form).json()["name"]
        self.page.goto(f"{self.url}games/{name}")

    def choose(self, game, action):
        offer = view.choice(game, action)
        target = ":".join(offer.targets) if action.hex else "".join(offer.targets[:1])
        way = until(self.page, WAY_TO, [int(action), offer.group, target])
        assert "data-target" in way[0] or not (action.hex or action.tile or action.cult)
        self.press(*way)

    def settle(self):
        """Until a person is asked, or the game is over."""
        until(
            self.page,
            """() => !document.querySelector(".busy") && (document.querySelector("#choices button")
               || document.getElementById("question").textContent.includes("over"))""",
        )

    def download(self):
        link = self.page.get_attribute("[data-as=json]", "href")
        return tm.loads(self.page.request.get(self.url + link[1:]).text())


@pytest.fixture
def visit(browser, server):
    with ExitStack() as stack:

        def visit(touch=False):
            size = PHONE if touch else LAPTOP
            page = stack.enter_context(window(browser, size, touch, own=server.url))
            return Visitor(page, server.url, touch)

        yield visit


@BOTH
def test_a_whole_game_against_a_bot(visit, touch):
    you, rng = visit(touch), random.Random(1)
    you.start(["", "random"])
    while not (game := you.download().final().copy(payment="auto")).is_over:
        assert game.current_player == 0
        legal = game.legal_actions()
        wanted = [it for it in legal if it.kind in ("build", "upgrade")] * (game.round % 2)
        you.choose(game, rng.choice(wanted or [it for it in legal if it.kind == "pass"] or legal))
        you.settle()
    assert you.page.inner_text("#move") == "Final scoring: resources"
    assert you.page.text_content("#result").split()[-1] == str(min(game.scores))
    assert len(game.players[0].buildings) > 1


def test_a_long_move_leaves_room_for_the_table_on_a_phone(visit):
    game = scenario(alchemists=player("A1", vp=90), witches="E3")
    game.play("convert 1VP to 1C. convert 1VP to 1C. convert 2C to 1VP. " * 40 + "pass BON3")
    you = visit(touch=True)
    you.open(game.record())
    until(you.page, "() => document.getElementById('caption').textContent.includes('pass')")
    assert you.page.locator("#bar").bounding_box()["height"] < 0.7 * PHONE[1]


@BOTH
def test_every_kind_of_decision_and_of_action(visit, server, touch):
    you, cases = visit(touch), decisions()
    # As lines of one stored game, since loading a page costs more than all the rest.
    records = [tm.Game(players=2).record(), *(game.record() for game, _ in cases)]
    table = Table("Cases", [""] * 2, dict(enumerate(map(Line, records))))
    you.page.goto(f"{you.url}games/{Shelf(server.folder).add(table)}")
    for number, (game, action) in enumerate(cases, 1):
        you.settle()
        you.page.select_option("#lines", str(number))
        auto = game.copy(payment="auto")
        asked = auto if auto == game and action in auto.legal_actions() else game.copy()
        you.choose(asked, action)
        asked.apply(action)
        you.settle()
        assert you.download().final() == asked, (game.decision, action)


def test_a_fan_faction_is_picked_and_its_own_stock_and_markers_can_be_read(visit):
    you = visit(touch=True)
    you.page.goto(you.url)
    you.page.select_option("[name=players]", "2")
    you.page.select_option("[name=player-1]", "")
    you.press("[name=fan_factions]", "[name=fire_and_ice]", "#new .primary")
    you.page.wait_for_selector("#choices button")
    assert you.page.locator("#choices .option").count() == len(tm.Faction)
    game = you.download().final()
    you.choose(game, game.parse("setup djinn"))
    you.press("#cards [data-tip^=Lamps]")
    assert you.page.inner_text("#tip").startswith("Lamps 3\n\nEach swaps")
    you.open(scenario(kingdomofember=player("A1", lava={"A1": 2})).record())
    you.press("[data-target=A1]")
    assert "2 lava" in you.page.inner_text("#tip")


def test_targets_and_prices_are_shown_and_a_reload_or_a_restart_loses_nothing(visit, server):
    you = visit()
    page = you.page
    you.start(["", ""], faction_0="witches", faction_1="nomads")
    game = you.download().final().copy(payment="auto")
    while not game.round:
        you.choose(game, game.legal_actions()[-1])
        game.apply(game.legal_actions()[-1])
    you.settle()
    hexes = {it.hex for it in game.legal_actions() if it.hex}
    assert page.locator("#map .legal-marks").count() == len(hexes)
    upgrade = next(it for it in game.legal_actions() if it.kind == "upgrade")
    page.hover(f"[data-target={upgrade.hex}]")
    assert words.goods(game.preview(upgrade).cost) in page.inner_text("#tip")

    server.kill()
    you.choose(game, upgrade)
    assert "does not answer" in page.inner_text("#alert:visible")
    server.start(server.url.split(":")[-1].strip("/"))
    you.choose(game, upgrade)
    you.settle()
    page.reload()
    you.settle()
    assert page.inner_text("#move") == f"Witches {upgrade}"
    you.press("#undo")
    you.settle()
    assert you.download().final() == game
    you.press("#home")
    assert "Round 1 · Witches 20" in page.inner_text("#games li")


def test_advice_a_review_and_another_line(visit):
    you, record = visit(), showcase.finished("two").record().until(14)
    page = you.page
    you.open(record)
    you.settle()
    page.fill("#slider", "1")
    you.press("#thinks")
    page.wait_for_selector("#map .advice-marks .ring.better", state="attached")
    advised = page.inner_text("#advice .what")
    assert page.locator(f".advice-marks[data-on={advised.split()[1]}]").count() == 1
    you.press("#thinks", "[role=tab][data-tab=review]", "#review", "#worst li:has(.flag)")
    at, better = step(page), page.inner_text("#verdict div").removeprefix("Better: ")
    page.click("text=Try the better move")
    page.wait_for_selector("#leave")
    assert page.inner_text("#move").endswith(better.rpartition(". ")[2])
    you.press("#leave")
    page.wait_for_selector("#leave", state="detached")
    assert (step(page), you.download().moves) == (at - 1, record.moves)
    you.press("[role=tab][data-tab=game]")
    with page.expect_download() as download:
        you.press("[data-as=txt]")
    assert tm.load(download.value.path()).final() == record.final()
    page.keyboard.press("End")
    page.select_option(f"[name=player-{record.final().current_player}]", "greedy")
    you.press("#reply")
    page.wait_for_selector("#leave")
    assert you.download().moves[:14] == record.moves != you.download().moves


def test_a_pasted_log_s_guesses_are_listed_and_can_be_given(visit):
    you = visit(touch=True)
    game, lines = bga_logs.logged_game(1)
    cut = next(n for n in range(len(lines) // 4, len(lines)) if reads("\n".join(lines[:n])))
    you.page.goto(you.url)
    you.page.wait_for_selector("#folder:not(:empty)")
    you.page.fill("#read textarea", "no record")
    you.press("#read .primary")
    assert "not a record" in you.page.inner_text("#read .error:not(:empty)")
    you.page.fill("#read textarea", "\n".join(lines[:cut]))
    you.press("#read .primary")
    you.page.wait_for_selector("#guessed")
    you.press("#guessed")
    assert "round" in you.page.inner_text("#guesses:visible")
    for round, tile in enumerate(game.round_tiles, 1):
        you.page.select_option(f"[name=round-{round}]", tile)
    with you.page.expect_navigation():
        you.press("#tiles .primary")
    you.settle()
    assert you.download().final().round_tiles == game.round_tiles


def reads(text):
    try:
        return tm.loads(text)
    except tm.RecordError:
        return None


def test_a_dropped_file_opens_and_its_text_stays_text(visit):
    you, markup = visit(), "<img src=x onerror=alert(1)>"
    text = tm.Game(factions=["witches", "nomads"], seed=5).record([markup, "<i>"]).dumps()
    you.page.goto(you.url)
    you.page.wait_for_selector("#folder:not(:empty)")
    files = you.page.evaluate_handle(
        """([text, name]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        }""",
        [text, f"{markup}.json"],
    )
    you.page.dispatch_event("h1", "drop", {"dataTransfer": files})
    you.page.wait_for_selector("#choices button")
    assert you.page.title() == you.page.text_content("h1") == markup
    assert you.page.text_content("[data-slot=status-1]") == "<i>"
    you.page.goto(you.url)
    assert you.page.inner_text("#games b") == markup
    assert you.page.locator("img, i").count() == 0


def test_a_download_that_cannot_be_had_says_why_on_the_board(visit):
    visitor = visit()
    visitor.open(scenario(witches="A3", nomads="F3").record())
    visitor.settle()
    visitor.press("[data-tab=game]", "[data-as=txt]")
    until(visitor.page, "() => document.getElementById('alert').textContent.includes('set-up')")
    assert "/download" not in visitor.page.url
    visitor.open(showcase.finished("two").record().until(3))
    visitor.settle()
    with visitor.page.expect_download() as download:
        visitor.press("[data-tab=game]", "[data-as=txt]")
    assert tm.load(download.value.path()).final() == visitor.download().final()


def test_leaving_a_line_whose_start_was_taken_back_shows_the_end_of_the_game(visit, server):
    game = tm.Game(factions=["witches", "nomads"], seed=1)
    game.play("build F4\nbuild F3\nbuild D3")
    table = Table.of_game(game, ["", ""], "auto")
    table.lines = {0: Line(game.record().until(1)), 1: Line(game.record(), 0, 2)}
    table.shown = 1
    visitor = visit()
    visitor.page.goto(f"{server.url}games/{Shelf(server.folder).add(table)}")
    visitor.press("#leave")
    until(visitor.page, "() => !document.getElementById('leave')")
    assert step(visitor.page) == 1
