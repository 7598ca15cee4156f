"""Play games, export them as command lists, and let jsnell/terra-mystica play those again.

    SNELLMAN=/path/to/checkout python bench/snellman_oracle.py --games 500 --set base --bot random

A game passes if that engine accepts every command and ends on the same scores, and if the ledger
that it writes then replays here with every row equal. It is driven by `tools/snellman_replay.pl`
from the reference material: $TERRAMYSTICA_SHARED, or `shared` beside the checkout.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import terramystica as tm

SHARED = Path(
    os.environ.get("TERRAMYSTICA_SHARED") or Path(__file__).resolve().parents[2] / "shared"
)
DRIVER = SHARED / "tools" / "snellman_replay.pl"
BOARDS = ("original", "original-2017", "fire-and-ice-1", "fire-and-ice-2", "loon-lakes", "fjords")
FIRST_HEADING = "option "
CHUNK = 50


def new_game(kind: str, seed: int, payment: str | None = None) -> tm.Game:
    """A game that the other engine has the rules for, before the players pick their factions."""
    draw = random.Random(seed)
    mode = payment or draw.choice(("exact", "auto"))
    if kind == "league":
        return tm.Game(players=4, seed=seed, payment=mode)
    is_expanded = kind == "fire-and-ice"
    rules = tm.Rules(
        mini_expansions=draw.random() < 0.7,
        variable_turn_order=draw.random() < 0.7,
        fire_and_ice=is_expanded,
        final_scoring=is_expanded,
        variable_version=draw.choice((1, 2, 3, 4, 5, 5, 5, 5)) if is_expanded else 5,
    )
    board = draw.choice(BOARDS) if is_expanded else "original"
    return tm.Game(players=draw.randint(2, 5), seed=seed, board=board, rules=rules, payment=mode)


def self_play(kind: str, bot_name: str, seed: int, payment: str | None = None) -> tm.Record:
    game, draw, bot = new_game(kind, seed, payment), random.Random(seed), tm.bot(bot_name)
    bot.reset(0, seed)
    while game.decision is tm.Decision.FACTION or game.phase is tm.Phase.FACTIONS:
        actions = game.legal_actions()
        expansion = [action for action in actions if action.faction in list(tm.Faction)[14:20]]
        game.apply(draw.choice(expansion if expansion and draw.random() < 0.5 else actions))
    while not game.is_over:
        game.apply(bot.choose(game))
    return game.record()


def ledgers(files: list[Path]) -> Iterator[tuple[str, str]]:
    """For each command list, the ledger that the other engine writes and its complaints."""
    done = subprocess.run(["perl", DRIVER, *files], capture_output=True, text=True, check=False)
    texts: list[list[str]] = []
    for line in done.stdout.splitlines():
        if line.startswith(FIRST_HEADING) and not (
            texts and texts[-1][-1].startswith(FIRST_HEADING)
        ):
            texts.append([])
        texts[-1].append(line)
    if len(texts) != len(files):
        raise SystemExit(f"{DRIVER} failed: {done.stderr.strip()}")
    for file, text in zip(files, texts, strict=True):
        errors = [line for line in done.stderr.splitlines() if line.startswith(str(file))]
        yield "\n".join(text), "; ".join(error.split(": ", 1)[1] for error in errors)


def fault(record: tm.Record, ledger: str, complaint: str) -> str:
    """What is wrong with the other engine's result, if anything."""
    if complaint:
        return f"refused: {complaint}"
    rows = [line.split("\t") for line in ledger.splitlines() if "\t" in line]
    scores = {row[0]: int(row[2].removesuffix(" VP")) for row in rows}
    if "Converting resources to VPs" not in ledger:
        return "the game does not end there"
    if scores != record.scores:
        return f"it ends on {scores}, not on {record.scores}"
    try:
        tm.loads(ledger)
    except tm.RecordError as error:
        return f"its ledger does not replay: {error}"
    return ""


def check(seeds: range, play: Callable[[int], tm.Record], folder: Path) -> Iterator[str]:
    """A line for each game that fails. Its command list and its ledger stay in `folder`."""
    for first in range(0, len(seeds), CHUNK):
        records = {folder / f"{seed}.txt": play(seed) for seed in seeds[first : first + CHUNK]}
        for file, record in records.items():
            file.write_text(record.to_commands())
        for (file, record), result in zip(records.items(), ledgers(list(records)), strict=True):
            if found := fault(record, *result):
                file.with_suffix(".ledger").write_text(result[0])
                yield f"{file}: {found}"
            else:
                file.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--bot", default="random")
    parser.add_argument("--payment", choices=("exact", "auto"), help="by default, drawn per game")
    parser.add_argument(
        "--set",
        choices=("base", "fire-and-ice", "league"),
        default="base",
        help="2 to 5 players and drawn options; the same with the expansion; 4 under league rules",
    )
    args = parser.parse_args()
    if "SNELLMAN" not in os.environ or not DRIVER.is_file():
        parser.error(f"this needs SNELLMAN, a checkout of jsnell/terra-mystica, and {DRIVER}")

    folder, failed = Path(tempfile.mkdtemp(prefix="snellman-")), 0
    seeds = range(args.seed, args.seed + args.games)
    for line in check(
        seeds, lambda seed: self_play(args.set, args.bot, seed, args.payment), folder
    ):
        failed += 1
        print(line, flush=True)
    if not failed:
        folder.rmdir()
    print(f"{args.games - failed} of {args.games} games are accepted with the same scores")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
