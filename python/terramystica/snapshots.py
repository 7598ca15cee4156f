"""Immutable descriptions of the parts of a position."""

from terramystica._model.goods import Goods
from terramystica._model.layout import Hex
from terramystica._model.snapshots import Evaluation, Lot, Offer, Owed, Preview, Turn

__all__ = ["Evaluation", "Goods", "Hex", "Lot", "Offer", "Owed", "Preview", "Turn"]
