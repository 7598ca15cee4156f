"""Pickled games name `restore` by this path, so the path stays."""

from terramystica._engine.stored import restore

__all__ = ["restore"]
