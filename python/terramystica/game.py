"""The public game: a position, with all that the layers below can do with one.

Each method imports its part when it is first called, which keeps `import terramystica` quick.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from terramystica._core import parse_action, play_lines, spell_action
from terramystica._engine.position import Position
from terramystica._util import checks
from terramystica.board import Board
from terramystica.enums import Decision
from terramystica.errors import TerraMysticaError
from terramystica.snapshots import Evaluation, Goods, Offer, Preview

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

    from terramystica.action import Action
    from terramystica.bots.protocol import Bot
    from terramystica.observation import Observation
    from terramystica.records.record import Record

_DECISIONS = tuple(Decision)


class Game(Position):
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
    _board_class = Board

    if TYPE_CHECKING:

        @property
        def board(self) -> Board:
            """The map."""

    # Playing

    def legal_mask(self) -> NDArray[np.bool_]:
        """A new array of `NUM_ACTIONS` booleans, true for the legal actions."""
        import numpy as np

        return np.frombuffer(self._mask(), dtype=np.bool_)

    def preview(self, action: SupportsIndex) -> Preview:
        """What a legal action would cost, gain, convert, offer and open. The game is unchanged."""
        return Preview(*self._preview(action, Goods, Offer, _DECISIONS))

    def play(self, commands: str, *, strict: bool = False) -> None:
        """Play ledger commands, all or none, for the current player or for the one named.

        A turn that has had its action and leaves nothing to choose is ended. Without a `dig`,
        `build` and `transform` buy the spades that they need.

        As in a ledger, what a line does not mention may lapse: an offer of power, or the dwelling
        after a transformation. With `strict`, which suits what people type, an offer must be
        answered first, a line holds one turn, and a turn with such a choice left stays open.

        >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
        >>> game.play("build F4")
        >>> game.play("nomads: build F3")
        >>> game["F3"].owner
        1

        Raises:
            IllegalActionError: A command cannot be read, or is not allowed here.
        """
        play_lines(self, commands, strict)

    def notation(self, action: SupportsIndex) -> str:
        """An action as a ledger would write it here: `dig 1. build E6`, `leech 2 from auren`."""
        return spell_action(self, action)

    def parse(self, text: str) -> Action:
        """The one action that `text` means here, legal or not: the inverse of `notation`.

        Raises:
            IllegalActionError: It cannot be read, or means several actions.
        """
        action: Action = parse_action(self, text)
        return action

    def record(self, names: Iterable[str] = ()) -> Record:
        """The game so far, from its set-up or from the position that it was copied in.

        `names` are those of the players, by seat.
        """
        from terramystica.records.record import Record

        named = checks.sequence(names, "names")
        if len(named) not in (0, self._player_count) or not all(
            isinstance(it, str) for it in named
        ):
            raise TerraMysticaError(f"names must hold text for each of {self._player_count} seats")
        return Record._of(self, names=named, payment=self.payment)

    def playouts(
        self, n: int, seed: int | None = None, bot: str | Bot = "random", threads: int | None = None
    ) -> NDArray[np.int32]:
        """The final scores of `n` continuations, a row each, by seat. The game is unchanged.

        A built-in `bot` plays every seat, with auto payment. The rows depend on `seed` alone, not
        on `threads`, which defaults to the usable cores.
        """
        from terramystica.bots.lookup import playouts

        return playouts(self, n, seed, bot, threads)

    def evaluate(self) -> Evaluation:
        """What the network of `best` expects of this position, without any search.

        >>> game = tm.Game(factions=["darklings", "fakirs"], seed=1)
        >>> round(sum(game.evaluate().wins), 3)
        1.0
        """
        from terramystica.bots.weights import forecaster

        return Evaluation(*forecaster().evaluate(self._capsule()))

    # Reading

    def observation(
        self, seat: int | None = None, *, compact: bool = False, version: int | None = None
    ) -> Observation:
        """The position as arrays, seen from `seat`: by default the current player's, or else 0.

        `terramystica.observation` has the layouts. The others' sealed bids are hidden. By default
        the `version` is 1, or 2 while a fan faction plays or may yet be picked.
        """
        from terramystica.observation import observe

        return observe(
            self, max(self.current_player, 0) if seat is None else seat, compact, version
        )

    def __repr__(self) -> str:
        seats = ", ".join(
            f"{p.faction} {p.vp}" if p.faction else "no faction" for p in self.players
        )
        return f"<Game in round {self.round}, {self.phase}: {seats}>"

    def rewards(self, kind: str = "win", since: Sequence[int] | None = None) -> list[float]:
        """What `Batch` with `reward=kind` pays each seat for a step that ends in this position.

        `since` has the scores before the step, which only `"vp"` needs.
        """
        from terramystica import _sim

        if since is None and kind == "vp":
            raise TerraMysticaError("the reward 'vp' needs the scores before the step, as since=")
        before = self.scores if since is None else since
        return _sim.rewards(kind, before, self.scores, self.is_over, self._forfeited)

    def __str__(self) -> str:
        from terramystica._draw.terminal import text

        return text(self)

    def _repr_svg_(self) -> str:
        from terramystica._draw.picture import svg

        return svg(self)

    # Storing

    def to_dict(self, viewer: int | None = None) -> dict[str, Any]:
        """The position as JSON data. With a `viewer`, the others' sealed bids are left out."""
        from terramystica._engine.position_data.write import to_dict

        return to_dict(self.copy(), viewer)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """A game from the result of `to_dict`, or from a position made up by hand.

        Raises:
            RecordError: A field is unknown or out of range, or the position cannot occur.
        """
        from terramystica._engine.position_data.read import from_dict

        return from_dict(cls, data)

    def to_bytes(self) -> bytes:
        """The position with its board, rules, seed and payment mode, but not its history."""
        from terramystica._engine import stored

        return stored.to_bytes(self)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """A game from the result of `to_bytes`.

        Raises:
            RecordError: The bytes are damaged.
        """
        from terramystica._engine import stored

        return stored.from_bytes(cls, data)

    def __reduce__(self) -> tuple[Any, ...]:
        from terramystica._engine import stored

        return stored.reduce(self)

    def __copy__(self) -> Self:
        game = self.copy(history=True)
        if hasattr(self, "__dict__"):
            vars(game).update(vars(self))
        return game
