"""What the caller says about a record: the tiles, who holds which, the board and the order."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from terramystica._core import NUM_ACTIONS
from terramystica._engine.position import Position
from terramystica._model.layout import Layout
from terramystica._util.files import StrPath
from terramystica.enums import BonusTile, Faction
from terramystica.errors import RecordError
from terramystica.rules import Setup

Holds = Mapping[Faction, BonusTile | str] | Mapping[str, BonusTile | str]
TURN_ORDERS = ("variable", "fixed")


@dataclass(frozen=True)
class Given:
    """A reader fills its gaps from this, and `check` compares it with the game that was read."""

    kind: type[Position]  # of the game to make, since `Game` itself hands over to records
    setup: Setup
    holds: Mapping[Faction, BonusTile]
    board: Layout | None
    turn_order: str | None

    @classmethod
    def of(
        cls,
        kind: type[Position],
        setup: Setup | None = None,
        holds: Holds | None = None,
        board: Layout | StrPath | None = None,
        turn_order: str | None = None,
    ) -> Given:
        if turn_order not in (None, *TURN_ORDERS):
            raise RecordError(f"turn_order is 'variable' or 'fixed', not {turn_order!r:.60}")
        if not isinstance(setup, Setup | None):
            raise TypeError(f"setup must be a Setup, not {type(setup).__name__}")
        if not isinstance(holds, Mapping | None):
            raise TypeError(f"holds must map factions to bonus tiles, not {type(holds).__name__}")
        tiles = {Faction(faction): BonusTile(tile) for faction, tile in (holds or {}).items()}
        if len(set(tiles.values())) < len(tiles):
            raise RecordError("two factions cannot hold the same bonus tile")
        layout = None if board is None else kind._board_class.of(board)
        return cls(kind, setup or _NOTHING, tiles, layout, turn_order)

    def check(self, game: Position) -> None:
        if self.board is not None and self.board.rows != game.board.rows:
            raise RecordError(f"the record is not on the given board, but on {game.board!r}")
        if self.turn_order and self.turn_order != TURN_ORDERS[not game.rules.variable_turn_order]:
            raise RecordError(f"the record's turn order is not {self.turn_order}")
        if self.setup is not _NOTHING:
            self._check_setup(game)
        if self.holds:
            self._check_holds(game)

    def _check_holds(self, game: Position) -> None:
        held = {it.faction: it.bonus for it in game.players}
        factions = [*held]
        for seat, action, _ in game._steps():  # the last pass returns a tile and takes none
            if action < NUM_ACTIONS and isinstance(
                tile := game.board._action(action).tile, BonusTile
            ):
                held[factions[seat]] = tile
        for faction, tile in self.holds.items():
            if faction not in held:
                raise RecordError(f"{faction} are given as holding {tile}, but do not play")
            if held[faction] != tile:
                what = held[faction] or "no bonus tile"
                raise RecordError(f"{faction} hold {what} where the record ends, not {tile}")

    def _check_setup(self, game: Position) -> None:
        setup, found = self.setup, game.setup
        for round, (tile, laid) in enumerate(zip(setup.rounds or (), game.round_tiles), 1):  # noqa: B905
            if tile not in (None, laid):
                raise RecordError(f"the record has {laid} in round {round}, not {tile}")
        for tile in setup.bonus or ():
            if tile not in (found.bonus or ()):
                raise RecordError(f"the record does not have {tile} in play")
        if setup.final not in (None, found.final):
            raise RecordError(
                f"the record has {found.final or 'no extra final tile'}, not {setup.final}"
            )
        if setup.starting_vp is not None:
            starts = [it.vp_by_source["start"] for it in game.players]
            if starts != list(setup.starting_vp):
                raise RecordError(f"the record's starting VP are {starts}, not those given")


_NOTHING = Setup()
