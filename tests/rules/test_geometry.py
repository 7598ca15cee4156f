"""The bitboard routines against plain searches over coordinates."""

import hashlib
import itertools
import random
import re

import pytest

import terramystica as tm
from random_games import BOARDS, random_rows

STEPS = ((2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
COLORS = ("yellow", "brown", "black", "blue", "green", "gray", "red", "x")
WORDS = dict(zip("YUKBGSRI", COLORS, strict=True))


def component(start, linked):
    found, queue = {start}, [start]
    for item in queue:
        new = set(linked(item)) - found
        found |= new
        queue += new
    return frozenset(found)


class Grid:
    """A board as a dict of coordinates, where x counts half hexes."""

    def __init__(self, rows, first_row="A"):
        self.names, self.rivers, self.edge = {}, set(), set()
        filled = [y for y, row in enumerate(rows) if row.strip("N")]
        for y, row in enumerate(rows):
            indent = len(row) < max(map(len, rows))
            cells = [((2 * c + indent, y), letter) for c, letter in enumerate(row) if letter != "N"]
            land = itertools.count(1)
            for place, letter in cells:
                if letter == "I":
                    self.names[place] = f"r{len(self.rivers)}"
                    self.rivers.add(self.names[place])
                else:
                    self.names[place] = f"{chr(ord(first_row) + y)}{next(land)}"
                if y in (filled[0], filled[-1]) or place in (cells[0][0], cells[-1][0]):
                    self.edge.add(self.names[place])
        self.places = {name: place for place, name in self.names.items()}
        self.land = set(self.places) - self.rivers

    def neighbors(self, hex):
        x, y = self.places[hex]
        return {self.names[x + dx, y + dy] for dx, dy in STEPS if (x + dx, y + dy) in self.names}

    def distance(self, a, b):
        (ax, ay), (bx, by) = self.places[a], self.places[b]
        return abs(ay - by) + max(0, (abs(ax - bx) - abs(ay - by)) // 2)

    def shipping(self, hex, level):
        found, chain = set(), {hex}
        for _ in range(level):
            chain = {near for it in chain for near in self.neighbors(it)} & self.rivers
            found |= {near for it in chain for near in self.neighbors(it)}
        return found - {hex}

    def bridge_sites(self):
        sites = set()
        for hex in self.land:
            x, y = self.places[hex]
            for far, *flanks in (
                ((x, y + 2), (x - 1, y + 1), (x + 1, y + 1)),
                ((x + 3, y + 1), (x + 2, y), (x + 1, y + 1)),
                ((x - 3, y + 1), (x - 2, y), (x - 1, y + 1)),
            ):
                beside = {self.names.get(flank) for flank in flanks} - {None}
                if self.names.get(far) in self.land and beside and beside <= self.rivers:
                    sites.add((hex, self.names[far]))
        return sites


def boards(count):
    yield from map(tm.Board.named, BOARDS)
    rng = random.Random(count)
    for _ in range(count):
        yield tm.Board(random_rows(rng))


def grid_of(board):
    return Grid(board.rows, "B" if board.name and len(board.rows[0]) == 12 else "A")


def test_names_neighbours_edges_and_bridge_sites():
    for board in boards(150):
        grid = grid_of(board)
        assert (set(board.land), set(board.river)) == (grid.land, grid.rivers)
        assert set(board.bridge_sites) == grid.bridge_sites()
        assert {hex for hex in board if board[hex].on_edge} == grid.edge
        for hex in board:
            assert set(board.neighbors(hex)) == grid.neighbors(hex), (board, hex)


def scattered(rng, board, grid):
    """A position with buildings and bridges anywhere, or None if the board is too small."""
    factions = [rng.choice(["dwarves", "fakirs", "mermaids", "riverwalkers"]), "witches"]
    land, sites = sorted(grid.land), sorted(grid.bridge_sites())
    rng.shuffle(land)
    rng.shuffle(sites)
    players = []
    for faction, bonus in zip(factions, rng.sample(["BON4", "BON3"], 2), strict=True):
        kinds = ["SH", "SA", *4 * ["TP"], *3 * ["TE"], *8 * ["D"]][rng.randrange(3) :]
        count = rng.randint(0, min(len(kinds), len(land) // 2))
        info = tm.Faction(faction).info
        players.append(
            {
                "faction": faction,
                "buildings": {land.pop(): kind for kind in kinds[:count]},
                "bridges": [sites.pop() for _ in range(min(len(sites), rng.randint(0, 3)))],
                "shipping": rng.randint(info.shipping, info.top_shipping),
                "bonus": bonus,
                "towns": ["TW7"] * (rng.randrange(3) if faction == "fakirs" else 0),
            }
        )
    setup = {"final": rng.choice(list(tm.FinalTile))}
    try:
        tm.Game(players=2, board=board)
    except tm.BoardError:
        return None
    return tm.Game.from_dict({"board": board, "players": players, "setup": setup})


def check_player(game, grid, player):
    own = set(player.buildings)
    bridges = [set(ends) for it in game.players for ends in it.bridges]

    def adjacent(hex):
        return grid.neighbors(hex).union(*(ends for ends in bridges if hex in ends))

    def jumps(hex):
        return {
            it for it in grid.land if player.range and grid.distance(hex, it) <= player.range + 1
        }

    level = player.shipping + (player.bonus == "BON4" and not player.range)
    reach = {it for hex in own for it in grid.shipping(hex, level) | jumps(hex)}
    if player.faction != "riverwalkers":
        reach |= {it for hex in own for it in adjacent(hex)}
    built = {hex for it in game.players for hex in it.buildings}
    assert set(game.reachable(player.seat)) == reach & grid.land - built

    links = {
        hex: own & (adjacent(hex) | grid.shipping(hex, player.shipping) | jumps(hex)) for hex in own
    }
    networks = {component(hex, links.get) for hex in own}
    assert game.largest_network(player.seat) == max(map(len, networks), default=0)

    def measure(network):
        great = [hex for hex in network if player.buildings[hex] in ("SH", "SA")]
        return {
            "connected-distance": max(grid.distance(a, b) for a in network for b in network),
            "connected-sa-sh-distance": grid.distance(*great) if len(great) == 2 else 0,
            "building-on-edge": len(network & grid.edge),
            "connected-clusters": len(
                {component(hex, lambda it: own & adjacent(it)) for hex in network}
            ),
        }[game.final_tile]

    assert player.final_tile_measure == max(map(measure, networks), default=0)


def test_reach_networks_and_final_tiles():
    rng, checked = random.Random(2), 0
    for board in boards(200):
        grid = grid_of(board)
        for _ in range(2):
            if (game := scattered(rng, board, grid)) is not None:
                checked += 1
                for player in game.players:
                    check_player(game, grid, player)
    assert checked > 300


@pytest.mark.parametrize(
    ("name", "land", "edge", "sites", "checksum"),
    [
        ("original", 77, 36, 29, "126fe960806d587c78546b30f1a90853b1ada468"),
        ("fire-and-ice-1", 77, 31, 33, "95a66999127893f5925a5f591d54f8bcb9a670e6"),
        ("fire-and-ice-2", 77, 36, 29, "be8f6ebf549404d015547152d5f2a1906ae8dd90"),
        ("loon-lakes-1.6", 77, 32, 22, "fdb13a13cd48b7a3c3525f27e4628ff6905aa5b1"),
        ("loon-lakes-1.3", 77, 32, 22, "b8a54c8e8ea3f50867297da35be5c01b9a6791d2"),
        ("fjords-2.1", 80, 34, 33, "2afadc63f4d81e850b7c16fb21a1dcd29658c392"),
        ("fjords-2.0", 80, 34, 33, "54919e13090127079e7cc3540ad0065311f2ecd7"),
        ("fjords-1.0", 80, 34, 33, "224736500d20520f195970eb0fd4c41df040c08c"),
        ("archipelago", 77, 33, 29, "a2071aaf9f9708b2002b0022ef7c4a26530a6f9f"),
    ],
)
def test_built_in_maps_have_the_checksums_that_ledgers_name_them_by(
    name, land, edge, sites, checksum
):
    board = tm.Board.named(name)
    words = ["E"] * (len(board.rows[0]) == 12)
    for row in board.rows:
        words += [*map(WORDS.get, row), "E"]
    assert hashlib.sha1(" ".join(words).encode()).hexdigest() == checksum
    assert (len(board.land), len(board.bridge_sites)) == (land, sites)
    assert sum(board[hex].on_edge for hex in board.land) == edge


@pytest.mark.parametrize(
    ("name", "hex", "neighbors"),
    [
        ("original", "A1", "A2 B1"),
        ("original", "E6", "D4 E5 E7 F3 F4 r15"),
        ("original", "r20", "E3 E4 F2 G1 r21 r27"),
        ("fire-and-ice-1", "B1", "C1 C2 r0"),
        ("fire-and-ice-1", "C1", "B1 C2 D1"),
    ],
)
def test_known_neighbours(name, hex, neighbors):
    assert set(tm.Board.named(name).neighbors(hex)) == set(neighbors.split())


def test_bridge_sites_with_a_flank_off_the_map():
    assert {("C9", "E11"), ("E1", "G1")} <= set(tm.Board.named("fire-and-ice-1").bridge_sites)
    assert {("C1", "E1"), ("C9", "E10")} <= set(tm.Board.named("fjords").bridge_sites)


def test_the_original_boards_bridge_sites_are_the_reference_list(shared):
    text = (shared / "rules" / "maps.md").read_text(encoding="utf-8")
    listing = text.partition("Bridge sites of the original:")[2].partition(".")[0]
    assert set(tm.Board.named("original").bridge_sites) == set(re.findall(r"(\w+):(\w+)", listing))
