"""The released path of `_draw.cards`."""

from terramystica._draw.cards import *  # noqa: F403
