"""`terramystica web`: the analysis board in a browser."""

import argparse
import threading
import webbrowser

from terramystica.bots import split_names
from terramystica.cli._errors import UsageError
from terramystica.cli._flags import find_bots_here
from terramystica.cli._records import add_record_flags, one_file, record_options
from terramystica.support import printable
from terramystica.web import Server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a record of any format, to open at once")
    add("--port", type=int, metavar="N", help="0 for any free one (default: 8642 if it is free)")
    add("--no-browser", action="store_true", help="only print the address")
    add("--games", metavar="FOLDER", help="keep the games here, not in your data folder")
    add("--bots", metavar="A,B,...", help="offer these too: module:Class or exec:COMMAND")
    add("--reviewer", default="best", metavar="B", help="the built-in bot that reviews games")
    add_record_flags(parser)


def run(args: argparse.Namespace) -> int:
    if args.file is None and (args.setup or args.holds or args.board or args.turn_order):
        raise UsageError("--setup, --holds, --board and --turn-order need a FILE")
    options = record_options(args)
    if args.bots:
        find_bots_here()
    server = Server(args.port, args.games, split_names(args.bots or ""), args.reviewer)
    try:
        url = server.url if args.file is None else server.open(one_file(args.file), **options)
    except BaseException:
        server.close()
        raise
    print(f"The board is at {url}")
    print(printable(f"Games are kept in {server.folder}. Ctrl-C stops the server."), flush=True)
    if not args.no_browser:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
    return 0
