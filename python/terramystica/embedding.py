"""Where extension modules find the native interface."""


def get_include() -> str:
    """The folder of `terramystica_api.pxd` and `terramystica_api.h`, for Cython and C compilers."""
    from pathlib import Path

    return str(Path(__file__).resolve().parent / "include")
