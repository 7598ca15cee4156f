name: Wheels

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    name: Tests, linters and the speed guard
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # the compiler that bench/baseline.json was counted with
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  sanitizers:
    name: Fuzzers under ASan and UBSan, threads under TSan
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --security-opt seccomp=unconfined # for setarch
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update && apt-get install -y --no-install-recommends clang libclang-rt-dev
      - run: python -m pip install ".[fuzz]"
      # These sanitizers cannot start under the widest randomisation of addresses.
      - run: setarch --addr-no-randomize python tests/fuzz/run.py --seconds 30
      - if: failure()
        run: tail -n 60 build/fuzz/*.log

  free-threaded:
    name: The core's tests without the GIL
    runs-on: ubuntu-latest
    env:
      PYTHON_GIL: "0"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14t"
      - run: python -m pip install . pytest hypothesis cython setuptools cmake
      - run: python -m pytest tests/test_threads.py tests/{api,batch,bots,rules,simulation}
      - run: python bench/python_threads.py

  wheels:
    name: Wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel==4.4.*"
      - name: Build and test each wheel
        run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/*.whl

  sdist:
    name: Source distribution
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: pipx run build --sdist
      - name: Install it and run it
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install dist/*.tar.gz
          "$RUNNER_TEMP/venv/bin/python" scripts/fingerprint.py
      - uses: actions/upload-artifact@v6
        with:
          name: dist-sdist
          path: dist/*.tar.gz

  publish:
    name: Publish to PyPI
    if: github.event_name == 'push' && startsWith(github.ref, 'refs/tags/v')
    needs: [checks, sanitizers, free-threaded, wheels, sdist]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # trusted publishing
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: The tag must name the version
        run: test -f "dist/terramystica-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: pypa/gh-action-pypi-publish@release/v1
