"""What a number, a short name or a bid means when a person types it in `play`."""

from __future__ import annotations

import re
from itertools import count

from terramystica.action import Action
from terramystica.enums import ActionKind, Decision
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.view import words

_FIRST_SPARE = 21  # above every tile's number and every amount
_ANSWERS = {ActionKind.LEECH: ("y", "yes"), ActionKind.DECLINE: ("n", "no")}
_BID = re.compile(r"(?:bid )?(?:(\d{1,4})(?: (?:on |for )?(\D+))?|(\D+) (\d{1,4}))", re.ASCII)


def numbered(game: Game) -> dict[int, Action]:
    """The legal actions by the numbers that a person may type. Bids have none.

    Where the question is about tiles or amounts, a number is never that of another tile or amount.
    """
    if game.decision is Decision.BID:
        return {}
    ordered = sorted(game.legal_actions(), key=lambda action: action.kind is ActionKind.TRANSFORM)
    own = {n: action for action in ordered if (n := _own_number(game, action)) is not None}
    if game.decision is Decision.ACTION or not any(own):
        return dict(enumerate(ordered, 1))
    others = [action for action in ordered if action not in own.values()]
    return own | dict(zip(count(_FIRST_SPARE), others))


def _own_number(game: Game, action: Action) -> int | None:
    match action.kind:
        case ActionKind.LEECH:
            return game.offers[0].power
        case ActionKind.DECLINE:
            return 0
        case ActionKind.ORDAIN | ActionKind.MOVE_TOKENS:
            return action.amount
        case ActionKind.GIVE_UP if game.decision is Decision.ORDINATION:
            return 0
        case ActionKind.REMOVE_TOKEN:
            return (action.bowl or 0) + 1
    # A favor tile and a town tile may be due at once. The numbers go to the one asked for.
    is_asked = action.kind in (game.decision, ActionKind.PASS, ActionKind.RETURN_FAVOR)
    return int(re.sub(r"\D", "", action.tile)) if action.tile and is_asked else None


def chosen(game: Game, typed: str) -> Action | None:
    """The action that `typed` is short for; None if it is for `Game.play` to read."""
    typed = " ".join(typed.lower().split())
    if game.decision is Decision.BID:
        return _bid(game, typed)
    if not typed.isdecimal():
        return next((it for it in game.legal_actions() if typed in _short_names(game, it)), None)
    moves = numbered(game)
    # 1 is always a move: the first of the list.
    if len(typed) <= 4 and (int(typed) in moves or int(typed) == 1):
        return moves.get(int(typed), next(iter(moves.values())))
    is_run = list(moves) == list(range(1, len(moves) + 1))
    numbers = f"1 to {len(moves)}" if is_run else ", ".join(map(str, moves))
    raise TerraMysticaError(f"The moves are numbered {numbers}: see `moves`.")


def _short_names(game: Game, action: Action) -> tuple[str, ...]:
    if game.decision is Decision.LEECH:
        return _ANSWERS.get(action.kind, ())
    name = action.cult if game.decision is Decision.CULT else action.tile or action.faction
    return (name.lower(),) if name else ()


def prices(game: Game) -> dict[int, dict[int, Action]]:
    """The legal bids, by position and price."""
    bids: dict[int, dict[int, Action]] = {}
    for action in game.legal_actions():
        bids.setdefault(action.position or 0, {})[action.amount or 0] = action
    return bids


def _bid(game: Game, typed: str) -> Action | None:
    if not (match := _BID.fullmatch(typed)) or re.fullmatch(r"bid \d+ on \d+", typed):
        return None
    price, name = int(match[1] or match[4]), (match[2] or match[3] or "").replace(" ", "")
    bids = prices(game)
    factions = {position: game.lots[position].faction for position in bids}
    meant = [it for it in bids if factions[it].startswith(name.removeprefix("the"))]
    if len(meant) != 1:
        examples = " or ".join(f"`{price} {it}`" for it in factions.values())
        raise TerraMysticaError(f"Say which faction, as in {examples}.")
    offers = bids[meant[0]]
    if price not in offers:
        faction = words.title(factions[meant[0]])
        raise TerraMysticaError(f"A bid for the {faction} is {min(offers)} to {max(offers)} VP.")
    return offers[price]
