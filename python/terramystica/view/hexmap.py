"""The released path of `_draw.hexmap`."""

from terramystica._draw.hexmap import *  # noqa: F403
