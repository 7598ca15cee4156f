"""A game as the layers below `Game` know it: started, played by ids, and read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from terramystica import _core
from terramystica._engine.start import Start, resolve_seed
from terramystica._model import codes
from terramystica._model.action import Action, Map
from terramystica._model.layout import Layout
from terramystica._util.files import StrPath
from terramystica.enums import (
    BonusTile,
    Building,
    Cult,
    Decision,
    Faction,
    FavorTile,
    FinalTile,
    Phase,
    RoundTile,
    Space,
    Terrain,
    TownTile,
)
from terramystica.errors import BoardError, TerraMysticaError
from terramystica.player import Player
from terramystica.rules import Rules, Setup
from terramystica.snapshots import Hex, Lot, Offer, Turn

if TYPE_CHECKING:
    from typing_extensions import Self

_rules_from_native = lru_cache(maxsize=64)(Rules._from_native)


class Position(_core.Game):
    """The native game, in the model's values. `Game` adds notation, pictures and stored forms."""

    __slots__ = ()
    _board_class: ClassVar[type[Map]] = Map

    if TYPE_CHECKING:  # the native module knows none of these classes

        def legal_actions(self, seat: int | None = None) -> list[Action]:
            """The actions open to the current player, in ascending order; none once it is over.

            With a `seat`, those open to that seat: none unless it is in `waiting_for`.
            """

        @property
        def board(self) -> Map: ...

        @property
        def _start(self) -> Start | None: ...

    def __init__(
        self,
        players: int | None = None,
        factions: Iterable[Faction | str] | None = None,
        seed: int | None = None,
        board: Layout | StrPath | None = None,
        rules: Rules | None = None,
        setup: Setup | None = None,
        payment: str = "exact",
    ) -> None:
        start = Start.of(self._board_class, players, factions, board, rules, setup)
        seed = resolve_seed(seed)
        try:
            self._begin(start.board, start.native(), seed, payment, start)
        except TerraMysticaError as error:
            try:
                original = self._board_class.named("original")
                _core.Game()._begin(original, start.native(), seed, payment, None)
            except TerraMysticaError:
                raise error from None
            raise BoardError(str(error)) from None

    @classmethod
    def _from_native(cls, board: Map, state: bytes, payment: str, seed: int = 0) -> Self:
        """A game from the memory of a terra::State."""
        game = _core.Game.__new__(cls)
        game._load_native(board, state, payment, seed)
        return game

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        """Make the steps of the block one move for `undo`, or none at all if it fails."""
        self._mark()
        try:
            yield
        except BaseException:
            self._rollback()
            raise

    def _speaker(self, seat: int) -> str:
        """The seat's faction, or `player2` while it has none."""
        return Faction._at(self._faction(seat)) or f"player{seat + 1}"

    # Reading

    @property
    def players(self) -> tuple[Player, ...]:
        """A snapshot of each player, by seat."""
        frozen = _core.Game.copy(self)
        return tuple([Player(frozen, seat) for seat in range(frozen._player_count)])

    def __getitem__(self, hex: str) -> Hex:
        """A snapshot of the hex with this name."""
        name, cell, x, on_edge = self.board._place(hex)
        terrain, building, owner, in_town = self._contents(name)
        contents = Terrain._of(terrain), Building._at(building), owner, in_town
        row, column = divmod(cell, _core.LIMIT.COLUMNS)
        return Hex(name, row, column, x, on_edge, *contents)

    __iter__ = None  # or Python would try game[0], game[1], ...

    @property
    def phase(self) -> Phase:
        """The part of the game or round under way."""
        return Phase._of(self._phase)

    @property
    def decision(self) -> Decision | None:
        """What the current player is asked; None once the game is over."""
        return Decision._at(self._decision - 1)

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return _rules_from_native(*self._raw_rules())

    @property
    def setup(self) -> Setup:
        """The tiles in play, and the starting VP if the set-up fixed them."""
        starting_vp = None
        if self._field("fixed_vp"):
            players = map(self._raw_player, range(self._player_count))
            starting_vp = tuple(player.vp_by_source[0] for player in players)
        bonus = BonusTile._in(self._bonus_in_play())
        return Setup._of_tidy(
            rounds=self.round_tiles, bonus=bonus, final=self.final_tile, starting_vp=starting_vp
        )

    @property
    def round_tiles(self) -> tuple[RoundTile, ...]:
        """The scoring tiles of rounds 1 to 6."""
        return tuple(map(RoundTile._of, self._field("round_tiles")))

    @property
    def final_tile(self) -> FinalTile | None:
        """The extra final scoring tile."""
        return FinalTile._at(self._field("final_tile") - 1)

    @property
    def bonus_supply(self) -> Mapping[BonusTile, int]:
        """The bonus tiles on offer, and the coins on each."""
        coins = self._field("bonus_coins")
        return {tile: coins[tile._number] for tile in BonusTile._in(self._field("bonus_supply"))}

    @property
    def favor_supply(self) -> Mapping[FavorTile, int]:
        """The copies left of each favor tile."""
        return dict(zip(FavorTile, self._copies_left()[0], strict=True))

    @property
    def town_supply(self) -> Mapping[TownTile, int]:
        """The copies left of each town tile."""
        return dict(zip(TownTile, self._copies_left()[1], strict=True))

    @property
    def power_actions_used(self) -> tuple[Space, ...]:
        """The power actions taken this round."""
        return Space._in(self._field("power_used"))

    @property
    def cult_slots(self) -> Mapping[Cult, tuple[int | None, ...]]:
        """For each track, the seat whose priest is on the slot worth 3, then on those worth 2."""
        slots = zip(Cult, self._field("slots"), strict=True)
        return {cult: tuple(map(codes.optional, seats)) for cult, seats in slots}

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The offers of power that wait for an answer, oldest first."""
        return tuple(Offer(it.source, it.target, it.power) for it in self._raw_offers())

    @property
    def lots(self) -> tuple[Lot, ...]:
        """The factions at auction, by position; empty outside the auction."""
        if self.phase is not Phase.AUCTION:
            return ()
        players = map(self._raw_player, range(self._player_count))
        return tuple(
            Lot(Faction._of(p.faction), codes.optional(p.holder), p.price) for p in players
        )

    @property
    def turn(self) -> Turn:
        """What the turn under way has left open."""
        turn = self._raw_turn()
        choices, names = turn.choices, self.board._names
        return Turn(
            actions_left=turn.actions_left,
            favors=choices.favors,
            towns=choices.towns,
            bridges=choices.bridges,
            ravens=choices.ravens,
            cult_due=choices.cult_due,
            tokens_due=choices.tokens_due,
            grant=codes.GRANTS[choices.grant],
            hexes_left=turn.digging.hexes_left,
            transformed=tuple(names[bit] for bit in turn.digging.made_home if names[bit]),
            held_back=Cult._in(turn.held_back),
        )
