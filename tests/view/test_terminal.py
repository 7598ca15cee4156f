import re
import sys

import pytest

import showcase
import terramystica as tm
from terramystica import view
from terramystica._draw import words

COLOR = re.compile("\x1b\\[[0-9;]*m")


@pytest.mark.parametrize("name", showcase.GAMES)
def test_positions_fit_80_columns_and_colour_adds_nothing_else(name):
    for game in list(showcase.positions(name))[::9]:
        plain = view.text(game, color=False)
        assert plain.isascii()
        assert max(map(len, plain.splitlines())) <= 80
        bleached = COLOR.sub("", view.text(game, color=True))
        assert [line.rstrip() for line in bleached.splitlines()] == plain.splitlines()


def test_a_building_stands_under_the_name_of_its_hex():
    game = tm.Game.from_dict(
        {"players": [{"faction": "witches", "buildings": {"F4": "TP"}}, "nomads"]}
    )
    lines = view.text(game, color=False).splitlines()
    row = next(index for index, line in enumerate(lines) if "F4  G" in line)
    assert lines[row + 1].index("Wi:TP") == lines[row].index("F4  G")


@pytest.mark.parametrize(
    ("is_terminal", "variables", "is_colored"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
    ],
)
def test_only_a_willing_terminal_gets_colour(
    capsys, monkeypatch, is_terminal, variables, is_colored
):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in {"TERM": "xterm", **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    for shown in (tm.Game(seed=1), tm.Board.named("original")):
        print(shown)
        assert ("\x1b" in capsys.readouterr().out) == is_colored


def test_sealed_bids_are_not_shown():
    shown = set()
    for choice in (0, -1):
        game = tm.Game(factions=["witches", "nomads"], rules=tm.Rules(auction="fast"), seed=1)
        game.apply(game.legal_actions()[choice])
        shown.add((view.text(game, color=False), view.svg(game)))
    assert len(shown) == 1


def test_every_decision_has_its_words():
    assert set(words._QUESTIONS) == set(tm.Decision)
