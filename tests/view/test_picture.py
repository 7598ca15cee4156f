import re
from xml.etree import ElementTree

import pytest

import showcase
import terramystica as tm
from terramystica import view
from terramystica._draw import art, explanations, words

SVG = "{http://www.w3.org/2000/svg}"


def tooltips(picture):
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


@pytest.mark.parametrize("name", showcase.GAMES)
def test_every_building_and_bridge_is_drawn_from_defined_shapes(name):
    for game in list(showcase.positions(name))[::25]:
        picture = view.svg(game)
        drawn = {tip[: tip.index(":")]: tip for tip in tooltips(picture) if ":" in tip}
        for player in game.players:
            for hex, building in player.buildings.items():
                piece = f"{explanations.BUILDINGS[building]} of the {words.title(player.faction)}"
                assert piece.lower() in drawn[hex].lower()
        assert set(game.board) <= set(drawn)
        assert picture.count('"#tm-bridge"') == sum(len(p.bridges) for p in game.players)
        assert set(re.findall(r'href="([^"]+)"', picture)) <= {
            f"#{name}" for name in re.findall(r' id="([^"]+)"', picture)
        }


def test_a_town_is_outlined_along_its_outer_sides():
    town = {"E6": "SH", "E7": "TP", "F4": "D", "F3": "D"}
    player = {"faction": "witches", "buildings": town, "towns": ["TW1"]}
    game = tm.Game.from_dict({"players": [player, "nomads"]})
    inner = sum(other in town for hex in town for other in game.board.neighbors(hex))
    outline = re.search(r'<g stroke-linecap="round" fill="none"><path d="([^"]+)"', view.svg(game))
    assert outline[1].count("M") == 6 * len(town) - inner


def test_terrains_and_factions_can_be_told_apart_without_colour():
    looks = [art.LOOKS[terrain] for terrain in tm.Terrain]
    assert len({look.emblem for look in looks}) == len({look.letter for look in looks}) == 10
    initials = set()
    for faction in tm.Faction:
        game = tm.Game(factions=[faction, "witches" if faction.info.home != "green" else "nomads"])
        initials.add(words.initials(game, game.players[0]))
    assert len(initials) == len(tm.Faction)


def test_a_name_with_markup_stays_text():
    names = ["<script>a()</script>", '"&amp;\x00\x1b]]>']
    picture = view.svg(tm.Game(factions=["witches", "nomads"], seed=1), names)
    assert "<script>a()</script> · to move" in texts(picture)
    assert r'"&amp;\x00\x1b]]>' in texts(picture)


def test_jupyter_gets_the_picture_of_a_game_and_of_a_small_custom_board():
    board = tm.Board.parse("Y,I,G\nR,N")
    assert tooltips(board._repr_svg_())[1:] == [
        "r0: river",
        "A1: desert",
        "A2: forest",
        "B1: wasteland",
    ]
    assert "Round 1" in texts(tm.Game(seed=1)._repr_svg_())


def test_tiles_are_described_from_the_tables():
    assert words.effect(tm.BonusTile.BON6) == "income 2 W; on passing, each SH/SA: 4 VP"
    assert words.effect(tm.BonusTile.BON1) == "income 2 C; action: 1 spade"
    assert words.effect(tm.Space.BON1) == "1 spade"
    assert words.effect(tm.FavorTile.FAV11) == "1 earth; each new D: 2 VP"
    assert words.round_tile(tm.RoundTile.SCORE2) == ("town: 5 VP", "4 earth: 1 spade")


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="a Game or a Board, not str"):
        view.svg("original")
    with pytest.raises(tm.TerraMysticaError, match="one name for each of 4 players"):
        view.svg(tm.Game(), ["Ann"])
