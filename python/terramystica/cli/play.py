"""`terramystica play`: a person against bots in the terminal."""

import argparse
import re
from pathlib import Path

from terramystica.bots import for_seats, split_names
from terramystica.cli import _flags
from terramystica.cli._errors import UsageError
from terramystica.cli._prompt import reader
from terramystica.cli._records import add_record_flags, read_record
from terramystica.cli._table import PERSON, Table
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.records import Record, load
from terramystica.support import integer, printable

_DEFAULT_BOT = "greedy"
# A saved game may name these again. Any other name could make a file import code.
_PLAIN_BOT = re.compile(
    r"(random|greedy|mcts|fast|best)(\((((iterations|ms|seed)=\d+|objective=(win|score)),? ?)*\))?"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a saved game or a ledger to go on")
    parser.add_argument("--line", type=int, metavar="N", help="go on after this line of FILE")
    parser.add_argument(
        "--bots", help=f"one for all your opponents, or one for each (default {_DEFAULT_BOT})"
    )
    parser.add_argument("--seat", type=int, metavar="N", help="your seat, from 0 (default 0)")
    parser.add_argument("--seed", type=int, help="fixes the set-up and the bots' play")
    parser.add_argument(
        "--save", metavar="F", help="save here after every move; if F exists, resume it"
    )
    parser.add_argument(
        "--payment",
        choices=("auto", "exact"),
        default="auto",
        help="auto (the default) burns and converts for you where a move needs it",
    )
    _flags.add_game_flags(parser)
    add_record_flags(parser, has_game_flags=True)


def run(args: argparse.Namespace) -> int:
    options = _flags.game_options(args)
    if args.file is None and args.line is not None:
        raise UsageError("--line needs a FILE")
    if args.file is None and (args.holds or args.turn_order):
        raise UsageError(f"--{'holds' if args.holds else 'turn-order'} needs a FILE")
    if args.file is not None and _flags.describes_a_game(args):
        raise UsageError("FILE fixes the players and the rules: leave those flags out")
    record = _resumed(args)
    if record is None:
        game, names = Game(seed=args.seed, **options), []
    else:
        game = record.final() if args.line is None else record.position(line=args.line)
        names = list(record.names)
        print(f"Resuming {record.source!r}.")
        for guess in record.assumptions:
            print(printable(f"Guessed: {guess}"))

    players = len(game.players)
    seat = names.index(PERSON) if PERSON in names else 0
    if args.seat is not None:
        seat = integer(args.seat, "--seat", 0, players - 1)
    opponents = names[:seat] + names[seat + 1 :]
    if args.bots is not None:
        opponents = split_names(args.bots)
    elif not (opponents and all(map(_PLAIN_BOT.fullmatch, opponents))):
        opponents = [_DEFAULT_BOT]
    _flags.find_bots_here()
    bots = for_seats(opponents, players - 1)
    labels = opponents * (len(bots) // len(opponents))
    seed = game.seed if args.seed is None else args.seed
    table = Table(game.copy(payment=args.payment, history=True), seat, bots, labels, seed)
    if args.save is not None:
        table.save(args.save)
    table.run(reader(table.completions))
    return 0


def _resumed(args: argparse.Namespace) -> Record | None:
    """The game to go on with. A file at --save is only ever replaced by its own continuation."""
    if args.save is None or not Path(args.save).exists():
        return None if args.file is None else read_record(args.file, args)
    if args.file is not None and (args.line is not None or not Path(args.save).samefile(args.file)):
        raise TerraMysticaError(f"{args.save} exists: save this game under another name")
    record = load(args.save)
    if PERSON not in record.names or record.format != "json":
        raise TerraMysticaError(
            f"{args.save} was not saved by this command and is left as it is: "
            "to go on from it, give it as FILE and --save another name"
        )
    return record
