"""The replay page, in a real browser with no network."""

import re
from contextlib import ExitStack
from functools import cache

import pytest

import showcase
import terramystica as tm
from browsing import LAPTOP, PHONE, SHORT, chromium, press, step, until, window
from scenarios import player, scenario
from terramystica import view
from terramystica.bots import GradedMove, Review
from terramystica.records import Record
from terramystica.view._table import Painter

# What each slot shows, beside what the given markup would show there.
DIFFERING_SLOTS = """(expected) => Object.entries(expected).filter(([name, markup]) => {
  const shown = document.querySelector(`[data-slot="${name}"]`);
  const wanted = shown.cloneNode(false);
  wanted.innerHTML = markup;
  for (const title of wanted.querySelectorAll("title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
  return !shown.isEqualNode(wanted);
}).map(([name]) => name)"""
# The parts that stick out of the window, or out of anything that holds them.
CUT_OFF = """(selectors) => selectors.filter((selector) => {
  const part = document.querySelector(selector);
  const { top, right, bottom, height } = part.getBoundingClientRect();
  let isCut = !height || top < 0 || bottom > innerHeight + 1 || right > innerWidth + 1;
  for (let it = part; it !== document.body; it = it.parentNode) {
    isCut ||= it instanceof HTMLElement && it.scrollHeight > it.clientHeight + 1 && it.clientHeight;
  }
  return isCut;
})"""


@cache
def game(name):
    record = showcase.finished(name).record()
    return record, view.html(record), view.Film(record).data()["steps"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, given as a record or as its text."""
    with ExitStack() as stack:

        def show(shown, size=LAPTOP, fragment="", touch=False):
            file = tmp_path / "game.html"
            file.write_text(shown if isinstance(shown, str) else view.html(shown), encoding="utf-8")
            page = stack.enter_context(window(browser, size, touch, offline=True))
            page.goto(file.as_uri() + fragment)
            return page

        yield show


@pytest.mark.parametrize("name", ["five", "fire-and-ice", "auction"])
def test_jumping_anywhere_shows_that_position_and_fits_a_phone(show, name):
    record, text, steps = game(name)
    positions = list(record.positions())
    index_of = {it["place"]: index for index, it in enumerate(steps) if "place" in it}
    page = show(text, PHONE)
    for place in (len(record.moves), 0, len(record.moves) // 2, 5):
        page.fill("#slider", str(index_of[place]))
        panels = Painter(record.names).panels(positions[place], positions[place]).values()
        slots = {slot.name: slot.content for part in panels for p in part for slot in p.slots}
        assert page.evaluate(DIFFERING_SLOTS, slots) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    until(
        page, "(n) => document.querySelectorAll('#chart .series').length === n", len(record.names)
    )


def test_keys_marks_chart_and_filters(show):
    record, text, steps = game("two")
    last = len(steps) - 1
    index, move = next((i, it) for i, it in enumerate(steps) if it["text"].startswith("upgrade"))
    hex, seat = move["text"].split()[1], move["seat"]
    page = show(text, fragment=f"#{index - 1}")

    page.keyboard.press("ArrowRight")
    assert page.inner_text("#move").endswith(move["text"])
    assert page.locator(f"[data-on=hex-{hex}] .ring.moved").count() == 1
    before, after = (it.players[seat] for it in list(record.positions())[move["move"] :][:2])
    paid = f"\N{MINUS SIGN}{before.coins - after.coins}\N{NO-BREAK SPACE}C"
    assert paid in page.inner_text("#changes")
    assert page.locator(f"[data-on=coins-{seat}] .mark").count() == 1
    page.wait_for_url(re.compile(f"#{index}$"))

    page.keyboard.press("PageDown")
    assert page.inner_text("#move") == f"Round {move['round'] + 1}: Income"
    page.keyboard.press("2")
    assert steps[step(page)]["seat"] == 1
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert step(page) == last
    page.click("#chart")
    assert last * 0.4 < step(page) < last * 0.7

    page.click(f"[data-target={hex}]")
    page.click(f"text=List the moves on {hex}")
    listed = page.locator("#moves li:not(.heading):visible").all_inner_texts()
    assert listed and all(hex in text for text in listed)
    page.click("[data-target=round-3]")
    page.click("text=Go to round 3")
    assert page.inner_text("#move") == "Round 3: Income"

    page.keyboard.press("End")
    page.click("[data-view=projected]")
    page.click("[role=tab][data-tab=points]")
    totals = page.locator("#sources tr:last-child td").all_text_contents()
    assert tuple(map(int, totals)) == record.final().scores
    page.keyboard.press("Space")
    page.wait_for_selector("#count:text-matches('^[1-9] /')")


@pytest.mark.parametrize("touch", [True, False], ids=["tap", "hover"])
def test_tiles_landscapes_actions_towns_and_cult_bonuses_are_told_in_plain_words(show, touch):
    witches = player(
        "A1:SH A2:TP A3:TE A4:landscape", favors=["FAV11"], towns=["TW2"], bonus="BON3"
    )
    position = scenario("SCORE2", {"landscapes": True}, witches=witches)
    page = show(position.record(), PHONE if touch else LAPTOP, touch=touch)
    for selector, words in {
        "[data-target=BON8]": "Income: 1 priest",
        "[data-target=FAV10]": "3 VP for each trading house",
        "[data-target=TW1]": "5 VP and 6 coins",
        "[data-target=ACT4]": "Pay 4 power for 7 coins",
        "[data-target=round-1]": "1 spade for every 4 steps on earth",
        "[data-target=A4]": "Raven's Blunder: landscape of the Witches\n\nThey may take steps",
        "[data-target=A1]": "Stronghold of the Witches\n\nPart of a town",
        "[data-target=ACTW-0]": "A free dwelling on any empty forest",
        "#cards [data-tip^=FAV11]": "2 VP for each dwelling",
        "#cards [data-tip^=TW2]": "7 VP and 2 workers",
        "#cards [data-tip^=Witches]": "5 more VP for each town",
    }.items():
        if touch:
            press(page, selector, touch)
        else:
            page.hover(selector)
        assert words in page.inner_text("#tip:visible")
        assert page.evaluate(CUT_OFF, ["#tip"]) == []
        page.keyboard.press("Escape")
    assert "landscape" in page.inner_text("#legend")
    assert "L" not in page.locator("#shapes text").all_text_contents()


def test_a_second_bridge_is_marked_alone(show):
    position = scenario(engineers=player("F4 C2", bridges=["F4:G3"]))
    position.play("action ACTE. bridge C2:D4")
    page = show(position.record(), fragment="#1")
    [mark] = page.locator("#map .mark").all()
    assert mark.bounding_box()["width"] < page.locator("[data-target=C2]").bounding_box()["width"]


def test_scrolling_over_the_chart_with_a_finger_keeps_the_move(show):
    page = show(game("two")[1], PHONE, "#7", touch=True)
    page.evaluate("document.getElementById('chart').scrollIntoView({block: 'center'})")
    box, scrolled = page.locator("#chart").bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + box["width"] / 2, box["y"] + 20
    finger = page.context.new_cdp_session(page)

    def swipe(dx, dy):
        for number, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
            point = [{"x": x + dx * number, "y": y + dy * number}] * (kind != "touchEnd")
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": point})

    swipe(10, 0)
    sought = step(page)
    assert sought > 30
    swipe(-1, 12)
    until(page, "(before) => scrollY < before", scrolled)
    assert step(page) == sought


def test_the_filter_leaves_the_arrow_keys_to_the_game(show):
    page = show(game("two")[1], fragment="#20")
    page.focus("#filter")
    page.select_option("#filter", "0")
    page.keyboard.press("ArrowRight")
    assert (step(page), page.input_value("#filter")) == (21, "0")


def test_the_map_the_sources_and_the_longest_captions_fit_small_windows(show):
    _, text, steps = game("five")
    page = show(text)
    page.click("[role=tab][data-tab=points]")
    by_length = sorted(range(len(steps)), key=lambda i: len(str(steps[i].get("changes"))))
    wordiest = max(range(len(steps)), key=lambda i: len(steps[i]["text"]))
    for size in (LAPTOP, (1280, 600), SHORT, (1000, 480), PHONE):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        for index in (by_length[-1], wordiest):
            page.fill("#slider", str(index))
            parts = ["#board", "#caption", "#buttons"]
            wide = ["#sources", "#cards > :last-child", "#shared"] * (size[0] > 1100)
            assert page.evaluate(CUT_OFF, parts + wide) == [], size


def test_a_review_is_charted_listed_and_drawn_on_the_map(show):
    played = tm.Game(factions=["witches", "nomads"], seed=1)
    better = played.parse("build F4")
    for hex in ("A3", "F3"):
        played.play(f"build {hex}")
    record = played.record()
    first = (1, 0, 1, 0, tm.Faction.WITCHES, 0, "build A3", "build F4", 9.04)
    second = (2, 1, 2, 1, tm.Faction.NOMADS, 0, "build F3", "build F3", 0.0)
    grades = (
        GradedMove(*first, (110, 130), (0.2, 0.8), (better,), (played.parse("build D3"),)),
        GradedMove(*second, (111, 129), (0.25, 0.75)),
    )
    page = show(view.html(record, Review(record, "best", grades, (), 1.5)))
    page.wait_for_selector("#chart .label")
    assert page.locator("#chart .label").all_text_contents() == ["No 75", "Wi 25"]
    assert page.locator("#chart .fault.blunder").count() == 1
    page.click("[role=tab][data-tab=review]")
    assert page.locator("#losses tr").nth(1).inner_text().split() == ["Witches", *"001", "9.0"]
    page.click("#worst li")
    verdict = "Blunder: loses 9.0 VP\nBetter: build F4\nThen build D3"
    assert (step(page), page.inner_text("#verdict")) == (1, verdict)
    assert page.locator("[data-on=F4] .ring.better").count() == 1
    page.keyboard.press("End")
    assert page.inner_text("#verdict") == ""
    with pytest.raises(tm.TerraMysticaError, match="another record"):
        view.html(record.until(1), Review(record, "best", grades, (), 1.5))


def test_names_comments_and_notes_with_markup_stay_text(show):
    markup = "</script><!--<script><img src=x onerror=alert(1)> $game"
    game = tm.Game(factions=["witches", "nomads"], seed=1)
    game.play("build F4")
    commands = game.record().to_commands().replace("witches: build", f"# {markup}\nwitches: build")
    read = tm.loads(commands)
    record = Record._of(read.final(), read.moves, names=["<b>A</b>", "&lt;"], notes=[markup])
    record._source = "<i>game.txt"
    page = show(record, fragment="#999")
    assert page.inner_text("#comment") == markup
    assert markup in page.text_content("header details")
    assert page.title() == page.inner_text("h1") == "<i>game"
    assert page.text_content('[data-slot="status-0"]') == "<b>A</b>"
    assert page.text_content('[data-slot="status-1"]').startswith("&lt;")
    assert page.locator("img, i").count() == 0


def test_a_record_with_no_move_has_a_page(show):
    page = show(tm.Game(seed=1).record())
    assert page.inner_text("#count") == "0 / 0"
    assert page.is_disabled("#next")


def test_the_command_writes_a_small_page_of_a_whole_game(cli, ledger, tmp_path):
    assert cli("replay", ledger, "--html", tmp_path / "game.html").returncode == 0
    assert 50_000 < (tmp_path / "game.html").stat().st_size < 250_000


def test_review_writes_the_page_with_its_grades(cli, tmp_path):
    game("two")[0].until(8).save(tmp_path / "game.json")
    words = ("review", tmp_path / "game.json", "--bot", "greedy", "--html")
    assert cli(*words, tmp_path / "game.html").returncode == 0
    assert (tmp_path / "game.html").read_text("utf-8").count('"wins":[') == 8
    assert "overwritten" in cli(*words, tmp_path / "game.json").stderr


def test_a_game_is_not_a_record():
    with pytest.raises(TypeError, match=r"game\.record\(\), not Game"):
        view.html(tm.Game())
