"""A game's review as data, as text and as a row for each player."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from terramystica._util.columns import aligned
from terramystica._util.files import printable
from terramystica.action import Action
from terramystica.bots.analysis import in_brief
from terramystica.enums import Faction
from terramystica.records import Assumption, Record, Skipped

ROWS_VERSION = 1
# The least loss of each verdict, in VP.
_VERDICTS = {"blunder": 8.0, "mistake": 4.0, "inaccuracy": 0.0}


@dataclass(frozen=True)
class GradedMove:
    """A whole turn, an answer to an offer, or a choice outside a turn, and what it was worth.

    Attributes:
        line: Where it begins in the record's source.
        before: The place in `record.positions()` of the position before it.
        after: That of the position after it. Moves that share a line share their places.
        seat: Who moved.
        faction: Their faction after the move.
        round: 1 to 6, or 0 during set-up.
        played: The commands, with every conversion and choice.
        best: Those of a better move; the same as `played` if the search found none.
        loss: The player's own final VP by which `best` is better; 0 within the search's noise.
        scores: Everyone's expected final VP after the move played, by seat.
        wins: Everyone's chance of first place after it, by seat.
        best_actions: The better move under auto payment; empty without a loss.
        continuation: The play that the search expects after the better move, everyone's.
    """

    line: int
    before: int
    after: int
    seat: int
    faction: Faction | None
    round: int
    played: str
    best: str
    loss: float
    scores: tuple[float, ...]
    wins: tuple[float, ...]
    best_actions: tuple[Action, ...] = ()
    continuation: tuple[Action, ...] = ()

    @property
    def verdict(self) -> str:
        """`"good"`; with a loss `"inaccuracy"`, from 4 VP `"mistake"`, from 8 `"blunder"`."""
        return next((name for name, vp in _VERDICTS.items() if 0 < self.loss >= vp), "good")


@dataclass(frozen=True)
class Review:
    """Every move of a record, graded. Printing it gives the report.

    Attributes:
        record: The game.
        bot: Who judged it.
        moves: In the order of play.
        skipped: The moves without a grade. The `reason` is `"auction"` for a nomination or a bid,
            and `"no_action"` for what no bot would be asked, such as resigning.
        noise: The VP by which another move must seem better to count; less in the last round.
    """

    record: Record = field(repr=False)
    bot: str
    moves: tuple[GradedMove, ...] = field(repr=False)
    skipped: tuple[Skipped, ...]
    noise: float

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What was guessed to read the record."""
        return self.record.assumptions

    @property
    def losses(self) -> tuple[float, ...]:
        """The sum of each player's losses, by seat."""
        seats = range(len(self.record.names))
        return tuple(round(sum((it.loss for it in self.worst(seat)), 0.0), 2) for seat in seats)

    def worst(self, seat: int | None = None) -> tuple[GradedMove, ...]:
        """The moves with a loss, the greatest first: one seat's, or everyone's."""
        faulted = [it for it in self.moves if it.loss and seat in (None, it.seat)]
        return tuple(sorted(faulted, key=lambda it: -it.loss))

    def __str__(self) -> str:
        return self.report()

    def report(self, worst: int = 3) -> str:
        """The course of the game, and up to `worst` moves of each player, as text."""
        parts = [self._course(), self._summary()] if self.moves else ["No move has been graded."]
        for seat, name in enumerate(self._labels()):
            if faulted := self.worst(seat)[:worst]:
                parts.append("\n".join([f"Worst moves of {name}:", *map(_described, faulted)]))
        notes = [
            f"Values are in the hands of {self.bot}. A loss is in the player's own final VP,\n"
            f"and 0 where the moves differ by less than the noise of up to {self.noise} VP."
        ]
        if lines := [it.line for it in self.skipped if it.reason == "auction"]:
            notes.append(f"The auction, on lines {lines[0]} to {lines[-1]}, has no grades.")
        notes += [
            f"No grade for line {it.line}, {self._labels()[it.seat]}: {it.text}"
            for it in self.skipped
            if it.reason != "auction"
        ]
        notes += [f"Guessed: {it}" for it in self.assumptions]
        return printable("\n\n".join([*parts, "\n".join(notes)]))

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each player: their game as in a simulation's rows, and their grades."""
        game = self.record.final()
        table = {
            "source": self.record.source,
            "board": game.board.name or "custom",
            "rules": repr(game.rules),
            "players": len(game.players),
            **{f"round_{n}": str(tile) for n, tile in enumerate(game.round_tiles, 1)},
            "bonus_tiles": " ".join(game.setup.bonus or ()),
            "final_tile": str(game.final_tile or "none"),
            "finished": game.is_over,
        }
        standings = [-1 if it.forfeited else it.vp for it in game.players]
        return [
            {
                **table,
                "seat": player.seat,
                "faction": str(player.faction or "none"),
                "player": self.record.names[player.seat],
                "rank": 1 + sum(it > standings[player.seat] for it in standings),
                "vp": player.vp,
                **{f"vp_{source}": vp for source, vp in player.vp_by_source.items()},
                **self._grades(player.seat),
                "reviewer": self.bot,
                "format": ROWS_VERSION,
            }
            for player in game.players
        ]

    def to_dict(self) -> dict[str, Any]:
        """The review as JSON data."""
        return {
            "bot": self.bot,
            "noise": self.noise,
            "assumptions": [str(it) for it in self.assumptions],
            "players": [
                {
                    "faction": it.faction and it.faction.value,
                    "player": self.record.names[it.seat],
                    "vp": it.vp,
                    **self._grades(it.seat),
                }
                for it in self.record.final().players
            ],
            "moves": [
                {
                    "line": it.line,
                    "seat": it.seat,
                    "faction": it.faction and it.faction.value,
                    "round": it.round,
                    "played": it.played,
                    "best": it.best,
                    "loss": it.loss,
                    "verdict": it.verdict,
                    "scores": list(it.scores),
                    "wins": list(it.wins),
                    "continuation": [str(action) for action in it.continuation],
                }
                for it in self.moves
            ],
            "skipped": [
                {"line": it.line, "seat": it.seat, "text": it.text, "reason": it.reason}
                for it in self.skipped
            ],
        }

    def _grades(self, seat: int) -> dict[str, Any]:
        faulted = self.worst(seat)
        verdicts = [it.verdict for it in faulted]
        return {
            "moves": sum(it.seat == seat for it in self.moves),
            "inaccuracies": verdicts.count("inaccuracy"),
            "mistakes": verdicts.count("mistake"),
            "blunders": verdicts.count("blunder"),
            "loss": self.losses[seat],
            "worst_loss": faulted[0].loss if faulted else 0.0,
            "worst_line": faulted[0].line if faulted else 0,
        }

    def _labels(self) -> list[str]:
        return [str(it.faction or f"seat {it.seat}") for it in self.record.final().players]

    def _course(self) -> str:
        last_of_round = {it.round: it for it in self.moves}
        rows = [["after", *self._labels()]]
        for round, move in last_of_round.items():
            stage = f"round {round}" if round else "set-up"
            if move is self.moves[-1] and not self.record.is_finished:
                stage = f"line {move.line}"
            outlooks = zip(move.scores, move.wins, strict=True)
            rows.append([stage, *(f"{score:.0f} {win:4.0%}" for score, win in outlooks)])
        return f"Expected final VP and chance of first place:\n\n{aligned(rows)}"

    def _summary(self) -> str:
        counted = ("moves", "inaccuracies", "mistakes", "blunders")
        rows = [["", "VP", *counted, "VP lost"]]
        for label, row in zip(self._labels(), self.rows(), strict=True):
            name = f"{label} ({row['player']:.20})" if row["player"] else label
            rows.append([name, *(str(row[it]) for it in ("vp", *counted)), f"{row['loss']:.1f}"])
        return aligned(rows)


def _described(move: GradedMove) -> str:
    when = f"round {move.round}" if move.round else "set-up"
    lines = [
        f"  line {move.line}, {when}: {move.verdict}, {move.loss:.1f} VP",
        f"    played  {move.played}",
        f"    better  {move.best}",
    ]
    if sequel := in_brief(move.continuation):
        lines.append(f"    then    {sequel}")
    return "\n".join(lines)
