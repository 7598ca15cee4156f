"""Colours and shapes: the terrains' emblems and the pieces, as SVG definitions."""

from __future__ import annotations

from typing import NamedTuple

INK = "#20242b"
PAPER = "#fbf9f4"
CULTS = {"FIRE": "#e5533d", "WATER": "#3f8fe0", "EARTH": "#a0703c", "AIR": "#9aa3ad"}
BONUS, TOWN, ACTION, LANDSCAPE, OWN = "#8f9a6c", "#d9a800", "#e8791a", "#2a9d8f", "#9b3fc4"
HEX_WIDTH = 54
ROW_HEIGHT = 47
# Clockwise from the top. Whole numbers let neighbours share their corners exactly.
CORNERS = ((0, -31), (27, -16), (27, 16), (0, 31), (-27, 16), (-27, -16))


class Look(NamedTuple):
    """How a terrain, and the pieces of the faction at home on it, are drawn."""

    land: str  # the land's name on the printed board
    letter: str
    ground: str
    marks: str  # the emblem and the hex's name
    piece: str
    lettering: str  # on a piece
    emblem: str  # a stroked path, within 10 units of the origin


LOOKS = {
    "yellow": Look(
        "desert", "Y", "#f4e08c", "#6d5808", "#f5c211", INK,
        "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0M0-10v3M0 7v3M-10 0h3M7 0h3"
        "M-7-7l2 2M5 5l2 2M7-7l-2 2M-5 5l-2 2",
    ),
    "brown": Look(
        "plains", "U", "#c9a47c", "#4f3316", "#87511f", "#fff",
        "M0 9V-9M0-3l-5-5M0-3l5-5M0 2l-5-5M0 2l5-5M0 7l-5-5M0 7l5-5",
    ),
    "black": Look(
        "swamp", "K", "#605d6b", "#f1eff7", "#1b1a20", "#fff",
        "M-10 7h20M0 7V-8M-4 7q0-7-5-10M4 7q0-7 5-10",
    ),
    "blue": Look(
        "lakes", "B", "#7fb2e8", "#123c6e", "#1c64c7", "#fff",
        "M0-10C3-5 7-1 7 3A7 6.5 0 0 1-7 3C-7-1-3-5 0-10z",
    ),
    "green": Look(
        "forest", "G", "#93c788", "#1b4d1d", "#1f7d34", "#fff",
        "M0-10l5 7h-3l6 8H-8l6-8h-3zM0 5v5",
    ),
    "gray": Look(
        "mountains", "S", "#c3c5c8", "#3f4349", "#737982", "#fff",
        "M-11 7l8-15 5 9 3-5 6 11z",
    ),
    "red": Look(
        "wasteland", "R", "#e8897c", "#63150c", "#c5261b", "#fff",
        "M-10-5l6 3 4 3 5-5 5-1M0 1l-2 4 2 4M-4-2l1-7M0 1l8 5",
    ),
    "ice": Look(
        "ice", "+", "#fbfeff", "#1a6f82", "#6fdcec", INK,
        "M0-10v20M-9-5L9 5M9-5L-9 5M-3-9l3 3 3-3M-3 9l3-3 3 3",
    ),
    "volcano": Look(
        "volcano", "^", "#ffb05c", "#6b2a00", "#f26a08", INK,
        "M-10 8l7-11h6l7 11zM0-7v-4M-4-7l-3-3M4-7l3-3",
    ),
    "river": Look(
        "river", "~", "#d5e9f2", "#8fb9cf", "#8fb9cf", INK,
        "M-9 0q2-3 4.5 0t4.5 0 4.5 0 4.5 0",
    ),
    # For the factions with no one home terrain, and for a seat that has no faction yet.
    "variable": Look("", "", "", "", "#9b3fc4", "#fff", "M0-9l9 9-9 9-9-9z"),
    "none": Look("", "", "", "", "#a39e93", INK, "M-5 0h10"),
}  # fmt: skip

# The pieces differ in outline and grow with their worth.
PIECES = {
    "D": "M-10 9V-3L0-12 10-3V9z",
    "TP": "M-14 10V-6l7-8 7 8v2h14v14z",
    "TE": "M-13.5 0a13.5 13.5 0 1 0 27 0a13.5 13.5 0 1 0-27 0z",
    "SH": "M-15 12V-14h7v5h4.5v-5h7v5H8v-5h7V12z",
    "SA": "M-19 12V0q0-7 7-7Q-9-14 0-17 9-14 12-7q7 0 7 7V12z",
    "landscape": "M0-17 18-1 0 15-18-1z",
}

_BRIDGE = "M-18-4h36v8h-36z"
_STAR = "M0-10 2.6-3.6 9-1 2.6 1.6 0 8-2.6 1.6-9-1-2.6-3.6z"
_HEXAGON = "M" + " ".join(f"{x} {y}" for x, y in CORNERS) + "z"


def emblem(color: str, x: float, y: float, scale: float, stroke: str) -> str:
    """The sign by which a terrain is told without its colour."""
    return (
        f'<use href="#tm-sign-{color}" stroke="{stroke}" '
        f'transform="translate({x:g} {y:g}) scale({scale:g})"/>'
    )


def ground(terrain: str, *, built: bool) -> str:
    """A hex around the origin. Under a building its emblem moves up, out of the way."""
    return f'<use href="#tm-{terrain}{"-built" if built else ""}"/>'


def piece(building: str, color: str) -> str:
    """A building around the origin."""
    look = LOOKS[color]
    return f'<use href="#tm-{building}" fill="{look.piece}" color="{look.lettering}"/>'


def definitions() -> str:
    """The shapes that the functions above refer to. Every picture defines them alike."""
    shapes = [
        f'<path id="tm-hex" d="{_HEXAGON}"/>',
        f'<g id="tm-bridge"><path d="{_BRIDGE}" stroke="{INK}" stroke-width="4.5" '
        f'stroke-linejoin="round"/><path d="{_BRIDGE}" stroke="#fff" stroke-width="1.5"/></g>',
    ]
    for name, look in LOOKS.items():
        shapes.append(
            f'<path id="tm-sign-{name}" d="{look.emblem}" fill="none" stroke-width="1.8" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
        if not look.ground:
            continue
        border = {"river": look.ground, "ice": "#a9d3de"}.get(name, PAPER)
        tile = f'<use href="#tm-hex" fill="{look.ground}" stroke="{border}" stroke-width="1.5"/>'
        shapes.append(f'<g id="tm-{name}">{tile}{emblem(name, 0, -5, 1, look.marks)}</g>')
        shapes.append(
            f'<g id="tm-{name}-built">{tile}{emblem(name, 0, -22.5, 0.48, look.marks)}</g>'
        )
    for name, outline in PIECES.items():
        baseline = {"D": 6, "TP": 7.5, "SH": 7, "SA": 7}.get(name, 4.5)
        sign = (
            f'<path d="{_STAR}" fill="currentColor"/>'
            if name == "landscape"
            else f'<text y="{baseline}" fill="currentColor" font-size="12.5" font-weight="700" '
            f'text-anchor="middle">{name}</text>'
        )
        shapes.append(
            f'<g id="tm-{name}" transform="translate(0 -2) scale(.93)" stroke-linejoin="round">'
            f'<path d="{outline}" stroke="{INK}" stroke-width="5"/>'
            f'<path d="{outline}" stroke="#fff" stroke-width="3"/><path d="{outline}"/>{sign}</g>'
        )
    return f"<defs>{''.join(shapes)}</defs>"
