"""The parsers under fuzzing. Each takes bytes, and may refuse them only with our own errors.

parsers.py drives these with coverage feedback; test_parsers.py with seeded mutations.
"""

import binascii
import json
import os
import pickle
import random
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import terramystica as tm
from bga_logs import AGES, logged_game
from site_json import as_json

TESTS = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("TERRAMYSTICA_SHARED") or TESTS.parent.parent / "shared") / "ledgers"
EVERYTHING = {"fire_and_ice": True, "final_scoring": True, "landscapes": True}


@cache
def sample_games():
    """Games with their history, stopped at all stages, under a spread of rules."""
    games = []
    for seed in range(24):
        rules = tm.Rules(auction=[None, None, "open", "fast"][seed // 2 % 4], **EVERYTHING)
        game = tm.Game(players=2 + seed % 4, seed=seed, rules=rules if seed % 3 else None)
        bot = tm.bot("random")
        bot.reset(0, seed)
        for _ in range(seed * seed // 3):
            if not game.is_over:
                game.apply(bot.choose(game))
        games.append(game)
    return games


def check_game(game):
    """A game that was accepted survives storage, and can be shown and played to its end."""
    assert tm.Game.from_bytes(game.to_bytes()) == game
    assert tm.Game.from_dict(game.to_dict()) == game
    assert game.is_over or game.legal_actions()
    assert str(game)
    assert len(game.playouts(1, seed=1)) == 1


def notation(data):
    """The first byte picks a position; each line is then a command in it."""
    game = sample_games()[data[0] % len(sample_games()) if data else 0].copy()
    for line in data[1:].decode(errors="replace").split("\n")[:20]:
        before = game.copy()
        with suppress(tm.IllegalActionError):
            assert isinstance(game.parse(line), tm.Action)
        assert game == before
        try:
            game.play(line)
        except tm.IllegalActionError:
            assert game == before
    assert pickle.loads(pickle.dumps(game)) == game
    assert tm.Game.from_bytes(game.to_bytes()) == game


def record(data):
    try:
        loaded = tm.loads(data)
    except tm.RecordError:
        return
    assert tm.loads(loaded.dumps()).final() == loaded.final()
    check_game(loaded.final())


def board(data):
    with suppress(tm.BoardError):
        parsed = tm.Board.parse(data)
        assert tm.Board(parsed.rows) == parsed
        game = tm.Game(
            players=2 + len(data) % 4, board=parsed, seed=1, rules=tm.Rules(**EVERYTHING)
        )
        assert len(game.playouts(2, seed=len(data))) == 2


def position(data):
    try:
        given = json.loads(data)
    except (ValueError, RecursionError):
        return
    try:
        game = tm.Game.from_dict(given)
    except tm.RecordError:
        return
    check_game(game)


def state_bytes(data):
    """The checksum is put right, or next to nothing would get past it."""
    try:
        game = tm.Game.from_bytes(data + binascii.crc32(data).to_bytes(4, "little"))
    except tm.RecordError:
        return
    check_game(game)


def openings_of(*patterns, whole):
    """From the reference files, if they are here. Few are whole, since those replay slowly."""
    paths = [path for pattern in patterns for path in sorted(SHARED.glob(pattern))[:7]]
    texts = [path.read_bytes().splitlines(keepends=True) for path in paths]
    openings = [lines[:length] for lines in texts for length in (50, 100)]
    return [b"".join(lines) for lines in texts[:whole] + openings]


def notation_seeds():
    for number, game in enumerate(sample_games()):
        game, lines, rng = game.copy(), [], random.Random(number)
        while not game.is_over and len(lines) < 12:
            action = rng.choice(game.legal_actions())
            lines.append(game.notation(action))
            game.apply(action)
        yield bytes([number]) + "\n".join(lines).encode()


def ledger_seeds():
    yield from (game.record().to_commands().encode() for game in sample_games())
    yield from (path.read_bytes() for path in sorted(TESTS.glob("faults/ledger_*")))
    for path in sorted(TESTS.glob("games/*.txt")):
        yield b"".join(path.read_bytes().splitlines(keepends=True)[:80])
    yield from openings_of("league/*1_G1.txt", "generated/*/*0.txt", "wild/snellman/*.txt", whole=2)


def bga_seeds():
    for seed in range(9):
        lines = logged_game(seed, AGES[seed % 3])[1]
        yield "\n".join(lines[: lines.index("~ Action phase ~") + 15 * (1 + seed % 4)]).encode()
    yield from (path.read_bytes() for path in sorted(TESTS.glob("faults/bga_*")))
    yield from openings_of("wild/bga/*.txt", whole=0)


def record_seeds():
    yield from (game.record().dumps().encode() for game in sample_games())
    data = as_json(TESTS / "games/base_2p.txt")
    yield json.dumps(
        data | {"ledger": data["ledger"][:36], "players": [{"name": "a"}] * 2}
    ).encode()


def board_seeds():
    for name, separator in [("original", ","), ("fjords", "\t"), ("loon-lakes", " ")]:
        rows = tm.Board.named(name).rows
        for height, encoding in [(9, "utf-8"), (4, "utf-16"), (2, "utf-8-sig")]:
            yield "\n".join(separator.join(row) for row in rows[:height]).encode(encoding)


# Each target's function, and what makes its first inputs.
TARGETS = {
    "notation": (notation, notation_seeds),
    "ledger": (record, ledger_seeds),
    "bga": (record, bga_seeds),
    "board": (board, board_seeds),
    "record": (record, record_seeds),
    "position": (position, lambda: [json.dumps(g.to_dict()).encode() for g in sample_games()]),
    "bytes": (state_bytes, lambda: [game.to_bytes()[:-4] for game in sample_games()]),
}

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    255,
    256,
    2**15,
    2**31,
    2**64,
    1.5,
    float("nan"),
    "",
    [],
    {},
]
ODD_WORDS = [
    b"0",
    b"1",
    b"3",
    b"99",
    b"128",
    b"65536",
    b"9" * 5000,
    b"",
    "\N{SUPERSCRIPT TWO}".encode(),
]


def mutate_json(root, rng):
    places, containers = [], [root]
    for container in containers:
        for key in container if isinstance(container, dict) else range(len(container)):
            places.append((container, key))
            if isinstance(container[key], dict | list):
                containers.append(container[key])
    (container, key), (other, other_key) = rng.choice(places), rng.choice(places)
    value = container[key]
    if rng.random() < 0.25:
        del container[key]
    elif type(value) is int and rng.random() < 0.6:
        container[key] = value + rng.choice([-2, -1, 1, 2])
    elif type(value) is str and rng.random() < 0.6:
        container[key] = mutate_text(value.encode(errors="replace"), rng).decode(errors="replace")
    else:
        container[key] = rng.choice(
            [rng.choice(ODD_VALUES), json.loads(json.dumps(other[other_key]))]
        )
    return json.dumps(root).encode()


def mutate_text(data, rng):
    pattern = rng.choice([rb"[^\n]*\n", rb"\w+", rb"\w+", rb"\d+", rb"(?s)."])
    pieces = list(re.finditer(pattern, data))
    if not pieces:
        return data + rng.choice(ODD_WORDS)
    piece, other = rng.choice(pieces), rng.choice(pieces)[0]
    new = rng.choice([other, other, other + piece[0], b"", rng.choice(ODD_WORDS), rng.randbytes(1)])
    return data[: piece.start()] + new + data[piece.end() :]


def mutate(data, rng):
    """Changes a value, a line or a word, which gets further into a parser than a flipped bit."""
    with suppress(ValueError, RecursionError):
        if isinstance(root := json.loads(data), dict) and root:
            return mutate_json(root, rng)
    return mutate_text(data, rng)
