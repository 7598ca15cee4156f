"""Builds the bot: `python setup.py build_ext --inplace`."""

from Cython.Build import cythonize
from setuptools import Extension, setup

import terramystica as tm

bot = Extension("rollout_bot", ["rollout_bot.pyx"], include_dirs=[tm.get_include()])
setup(ext_modules=cythonize([bot], include_path=[tm.get_include()], build_dir="build"))
