"""The released path of `_draw.panel`."""

from terramystica._draw.panel import *  # noqa: F403
