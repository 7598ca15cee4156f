"""Bots: the protocol for one's own, the built-in ones, and what they make of a position."""

from terramystica.bots.analysis import Analysis, RankedAction, analyze
from terramystica.bots.drafting import Draft, DraftedFaction, draft
from terramystica.bots.entrants import for_seats, move
from terramystica.bots.lookup import split_names
from terramystica.bots.names import bot
from terramystica.bots.protocol import Bot
from terramystica.bots.reviewing import review
from terramystica.bots.reviews import GradedMove, Review
from terramystica.bots.serving import serve

__all__ = [
    "Analysis",
    "Bot",
    "Draft",
    "DraftedFaction",
    "GradedMove",
    "RankedAction",
    "Review",
    "analyze",
    "bot",
    "draft",
    "for_seats",
    "move",
    "review",
    "serve",
    "split_names",
]
