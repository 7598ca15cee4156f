"""A real browser, for the tests of the replay page and of the analysis board."""

import shutil
from contextlib import contextmanager

import pytest

PHONE, LAPTOP, SHORT = (360, 740), (1366, 650), (844, 390)


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    # The shell needs a fraction of the full browser's time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu"])


@contextmanager
def window(browser, size=LAPTOP, touch=False, own="file:", **options):
    """A page that fails the test if it raises, opens a dialog or asks for what is not its own."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        has_touch=touch,
        is_mobile=touch,
        reduced_motion="reduce",
        **options,
    )
    page, complaints = context.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error.stack))
    page.on("dialog", lambda dialog: complaints.append(dialog.message) or dialog.dismiss())
    page.on("request", lambda it: it.url.startswith(own) or complaints.append(it.url))
    # The browser logs each refusal by the server, which some tests ask for.
    page.on("console", lambda it: "Failed to load" in it.text or complaints.append(it.text))
    try:
        yield page
    finally:
        context.close()
    assert not complaints


# Scrolls the element into sight, and gives a point where nothing else lies on top of it.
_SPOT = """(selector) => {
  const element = document.querySelector(selector);
  if (!element || document.querySelector(".busy")) return null;
  for (const block of [null, "center", "start"]) {
    if (block) element.scrollIntoView({ block });
    const { left, top, width, height } = element.getBoundingClientRect();
    for (const down of [0.5, 0.2, 0.8]) {
      const spot = [left + width / 2, top + height * down];
      if (element.contains(document.elementFromPoint(...spot))) return spot;
    }
  }
  return null;
}"""


def until(page, function, argument=None):
    """The first true result of a function. Playwright's wait needs `eval`, which pages forbid."""
    loop = """async (argument) => {
      for (const end = Date.now() + 30000; Date.now() < end; ) {
        const result = (%s)(argument);
        if (result) return result;
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      throw new Error(`waited in vain, with ${argument}`);
    }"""
    return page.evaluate(loop % function, argument)


def press(page, selector, touch):
    """A real tap or click, at a fraction of the cost of Playwright's own checks."""
    spot = until(page, _SPOT, selector)
    (page.touchscreen.tap if touch else page.mouse.click)(*spot)


def step(page):
    return int(page.input_value("#slider"))
