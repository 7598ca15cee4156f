"""What a built-in bot makes of a position: its best actions, and how the game may end."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from terramystica._engine.notation.write import merged
from terramystica._engine.start import resolve_seed
from terramystica._util.files import StrPath
from terramystica.action import Action
from terramystica.bots.lookup import built_in
from terramystica.bots.protocol import Bot
from terramystica.enums import Faction
from terramystica.errors import TerraMysticaError
from terramystica.game import Game

if TYPE_CHECKING:
    from terramystica.records import Record


@dataclass(frozen=True)
class RankedAction:
    """An action, with what the bot expects after it."""

    action: Action
    notation: str
    """Commands that `play` takes there: with exact payment, the conversions come first."""
    expected_score: float
    """The final VP of the player who decides."""
    scores: tuple[float, ...]
    """Everyone's expected final VP, by seat."""
    visits: int
    """How often the search tried it."""


@dataclass(frozen=True)
class Analysis(Sequence[RankedAction]):
    """The actions of a position under auto payment, best first."""

    bot: str
    seat: int
    """Who decides."""
    round: int
    factions: tuple[Faction | None, ...]
    actions: tuple[RankedAction, ...]

    @overload
    def __getitem__(self, index: int) -> RankedAction: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[RankedAction]: ...
    def __getitem__(self, index: int | slice) -> RankedAction | Sequence[RankedAction]:
        return self.actions[index]

    def __len__(self) -> int:
        return len(self.actions)

    def to_dict(self) -> dict[str, Any]:
        """The analysis as JSON data."""
        return {
            "bot": self.bot,
            "seat": self.seat,
            "round": self.round,
            "factions": [faction and faction.value for faction in self.factions],
            "actions": [
                {
                    "action": ranked.notation,
                    "id": int(ranked.action),
                    "expected_score": ranked.expected_score,
                    "scores": list(ranked.scores),
                    "visits": ranked.visits,
                }
                for ranked in self.actions
            ],
        }


def analyze(
    file: Game | Record | StrPath,
    *,
    line: int | None = None,
    bot: str | Bot = "best",
    seed: int = 0,
) -> Analysis:
    """Rank the actions in a game, or in a record after its first `line` lines.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> tm.analyze(game, bot="greedy")[0].action.kind
    <ActionKind.BUILD: 'build'>
    """
    analyst = built_in(bot, "analysis")
    given = unfinished_position(file, line)
    game = given.copy(payment="auto")
    seat = game.current_player
    if game.is_over:
        raise TerraMysticaError("the game is over but for ending the last turn")
    ranked = []
    for number, hundredths, visits in analyst._native().analyze(
        game._capsule(), resolve_seed(seed)
    ):
        action = game.board._action(number)
        scores = tuple(score / 100 for score in hundredths[: len(game.players)])
        paid = game.preview(action).conversions if given.payment == "exact" else ()
        text = ". ".join([*merged(map(str, paid)), game.notation(action)])
        ranked.append(RankedAction(action, text, scores[seat], scores, visits))
    factions = tuple(player.faction for player in game.players)
    return Analysis(analyst.name, seat, game.round, factions, tuple(ranked))


def unfinished_position(source: Game | Record | StrPath, line: int | None) -> Game:
    """The game itself, or the position that a record reaches."""
    if isinstance(source, Game):
        if line is not None:
            raise TerraMysticaError("a line is a place in a record, and this is a game")
        if source.is_over:
            raise TerraMysticaError("the game is over")
        return source

    from terramystica.records import Record, load

    if not isinstance(source, Record | str | os.PathLike):
        raise TypeError(f"expected a game, a record or a path, not {type(source).__name__}")
    record = source if isinstance(source, Record) else load(source)
    game = record.final() if line is None else record.position(line=line)
    if game.is_over:
        where = "at the end of the record" if line is None else f"after line {line}"
        raise TerraMysticaError(f"the game is over {where}: choose an earlier line")
    return game
