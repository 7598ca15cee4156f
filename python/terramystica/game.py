"""A game: starting it, playing it and reading its position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex

from terramystica import _core, _preview, _raw, _stored
from terramystica._start import Start, resolve_seed
from terramystica.board import Board, BoardLike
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
from terramystica.snapshots import Hex, Lot, Offer, Preview, Turn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

    from terramystica.action import Action
    from terramystica.bots import Bot
    from terramystica.observation import Observation
    from terramystica.records import Record

_rules_from_native = lru_cache(maxsize=64)(Rules._from_native)


class Game(_core.Game):
    """A game of Terra Mystica, from the choice of factions to final scoring.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> while not game.is_over:
    ...     game.apply(game.legal_actions()[0])
    >>> len(game.scores)
    2

    Args:
        players: 2 to 5; by default 4, or as many as there are factions.
        factions: One for each seat; in an auction, those on offer. Without them, players choose.
        seed: Draws what `setup` leaves open. By default a random one, which `seed` then tells.
        board: A built-in name, a path or a `Board`.
        rules: By default the league's, with whatever the named factions and final tile need.
        setup: Tiles and starting VP to fix.
        payment: With `"exact"`, players burn and convert step by step. With `"auto"`, the
            engine converts for the player and ends the turn.

    Raises:
        TerraMysticaError: No such game can be played. If the board is why, a `BoardError`.
    """

    __slots__ = ("__weakref__",)

    def __init__(
        self,
        players: int | None = None,
        factions: Iterable[Faction | str] | None = None,
        seed: int | None = None,
        board: BoardLike | None = None,
        rules: Rules | None = None,
        setup: Setup | None = None,
        payment: str = "exact",
    ) -> None:
        start = Start.of(players, factions, board, rules, setup)
        seed = resolve_seed(seed)
        try:
            self._begin(start.board, start.native(), seed, payment, start)
        except TerraMysticaError as error:
            try:
                _core.Game()._begin(Board.named("original"), start.native(), seed, payment, None)
            except TerraMysticaError:
                raise error from None
            raise BoardError(str(error)) from None

    # Playing

    def legal_mask(self) -> NDArray[np.bool_]:
        """A new array of `NUM_ACTIONS` booleans, true for the legal actions."""
        import numpy as np

        return np.frombuffer(self._mask(), dtype=np.bool_)

    def preview(self, action: SupportsIndex) -> Preview:
        """What a legal action would cost, gain, convert and offer. The game is unchanged."""
        return _preview.preview(self, action)

    def play(self, commands: str) -> None:
        """Play ledger commands, all or none, for the current player or for the one named.

        A turn that has had its action and leaves nothing to choose is ended. Without a `dig`,
        `build` and `transform` buy the spades that they need.

        >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
        >>> game.play("build F4")
        >>> game.play("nomads: build F3")
        >>> game["F3"].owner
        1

        Raises:
            IllegalActionError: A command cannot be read, or is not allowed here.
        """
        from terramystica._notation.play import play

        play(self, commands)

    def notation(self, action: SupportsIndex) -> str:
        """An action as a ledger would write it here: `dig 1. build E6`, `leech 2 from auren`."""
        from terramystica._notation.write import notation

        return notation(self, action)

    def parse(self, text: str) -> Action:
        """The one action that `text` means here, legal or not: the inverse of `notation`.

        Raises:
            IllegalActionError: It cannot be read, or means several actions.
        """
        from terramystica._notation.write import parse

        return parse(self, text)

    def record(self) -> Record:
        """The game so far, from its set-up or from the position that it was copied in."""
        from terramystica.records import Record

        return Record._of(self)

    def playouts(
        self, n: int, seed: int | None = None, bot: str | Bot = "random", threads: int | None = None
    ) -> NDArray[np.int32]:
        """The final scores of `n` continuations, a row each, by seat. The game is unchanged.

        A built-in `bot` plays every seat, with auto payment. The rows depend on `seed` alone, not
        on `threads`, which defaults to the usable cores.
        """
        from terramystica.bots.analysis import playouts

        return playouts(self, n, seed, bot, threads)

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        """Make the steps of the block one move for `undo`, or none at all if it fails."""
        self._mark()
        try:
            yield
        except BaseException:
            self._rollback()
            raise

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
        return Hex(name, cell // 13, cell % 13, x, on_edge, *contents)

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
        state = self._state()
        players = state.players[: state.player_count]
        held = sum({1 << player.bonus for player in players})
        starting_vp = [player.vp_by_source[0] for player in players] if state.fixed_vp else None
        bonus = BonusTile._in(state.bonus_supply | held)
        return Setup(self.round_tiles, bonus, self.final_tile, starting_vp)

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
        return {cult: tuple(map(_raw.optional, seats)) for cult, seats in slots}

    @property
    def pass_order(self) -> tuple[int, ...]:
        """The order of the next round, as far as passing has fixed it."""
        state = self._state()
        if self.phase is not Phase.ACTIONS or state.first_to_pass == _raw.NOBODY:
            return ()
        ring = state.ring[: state.player_count]
        first = ring.index(state.first_to_pass)
        return (*ring[first:], *(() if self.rules.variable_turn_order else ring[:first]))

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
        return tuple(Lot(Faction._of(p.faction), _raw.optional(p.holder), p.price) for p in players)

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
            grant=_raw.GRANTS[choices.grant],
            hexes_left=turn.digging.hexes_left,
            transformed=tuple(names[bit] for bit in turn.digging.made_home if names[bit]),
            held_back=Cult._in(turn.held_back),
        )

    def observation(self, seat: int | None = None) -> Observation:
        """The position as arrays, seen from `seat`: by default the current player's, or else 0.

        `terramystica.observation` has the layout. The others' sealed bids are hidden.
        """
        from terramystica.observation import observe

        return observe(self, max(self.current_player, 0) if seat is None else seat)

    def __repr__(self) -> str:
        seats = ", ".join(
            f"{p.faction} {p.vp}" if p.faction else "no faction" for p in self.players
        )
        return f"<Game in round {self.round}, {self.phase}: {seats}>"

    def __str__(self) -> str:
        from terramystica import view

        return view.text(self)

    def _repr_svg_(self) -> str:
        from terramystica import view

        return view.svg(self)

    # Storing

    def to_dict(self, viewer: int | None = None) -> dict[str, Any]:
        """The position as JSON data. With a `viewer`, the others' sealed bids are left out."""
        from terramystica._position.write import to_dict

        return to_dict(self.copy(), viewer)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """A game from the result of `to_dict`, or from a position made up by hand.

        Raises:
            RecordError: A field is unknown or out of range, or the position cannot occur.
        """
        from terramystica._position.read import from_dict

        return from_dict(cls, data)

    def to_bytes(self) -> bytes:
        """The position with its board, rules, seed and payment mode, but not its history."""
        return _stored.to_bytes(self)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """A game from the result of `to_bytes`.

        Raises:
            RecordError: The bytes are damaged.
        """
        return _stored.from_bytes(cls, data)

    @classmethod
    def _from_native(cls, board: Board, state: bytes, payment: str, seed: int = 0) -> Self:
        """A game from the memory of a terra::State."""
        game = _core.Game.__new__(cls)
        game._load_native(board, state, payment, seed)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduce(self)

    def __copy__(self) -> Self:
        game = self.copy(history=True)
        if hasattr(self, "__dict__"):
            vars(game).update(vars(self))
        return game
