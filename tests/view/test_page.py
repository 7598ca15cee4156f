"""The replay page, in a real browser with no network."""

import re
import shutil

import pytest

import showcase
import terramystica as tm
from terramystica import view
from terramystica.records import Record
from terramystica.view import page as page_module

# What each slot shows, without the marks, beside what the given markup would show there.
DIFFERING_SLOTS = """(expected) => Object.entries(expected).filter(([name, markup]) => {
  const shown = document.querySelector(`[data-slot="${name}"]`).cloneNode(true);
  shown.querySelector(".mark")?.remove();
  const wanted = shown.cloneNode(false);
  wanted.innerHTML = markup;
  return !shown.isEqualNode(wanted);
}).map(([name]) => name)"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a record's page. The test fails if the page logs anything or asks for another file."""
    context = browser.new_context(offline=True)
    complaints = []

    def show(record, width=1400, fragment=""):
        file = tmp_path / "game.html"
        file.write_text(view.html(record), encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: complaints.append(str(complaint)))
        page.on("request", lambda it: it.is_navigation_request() or complaints.append(it.url))
        page.goto(file.as_uri() + fragment)
        return page

    yield show
    context.close()
    assert not complaints


def step(page):
    return int(page.input_value("#slider"))


@pytest.mark.parametrize("name", ["five", "fire-and-ice", "auction"])
def test_jumping_anywhere_shows_that_position_and_fits_a_phone(show, name):
    record = showcase.finished(name).record()
    positions = list(record.positions())
    page = show(record, width=360)
    for index in (len(record.moves), 0, len(record.moves) // 2, 5):
        page.fill("#slider", str(index))
        panels = page_module._panels(positions[index], record).values()
        slots = {slot.name: slot.content for part in panels for p in part for slot in p.slots}
        assert page.evaluate(DIFFERING_SLOTS, slots) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#chart .series").count() == len(record.names)


def test_keys_marks_chart_and_filters(show):
    record = showcase.finished("two").record()
    positions, last = list(record.positions()), len(record.moves)
    index, move = next(
        (i, m) for i, m in enumerate(record.moves, 1) if m.text.startswith("upgrade")
    )
    hex = move.text.split()[1]
    page = show(record, fragment=f"#{index - 1}")

    page.keyboard.press("ArrowRight")
    assert page.inner_text("#move").endswith(move.text)
    slot = page.locator(f'[data-slot="hex-{hex}"]')
    assert page.get_attribute(".ring.moved", "transform") == slot.get_attribute("transform")
    coins = [positions[i].players[move.seat].coins for i in (index - 1, index)]
    assert f"\N{MINUS SIGN}{coins[0] - coins[1]}\N{NO-BREAK SPACE}C" in page.inner_text("#changes")
    assert page.locator(f'[data-slot="coins-{move.seat}"] .mark').count() == 1
    page.wait_for_url(re.compile(f"#{index}$"))

    page.keyboard.press("PageDown")
    assert [positions[step(page) + i].round - move.round for i in (-1, 0)] == [0, 1]
    page.keyboard.press("2")
    assert record.moves[step(page) - 1].seat == 1
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert step(page) == last
    page.click("#chart")
    assert last * 0.4 < step(page) < last * 0.7

    slot.click()
    listed = page.locator("#moves li:not(.heading):visible").all_inner_texts()
    assert listed and all(hex in text for text in listed)

    page.keyboard.press("End")
    page.click("[data-view=projected]")
    totals = page.locator("#sources tr:last-child td").all_inner_texts()
    assert tuple(map(int, totals)) == record.final().scores
    page.keyboard.press("Space")
    page.wait_for_selector("#count:text-matches('^[1-9] /')")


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


def test_a_game_is_not_a_record():
    with pytest.raises(TypeError, match=r"game\.record\(\), not Game"):
        view.html(tm.Game())
