"""Bots: the protocol for one's own, the built-in ones, and what they make of a position."""

from terramystica.bots.analysis import Analysis, RankedAction, analyze
from terramystica.bots.entrants import for_seats as for_seats
from terramystica.bots.entrants import move as move
from terramystica.bots.names import bot
from terramystica.bots.names import split_names as split_names
from terramystica.bots.protocol import Bot
from terramystica.bots.protocol import ask as ask

__all__ = ["Analysis", "Bot", "RankedAction", "analyze", "bot"]
