"""Actions: integers that know what they mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

from terramystica import _core
from terramystica._core import CODE, ID, LIMIT
from terramystica._model.factions import Faction
from terramystica._model.layout import Layout
from terramystica._model.names import ActionKind, Building, Cult, Terrain
from terramystica._model.spaces import Space
from terramystica._model.tiles import BonusTile, FavorTile, TownTile

# The part that the core's subject of each kind stands for, and the values that it numbers.
_SUBJECTS: dict[str, tuple[str, Any]] = {
    kind: subject
    for kinds, subject in {
        "pass": ("tile", BonusTile),
        "favor return_favor": ("tile", FavorTile),
        "town": ("tile", TownTile),
        "action buy_action": ("space", Space),
        "send cult use_key pay_cult swap": ("cult", Cult),
        "build upgrade landscape treasure": ("building", Building),
        "transform": ("terrain", Terrain),
        "pick_color unlock mark unmark": ("terrain", tuple(Terrain)[: LIMIT.COLORS]),
        "advance": ("track", ("shipping", "digging")),
        "give_up": ("benefit", CODE.BENEFITS),
        "deposit": ("option", CODE.GOODS),
        "piece": ("option", CODE.PIECE_PLACES),
        "faction": ("faction", Faction),
        "remove_token": ("bowl", None),
        "bid": ("position", None),
    }.items()
    for kind in kinds.split()
}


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
        text = _core.action_text(board, number)
        kind_number, subject, amount, cell = _core.decode(number)
        kind = ActionKind._of(kind_number - 1)
        parts: dict[str, Any] = {"hex": board._name_at(cell) if number >= ID.ON_HEX else None}
        if kind in _SUBJECTS:
            name, values = _SUBJECTS[kind]
            parts[name] = dict(enumerate(values)).get(subject) if values else subject
        if kind == "bridge":
            parts["other_hex"] = board._name_at(cell, subject)
        elif kind == "convert":
            parts["conversion"] = text.removeprefix("convert ")
        elif kind == "swap":
            parts["other_cult"] = Cult._of(amount)
        elif amount or kind in ("bid", "deposit"):
            parts["amount"] = 1 if kind == "deposit" else amount
        action = int.__new__(cls, number)
        vars(action).update(parts, kind=kind, _board=board, _text=text)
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
