"""Training the network of `fast` and `best` by self-play. It needs the extra `train`."""

from terramystica.training._gate import Generation
from terramystica.training._run import train
from terramystica.training._weights import provenance

__all__ = ["Generation", "provenance", "train"]
