"""Build wheels with zig on x86-64 Linux, without containers, then audit them and run them.

Every install that can run here, the sdist and a git URL included, must play the same games.
Needs the `wheels` extra, micromamba, and Debian's qemu-user, libc6-arm64-cross and wine.
The wheels go in wheelhouse/; the Pythons are kept in ~/.cache/terramystica-wheels/.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import ziglang

ROOT = Path(__file__).resolve().parent.parent
WHEELHOUSE = ROOT / "wheelhouse"
CACHE = Path.home() / ".cache" / "terramystica-wheels"
OLDEST, CROSS, NEWEST = "3.10", "3.12", "3.15"


class Platform(NamedTuple):
    conda: str
    zig: str
    system: str
    processor: str
    tag: str
    suffix: str  # of an extension module; {} is the Python version, as in 312


LINUX, ARM_LINUX = (
    Platform(
        conda,
        f"{cpu}-linux-gnu.2.17",
        "Linux",
        cpu,
        f"manylinux_2_17_{cpu}",
        f".cpython-{{}}-{cpu}-linux-gnu.so",
    )
    for conda, cpu in [("linux-64", "x86_64"), ("linux-aarch64", "aarch64")]
)
WINDOWS = Platform(
    "win-64", "x86_64-windows-gnu", "Windows", "AMD64", "win_amd64", ".cp{}-win_amd64.pyd"
)
MACOS = Platform(
    "osx-arm64",
    "aarch64-macos.11.0",
    "Darwin",
    "arm64",
    "macosx_11_0_arm64",
    ".cpython-{}-darwin.so",
)
# Has no POPCNT, BMI2 or AVX2. NumPy still runs on it in its releases for the oldest Python.
PLAIN_CPU = ["qemu-x86_64", "-cpu", "qemu64"]

# Each wheel's platform and Python, and the commands that can start that Python here.
WHEELS = {
    "linux-oldest": (LINUX, OLDEST, {"native": [], "qemu64": PLAIN_CPU}),
    "linux-newest": (LINUX, NEWEST, {"native": []}),
    "linux-arm": (ARM_LINUX, CROSS, {"qemu": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]}),
    "windows": (WINDOWS, CROSS, {"wine": ["wine"]}),
    "macos-arm": (MACOS, CROSS, {}),
}
SOURCES = {
    f"{source}-{age}": (source, version)
    for source in ("sdist", "git")
    for age, version in [("oldest", OLDEST), ("newest", NEWEST)]
}


def run(*command, cwd=None, **environment):
    done = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in environment.items()},
        input="",
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}\nfailed: {shlex.join(done.args)}")
    return done.stdout


def python_prefix(platform, version):
    prefix = CACHE / f"python-{platform.conda}-{version}"
    if not prefix.exists():
        where = ["--prefix", prefix, "--platform", platform.conda, "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", *where, f"python={version}", "pip")
    return prefix


def python_of(platform, version):
    return python_prefix(platform, version) / (
        "python.exe" if platform is WINDOWS else "bin/python"
    )


def zig_tool(folder, *arguments):
    """CMake wants each tool as one executable."""
    path = folder / f"zig-{arguments[0]}"
    command = shlex.join([str(Path(ziglang.__file__).with_name("zig")), *arguments])
    # zig's linker crashes on a macOS bundle; Python loads a shared library just as well.
    unbundle = (
        'for word; do shift; [ "$word" = -bundle ] && word=-shared; set -- "$@" "$word"; done'
    )
    path.write_text(f'#!/bin/sh\n{unbundle}\nexec {command} "$@"\n')
    path.chmod(0o755)
    return path


def build_wheel(platform, version, sdist):
    # Fixed paths, so that a compiler cache serves a later run.
    folder = ROOT / "build" / "wheels" / platform.conda
    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / "source", ignore_errors=True)
    shutil.unpack_archive(sdist, folder / "source")
    (source,) = (folder / "source").iterdir()
    prefix = python_prefix(platform, version)
    digits = version.replace(".", "")
    defines = {
        "CMAKE_SYSTEM_NAME": platform.system,
        "CMAKE_SYSTEM_PROCESSOR": platform.processor,
        "CMAKE_CXX_COMPILER": zig_tool(folder, "c++", "-target", platform.zig, "-O3", "-s"),
        "CMAKE_AR": zig_tool(folder, "ar"),
        "CMAKE_RANLIB": zig_tool(folder, "ranlib"),
        "CMAKE_CROSSCOMPILING_EMULATOR": shutil.which(
            "env"
        ),  # the build runs this machine's Python
        "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF",
        # zig strips as it links, and this machine's tools know no other platform's files.
        "CMAKE_STRIP": shutil.which("true"),
        "CMAKE_INSTALL_NAME_TOOL": shutil.which("true"),
        "Python_INCLUDE_DIR": prefix / "include" / f"python{version}",
    }
    if platform is WINDOWS:
        defines["Python_INCLUDE_DIR"] = prefix / "include"
        defines["Python_LIBRARY"] = prefix / "libs" / f"python{digits}.lib"
    tag = f"cp{digits}-cp{digits}-{platform.tag}"
    settings = [f"-Ccmake.define.{key}={value}" for key, value in defines.items()]
    run(
        *(python_of(LINUX, version), "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", source),
        *("--wheel-dir", WHEELHOUSE, "-Cbuild-dir=build", f"-Cwheel.tags={tag}", *settings),
        SETUPTOOLS_EXT_SUFFIX=platform.suffix.format(digits),
    )
    return WHEELHOUSE / sdist.name.replace(".tar.gz", f"-{tag}.whl")


def audit(wheel, platform):
    """The wheel must need nothing that its tag does not promise."""
    report = " ".join(run(sys.executable, "-m", "auditwheel", "show", wheel).split())
    if f'consistent with the following platform tag: "{platform.tag}"' not in report:
        sys.exit(f"auditwheel does not give the tag {platform.tag}: {report}")


def install(requirement, version, scratch, *options):
    """A new virtual environment's Python, once it holds the package."""
    run(python_of(LINUX, version), "-m", "venv", scratch / "venv")
    run(scratch / "venv/bin/pip", "install", *options, requirement)
    return scratch / "venv/bin/python"


def fingerprint(command, scratch, **environment):
    """Pass fingerprint.py outside the checkout, with no compiler on the path."""
    command = [shutil.which(str(command[0])), *command[1:], ROOT / "scripts" / "fingerprint.py"]
    run(*command, cwd=scratch, **{"PYTHONPATH": "", "PATH": "", **environment})


def run_wheel(wheel, platform, version, runners, scratch):
    environment = {}
    if platform is LINUX:
        python = install(wheel, version, scratch, "--only-binary=:all:")
    else:
        python = python_of(platform, version)
        tags = {platform.tag, platform.tag.replace("2_17", "2_28")}
        run(
            *(python_of(LINUX, version), "-m", "pip", "install", "--only-binary=:all:", wheel),
            *("--target", scratch / "site", *(f"--platform={tag}" for tag in tags)),
        )
        environment["PYTHONPATH"] = scratch / "site"
    if platform is WINDOWS:
        # Python's own C runtime, since wine's lacks functions that NumPy calls.
        wine = {
            "WINEPREFIX": CACHE / "wine",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b",
        }
        environment |= wine | {"PATH": os.defpath}
    for runner in runners.values():
        fingerprint([*runner, python], scratch, **environment)


def check(name, sdist, scratch):
    """Build the install of that name. Returns the ways of running it, each of which has passed."""
    if name in SOURCES:
        source, version = SOURCES[name]
        requirement = sdist if source == "sdist" else f"git+{ROOT.as_uri()}"
        fingerprint([install(requirement, version, scratch)], scratch)
        return ["native"]
    platform, version, runners = WHEELS[name]
    wheel = build_wheel(platform, version, sdist)
    if platform.system == "Linux":
        audit(wheel, platform)
    if runners:
        run_wheel(wheel, platform, version, runners, scratch)
    return list(runners)


def main():
    names = [*WHEELS, *SOURCES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"by default all: {', '.join(names)}")
    chosen = parser.parse_args().targets or names
    if unknown := set(chosen) - set(names):
        parser.error(f"no such target: {', '.join(unknown)}")

    run(sys.executable, "-m", "build", "--sdist", "--outdir", WHEELHOUSE, ROOT)
    sdist = max(WHEELHOUSE.glob("*.tar.gz"), key=os.path.getmtime)
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            results = check(name, sdist, Path(scratch))
        outcome = f"same games: {', '.join(results)}" if results else "built; cannot be run here"
        print(f"{name:<14}{outcome}", flush=True)


if __name__ == "__main__":
    main()
