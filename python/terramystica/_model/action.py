"""Actions: integers that know what they mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

from terramystica import _core
from terramystica._model.factions import Faction
from terramystica._model.layout import Layout
from terramystica._model.names import ActionKind, Building, Cult, Terrain
from terramystica._model.spaces import Space
from terramystica._model.tiles import BonusTile, FavorTile, TownTile
from terramystica.errors import IllegalActionError

BENEFITS = (
    *("SPADE", "BRIDGE", "FREE_D", "FREE_TP", "FREE_TF"),
    *("3CONVERT_W_TO_P", "GAIN_P3_FOR_VP", "CULT"),
)
PIECE_PLACES = ("row", "ninth")
DEPOSITS = ("C", "W", "P")


def _describe_fan(
    kind: ActionKind, index: int, amount: int, hex: str | None
) -> tuple[str, dict[str, Any]] | None:
    """The same for the kinds that only fan factions have."""
    part: object
    match kind:
        case "swap":
            first, second = Cult._of(index), Cult._of(amount)
            return f"swap {first}:{second}", {"cult": first, "other_cult": second}
        case "treasure":
            return f"treasure {(part := Building._of(index))}", {"building": part}
        case "move_tokens":
            return f"move-tokens {amount}", {"amount": amount}
        case "deposit":
            return f"deposit 1{DEPOSITS[index]}", {"option": DEPOSITS[index], "amount": 1}
        case "return_favor":
            return f"-{(part := FavorTile._of(index))}", {"tile": part}
        case "buy_action":
            return f"action {(part := Space._of(index))} for coins", {"space": part}
        case "piece":
            return f"piece {PIECE_PLACES[index]}", {"option": PIECE_PLACES[index]}
        case "mark" | "unmark":
            return f"{kind} {(part := Terrain._of(index))}", {"terrain": part}
        case "choose":
            return f"choose {hex}", {}
    return None


def _describe(
    kind: ActionKind, index: int, amount: int, hex: str | None
) -> tuple[str, dict[str, Any]]:
    """The notation and the parts of an action, but for a bridge."""
    part: object
    match kind:
        case "pass":
            part = BonusTile._at(index)
            return f"pass {part or ''}".strip(), {"tile": part}
        case "action":
            return f"action {(part := Space._of(index))}", {"space": part}
        case "send":
            part = Cult._of(index)
            return f"send p to {part} for {amount}", {"cult": part, "amount": amount}
        case "advance":
            return f"advance {('ship', 'dig')[index]}", {"track": ("shipping", "digging")[index]}
        case "burn":
            return f"burn {amount}", {"amount": amount}
        case "convert":
            from terramystica._model.ids import conversions

            return f"convert {(part := str(conversions()[index]))}", {"conversion": part}
        case "ordain":
            return f"convert {amount}W to {amount}P", {"amount": amount}
        case "favor" | "town":
            part = FavorTile._of(index) if kind == "favor" else TownTile._of(index)
            return f"+{part}", {"tile": part}
        case "cult":
            part = Cult._of(index)
            return f"+{amount if amount > 1 else ''}{part}", {"cult": part, "amount": amount}
        case "use_key":
            return f"use-key {(part := Cult._of(index))}", {"cult": part}
        case "pay_cult":
            return f"-{(part := Cult._of(index))}", {"cult": part}
        case "pick_color":
            return f"pick-color {(part := Terrain._of(index))}", {"terrain": part}
        case "unlock":
            part = None if index == _core.CODE.TAKE_PRIEST else Terrain._of(index)
            return f"unlock-terrain {part or 'gain-priest'}", {"terrain": part}
        case "give_up":
            return f"-{BENEFITS[index]}", {"benefit": BENEFITS[index]}
        case "remove_token":
            return f"remove-token {index + 1}", {"bowl": index}
        case "faction":
            return f"setup {(part := Faction._of(index))}", {"faction": part}
        case "bid":
            return f"bid {amount} on {index + 1}", {"position": index, "amount": amount}
        case "build" | "landscape":
            return f"{kind} {hex}", {"building": Building._of(index)}
        case "upgrade":
            return f"upgrade {hex} to {(part := Building._of(index))}", {"building": part}
        case "transform":
            return f"transform {hex} to {(part := Terrain._of(index))}", {"terrain": part}
        case "connect":
            return f"connect {hex}", {}
    spelled = {"camp_coin": "coin", "raven_vp": "raven vp", "gain_token": "gain P3 for VP"}
    return _describe_fan(kind, index, amount, hex) or (spelled.get(kind, kind.value), {})


class Action(int):
    """One decision, as its id. `str()` gives ledger notation; a part that it lacks is None.

    >>> action = tm.Action(633)
    >>> str(action), action.kind == "build", action.hex
    ('build E6', True, 'E6')

    Attributes:
        kind: What it does.
        hex: Where; for a bridge, its upper end.
        other_hex: A bridge's lower end.
        building: What `build`, `upgrade` or `landscape` puts down, or what `treasure` counts.
        terrain: What `transform` makes, or the colour of `pick_color`, `unlock`, `mark` or
            `unmark`.
        tile: The tile that `pass`, `favor` or `town` takes, or that `return_favor` returns.
        space: The power action or special action of `action` or `buy_action`.
        cult: The track of `send`, `cult`, `use_key` or `pay_cult`; the first of `swap`.
        other_cult: The second track of `swap`.
        amount: The steps of `send` or `cult`, the workers of `ordain`, the price of `bid`, or the
            tokens of `move_tokens`.
        option: `"C"`, `"W"` or `"P"` for `deposit`; `"row"` or `"ninth"` for `piece`.
        track: `"shipping"` or `"digging"`, for `advance`.
        conversion: As in `"3PW to 1W"`.
        benefit: What `give_up` gives up, as ledgers spell it.
        bowl: The index in `Player.power` from which `remove_token` takes.
        faction: The faction picked or nominated.
        position: The place in the turn order, from 0, of the faction that `bid` is for.
    """

    kind: ActionKind
    hex: str | None = None
    other_hex: str | None = None
    building: Building | None = None
    terrain: Terrain | None = None
    tile: BonusTile | FavorTile | TownTile | None = None
    space: Space | None = None
    cult: Cult | None = None
    other_cult: Cult | None = None
    option: str | None = None
    amount: int | None = None
    track: str | None = None
    conversion: str | None = None
    benefit: str | None = None
    bowl: int | None = None
    faction: Faction | None = None
    position: int | None = None
    _board: Map
    _text: str

    def __new__(cls, id: SupportsIndex, board: Layout | str | None = None) -> Action:
        """The action with this id on `board`, by default the original one."""
        return Map.of(board)._action(id)

    @classmethod
    def _make(cls, number: int, board: Map) -> Action:
        kind_number, index, amount, cell = _core.decode(number)
        if kind_number == 0:
            raise IllegalActionError(f"no action has the id {number}", code="unknown_action")
        kind = ActionKind._of(kind_number - 1)
        hex = board._name_at(cell) if number >= _core.ID.ON_HEX else None
        other = board._name_at(cell, index) if kind == "bridge" else hex
        if number >= _core.ID.ON_HEX and not (hex and other):
            raise IllegalActionError(
                f"action {number} is on a hex that this board lacks", code="unknown_action"
            )
        if kind == "bridge":
            text, parts = f"bridge {hex}:{other}", {"other_hex": other}
        else:
            text, parts = _describe(kind, index, amount, hex)
        action = int.__new__(cls, number)
        vars(action).update(parts, kind=kind, hex=hex, _board=board, _text=text)
        return action

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {int(self)}: {self._text}>"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("an Action cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("an Action cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Action, (int(self), self._board)


class Map(Layout):
    """A layout that can be played on: it has an `Action` for each id."""

    __slots__ = ()

    if TYPE_CHECKING:

        def _action(self, action: SupportsIndex) -> Action: ...

    def _make_action(self, number: int) -> Action:
        return Action._make(number, self)
