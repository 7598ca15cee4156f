"""Where extension modules find the native interface."""

from pathlib import Path


def get_include() -> str:
    """The folder of `terramystica_api.pxd` and `terramystica_api.h`, for Cython and C compilers."""
    return str(Path(__file__).resolve().parent / "include")
