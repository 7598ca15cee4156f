"""Learning environments. Each module needs the extra of its name.

- `terramystica.envs.pettingzoo`: every seat is an agent.
- `terramystica.envs.gymnasium`: one seat against bots, alone or many games at once.
- `terramystica.envs.openspiel`: importing it registers the game `python_terramystica`.
"""

import importlib
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if name not in ("gymnasium", "openspiel", "pettingzoo"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.{name}")
