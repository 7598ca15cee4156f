"""The released path of `_draw.picture`."""

from terramystica._draw.picture import *  # noqa: F403
