"""Bots: the protocol for one's own, the built-in ones, and what they make of a position."""

from terramystica.bots.analysis import Analysis, RankedAction, analyze
from terramystica.bots.names import bot
from terramystica.bots.protocol import Bot

__all__ = ["Analysis", "Bot", "RankedAction", "analyze", "bot"]
