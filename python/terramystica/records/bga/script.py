"""Turning a log's lines into steps, without regard to the position."""

from __future__ import annotations

import re
from typing import TypeVar

from terramystica._core import ID, LIMIT
from terramystica._model.goods import Goods
from terramystica.enums import Building, Cult, Terrain
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.bga import exchange, guesses, order, steps
from terramystica.records.bga.log import Line
from terramystica.records.bga.opening import opening, start_colors
from terramystica.records.bga.rates import Conversion
from terramystica.records.bga.table import Table
from terramystica.records.errors import at_line

_S = TypeVar("_S", bound=steps.Step)

_IDLE = ("notice", "setting", "assign", "nominate", "bid", "seat")
# These may stand between a line and the one that completes it, and move nothing on.
_ASIDES = ("score", "leech", "decline", "coin", "income", "reward", "power")
_FOLLOWS = {"income": ("", "cleanup"), "action": ("income",), "cleanup": ("action",)}
_BOUGHT = re.compile(r"(?:worker|priest|coin|power)s?\b.* \d+ spade")
_TILE_ACTION = re.compile(r"action (BON\d+)")
_PRICE = re.compile(r"(\d+) workers? (\d+) coins?")


class Writer:
    """Holds what later lines refer back to, or complete."""

    def __init__(self, table: Table, lines: list[Line]) -> None:
        self._table, self._colors = table, start_colors(table, lines)
        self._lines = lines
        self._steps = opening(table, self._colors)
        self._line = self._seat = 0  # of the line under way
        self._phase, self._round = "", 0
        self._round_start = guesses.RoundStart(0, -1, 0)
        self._round_end: guesses.RoundEnd | None = None
        self._bonus: dict[int, guesses.Bonus] = {}  # the tile that each seat holds
        # Guesses for the next round, and those for this one until its first action.
        self._untested: list[guesses.Guess] = []
        self._in_force: list[guesses.Guess] = []
        self._order = guesses.TurnOrder(0, -1, is_idle=True) if table.players > 2 else None
        self._is_whole = False
        self._action = steps.NextAction(0, -1)  # the last
        self._has_acted = False  # in the turn of `_action`, beyond converting
        self._transformed: set[str] = set()  # by the action under way
        self._climbs: dict[Cult, tuple[int, int]] | None = None  # for the turn's towns
        self._rest: steps.Rest | None = None
        self._priest: steps.Priest | None = None  # sent, and waiting for its steps
        self._favor: guesses.Favor | None = None  # likewise
        self._passing: int | None = None  # a seat that has yet to choose its tile
        self._measures: dict[int, int] = {}  # by seat, what the extra final tile counts
        self._scored: set[int] = set()  # the seats whose final VP are all told

    def script(self) -> list[steps.Step]:
        for line in order.in_engine_order([it for it in self._lines if it.kind not in _IDLE]):
            try:
                self.add(line)
            except TerraMysticaError as error:
                raise at_line(line.number, error) from None
        return self.finish(self._lines[-1].number)

    def add(self, line: Line) -> None:
        kind, seat = line.kind, self._table.seats.get(line.speaker, -1)
        if line.speaker and seat < 0:
            raise RecordError("this player has no seat")
        rest, self._line, self._seat = self._rest, line.number, seat
        if kind not in _ASIDES:
            self._close(kind)
        if not hasattr(self, f"_on_{kind}"):
            raise RecordError("this is a line of a fan faction, and none plays")
        if self._phase != "final" or kind in ("score", "end"):
            getattr(self, f"_on_{kind}")(line)
        elif kind not in ("convert", "exchange", "rest"):  # the engine makes these by itself
            raise RecordError("this comes after the final scoring has begun")
        if rest is not None and rest is self._rest and rest.seat == seat and kind not in _ASIDES:
            rest.ends_turn = False
        if vp := line.amount("vp") - line.amount("paid_vp"):
            self._add(steps.Score(*self._at, vp, line.part("source") == "witches ability"))

    def finish(self, last: int) -> list[steps.Step]:
        self._line, self._seat = last, -1
        if self._priest is not None:
            self._add(self._priest)
        self._guess_order()
        if self._table.has_final_tile:
            self._add(guesses.Final(*self._at, self._measures, is_idle=self._phase != "final"))
        if self._passing is not None:
            self._table.notes.append("the last pass is not played: the log ends before its tile")
        is_whole = self._is_whole or len(self._scored) == self._table.players
        return [*self._steps, steps.End(*self._at, is_whole, self._passing)]

    @property
    def _at(self) -> tuple[int, int]:
        return self._line, self._seat

    def _add(self, step: _S) -> _S:
        self._steps.append(step)
        if isinstance(step, steps.Commands) and step.seat in self._bonus:
            for tile in _TILE_ACTION.findall(step.text):
                self._bonus[step.seat].used = tile
        return step

    def _play(self, commands: str) -> None:
        if "|" in commands:
            self._add(guesses.Either(*self._at, commands.split("|")))
        else:
            self._add(steps.Commands(*self._at, commands))

    def _close(self, kind: str) -> None:
        """A priest or a favor tile whose marker cannot move may have no line for its steps."""
        if self._priest is not None and kind != "climb":
            self._add(self._priest)
            self._priest = None
        if self._favor is not None and kind != "favor":
            self._add(self._favor)
        self._favor = None
        if self._round_end is not None:
            self._round_end.is_complete = True

    def _begin(self, acts: bool = True) -> None:
        if self._phase != "action":
            raise RecordError("this is an action, and no action phase has begun above it")
        if self._passing is not None:
            raise RecordError("the pass above lacks its line on the bonus tile")
        self._action, self._has_acted = self._add(steps.NextAction(*self._at)), acts
        self._transformed.clear()
        self._climbs = self._rest = None
        while self._in_force:
            self._in_force.pop().is_idle = False

    def _begin_turn(self) -> None:
        """For what may come before the action."""
        if self._phase == "action" and self._seat != self._action.seat:
            self._begin(acts=False)

    def _guess_order(self) -> None:
        if self._order is not None:
            self._order.line = self._line
            self._untested.append(self._add(self._order))
            self._order = None

    def _pick_colors(self) -> None:
        if not self._round:
            self._steps += [guesses.StartColor(*self._at, self._colors)] * len(self._colors)

    # The kinds that a row of wordings.py spells out

    def _on_action(self, line: Line) -> None:
        self._begin()
        self._on_choice(line)

    def _on_choice(self, line: Line) -> None:
        if line.part("count") != "0" or "{count}" not in line.commands:
            self._play(line.commands.format_map(line.parts))
        while self._phase == "income" and self._in_force:  # a tile's priest or coins may be spent
            self._in_force.pop().is_idle = False

    def _on_trade(self, line: Line) -> None:
        if self._round_end is not None:
            self._round_end.exchangers.add(self._seat)
        if line.commands:
            self._on_choice(line)

    def _on_power(self, line: Line) -> None:
        self._add(steps.StrongholdPower(*self._at, line.amount()))

    def _on_convert(self, line: Line) -> None:
        if line.part("count") != "0":
            self._convert(line.commands.format_map(line.parts))

    def _on_exchange(self, line: Line) -> None:
        commands, vp = exchange.split(line.part("price"), line.part("gain"), self._own_rates())
        if commands:
            self._convert(commands)
        if vp:
            self._add(steps.Score(*self._at, vp))

    def _own_rates(self) -> tuple[Conversion, ...]:
        return ()

    def _convert(self, commands: str) -> None:
        self._begin_turn()
        self._add(steps.Conversion(*self._at, commands))
        if self._phase == "action" and self._has_acted:
            self._action.later.append((self._line, commands))

    def _on_rest(self, line: Line) -> None:
        if self._phase == "action" and self._seat == self._action.seat and self._passing is None:
            self._rest = self._add(steps.Rest(*self._at, self._has_acted))

    # The course of the game

    def _on_phase(self, line: Line) -> None:
        name = line.part("of")
        if self._phase not in _FOLLOWS.get(name, ("action",)):
            raise RecordError("the heading of a phase is missing above this one")
        self._phase, self._round_end, self._rest = name, None, None
        self._round += name == "income"
        self._action = steps.NextAction(0, -1)
        self._transformed.clear()
        self._add(steps.Heading(*self._at, name, self._round))
        if self._round > LIMIT.ROUNDS:
            raise RecordError(f"a game has {LIMIT.ROUNDS} rounds")
        if name == "income":
            self._in_force, self._untested = self._untested, []
        elif name == "action":
            self._round_start = self._start_round()
        elif name == "cleanup":
            self._round_end = self._add(guesses.RoundEnd(*self._at, self._round))

    def _start_round(self) -> guesses.RoundStart:
        return self._add(guesses.RoundStart(*self._at, self._round))

    def _on_end(self, line: Line) -> None:
        self._is_whole = self._phase == "final"

    def _on_pass(self, line: Line) -> None:
        self._begin()
        self._guess_order()
        if self._round == LIMIT.ROUNDS:
            self._play("pass")
        else:
            self._passing = self._seat

    def _on_pick(self, line: Line) -> None:
        if self._round and self._passing != self._seat:
            raise RecordError("no pass above leads to this bonus tile")
        if self._seat in self._bonus:
            self._bonus[self._seat].is_last = False
        pick = self._add(guesses.Bonus(*self._at, line.amount(), is_idle=True))
        self._bonus[self._seat], self._passing = pick, None
        self._untested.append(pick)

    def _on_income(self, line: Line) -> None:
        if self._phase != "income" or self._seat not in self._bonus:
            raise RecordError("no income is due here")
        goods = exchange.goods_in(line.part("gain"))
        self._bonus[self._seat].income = Goods(goods["C"], goods["W"], goods["P"], goods["PW"])

    def _on_reward(self, line: Line) -> None:
        if self._round_end is None:
            raise RecordError("no cult bonus is due here")
        if line.amount():
            what = line.part("gain")
            self._round_end.rewards[self._seat] = (what + "s" * (what != "power"), line.amount())

    def _on_score(self, line: Line) -> None:
        source = line.part("source")
        if source == "scoring tile bonus":
            self._round_start.vp.add(line.amount("vp"))
        elif source == "bonus card" and self._seat in self._bonus:
            self._bonus[self._seat].scores = True
        elif "final scoring" in source and line.part("count"):
            self._measures[self._seat] = line.amount()
        elif source == "resource scoring":
            self._scored.add(self._seat)

    # The map

    def _on_prepare(self, line: Line) -> None:
        if self._round:
            raise RecordError("only a starting hex is transformed without a cost")

    def _on_place(self, line: Line) -> None:
        if self._round:
            raise RecordError("the starting dwellings have all been placed")
        self._pick_colors()
        self._play(f"build {_hex(line)}")

    def _on_build(self, line: Line) -> None:
        cost, hex = line.part("cost"), _hex(line)
        is_jump = "+" in cost
        if is_jump or hex not in self._transformed or self._seat != self._action.seat:
            self._begin()
        self._transformed.clear()
        ride = "action ACTW. " if "ride" in cost else ""
        self._add(steps.Building(*self._at, f"{ride}build {hex}", hex, _price(cost)))

    def _on_stop(self, line: Line) -> None:
        self._transformed.clear()

    def _on_upgrade(self, line: Line) -> None:
        cost, hex = line.part("cost"), _hex(line)
        self._begin()
        free = "action ACTS. " if "swarmlings" in cost else ""
        commands = f"{free}upgrade {hex} to {Building(line.part('to'))}"
        self._add(steps.Building(*self._at, commands, hex, _price(cost)))

    def _on_spade(self, line: Line) -> None:
        self._begin()
        self._play("action BON1")

    def _on_transform(self, line: Line) -> None:
        cost, hex, to = line.part("cost"), _hex(line), Terrain(line.part("to"))
        commands = [
            f"action {name}" for words, name in order.SPADE_ACTIONS.items() if words in cost
        ]
        if not order.uses_held_spades(line):
            self._begin()
        text = ". ".join([*commands, f"transform {hex} to {to}"])
        buys = to is Terrain.VOLCANO or _BOUGHT.search(cost) is not None
        self._add(steps.Transformation(*self._at, text, hex, Terrain(line.part("was")), buys))
        self._transformed.add(hex)
        if to is Terrain.VOLCANO:
            self._add(guesses.Sacrifice(*self._at, [it for it in Cult if it.lower() in cost]))

    def _on_landscape(self, line: Line) -> None:
        if not line.part("river"):
            self._add(steps.Building(*self._at, f"landscape {_hex(line)}", _hex(line)))
            return
        is_special = "bonus card" in line.part("cost")
        if is_special or self._seat != self._action.seat or self._rest or not self._has_acted:
            self._begin()
        if is_special:
            self._play("action BON1")
        self._add(guesses.RiverHex(*self._at, "landscape", _hex(line)))

    def _on_town(self, line: Line) -> None:
        if line.part("river"):
            self._begin_turn()
            self._add(guesses.RiverHex(*self._at, "connect", _hex(line)))
        self._climbs = {}

    def _on_tile(self, line: Line) -> None:
        self._climbs = {} if self._climbs is None else self._climbs
        self._add(steps.Town(*self._at, line.amount("vp"), self._climbs))

    # Tracks

    def _on_priest(self, line: Line) -> None:
        self._begin()
        self._play("action ACT2")
        self._add(steps.KeptPriest(*self._at))

    def _on_send(self, line: Line) -> None:
        self._begin()
        self._priest = steps.Priest(*self._at, Cult(line.part("cult")), not line.part("back"))

    def _on_climb(self, line: Line) -> None:
        priest, cult = self._priest, Cult(line.part("cult"))
        if priest is not None and (priest.seat, priest.cult) == (self._seat, cult):
            priest.steps, self._priest = line.amount(), None
            self._add(priest)
        elif priest is None and self._climbs is not None and self._seat == self._action.seat:
            self._climbs[cult] = (line.amount("power"), line.amount())
        else:
            raise RecordError("no priest or town above leads to these steps")

    def _on_temple(self, line: Line) -> None:
        self._pick_colors()
        self._favor = guesses.Favor(*self._at)

    def _on_favor(self, line: Line) -> None:
        self._pick_colors()
        self._add(guesses.Favor(*self._at, Cult(line.part("cult")), line.amount()))

    def _on_advance(self, line: Line) -> None:
        command = "advance ship" if line.part("track") == "shipping" else "advance dig"
        if order.pays_priest(line):  # else a landscape offers it
            self._begin()
        if order.is_choice_of_level(line):
            self._play(command)

    # Offers

    def _on_leech(self, line: Line) -> None:
        self._add(steps.Answer(*self._at, ID.LEECH, _hex(line), line.amount()))

    def _on_decline(self, line: Line) -> None:
        self._add(steps.Answer(*self._at, ID.DECLINE, _hex(line), 0))

    def _on_coin(self, line: Line) -> None:
        self._add(steps.Answer(*self._at, ID.CAMP_COIN, _hex(line), 0))


def _hex(line: Line) -> str:
    return (line.part("hex") or line.part("river")).upper()


def _price(cost: str) -> tuple[int, int] | None:
    match = _PRICE.fullmatch(cost)
    return (int(match[1]), int(match[2])) if match else None
