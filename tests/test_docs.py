"""The code in the README, the manual and the docstrings runs."""

import doctest
import importlib
import pkgutil
import re
import sys
import textwrap
import types
from pathlib import Path

import pytest

import terramystica as tm

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^( *)```(?:python|pycon)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def modules_with_examples():
    for found in pkgutil.walk_packages(tm.__path__, "terramystica."):
        path = Path(found.module_finder.find_spec(found.name).origin)
        if path.suffix == ".py" and ">>> " in path.read_text("utf-8"):
            yield found.name


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_session(session):
    report = []
    runner = doctest.DocTestRunner(optionflags=OPTIONS, verbose=False)
    failed, _ = runner.run(session, out=report.append, clear_globs=False)
    assert not failed, "".join(report)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_python_blocks_of_a_page_run_in_order(page, monkeypatch):
    # A real module, so that the classes of a page can be pickled and found by name.
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    names = vars(module)
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        code, line = textwrap.dedent(block[2]), text.count("\n", 0, block.start(2))
        if code.startswith(">>> "):
            names.setdefault("tm", tm)
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            run_session(session)
            names.update(session.globs)
        else:
            exec(compile("\n" * line + code, page, "exec"), names)


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_in_docstrings_hold(name):
    sessions = doctest.DocTestFinder().find(importlib.import_module(name), extraglobs={"tm": tm})
    assert any(session.examples for session in sessions)
    for session in sessions:
        run_session(session)


def test_the_readme_names_every_page_and_no_missing_one():
    named = set(re.findall(r"`(docs/[^`]+)`", PAGES[0].read_text("utf-8")))
    assert named == {f"docs/{page.name}" for page in PAGES[1:]} - {"docs/index.md"}


def test_the_readme_has_no_link_or_picture_that_a_package_index_lacks():
    targets = re.findall(r"""(?:\]\(|\]: |(?:src|href)=["'])(\S+)""", PAGES[0].read_text("utf-8"))
    assert [target for target in targets if not target.startswith("https://")] == []
