"""How soon the analysis board answers a click while the engine thinks.

It starts `terramystica web`, opens a four-player game in Chromium with the engine on, and plays
some late moves again by mouse, since a click costs most in a long game. Each click waits until a
search is under way. The browser times it, up to the frame that shows the result.
The exit status is 1 if more than one click in twenty takes over 100 ms.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

import terramystica as tm
from terramystica import view

LIMIT_MS = 100
ENDING = 30  # moves, which the engine solves too soon to be caught thinking
WATCH = """(id) => {
  let clicked = null;
  addEventListener("click", (event) => (clicked = event.timeStamp), { capture: true, once: true });
  window.answered = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (clicked === null) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clicked)));
    });
    observer.observe(document.getElementById(id), { childList: true });
  });
}"""


def timed(page: Page, selector: str, changing: str) -> float:
    """Milliseconds from a click on `selector` until the element `changing` is drawn anew."""
    page.hover(selector)
    if not page.text_content("#thinking"):
        page.dispatch_event("#thinks", "change")
        page.wait_for_selector("#thinking:not(:empty)", state="attached")
    page.evaluate(WATCH, changing)
    page.mouse.down()
    page.mouse.up()
    return float(page.evaluate("answered"))


def play(page: Page, game: tm.Game, actions: list[tm.Action]) -> dict[str, list[float]]:
    times = defaultdict(list)
    for number, action in enumerate(actions):
        offer, option = view.choice(game, action), f'[data-action="{int(action)}"]'
        page.wait_for_selector("#choices button")
        if not page.locator(f"#choices {option}").count():
            place = f'[data-target="{offer.targets[0]}"]' if action.hex else None
            menu = place or f'[data-group="{offer.group}"]'
            times["list the moves"].append(timed(page, menu, "tip"))
        times["make a move"].append(timed(page, f"{option}:visible >> nth=0", "move"))
        game.apply(action)
        if number % 8 == 7:
            times["step"] += [timed(page, "#back", "move")]
            page.keyboard.press("End")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--review", action="store_true", help="with a review running as well")
    args = parser.parse_args()
    game, bot, actions = tm.Game(seed=1, payment="auto"), tm.bot("fast"), []
    while not game.is_over:
        actions.append(bot.choose(game))
        game.apply(actions[-1])
    actions = actions[-args.moves - ENDING :]
    for _ in actions:
        game.undo()

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        game.record().save(file := Path(folder, "game.record"))
        flags = [str(file), "--games", folder, "--port", "0", "--no-browser"]
        command = [sys.executable, "-m", "terramystica", "web", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
                browser = driver.chromium.launch(executable_path=path, args=["--disable-gpu"])
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(server.stdout.readline().split()[-1])
                page.wait_for_selector("#choices button")
                page.check("#thinks")
                if args.review:
                    for button in ("[role=tab][data-tab=review]", "#review", "#tabs >> text=Moves"):
                        page.click(button)
                times = play(page, game, actions[: args.moves])
            finally:
                server.terminate()

    if hasattr(os, "getloadavg"):
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"{'ms to':<16}{'clicks':>7}{'median':>8}{'95%':>6}{'most':>6}")
    for name, values in times.items():
        middle, high, most = np.percentile(values, [50, 95, 100])
        print(f"{name:<16}{len(values):>7}{middle:>8.0f}{high:>6.0f}{most:>6.0f}")
    return int(any(np.percentile(values, 95) > LIMIT_MS for values in times.values()))


if __name__ == "__main__":
    sys.exit(main())
