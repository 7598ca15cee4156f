"""The flags that describe a game, shared by the commands that start one."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from terramystica.enums import Faction
from terramystica.game import Game
from terramystica.rules import PLAYER_COUNTS, Rules, Setup

BOT_NAMES = "random, greedy, mcts, fast, best or module:Class, with options as in best(ms=100)"

_SWITCHES = {
    "mini_expansions": "all three mini-expansions (on)",
    "variable_turn_order": "who passes earlier acts earlier next round (on)",
    "fire_and_ice": "the six Fire & Ice factions",
    "final_scoring": "an extra final scoring tile",
    "landscapes": "special landscapes",
    "landscape_prerequisites": "some landscapes need a building first",
    "starting_vp_2017": "starting VP from the 2017 table",
    "errata_cultist_power": "power for Cultists or Shapeshifters if all decline (on)",
    "strict_darkling_sh": "Darklings ordain with their stronghold or never (on)",
    "strict_chaosmagician_sh": "passing ends the double action (on)",
    "strict_leech": "offers are answered in order (on)",
    "keyless_tw8": "TW8 gives no key",
    "spade_rewards_on_use": "spades are rewarded when used, not when gained",
    "any_bowl_tokens": "removed tokens come from any bowl",
    "bga": "as Board Game Arena plays, where real games show a difference",
    "fan_factions": "the 14 fan factions with a home colour; all 20 with --fire-and-ice",
    "older_fan_boards": "the Chash Dallah, Enlightened and Goblins as BGA first had them",
}
# Flag: the field of Rules, its part, and the help.
_PARTS = {
    "town_tiles": ("mini_expansions", "town-tiles", "TW6 to TW8"),
    "shipping_bonus": ("mini_expansions", "shipping-bonus", "BON10"),
    "temple_scoring_tile": ("mini_expansions", "temple-scoring-tile", "SCORE9"),
    "ice_factions": ("fire_and_ice", "ice", "Ice Maidens and Yetis"),
    "volcano_factions": ("fire_and_ice", "volcano", "Acolytes and Dragonlords"),
    "variable_factions": ("fire_and_ice", "variable", "Riverwalkers and Shapeshifters"),
}


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    """Add --players, --factions, --board, --setup, --starting-vp and a flag for each rule."""
    game = parser.add_argument_group("the game")
    counts = f"{min(PLAYER_COUNTS)} to {max(PLAYER_COUNTS)} (default {len(Game(seed=0).players)})"
    game.add_argument("--players", type=int, metavar="N", help=counts)
    game.add_argument("--factions", metavar="A,B,...", help="by seat, or an auction's nominations")
    add_tile_flags(game)
    game.add_argument("--starting-vp", type=_numbers, metavar="N,N,...", help="by seat")

    rules = parser.add_argument_group("rules (the league's by default)")
    rules.add_argument("--auction", type=str.lower, choices=("none", "fast", "open"))
    helps = _SWITCHES | {name: f"only {text}" for name, (_, _, text) in _PARTS.items()}
    for name, text in helps.items():
        option = f"--{name.replace('_', '-')}"
        rules.add_argument(option, action=argparse.BooleanOptionalAction, help=text)
    latest = Rules().variable_version
    rules.add_argument(
        "--variable-version",
        type=int,
        choices=range(1, latest + 1),
        help=f"the Riverwalkers' and Shapeshifters' prices (default {latest})",
    )


def add_tile_flags(group: Any) -> None:
    group.add_argument("--board", metavar="NAME_OR_FILE", help="a built-in board or a board file")
    group.add_argument(
        "--setup",
        metavar="TILES_OR_JSON",
        help="tiles, as in SCORE1,SCORE4,BON3,building-on-edge; or JSON, or a file of it, "
        "with the fields rounds, bonus, final and starting_vp",
    )


def describes_a_game(args: argparse.Namespace) -> bool:
    """Whether a flag gives what every record has: players, factions, starting VP or rules."""
    options = game_options(args) | {"setup": args.starting_vp, "board": None}
    return any(value is not None for value in options.values())


def game_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords players, factions, board, rules and setup; None where no flag bears on one."""
    factions = None
    if args.factions is not None:
        factions = tuple(Faction(name) for name in args.factions.split(",") if name.strip())
    setup = setup_of(args.setup)
    if args.starting_vp is not None:
        setup = replace(setup or Setup(), starting_vp=args.starting_vp)
    return {
        "players": args.players,
        "factions": factions,
        "board": args.board,
        "rules": _rules(args, factions, setup),
        "setup": setup,
    }


def positive(text: str) -> int:
    if not text.strip().replace("_", "").isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def find_bots_here() -> None:
    """Let `module:Class` name a file in the current folder, as it can under `python -m`."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


def _numbers(text: str) -> list[int]:
    try:
        return [int(word) for word in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected numbers and commas, not {text!r}") from None


def _rules(
    args: argparse.Namespace, factions: tuple[Faction, ...] | None, setup: Setup | None
) -> Rules | None:
    names = (*_SWITCHES, *_PARTS, "auction", "variable_version")
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    if not given:
        return None
    if given.get("auction") == "none":
        given["auction"] = None
    implied = Game(factions=factions, setup=Setup(final=(setup or Setup()).final)).rules
    rules = replace(implied, **{name: given[name] for name in given if name not in _PARTS})
    for name, (whole, part, _) in _PARTS.items():
        if name in given:
            every = {it for of, it, _ in _PARTS.values() if of == whole}
            parts = every if getattr(rules, whole) is True else set(getattr(rules, whole) or ())
            change: dict[str, Any] = {whole: parts | {part} if given[name] else parts - {part}}
            rules = replace(rules, **change)
    return rules


def setup_of(text: str | None) -> Setup | None:
    if text is None:
        return None
    is_path = not text.lstrip().startswith("{") and any(mark in text for mark in "./\\")
    return Setup.load(text) if is_path else Setup.parse(text)
