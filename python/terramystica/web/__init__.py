"""The analysis board: a local server for playing, trying lines and reviewing in a browser.

It needs the extra `web`.
"""

from terramystica.web._server import Server

__all__ = ["Server"]
