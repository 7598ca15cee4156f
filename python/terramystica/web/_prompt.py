"""What a person is asked in a position, and what their clicks do to it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from terramystica.action import Action
from terramystica.game import Game
from terramystica.view import choice, words


def _offered(game: Game, payment: str) -> dict[Action, Game]:
    """Each action with the game that lists it. Under auto payment, converting stays possible."""
    exact = dict.fromkeys(game.legal_actions(), game)
    twin = game.copy(payment=payment)
    # Where auto payment would end the turn at once, the player has been converting, and goes on.
    return exact | dict.fromkeys(twin.legal_actions(), twin) if twin == game else exact


def as_asked(game: Game, seat: int) -> Game:
    return game if seat == game.current_player else game.for_seat(seat)


def prompt(game: Game, payment: str) -> dict[str, Any] | None:
    """For a game with exact payment; None once it is over."""
    if game.is_over:
        return None
    question = words.question(game)
    if game.decision == "leech":
        offer = next(it for it in game.offers if it.target == game.current_player)
        question += f" from the {words.name_of(game, game.players[offer.source])}"
    elif game.decision == "bid" and game.rules.auction == "fast":
        lot = game.lots[game.legal_actions()[0].position or 0]
        question = f"seal the most VP to pay for the {words.title(lot.faction)}"
    return {
        "seat": game.current_player,
        "decision": game.decision,
        "question": question,
        "choices": [
            {"id": int(action), "kind": action.kind, "hex": action.hex}
            | vars(choice(asked, action))
            for action, asked in sorted(_offered(game, payment).items())
        ],
    }


def played(game: Game, seat: int, actions: Iterable[int], payment: str) -> Game:
    """A copy of the game, with its history, after a seat's actions.

    Raises:
        IllegalActionError: One of them is not on offer.
    """
    for number in actions:
        game = game.copy(payment="exact", history=True)
        asked = _offered(as_asked(game, seat), payment).get(Action(number, game.board), game)
        game = game.copy(payment=asked.payment, history=True)
        game.apply(number, None if seat == game.current_player else seat)
    return game
