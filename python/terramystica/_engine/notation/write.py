"""Steps as the commands of a ledger, and the way back for one action."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import SupportsIndex

from terramystica._core import ID
from terramystica._engine.notation.read import name_of, readings, split
from terramystica._engine.position import Position
from terramystica._model.ids import GOODS
from terramystica.action import Action
from terramystica.enums import Cult, Terrain
from terramystica.errors import IllegalActionError

# What `str(action)` leaves of the commands whose reading depends on the position.
_SHORT_FORMS = {
    "LEECH": ID.LEECH,
    "DECLINE": ID.DECLINE,
    "COIN": ID.CAMP_COIN,
    "-SPADE": ID.GIVE_UP,
    **{f"-{cult}": ID.PAY_CULT + cult._number for cult in Cult},
}


def notation(game: Position, action: SupportsIndex) -> str:
    """See `Game.notation`."""
    known = game.board._action(action)
    if not game._is_legal(known):
        return str(known)
    return ". ".join(commands(game, game.current_player, known))


def parse(game: Position, text: str) -> Action:
    """See `Game.parse`."""
    if not isinstance(text, str):
        raise TypeError(f"notation is text, not {type(text).__name__}")
    *before, last = split(text) or [""]
    if last.upper() in _SHORT_FORMS:
        actions = [_SHORT_FORMS[last.upper()]]
    else:
        meant = readings(game, max(game.current_player, 0), last)
        actions = [steps[0][0] for steps in meant if len(steps) == 1 and steps[0][0] < ID.DIG]
    if actions:
        action = game.board._action(next(filter(game._is_legal, actions), actions[0]))
        implied = notation(game, action).lower().split(". ")[:-1]
        if not before or [command.lower() for command in before] == implied:
            return action
    raise IllegalActionError(
        f"{text!r:.80} is not one action here; play() takes several", code="unreadable"
    )


def commands(game: Position, seat: int, action: int, argument: int = 0) -> list[str]:
    """The commands for a step that is about to be applied."""
    if action == ID.MOVE_ON:
        return []
    if action >= ID.DIG:
        return [_private(action, argument)]
    known = game.board._action(action)
    match known.kind:
        case "leech" | "decline" | "camp_coin":
            offer = game._raw_offers()[argument]
            amount = "" if known.kind == "camp_coin" else f" {offer.power}"
            return [f"{known}{amount} from {name_of(game, offer.source)}"]
        case "pay_cult":
            return [f"-{game._raw_turn().choices.cult_due}{known.cult}"]
        case "use_key" if not game._raw_player(seat).owed.cult_steps:
            return [f"+{known.cult}"]
        case "give_up" if known.benefit == "SPADE":
            return [_spades_lost(game._raw_player(seat).owed.spades)]
        case "build" | "transform" | "landscape":
            price = game._price(seat, action)
            first = [f"dig {price.spades_bought}"] if price.spades_bought else []
            if price.spades_saved and game._raw_player(seat).owed.spades:
                return [*first, str(known)]  # transforming apart would forgo the saving
            if price.spades_lost:
                if price.transforms and known.hex not in game.board.river:
                    home = _built_terrain(game, seat)
                    first.append(f"transform {known.hex} to {home}")
                elif price.transforms:
                    return [str(known)]
                first.append(_spades_lost(price.spades_lost))
            return [*first, str(known)]
    return [str(known)]


def merged(commands: Iterable[str]) -> list[str]:
    """Runs of one burn, conversion or purchase as one command each."""
    result = []
    for command, run in groupby(commands):
        times = len(list(run))
        if re.fullmatch(r"(burn|dig) 1|deposit 1.|convert (?!\dW to \dP).*", command):
            parts = re.split(r"(\d+)", command)
            parts[1::2] = [str(int(number) * times) for number in parts[1::2]]
            result.append("".join(parts))
        else:
            result += [command] * times
    return result


def _built_terrain(game: Position, seat: int) -> Terrain:
    """What `build` makes of a hex: for the Changelings, the colour of their next dwelling."""
    own = game._holdings(seat)
    colors = map(Terrain._at, (own.dwellings[0], own.ninth, game._raw_player(seat).home))
    return next(filter(None, colors))


def _spades_lost(spades: int) -> str:
    return f"-{spades if spades > 1 else ''}SPADE"


def _private(action: int, argument: int) -> str:
    if action >= ID.ADJUST:
        return f"{argument:+}{GOODS[action - ID.ADJUST]}"
    if action >= ID.STEP_DOWN:
        return f"-{Cult._of(action - ID.STEP_DOWN)}"
    if action == ID.RESIGN:
        return "forfeit" if argument else "resign"
    spelled = {ID.DIG: "dig 1", ID.DROP_SPADE: "-SPADE"}
    return spelled.get(action, f"leech {argument}")
