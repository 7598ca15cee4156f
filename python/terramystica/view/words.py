"""The words that the pictures use for players, tiles and goods, for your own displays."""

from terramystica._draw.explanations import in_lands
from terramystica._draw.news import last_move, news
from terramystica._draw.words import *  # noqa: F403
from terramystica._draw.words import effect, goods, name_of, question, title

__all__ = ["effect", "goods", "in_lands", "last_move", "name_of", "news", "question", "title"]
