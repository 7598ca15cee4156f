"""Cut logs of Board Game Arena after every line, and try the advice at the real table.

Given the tiles, the best turn must be legal there. Without them, it may be illegal only if the
advice lists a guess.
"""

import argparse
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from tqdm import tqdm

import terramystica as tm
from terramystica.bots import Analysis


def tables(whole: tm.Record, positions: list[tm.Game], line: int) -> list[tm.Game]:
    """The real game at a cut, where the log does not yet tell whether the turn is over."""
    lines = [move.line for move in whole.moves]
    played = bisect_right([max(lines[: n + 1]) for n in range(len(lines))], line)
    return [whole.position(line=line), positions[played].copy()]


def is_legal(advice: Analysis, real: list[tm.Game]) -> bool:
    for game in real:
        try:
            game.copy().play(f"player{advice.seat + 1}: {advice[0].turn}", strict=True)
        except tm.IllegalActionError:
            continue
        return True
    return False


def check(path: Path, bot: str, every: int, blind_every: int) -> Counter[str]:
    lines = path.read_text(encoding="utf-8").split("\n")
    whole = tm.load(path)
    positions, end = list(whole.positions()), whole.final()
    order = "variable" if end.rules.variable_turn_order else "fixed"
    counts: Counter[str] = Counter()
    for cut in tqdm(range(whole.moves[0].line, len(lines), every), path.name, disable=None):
        text, real = "\n".join(lines[:cut]), tables(whole, positions, cut)
        holds = {it.faction: it.bonus for it in real[0].players if it.faction and it.bonus}
        readings = {"given": tm.loads(text, end.setup, holds, turn_order=order)}
        if cut % blind_every == 0:
            readings["blind"] = tm.loads(text)
        for kind, record in readings.items():
            if record.final().copy(payment="auto").is_over or real[0].is_over:
                continue
            advice = tm.analyze(record, bot=bot, top=1)
            counts[kind] += 1
            counts[f"{kind}, with guesses"] += bool(advice.assumptions)
            if not is_legal(advice, real):
                is_excused = kind == "blind" and advice.assumptions
                counts["blind, illegal but warned" if is_excused else "faults"] += 1
                if not is_excused:
                    print(f"{path.name}, {kind}, line {cut}: {advice[0].turn} is illegal")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--bot", default="best(iterations=10)")
    parser.add_argument("--every", type=int, default=1, help="cut after every Nth line")
    parser.add_argument("--blind-every", type=int, default=25, help="the same, without the tiles")
    args = parser.parse_args()
    total: Counter[str] = Counter(faults=0)
    for path in args.logs:
        try:
            tm.load(path)
        except tm.RecordError as error:
            print(f"not read: {error}")
            total["faults"] += 1
            continue
        total.update(check(path, args.bot, args.every, args.blind_every))
    for name, count in sorted(total.items()):
        print(f"{name:<28}{count:>6}")
    return 1 if total["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
