"""Pictures of a board or a position, and a page that replays a game."""

from terramystica._draw.picture import svg
from terramystica._draw.terminal import text
from terramystica.view.choices import Choice, choice
from terramystica.view.film import Film
from terramystica.view.page import html

__all__ = ["Choice", "Film", "choice", "html", "svg", "text"]
