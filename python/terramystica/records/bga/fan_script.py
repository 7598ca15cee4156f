"""Turning the lines of a game with fan factions into steps."""

from __future__ import annotations

import re

from terramystica._core import LIMIT, own_rates, scored_rounds
from terramystica.enums import Building, Cult, Faction, Space, Terrain
from terramystica.errors import RecordError
from terramystica.records.bga import exchange, fan_steps, guesses, steps
from terramystica.records.bga.log import Line
from terramystica.records.bga.rates import GOODS, Conversion, conversions
from terramystica.records.bga.script import Writer
from terramystica.records.bga.table import Table
from terramystica.records.errors import at_line

_POWER_ACTIONS = {
    good: space
    for space in Space
    for good, amount in zip(GOODS, space.info.goods, strict=False)
    if amount
}


class FanWriter(Writer):
    def __init__(self, table: Table, lines: list[Line]) -> None:
        for line in table.entries:
            if table.faction(line) is Faction.CHANGELINGS:
                raise at_line(line.number, "how a log words the Changelings' moves is not known")
        super().__init__(table, lines)
        self._factions = {table.seats[it.speaker]: table.faction(it) for it in table.seatings}
        self._strongholds: set[int] = set()  # the seats that have built theirs
        self._level = ""  # the Snow Shamans', which is logged ahead of their pass
        self._start_cult: list[Cult] = []
        self._round_starts: dict[int, guesses.RoundStart] = {}
        self._transformations: dict[str, steps.Transformation] = {}  # the last of each hex
        self._previous: Line | None = None  # the last line of a move

    def add(self, line: Line) -> None:
        super().add(line)
        if line.kind not in ("score", "leech", "decline"):
            self._previous = line

    def _is(self, faction: Faction) -> bool:
        return self._factions.get(self._seat) is faction

    def _follows(self, *kinds: str) -> bool:
        """Whether the line before is one of these, and by the same player."""
        last = self._previous
        return bool(last and last.kind in kinds and self._table.seats[last.speaker] == self._seat)

    # Where the usual lines mean something else

    def _pick_colors(self) -> None:
        super()._pick_colors()
        if not self._round and Faction.DJINN in self._factions.values():
            self._add(fan_steps.StartCult(*self._at, self._start_cult))

    def _start_round(self) -> guesses.RoundStart:
        """A faction may score the tiles of other rounds, so those are guessed ahead."""
        now = self._round
        scored = {n for it in self._factions.values() for n in scored_rounds(it._number, now)}
        if scored <= {now}:
            return super()._start_round()
        for number in sorted({now, *scored}, key=lambda n: (n - now) % LIMIT.ROUNDS):
            if number not in self._round_starts:
                guess = guesses.RoundStart(*self._at, number, is_grouped=False)
                self._round_starts[number] = self._add(guess)
        return self._round_starts[now]

    def _own_rates(self) -> tuple[Conversion, ...]:
        faction = self._factions.get(self._seat)
        own = own_rates(faction._number, self._seat in self._strongholds) if faction else []
        return tuple(conversions()[number] for number in own)

    def _on_score(self, line: Line) -> None:
        if not (self._is(Faction.TIME_TRAVELLERS) and line.part("source") == "scoring tile bonus"):
            super()._on_score(line)

    def _on_temple(self, line: Line) -> None:
        if self._round or not self._is(Faction.DYNION_GEIFR):  # their first comes by itself
            super()._on_temple(line)

    def _on_favor(self, line: Line) -> None:
        if self._round or not self._is(Faction.DYNION_GEIFR):
            super()._on_favor(line)

    def _on_climb(self, line: Line) -> None:
        if self._round:
            super()._on_climb(line)
        elif self._is(Faction.DJINN):  # any others are of the Atlanteans' town tile
            self._start_cult.append(Cult(line.part("cult")))

    def _on_upgrade(self, line: Line) -> None:
        super()._on_upgrade(line)
        if Building(line.part("to")) is Building.STRONGHOLD:
            self._strongholds.add(self._seat)

    def _on_transform(self, line: Line) -> None:
        super()._on_transform(line)
        if isinstance(step := self._steps[-1], steps.Transformation):
            self._transformations[step.hex] = step

    def _on_build(self, line: Line) -> None:
        """The Architects' bridges save spades only if `build` does the transforming too."""
        hex = line.part("hex").upper()
        is_saving = self._is(Faction.ARCHITECTS) and self._seat == self._action.seat
        if not (is_saving and hex in self._transformed):
            super()._on_build(line)
            return
        self._transformed.clear()
        step = self._transformations[hex]
        place = next(index for index, it in enumerate(self._steps) if it is step)
        opening = step.text.rpartition(". ")[0]
        self._steps[place : place + 1] = [steps.Commands(step.line, step.seat, opening or "wait")]
        self._add(fan_steps.SavingBuild(*self._at, f"build {hex}", hex))

    def _on_town(self, line: Line) -> None:
        super()._on_town(line)
        self._action.town_sites.append(line.part("hex").upper())

    def _on_pass(self, line: Line) -> None:
        super()._on_pass(line)
        if self._round == LIMIT.ROUNDS:
            self._take_level()

    def _on_pick(self, line: Line) -> None:
        if not (self._is(Faction.ARCHIVISTS) and self._seat in self._strongholds):
            super()._on_pick(line)
            self._take_level()
        elif self._follows("pick"):
            self._bonus[self._seat].coins += line.amount()
        else:
            self._on_two_picks(line)

    def _take_level(self) -> None:
        if self._level:
            self._play(self._level)
        self._level = ""

    # Their own lines

    def _on_two_picks(self, line: Line) -> None:
        if self._passing != self._seat or not self._is(Faction.ARCHIVISTS):
            raise RecordError("no pass of the Archivists above leads to two bonus tiles")
        self._bonus[self._seat].is_last = False
        pick = self._add(fan_steps.TwoBonuses(*self._at, line.amount(), is_idle=True))
        self._bonus[self._seat], self._passing = pick, None
        self._untested.append(pick)

    def _on_sequel(self, line: Line) -> None:
        """It tells only that the turn goes on."""

    def _on_free_dwelling(self, line: Line) -> None:
        hex = line.part("hex").upper()
        self._add(steps.Building(*self._at, f"build {hex}", hex))

    def _on_river_dwelling(self, line: Line) -> None:
        self._begin()
        self._add(guesses.RiverHex(*self._at, "build", line.part("river").upper()))

    def _on_tokens(self, line: Line) -> None:
        labels = [line.part(name).upper() for name in ("river", "other") if line.part(name)]
        if len(labels) != line.amount():
            raise RecordError("this does not name a river hex for each token")
        self._begin()
        self._add(fan_steps.RiverTokens(*self._at, labels))

    def _on_burn(self, line: Line) -> None:
        if not self._is(Faction.CHILDREN_OF_THE_WYRM):
            raise RecordError("only the Children of the Wyrm get more power than they sacrifice")
        self._on_convert(line)

    def _on_exchange_favor(self, line: Line) -> None:
        self._begin()
        self._add(fan_steps.ReturnedFavor(*self._at, line.amount()))

    def _on_treasure_steps(self, line: Line) -> None:
        if not self._follows("treasure_steps"):
            self._begin()
        climb = ". ".join([f"+{line.part('cult')}"] * line.amount())
        self._add(fan_steps.Spending(*self._at, climb, "action ACTO. treasure SH", "cult_steps"))

    def _on_deposit(self, line: Line) -> None:
        goods = +exchange.goods_in(line.part("gain"))
        if line.part("source") == "power action" and not self._follows("action", "priest"):
            if len(goods) != 1 or not goods.keys() <= _POWER_ACTIONS.keys():
                raise RecordError("no power action gives these goods")
            self._begin()
            self._play(f"action {_POWER_ACTIONS[next(iter(goods))]}")
        for good, count in goods.items():
            self._play(f"deposit {count}{good}")
        while self._phase == "income" and self._in_force:  # a tile's goods may go in
            self._in_force.pop().is_idle = False

    def _on_marks(self, line: Line) -> None:
        words = re.findall("[a-z]+", line.part("changes"))
        changes = list(zip(words[::2], words[1::2], strict=False))
        if len(words) % 2 or any(change.count("markers") != 1 for change in changes):
            raise RecordError("cannot read these changes of the colour wheel")
        if self._phase == "action" and self._seat != self._action.seat:
            self._begin()
        self._on_trade(line)
        marks = [
            f"unmark {Terrain(new)}" if old == "markers" else f"mark {Terrain(old)}"
            for old, new in changes
        ]
        self._add(fan_steps.Spending(*self._at, ". ".join(marks), "action ACTJ", "unlocks"))

    def _on_flow(self, line: Line) -> None:
        self._begin()
        self._add(fan_steps.Flow(*self._at, line.part("hex").upper(), line.part("other").upper()))

    def _on_level(self, line: Line) -> None:
        self._level = "advance ship" if line.part("track") == "shipping" else "advance dig"
