"""What one command means, as steps for the rules to accept or refuse."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from terramystica._core import CODE, ID, LIMIT
from terramystica._engine.position import Position
from terramystica._model.action import BENEFITS, DEPOSITS, PIECE_PLACES
from terramystica._model.ids import GOODS, amounts, conversions, id_of
from terramystica._model.printed import tables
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

# A reading is a run of (action, argument) steps. A command's readings are tried in turn.
Reading = list[tuple[int, int]]
_Reader = Callable[..., list[Reading]]
_R = TypeVar("_R", bound=_Reader)

_BENEFITS = [benefit.lstrip("0123456789") for benefit in BENEFITS]
_GOOD_NAMES = {"POWER": "PW", "PRIEST": "P", "WORKER": "W", "COIN": "C", "TOKEN": "TOKEN"}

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
        raise IllegalActionError(f"{command!r:.60} is not a command", code="unreadable")
    reader, words = found
    try:
        return reader(game, seat, *words)
    except IllegalActionError:
        raise
    except TerraMysticaError as cause:
        raise IllegalActionError(
            f"cannot read {command!r:.60}: {cause}", code="unreadable"
        ) from None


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


def _id(kind: str, subject: int = 0, amount: int = 0, cell: int = 0, *, fault: str = "") -> int:
    if (action := id_of(kind, subject, amount, cell)) is None:
        raise TerraMysticaError(fault or "the game has no such action")
    return action


def _on_hex(game: Position, kind: str, name: str, subject: int = 0, fault: str = "") -> int:
    return _id(kind, subject, cell=game.board._cell(name), fault=fault)


def _span(kind: str) -> str:
    return f"{amounts(kind)[0]} to {amounts(kind)[-1]}"


def _color(name: str) -> int:
    number = Terrain(name)._number
    if number >= LIMIT.COLORS:
        raise TerraMysticaError(f"{name.lower()} is not one of the seven colours")
    return number


def _good(name: str) -> str:
    return _GOOD_NAMES.get(name.removesuffix("S"), name)


@_command(r"BUILD (\w+)")
def _build(game: Position, seat: int, name: str) -> list[Reading]:
    if game.round == 0 and game.decision == "upgrade":  # the Atlanteans' first building
        return _upgrade(game, seat, name, Building.STRONGHOLD)
    return _only(_on_hex(game, "build", name))


@_command(r"LANDSCAPE (\w+)")
def _landscape(game: Position, seat: int, name: str) -> list[Reading]:
    return _only(_on_hex(game, "landscape", name, Building.LANDSCAPE._number))


@_command(r"TRANSFORM (\w+)(?: TO (\w+))?")
def _transform(game: Position, seat: int, name: str, color: str | None) -> list[Reading]:
    terrain = Terrain(color)._number if color else game._default_terrain(seat, name)
    return _only(_on_hex(game, "transform", name, terrain, "no hex can be made into that terrain"))


@_command(r"DIG #(?!\d).*")
def _dig(game: Position, seat: int, spades: str) -> list[Reading]:
    return _only(ID.DIG, int(spades))


@_command(r"UPGRADE (\w+) TO ([\w ]+)")
def _upgrade(game: Position, seat: int, name: str, kind: str) -> list[Reading]:
    building = Building(kind)._number
    return _only(_on_hex(game, "upgrade", name, building, "an upgrade is to TP, TE, SH or SA"))


@_command(r"BRIDGE (\w+):(\w+)(?: ALLOW_ILLEGAL)?")
def _bridge(game: Position, seat: int, *ends: str) -> list[Reading]:
    (upper, name), (lower, _) = sorted((game.board._hex(end), end) for end in ends)
    if lower - upper not in LIMIT.BRIDGE_SPANS:
        raise TerraMysticaError("no bridge can join these two hexes")
    return _only(_on_hex(game, "bridge", name, LIMIT.BRIDGE_SPANS.index(lower - upper)))


@_command(r"CONNECT (\w+)(?::(\w+))?(?::(\w+))?")
def _connect(game: Position, seat: int, first: str, *others: str | None) -> list[Reading]:
    if not any(others):
        return _only(_on_hex(game, "connect", first))
    banks = [set(game.board.neighbors(name)) for name in (first, *others) if name]
    rivers = sorted(name for name in set.intersection(*banks) if name.startswith("r"))
    if not rivers:
        raise TerraMysticaError("no river hex touches all of these hexes")
    return [[(_on_hex(game, "connect", river), 0)] for river in rivers]


@_command(r"SEND (?:P|PRIEST) TO (\w+)(?: FOR #)?")
def _send(game: Position, seat: int, cult: str, steps: str | None) -> list[Reading]:
    track, fault = Cult(cult)._number, f"a priest is sent for {_span('send')} steps"
    worths = [int(steps)] if steps else amounts("send")[::-1]
    return [[(_id("send", track, worth, fault=fault), 0)] for worth in worths]


@_command(r"ADVANCE (SHIP|DIG).*")
def _advance(game: Position, seat: int, track: str) -> list[Reading]:
    return _only(_id("advance", track == "DIG"))


@_command(r"ACTION (\w+)")
def _action(game: Position, seat: int, space: str) -> list[Reading]:
    return _only(_id("action", Space(space)._number))


@_command(r"\+(BON\d+)")
@_command(r"PASS(?: (\w+))?")
def _pass(game: Position, seat: int, tile: str | None) -> list[Reading]:
    return _only(_id("pass", BonusTile(tile)._number if tile else CODE.NO_BONUS))


@_command(r"BURN(?: #)?")
def _burn(game: Position, seat: int, power: str | None) -> list[Reading]:
    return _only(ID.BURN, int(power or 1))


@_command(r"CONVERT #? ?([A-Z]+) TO #? ?([A-Z]+)(?:\+#C)?")
def _convert(
    game: Position,
    seat: int,
    price: str | None,
    source: str,
    amount: str | None,
    target: str,
    coins: str | None,
) -> list[Reading]:
    paid, gained = int(price or 0) or 1, int(amount or 0) or 1
    source, target = _good(source), _good(target)
    if (source, gained, target) == ("W", 1, "BRIDGE"):
        if paid != (due := tables().spaces[Space.ACTE._number].price.workers):
            raise TerraMysticaError(f"a bridge costs {due} W")
        return _action(game, seat, "ACTE")
    if (source, target) == ("W", "P"):
        fault = f"the darklings ordain {_span('ordain')} workers, for a priest each"
        return _only(_id("ordain", amount=paid if paid == gained else 0, fault=fault))
    rates = [it for it in conversions() if (it.source, it.target) == (source, target)]
    for rate in rates:
        times = paid // rate.price
        if (paid, gained, int(coins or 0)) == (
            times * rate.price,
            times * rate.gain,
            times * rate.coins,
        ):
            return _only(_id("convert", conversions().index(rate)), times)
    if not rates or coins:
        raise TerraMysticaError(
            f"{source} cannot be converted to {target}" + " at that rate" * bool(rates)
        )
    if source == "P" and game._faction(seat) == Faction.DYNION_GEIFR._number:
        raise TerraMysticaError(
            f"their conversion is {next(it for it in conversions() if it.coins)}"
        )
    raise TerraMysticaError(f"{gained} {target} costs {rates[0].price * gained} {source}")


@_command(r"CONVERT #? ?([A-Z]+) TO #C\+#W")
def _convert_coins_first(
    game: Position, seat: int, price: str | None, source: str, coins: str, workers: str
) -> list[Reading]:
    return _convert(game, seat, price, source, workers, "W", coins)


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
        named = (int(amount), game._leech_gain(seat, int(amount)))
        for index, power in powers.items():
            if power in named[: 1 + (verb == "LEECH")]:
                return _only(action, 1, index)
        if verb == "LEECH" and builder is None and not game.rules.strict_leech:
            return _only(ID.LOOSE_LEECH, 1, min(int(amount), LIMIT.ARGUMENT))
    wanted = (f" of {amount} power" if amount else "") + (f" from {builder}" if builder else "")
    made = ", ".join(f"{offer.power} from {name_of(game, offer.source)}" for _, offer in offers)
    raise IllegalActionError(
        f"{name_of(game, seat)} have no offer{wanted} to answer"
        + (f": they are offered {made}" if made else "")
    )


@_command(r"\+#?(FAV\d+)")
def _favor(game: Position, seat: int, count: str | None, tile: str) -> list[Reading]:
    return _only(_id("favor", FavorTile(tile)._number), int(count or 1))


@_command(r"\+#?(TW\d+)")
def _town(game: Position, seat: int, count: str | None, tile: str) -> list[Reading]:
    return _only(_id("town", TownTile(tile)._number), int(count or 1))


@_command(r"\+#? ?(FIRE|WATER|EARTH|AIR)")
def _climb(game: Position, seat: int, count: str | None, cult: str) -> list[Reading]:
    steps, track = int(count or 1), Cult(cult)._number
    singly = [(_id("cult", track, 1), 0)] * steps
    if steps == 1 and game._raw_turn().held_back >> track & 1:
        return [singly, [(_id("use_key", track), 0)]]
    at_once = id_of("cult", track, steps) if steps > 1 else None
    return [singly] if at_once is None else [[(at_once, 0)], singly]


@_command(r"USE-KEY (\w+)")
def _use_key(game: Position, seat: int, cult: str) -> list[Reading]:
    return _only(_id("use_key", Cult(cult)._number))


@_command(r"-#? ?(FIRE|WATER|EARTH|AIR)")
def _descend(game: Position, seat: int, count: str | None, cult: str) -> list[Reading]:
    track, due = Cult(cult)._number, game._raw_turn().choices.cult_due
    if count and due and int(count) != due:
        raise IllegalActionError(
            f"{name_of(game, seat)} cannot pay {count} steps on {cult}: the volcano costs {due}"
        )
    return _only(_id("pay_cult", track)) if due else _only(ID.STEP_DOWN + track, int(count or 1))


@_command(rf"-#? ?({'|'.join(_BENEFITS)})")
def _give_up(game: Position, seat: int, count: str | None, benefit: str) -> list[Reading]:
    times, action = int(count or 1), _id("give_up", _BENEFITS.index(benefit))
    if benefit == "SPADE" and times != max(game._raw_player(seat).owed.spades, 1):
        return _only(ID.DROP_SPADE, times)
    return _only(action, 1 if benefit in ("SPADE", "CONVERT_W_TO_P") else times)


@_command(r"([-+])#? ?(C|W|P|PW|VP|POWER|PRIESTS?|WORKERS?|COINS?)(?: FOR [-\w ]+)?")
def _adjust(game: Position, seat: int, sign: str, count: str | None, good: str) -> list[Reading]:
    if int(count or 1) > LIMIT.ARGUMENT:
        raise TerraMysticaError(f"no more than {LIMIT.ARGUMENT} can be adjusted by hand")
    return _only(ID.ADJUST + GOODS.index(_good(good)), 1, int(sign + (count or "1")))


@_command(r"PICK-COLOU?R (\w+)")
def _pick_color(game: Position, seat: int, color: str) -> list[Reading]:
    return _only(_id("pick_color", _color(color)))


@_command(r"UNLOCK-TERRAIN ([-\w]+)")
def _unlock(game: Position, seat: int, color: str) -> list[Reading]:
    return _only(_id("unlock", CODE.TAKE_PRIEST if color == "GAIN-PRIEST" else _color(color)))


@_command(r"REMOVE-TOKEN #")
def _remove_token(game: Position, seat: int, bowl: str) -> list[Reading]:
    return _only(_id("remove_token", int(bowl) - 1, fault="there is no such bowl"))


@_command(r"SETUP ([\w ]+)")
def _setup(game: Position, seat: int, faction: str) -> list[Reading]:
    return _only(_id("faction", Faction(faction)._number))


@_command(r"BID # ON #")
def _bid(game: Position, seat: int, price: str, position: str) -> list[Reading]:
    fault = f"a bid runs from {_span('bid')}, on a position from 1 to {LIMIT.MAX_PLAYERS}"
    return _only(_id("bid", int(position) - 1, int(price), fault=fault))


@_command(r"ACTION (\w+) FOR COINS")
def _buy_action(game: Position, seat: int, space: str) -> list[Reading]:
    return _only(_id("buy_action", Space(space)._number, fault="only ACT1 to ACT6 go for coins"))


@_command(r"SWAP (\w+)(?::| AND | )(\w+)")
def _swap(game: Position, seat: int, *cults: str) -> list[Reading]:
    first, second = sorted(Cult(cult)._number for cult in cults)
    return _only(_id("swap", first, second, fault="a swap takes two different cults"))


@_command(r"TREASURE ([\w ]+)")
def _treasure(game: Position, seat: int, kind: str) -> list[Reading]:
    column = Building.STRONGHOLD if Building(kind) is Building.SANCTUARY else Building(kind)
    return _only(_id("treasure", column._number, fault="a treasure counts D, TP, TE or SH"))


@_command(r"MOVE-TOKENS #")
def _move_tokens(game: Position, seat: int, tokens: str) -> list[Reading]:
    return _only(
        _id("move_tokens", amount=int(tokens), fault=f"{_span('move_tokens')} tokens move")
    )


@_command(r"DEPOSIT #? ?([A-Z]+)")
def _deposit(game: Position, seat: int, count: str | None, good: str) -> list[Reading]:
    if _good(good) not in DEPOSITS:
        raise TerraMysticaError("the safe holds C, W and P")
    return _only(_id("deposit", DEPOSITS.index(_good(good))), int(count or 1))


@_command(r"-(FAV\d+)")
def _return_favor(game: Position, seat: int, tile: str) -> list[Reading]:
    return _only(_id("return_favor", FavorTile(tile)._number))


@_command(r"PIECE (ROW|NINTH)")
def _piece(game: Position, seat: int, place: str) -> list[Reading]:
    return _only(_id("piece", PIECE_PLACES.index(place.lower())))


@_command(r"(MARK|UNMARK) (\w+)")
def _mark(game: Position, seat: int, verb: str, color: str) -> list[Reading]:
    return _only(_id(verb.lower(), _color(color)))


@_command(r"CHOOSE (\w+)")
def _choose(game: Position, seat: int, name: str) -> list[Reading]:
    return _only(_on_hex(game, "choose", name))


@_command(r"STOP")
def _stop(game: Position, seat: int) -> list[Reading]:
    return _only(ID.STOP)


@_command(r"FORFEIT")
def _forfeit(game: Position, seat: int) -> list[Reading]:
    return [[(ID.RESIGN, 1)]]


@_command(r"(DONE|WAIT|RESIGN|RAVEN VP|GAIN P3 FOR VP)")
def _plain(game: Position, seat: int, words: str) -> list[Reading]:
    actions = {"DONE": ID.DONE, "RESIGN": ID.RESIGN, "RAVEN VP": ID.RAVEN_VP}
    return [[]] if words == "WAIT" else _only(actions.get(words, ID.GAIN_TOKEN))
