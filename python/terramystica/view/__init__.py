"""Pictures of a board or a position, and a page that replays a game."""

from terramystica.view.page import html
from terramystica.view.picture import svg
from terramystica.view.terminal import text

__all__ = ["html", "svg", "text"]
