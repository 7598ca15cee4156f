"""Actions: integers that know what they mean."""

from terramystica._model.action import Action

__all__ = ["Action"]
