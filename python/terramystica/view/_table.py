"""The parts of the page that Python draws, as markup by the id of the element that holds each."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from terramystica._draw import art, cards, fans, words
from terramystica._draw.hexmap import hex_map
from terramystica._draw.panel import Panel, literal
from terramystica.board import Board
from terramystica.game import Game
from terramystica.player import Player

_T = TypeVar("_T")


class Painter:
    """Draws the positions of one game. A move changes few panels, so the others are kept."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._kept: dict[object, tuple[object, Any]] = {}

    def panels(self, game: Game, shown: Game) -> dict[str, list[Panel]]:
        """The map of `game`, and the cards of `shown`."""
        players = shown.players
        stage = (shown.round, shown.is_over, shown.phase)
        pieces = [(it.faction, it.bridges) for it in players]
        ground = [*map(game._contents, game.board)], fans.markers(game)
        cults = [it.cults for it in players], shown.cult_slots
        supply = shown.power_actions_used, shown.bonus_supply, [*map(words.tiles, players)]
        return {
            "rounds": self._drawn(cards.round_cards, shown, stage),
            "map": [self._drawn(hex_map, game, (stage, pieces, ground))],
            "shared": [
                self._drawn(cards.cult_card, shown, (stage, pieces, cults)),
                self._drawn(cards.supply_card, shown, (stage, supply)),
                self._drawn(cards.tiles_card, shown, game._copies_left()),
            ],
            "cards": [self._card(shown, it, stage) for it in players],
        }

    def parts(self, game: Game, notes: tuple[str, ...], *, is_filled: bool) -> dict[str, str]:
        """Unless `is_filled`, the slots are left empty for the script."""
        drawn = {
            part: "".join(_element(panel, part, is_filled) for panel in listed)
            for part, listed in self.panels(game, game).items()
        }
        # Ice and volcanoes are on no board as printed.
        terrains = {str(it.home) for it in game.players} | _printed(game.board)
        return drawn | {
            "shapes": art.definitions(),
            "legend": _legend(terrains, game.rules.landscapes),
            "result": _result(game),
            "extra": words.final_tile(game),
            "notes": "".join(
                f"<p>{literal(it)}</p>" for it in (words.board_name(game.board), *notes)
            ),
        }

    def _card(self, game: Game, player: Player, stage: object) -> Panel:
        own = player._raw, player.vp, player.coins, player.workers, player.priests, player.power
        facts = stage, own, player.holdings, player.used, words.status(game, player), game.lots
        name = self._names[player.seat]
        return self._drawn(lambda it: cards.player_card(it, player, name), game, facts, player.seat)

    def _drawn(
        self, draw: Callable[[Game], _T], game: Game, facts: object, seat: int | None = None
    ) -> _T:
        part = draw if seat is None else seat
        if part not in self._kept or self._kept[part][0] != facts:
            self._kept[part] = facts, draw(game)
        return cast(_T, self._kept[part][1])


@lru_cache(maxsize=16)
def _printed(board: Board) -> frozenset[str]:
    return frozenset(board[name].terrain for name in board)


def _legend(terrains: set[str], has_landscapes: bool) -> str:
    signs = cards.legend(terrains)
    if has_landscapes:
        signs.append(
            (f'<g transform="scale(.6)">{art.piece("landscape", "none")}</g>', "landscape")
        )
    return "".join(
        f'<span><svg viewBox="-12 -12 24 24" aria-hidden="true">{sign}</svg>{name}</span>'
        for sign, name in signs
    )


def _element(panel: Panel, part: str, is_filled: bool) -> str:
    opening = (
        f'<svg viewBox="0 0 {panel.width:g} {panel.height:g}" font-size="14" fill="currentColor"'
    )
    markup = panel.markup(with_slots=True, is_filled=is_filled)
    if part != "map":
        return f"{opening}>{markup}</svg>"
    # The map is slow to paint, so the marks that come and go have a sheet of their own above it.
    return f'{opening} id="board">{markup}</svg>{opening} id="marks"></svg>'


def _result(game: Game) -> str:
    if not game.is_over:
        return f"In play: {words.stage(game).lower()}"
    ranked = sorted(game.players, key=lambda player: (player.forfeited, -player.vp))
    return " · ".join(f"<span>{words.name_of(game, p)} {p.vp}</span>" for p in ranked)
