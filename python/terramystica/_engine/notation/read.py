"""What one command means, as steps for the rules to accept or refuse."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from terramystica._core import ID
from terramystica._model.action import BENEFITS, CONVERSIONS
from terramystica.enums import (
    BonusTile,
    Building,
    Cult,
    Faction,
    FavorTile,
    Space,
    Terrain,
    TownTile,
)
from terramystica.errors import IllegalActionError, TerraMysticaError

if TYPE_CHECKING:
    from terramystica._engine.position import Position

# A reading is a run of (action, argument) steps. A command's readings are tried in turn.
Reading = list[tuple[int, int]]
_Reader = Callable[..., list[Reading]]
_R = TypeVar("_R", bound=_Reader)

_CELLS = 9 * 13
_LANDSCAPE_PLANE, _TRANSFORM_PLANE, _BRIDGE_PLANE, _CONNECT_PLANE = 5, 6, 15, 18
_BRIDGE_SPANS = (12, 15, 27)
_BENEFITS = [benefit.lstrip("3") for benefit in BENEFITS]
# For what is paid and what is gained, the conversion's action and its rate.
_RATES = {
    (price[1:], gain[1:]): (ID.CONVERT + index, int(price[0]))
    for index, (price, _, gain) in enumerate(map(str.split, CONVERSIONS))
}
GOODS = ("C", "W", "P", "PW", "VP")  # in the order of the ids that adjust them by hand
_GOOD_NAMES = {"POWER": "PW", "PRIEST": "P", "WORKER": "W", "COIN": "C"}
_MOST_BY_HAND = 127
_MAX_PRICE = 40

_GRAMMAR: list[tuple[re.Pattern[str], _Reader]] = []


def split(text: str) -> list[str]:
    """The commands of a line. Two equal gains in a row are one, as in `+FIRE. +FIRE`."""
    commands: list[str] = []
    for part in text.split("."):
        command = " ".join(part.split())
        twice = commands and command.lower() == commands[-1].lower()
        if twice and re.fullmatch(r"\+[A-Za-z]+", command):
            commands[-1] = f"+2{command[1:]}"
        elif command:
            commands.append(command)
    return commands


def is_command(text: str) -> bool:
    """Whether `text` has the form of a command."""
    return _match(text) is not None


def readings(game: Position, seat: int, command: str) -> list[Reading]:
    """What `command` can mean for `seat`. Raises IllegalActionError if it means nothing."""
    if (found := _match(command)) is None:
        raise IllegalActionError(f"{command!r:.60} is not a command")
    reader, words = found
    try:
        return reader(game, seat, *words)
    except IllegalActionError:
        raise
    except TerraMysticaError as cause:
        raise IllegalActionError(f"cannot read {command!r:.60}: {cause}") from None


def name_of(game: Position, seat: int) -> str:
    """The seat's faction, or `player2` while it has none."""
    return Faction._at(game._faction(seat)) or f"player{seat + 1}"


@lru_cache(maxsize=4096)
def _match(command: str) -> tuple[_Reader, tuple[str | None, ...]] | None:
    if len(command) > 80:
        return None
    tight = re.sub(r" ?([-+:]) ?", r"\1", command.upper())
    for pattern, reader in _GRAMMAR:
        if match := pattern.fullmatch(tight):
            return reader, match.groups()
    return None


def _command(pattern: str) -> Callable[[_R], _R]:
    """Register a reader. In `pattern`, # is a number."""

    def register(reader: _R) -> _R:
        _GRAMMAR.append((re.compile(pattern.replace("#", r"(\d{1,4})"), re.ASCII), reader))
        return reader

    return register


def _only(action: int, times: int = 1, argument: int = 0) -> list[Reading]:
    return [[(action, argument)] * times]


def _on_hex(game: Position, plane: int, name: str) -> int:
    return int(ID.ON_HEX) + plane * _CELLS + game.board._cell(name)


def _color(name: str) -> int:
    number = Terrain(name)._number
    if number > Terrain.RED._number:
        raise TerraMysticaError(f"{name.lower()} is not one of the seven colours")
    return number


def _good(name: str) -> str:
    return _GOOD_NAMES.get(name.removesuffix("S"), name)


@_command(r"BUILD (\w+)")
def _build(game: Position, seat: int, name: str) -> list[Reading]:
    return _only(_on_hex(game, 0, name))


@_command(r"LANDSCAPE (\w+)")
def _landscape(game: Position, seat: int, name: str) -> list[Reading]:
    return _only(_on_hex(game, _LANDSCAPE_PLANE, name))


@_command(r"TRANSFORM (\w+)(?: TO (\w+))?")
def _transform(game: Position, seat: int, name: str, color: str | None) -> list[Reading]:
    terrain = Terrain(color)._number if color else game._default_terrain(seat, name)
    if terrain > Terrain.VOLCANO._number:
        raise TerraMysticaError("no hex can be made into that terrain")
    return _only(_on_hex(game, _TRANSFORM_PLANE + terrain, name))


@_command(r"DIG #(?!\d).*")
def _dig(game: Position, seat: int, spades: str) -> list[Reading]:
    return _only(ID.DIG, int(spades))


@_command(r"UPGRADE (\w+) TO ([\w ]+)")
def _upgrade(game: Position, seat: int, name: str, kind: str) -> list[Reading]:
    building = Building(kind)
    if building in (Building.DWELLING, Building.LANDSCAPE):
        raise TerraMysticaError("an upgrade is to TP, TE, SH or SA")
    return _only(_on_hex(game, building._number, name))


@_command(r"BRIDGE (\w+):(\w+)(?: ALLOW_ILLEGAL)?")
def _bridge(game: Position, seat: int, *ends: str) -> list[Reading]:
    (upper, name), (lower, _) = sorted((game.board._hex(end), end) for end in ends)
    if lower - upper not in _BRIDGE_SPANS:
        raise TerraMysticaError("no bridge can join these two hexes")
    return _only(_on_hex(game, _BRIDGE_PLANE + _BRIDGE_SPANS.index(lower - upper), name))


@_command(r"CONNECT (\w+)(?::(\w+))?(?::(\w+))?")
def _connect(game: Position, seat: int, first: str, *others: str | None) -> list[Reading]:
    if not any(others):
        return _only(_on_hex(game, _CONNECT_PLANE, first))
    banks = [set(game.board.neighbors(name)) for name in (first, *others) if name]
    rivers = sorted(name for name in set.intersection(*banks) if name.startswith("r"))
    if not rivers:
        raise TerraMysticaError("no river hex touches all of these hexes")
    return [[(_on_hex(game, _CONNECT_PLANE, river), 0)] for river in rivers]


@_command(r"SEND (?:P|PRIEST) TO (\w+)(?: FOR ([1-3]))?")
def _send(game: Position, seat: int, cult: str, steps: str | None) -> list[Reading]:
    first = ID.SEND + 3 * Cult(cult)._number - 1
    return [[(first + worth, 0)] for worth in ([int(steps)] if steps else (3, 2, 1))]


@_command(r"ADVANCE (SHIP|DIG).*")
def _advance(game: Position, seat: int, track: str) -> list[Reading]:
    return _only(ID.ADVANCE + (track == "DIG"))


@_command(r"ACTION (\w+)")
def _action(game: Position, seat: int, space: str) -> list[Reading]:
    return _only(ID.SPACE + Space(space)._number)


@_command(r"\+(BON\d+)")
@_command(r"PASS(?: (\w+))?")
def _pass(game: Position, seat: int, tile: str | None) -> list[Reading]:
    return _only(ID.PASS + (BonusTile(tile)._number if tile else len(BonusTile)))


@_command(r"BURN(?: #)?")
def _burn(game: Position, seat: int, power: str | None) -> list[Reading]:
    return _only(ID.BURN, int(power or 1))


@_command(r"CONVERT #? ?([A-Z]+) TO #? ?([A-Z]+)")
def _convert(
    game: Position, seat: int, price: str | None, source: str, amount: str | None, target: str
) -> list[Reading]:
    paid, gained, trade = (
        int(price or 0) or 1,
        int(amount or 0) or 1,
        (_good(source), _good(target)),
    )
    if (paid, gained, trade) == (2, 1, ("W", "BRIDGE")):
        return _action(game, seat, "ACTE")
    if trade == ("W", "P"):
        if paid != gained or paid > 3:
            raise TerraMysticaError("the darklings ordain 1 to 3 workers, for a priest each")
        return _only(ID.ORDAIN + paid - 1)
    if trade not in _RATES:
        raise TerraMysticaError(f"{trade[0]} cannot be converted to {trade[1]}")
    action, rate = _RATES[trade]
    if paid != rate * gained:
        raise TerraMysticaError(f"{gained} {trade[1]} costs {rate * gained} {trade[0]}")
    return _only(action, gained)


@_command(r"(LEECH|DECLINE|COIN)(?: #)?(?: FROM (\w+))?")
def _answer(
    game: Position, seat: int, verb: str, amount: str | None, source: str | None
) -> list[Reading]:
    action = {"LEECH": ID.LEECH, "DECLINE": ID.DECLINE, "COIN": ID.CAMP_COIN}[verb]
    builder = Faction(source) if source else None
    offers = [(i, offer) for i, offer in enumerate(game._raw_offers()) if offer.target == seat]
    powers = {
        index: offer.power
        for index, offer in offers
        if builder in (None, name_of(game, offer.source))
    }
    if amount is None and powers:
        return _only(action, 1, min(powers))
    if amount is not None:
        # A ledger may also name more than the offer, if that gains the same.
        vp, _, _, _, first, second, *_ = game._stock(seat)
        named = (int(amount), min(int(amount), vp + 1, 2 * first + second))
        for index, power in powers.items():
            if power in named[: 1 + (verb == "LEECH")]:
                return _only(action, 1, index)
        if verb == "LEECH" and builder is None and not game.rules.strict_leech:
            return _only(ID.LOOSE_LEECH, 1, min(int(amount), _MOST_BY_HAND))
    wanted = (f" of {amount} power" if amount else "") + (f" from {builder}" if builder else "")
    made = ", ".join(f"{offer.power} from {name_of(game, offer.source)}" for _, offer in offers)
    raise IllegalActionError(
        f"{name_of(game, seat)} have no offer{wanted} to answer"
        + (f": they are offered {made}" if made else "")
    )


@_command(r"\+#?(FAV\d+)")
def _favor(game: Position, seat: int, count: str | None, tile: str) -> list[Reading]:
    return _only(ID.FAVOR + FavorTile(tile)._number, int(count or 1))


@_command(r"\+#?(TW\d+)")
def _town(game: Position, seat: int, count: str | None, tile: str) -> list[Reading]:
    return _only(ID.TOWN + TownTile(tile)._number, int(count or 1))


@_command(r"\+#? ?(FIRE|WATER|EARTH|AIR)")
def _climb(game: Position, seat: int, count: str | None, cult: str) -> list[Reading]:
    steps, track = int(count or 1), Cult(cult)._number
    singly = [(ID.CULT_STEPS + track, 0)] * steps
    if steps == 1 and game._raw_turn().held_back >> track & 1:
        return [singly, [(ID.USE_KEY + track, 0)]]
    return [[(ID.CULT_STEPS + 4 * (steps - 1) + track, 0)], singly] if steps in (2, 3) else [singly]


@_command(r"USE-KEY (\w+)")
def _use_key(game: Position, seat: int, cult: str) -> list[Reading]:
    return _only(ID.USE_KEY + Cult(cult)._number)


@_command(r"-#? ?(FIRE|WATER|EARTH|AIR)")
def _descend(game: Position, seat: int, count: str | None, cult: str) -> list[Reading]:
    track, due = Cult(cult)._number, game._raw_turn().choices.cult_due
    if count and due and int(count) != due:
        raise IllegalActionError(
            f"{name_of(game, seat)} cannot pay {count} steps on {cult}: the volcano costs {due}"
        )
    return _only(ID.PAY_CULT + track) if due else _only(ID.STEP_DOWN + track, int(count or 1))


@_command(rf"-#? ?({'|'.join(_BENEFITS)})")
def _give_up(game: Position, seat: int, count: str | None, benefit: str) -> list[Reading]:
    times, action = int(count or 1), ID.GIVE_UP + _BENEFITS.index(benefit)
    if benefit == "SPADE" and times != max(game._raw_player(seat).owed.spades, 1):
        return _only(ID.DROP_SPADE, times)
    return _only(action, 1 if benefit in ("SPADE", "CONVERT_W_TO_P") else times)


@_command(r"([-+])#? ?(C|W|P|PW|VP|POWER|PRIESTS?|WORKERS?|COINS?)(?: FOR [-\w ]+)?")
def _adjust(game: Position, seat: int, sign: str, count: str | None, good: str) -> list[Reading]:
    if int(count or 1) > _MOST_BY_HAND:
        raise TerraMysticaError(f"no more than {_MOST_BY_HAND} can be adjusted by hand")
    return _only(ID.ADJUST + GOODS.index(_good(good)), 1, int(sign + (count or "1")))


@_command(r"PICK-COLOU?R (\w+)")
def _pick_color(game: Position, seat: int, color: str) -> list[Reading]:
    return _only(ID.PICK_COLOR + _color(color))


@_command(r"UNLOCK-TERRAIN ([-\w]+)")
def _unlock(game: Position, seat: int, color: str) -> list[Reading]:
    return _only(ID.UNLOCK + (7 if color == "GAIN-PRIEST" else _color(color)))


@_command(r"REMOVE-TOKEN ([1-3])")
def _remove_token(game: Position, seat: int, bowl: str) -> list[Reading]:
    return _only(ID.REMOVE_TOKEN + int(bowl) - 1)


@_command(r"SETUP ([\w ]+)")
def _setup(game: Position, seat: int, faction: str) -> list[Reading]:
    return _only(ID.FACTION + Faction(faction)._number)


@_command(r"BID # ON ([1-5])")
def _bid(game: Position, seat: int, price: str, position: str) -> list[Reading]:
    if int(price) > _MAX_PRICE:
        raise TerraMysticaError(f"a bid runs from 0 to {_MAX_PRICE}")
    return _only(ID.BID + 64 * (int(position) - 1) + int(price))


@_command(r"(DONE|WAIT|RESIGN|RAVEN VP|GAIN P3 FOR VP)")
def _plain(game: Position, seat: int, words: str) -> list[Reading]:
    actions = {"DONE": ID.DONE, "RESIGN": ID.RESIGN, "RAVEN VP": ID.RAVEN_VP}
    return [[]] if words == "WAIT" else _only(actions.get(words, ID.GAIN_TOKEN))
