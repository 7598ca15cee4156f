"""The errors that bad input raises."""

from typing import Any


class TerraMysticaError(ValueError):
    """Input that the engine cannot use. The message names the attempt and the reason."""


class IllegalActionError(TerraMysticaError):
    """An action or command that the rules forbid in this position. The game is unchanged."""

    code: str
    """The kind of refusal, for programs: unlike the message, it stays the same between releases.

    One of `game_over`, `resigned`, `not_waiting`, `unknown_action`, `unaffordable`, `not_allowed`,
    `unreadable` and `nothing_to_undo`.
    """

    def __init__(self, *args: object, code: str = "not_allowed") -> None:
        super().__init__(*args)
        self.code = code


class RecordError(TerraMysticaError):
    """A record or stored position that is damaged, or that does not replay."""


class BoardError(TerraMysticaError):
    """A board that cannot be read, lacks a named hex, or cannot hold the chosen factions."""


class BotError(TerraMysticaError):
    """A bot that cannot be loaded, that raised, or that returned an illegal action.

    If that happened in a simulation or an arena, the attributes are set.
    """

    bot: str | None = None
    """Its name."""
    seed: int | None = None
    """The seed of the game."""
    record: Any = None
    """A `Record` of the game up to the decision that failed."""
    result: Any = None
    """The `SimulationResult`, `ArenaResult` or `Comparison` of the games that were finished."""
