"""The released path of `_draw.words`."""

from terramystica._draw.words import *  # noqa: F403
