"""`terramystica board`: check a board and show it."""

import argparse
import json
from collections import Counter
from itertools import takewhile

from terramystica import view
from terramystica.board import Board
from terramystica.cli._errors import refuse_overwrite
from terramystica.cli._records import one_file
from terramystica.enums import Terrain
from terramystica.support import refuse_other_kind, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="NAME_OR_FILE", help="a built-in board or a board file")
    parser.add_argument("--svg", metavar="F", help="also draw the board into this file")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    refuse_overwrite("--svg", args.svg, args.board)
    board = Board.of(one_file(args.board))
    if args.svg is not None:
        refuse_other_kind(args.svg, "svg")
        write_atomically(args.svg, view.svg(board))
    terrain = {name: board[name].terrain for name in board}
    rows, land, river = len(board.rows), len(board.land), len(board.river)
    if args.json:
        print(json.dumps({"rows": rows, "land": land, "river": river, "terrain": terrain}))
        return 0
    counts = Counter(terrain.values())
    print(board)
    print(f"{rows} rows, {land} land, {river} river, {len(board.bridge_sites)} bridge sites")
    colors = takewhile(lambda terrain: terrain is not Terrain.ICE, Terrain)
    print(", ".join(f"{counts[color]} {color}" for color in colors))
    return 0
