"""Checks of the reader of Board Game Arena's logs. The tests run only a sample of them.

    python tests/bga_sweeps.py [--games N] [LOG...]

Each log is cut after every line and has each verb garbled. Self-play is read back in each wording.
"""

import argparse
import re
import sys
from pathlib import Path

import terramystica as tm
from bga_logs import AGES, logged_game

PARTS = (
    *("faction", "vp", "coins", "workers", "priests", "power", "cults", "buildings", "bridges"),
    *("favors", "towns", "shipping", "digging", "home", "unlocked", "keys", "passed"),
)


def read(lines, **given):
    return tm.loads("\n".join(lines), **given)


def outcome(game):
    players = {it.faction: [getattr(it, part) for part in PARTS] for it in game.players}
    return players, [game[hex].terrain for hex in game.board], game.round


def cuts(lines):
    """The lengths to which a log can be cut: from its first seat or nomination on."""
    first = next(i for i, it in enumerate(lines) if re.search("is playing|selected the", it))
    return range(first + 1, len(lines) + 1)


def check_cut(lines, whole, length):
    """It loads. At the end of a turn, and given the tiles, it is the whole game at that line."""
    read(lines[:length])
    if re.search(r"declines \w+ Conversions|Action phase| bids on ", lines[length - 1]):
        expected = whole.position(line=length)
        holds = {it.faction: it.bonus for it in expected.players if it.bonus}
        record = read(lines[:length], setup=whole.final().setup, holds=holds)
        found = record.final()
        # Until a second round has begun, nothing tells the rule of turn order.
        is_open = found.rules != expected.rules and any("turn order" in it for it in record.notes)
        assert outcome(found) == outcome(expected) if is_open else found == expected


def verbs(lines, names):
    """The indices of the players' lines, and where the verb stands in each."""
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, names))}) (\w+)")
    return [(i, it.span(1)) for i, line in enumerate(lines) if (it := pattern.match(line))]


def check_garbled(lines, index, span):
    line = f"{lines[index][: span[0]]}frobs{lines[index][span[1] :]}"
    try:
        read([*lines[:index], line, *lines[index + 1 :]])
    except tm.RecordError as error:
        assert str(error).startswith(f"line {index + 1}: "), error
    else:
        raise AssertionError("it loads")


def check_self_play(seed, age):
    game, lines = logged_game(seed, age)
    record = read(lines)
    assert record.is_finished and record.final().rules.auction == game.rules.auction
    # A label can stand for several river hexes, and steps at the top for several favor tiles.
    if not any(it.startswith("the choice of line") for it in record.notes):
        assert outcome(record.final()) == outcome(game)
    assert record.final().scores == game.scores
    is_cut_short = any("leaves too much open" in it for it in record.notes)
    assert [it.final_tile_measure for it in record.final().players] == [
        it.final_tile_measure for it in game.players
    ] or any(it.startswith("the choice of line") for it in record.notes)
    for round, tile in enumerate(() if is_cut_short else game.round_tiles, 1):
        notes = [note for note in record.notes if f"the tile of round {round} " in note]
        found = record.final().round_tiles[round - 1]
        assert tile in (re.findall(r"SCORE\d", notes[0]) if notes else [found]), record.notes
    return game


def sweep(title, check, cases):
    failed = 0
    for label, *arguments in cases:
        try:
            check(*arguments)
        except (AssertionError, tm.RecordError) as error:
            failed += 1
            print(f"{title}, {label}: {str(error) or 'another game'}"[:300])
    print(f"{title}: {len(cases) - failed} of {len(cases)}", flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=300, help="of self-play, for each wording")
    args, failed = parser.parse_args(), 0
    for path in args.logs:
        lines = path.read_text(encoding="utf-8").split("\n")
        whole = read(lines)
        cases = [(f"line {n}", lines, whole, n) for n in cuts(lines)]
        failed += sweep(f"{path.name} cut", check_cut, cases)
        cases = [(f"line {i + 1}", lines, i, span) for i, span in verbs(lines, whole.names)]
        failed += sweep(f"{path.name} garbled", check_garbled, cases)
    for index, age in enumerate(AGES):
        seeds = range(index * args.games, (index + 1) * args.games)
        failed += sweep(
            f"{age} wording", check_self_play, [(f"seed {it}", it, age) for it in seeds]
        )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
