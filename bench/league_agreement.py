"""Count how often a bot picks the move that was played in recorded games.

The bot sees the position before any burns and conversions that paid for the move.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

import terramystica as tm

PAYMENTS = ("burn", "convert")


def choices(record: tm.Record) -> Iterator[tuple[tm.Game, tm.Action]]:
    """Each position with two or more legal actions, and the one that was played."""
    unpaid = None
    for game, action, row in zip(record, record.actions, record.rows(), strict=True):
        if unpaid is None or unpaid.current_player != row["seat"]:
            unpaid = game.copy(payment="auto")
        if action.kind in PAYMENTS:
            continue
        # A late answer to an offer is made while somebody else is to decide.
        legal = unpaid.legal_actions() if unpaid.current_player == row["seat"] else []
        if len(legal) > 1 and action in legal:
            yield unpaid, action
        unpaid = None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bot", default="best")
    args = parser.parse_args()

    seen: Counter[str] = Counter()
    first: Counter[str] = Counter()
    among_three: Counter[str] = Counter()
    for path in tqdm(args.files, disable=None):
        for game, played in choices(tm.load(path)):
            ranked = [entry.action for entry in tm.analyze(game, bot=args.bot)]
            for kind in (str(game.decision), "all"):
                seen[kind] += 1
                first[kind] += played == ranked[0]
                among_three[kind] += played in ranked[:3]
    print(f"{'decision':<12}{'positions':>10}{'first':>8}{'top 3':>8}")
    for kind, count in seen.most_common():
        print(f"{kind:<12}{count:>10}{first[kind] / count:>8.1%}{among_three[kind] / count:>8.1%}")


if __name__ == "__main__":
    main()
