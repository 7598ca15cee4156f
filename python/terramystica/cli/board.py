"""`terramystica board`: check a board and show it."""

import argparse
import json
from collections import Counter

from terramystica._util.files import write_atomically
from terramystica.board import resolve_board
from terramystica.cli import refuse_overwrite
from terramystica.enums import Terrain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="NAME_OR_FILE", help="a built-in board or a board file")
    parser.add_argument("--svg", metavar="F", help="also draw the board into this file")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    refuse_overwrite("--svg", args.svg, args.board)
    board = resolve_board(args.board)
    if args.svg is not None:
        write_atomically(args.svg, board._repr_svg_())
    terrain = {name: board[name].terrain for name in board}
    rows, land, river = len(board.rows), len(board.land), len(board.river)
    if args.json:
        print(json.dumps({"rows": rows, "land": land, "river": river, "terrain": terrain}))
        return 0
    counts = Counter(terrain.values())
    print(board)
    print(f"{rows} rows, {land} land, {river} river, {len(board.bridge_sites)} bridge sites")
    print(", ".join(f"{counts[color]} {color}" for color in tuple(Terrain)[:7]))
    return 0
