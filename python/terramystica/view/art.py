"""The released path of `_draw.art`."""

from terramystica._draw.art import *  # noqa: F403
