"""The errors that bad input raises."""


class TerraMysticaError(ValueError):
    """Input that the engine cannot use. The message says what was tried and why it fails."""


class IllegalActionError(TerraMysticaError):
    """An action or command that the rules forbid in this position. The game is unchanged."""


class RecordError(TerraMysticaError):
    """A record or stored position that is damaged, or that does not replay."""


class BoardError(TerraMysticaError):
    """A board that cannot be read, lacks a named hex, or cannot hold the chosen factions."""
