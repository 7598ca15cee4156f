"""What a built-in bot makes of a position: its best actions, and how the game may end."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, overload

from terramystica import _core
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica._util.columns import aligned
from terramystica._util.files import StrPath, printable
from terramystica.action import Action
from terramystica.bots.lookup import built_in
from terramystica.bots.protocol import Bot
from terramystica.bots.turns import spelled, whole_turn
from terramystica.enums import ActionKind, Faction
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.game import Game
from terramystica.records import Assumption, Record, load

_SHOWN = 8  # actions of a continuation, in the table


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
    searched: bool = False
    """Whether it was searched as deeply as the best. If not, its figures may be far off."""
    win_chance: float = 0.0
    """Of the player who decides."""
    wins: tuple[float, ...] = ()
    """Everyone's chance of first place, by seat."""
    continuation: tuple[Action, ...] = ()
    """The play that the search expects next, everyone's, under auto payment."""
    turn: str = ""
    """As `notation`, with the rest of the turn: where the spades go, which tiles to take."""
    turn_actions: tuple[Action, ...] = ()
    """That turn under auto payment. It begins with `action`."""


@dataclass(frozen=True)
class Analysis(Sequence[RankedAction]):
    """The actions of a position under auto payment: those searched, best first, then the rest."""

    bot: str
    seat: int
    """Who decides."""
    round: int
    factions: tuple[Faction | None, ...]
    actions: tuple[RankedAction, ...]
    assumptions: tuple[Assumption, ...] = ()
    """What was guessed to read the record that the position is from."""
    _asked: tuple[int, ...] = field(default=(), init=False, repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> RankedAction: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[RankedAction]: ...
    def __getitem__(self, index: int | slice) -> RankedAction | Sequence[RankedAction]:
        return self.actions[index]

    def __len__(self) -> int:
        return len(self.actions)

    def __str__(self) -> str:
        return self.table()

    def table(self, rows: int = 10) -> str:
        """The first `rows` actions, and any other that was searched or asked about, as text."""
        names = [str(faction or f"seat {seat}") for seat, faction in enumerate(self.factions)]
        shown = [
            it
            for place, it in enumerate(self.actions)
            if place < rows or it.searched or it.action in self._asked
        ]
        # Some bots expect nothing of a seat that has yet to pick its faction.
        seats = [seat for seat in range(len(names)) if any(it.scores[seat] for it in shown)]
        cells = [
            [
                it.turn or it.notation,
                *(f"{it.scores[seat]:.1f}" for seat in seats),
                f"{it.win_chance:.0%}",
                f"{it.visits:,}" if it.searched else "unsearched",
            ]
            for it in shown
        ]
        header = ["action", *(names[seat] for seat in seats), "wins", "visits"]
        when = f"Round {self.round}" if self.round else "Set-up"
        lines = [
            f"{when}: {names[self.seat]} to decide. Expected final scores:\n",
            aligned([header, *cells]),
        ]
        if len(self) > len(shown):
            lines.append(f"and {len(self) - len(shown)} more")
        sequels = {it.action: in_brief(it.continuation[len(it.turn_actions[1:]) :]) for it in shown}
        if any(sequels.values()):
            lines.append("\nThe play that may follow, everyone's:")
        lines += [f"  {action}: {sequel}" for action, sequel in sequels.items() if sequel]
        if self.assumptions:
            lines.append("\nThis rests on guesses. If one is wrong, a move may be bad or illegal:")
        lines += [printable(f"  {it}") for it in self.assumptions]
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """The analysis as JSON data."""
        return {
            "bot": self.bot,
            "seat": self.seat,
            "round": self.round,
            "factions": [faction and faction.value for faction in self.factions],
            "assumptions": [str(it) for it in self.assumptions],
            "actions": [
                {
                    "action": ranked.notation,
                    "turn": ranked.turn,
                    "id": int(ranked.action),
                    "expected_score": ranked.expected_score,
                    "scores": list(ranked.scores),
                    "visits": ranked.visits,
                    "searched": ranked.searched,
                    "win_chance": ranked.win_chance,
                    "wins": list(ranked.wins),
                    "continuation": [str(action) for action in ranked.continuation],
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
    top: int = 5,
    moves: Iterable[int | str] = (),
) -> Analysis:
    """Rank the actions in a game, or in a record after its first `line` lines.

    The `top` best actions and each of `moves` are searched alike. A move is an action or its
    notation, and must be legal under auto payment. If a turn only waits for `done`, the
    analysis is of the decision after that, whose player is its `seat`.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> tm.analyze(game, bot="greedy")[0].action.kind
    <ActionKind.BUILD: 'build'>
    """
    analyst = built_in(bot, "analysis")
    source = file if isinstance(file, Game) else record_of(file)
    given = unfinished_position(source, line)
    game = given.copy(payment="auto")
    seat = game.current_player
    if game.is_over:
        raise TerraMysticaError("the game is over but for ending the last turn")
    top = checks.integer(top, "top", 1, _core.NUM_ACTIONS)
    asked = [
        _action_of(move, game) for move in ([moves] if isinstance(moves, str | int) else moves)
    ]
    rows = analyst._native().analyze(game._capsule(), top, asked, resolve_seed(seed))
    ranked = []
    for number, (scores, wins), visits, searched, later in rows:
        action, *sequel = map(game.board._action, [number, *later])
        turn = whole_turn(game, [action, *sequel])
        text, whole = (spelled(game, it, given.payment == "exact") for it in ([action], turn))
        continuation = tuple(sequel) if searched or not visits else ()
        outlook = searched, wins[seat], wins, continuation, whole, turn
        ranked.append(RankedAction(action, text, scores[seat], scores, visits, *outlook))
    factions = tuple(player.faction for player in game.players)
    guesses = () if isinstance(source, Game) else source.assumptions
    analysis = Analysis(analyst.name, seat, game.round, factions, tuple(ranked), guesses)
    object.__setattr__(analysis, "_asked", tuple(asked))
    return analysis


def _action_of(move: int | str, game: Game) -> int:
    """The one action that `move` is. An illegal one raises the game's own error."""
    after = game.copy()
    if not isinstance(move, str):
        after.apply(move)
        return int(move)
    after.play(move)
    legal = game.legal_actions()
    with suppress(IllegalActionError):
        if (action := game.parse(move)) in legal:
            return action
    # Several commands may come to one action, as with the burns that pay for it.
    for action in legal:
        twin = game.copy()
        twin.apply(action)
        if twin == after:
            return action
    raise TerraMysticaError(
        f"{move!r:.60} is not one action: name the first, and leave out burns and conversions"
    )


def in_brief(actions: Sequence[Action]) -> str:
    """The first few, without the answers to offers."""
    telling = [it for it in actions if it.kind not in (ActionKind.LEECH, ActionKind.DECLINE)]
    return ", ".join([*map(str, telling[:_SHOWN]), *["..."] * (len(telling) > _SHOWN)])


def record_of(source: Game | Record | StrPath) -> Record:
    if isinstance(source, Game):
        return source.record()
    if not isinstance(source, Record | str | os.PathLike):
        raise TypeError(f"expected a game, a record or a path, not {type(source).__name__}")
    return source if isinstance(source, Record) else load(source)


def unfinished_position(source: Game | Record | StrPath, line: int | None) -> Game:
    """The game itself, or the position that a record reaches."""
    if isinstance(source, Game):
        if line is not None:
            raise TerraMysticaError("a line is a place in a record, and this is a game")
        if source.is_over:
            raise TerraMysticaError("the game is over")
        return source
    record = record_of(source)
    game = record.final() if line is None else record.position(line=line)
    if game.is_over:
        where = "at the end of the record" if line is None else f"after line {line}"
        raise TerraMysticaError(f"the game is over {where}: choose an earlier line")
    return game
