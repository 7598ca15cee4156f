"""The released path of `_draw.terminal`."""

from terramystica._draw.terminal import *  # noqa: F403
