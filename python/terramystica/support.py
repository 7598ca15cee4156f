"""Plumbing for adapters and applications, to check, print and save as the library does."""

from terramystica._util.checks import integer
from terramystica._util.columns import aligned
from terramystica._util.files import printable, refuse_other_kind, write_atomically
from terramystica._util.optional import require

__all__ = ["aligned", "integer", "printable", "refuse_other_kind", "require", "write_atomically"]
