"""Turning a log's lines into steps, without regard to the position."""

from __future__ import annotations

import re
from collections.abc import Callable

from terramystica.records.bga import steps
from terramystica.records.bga.log import Line
from terramystica.records.errors import at_line

_COLORS = {
    "desert": "yellow",
    "plains": "brown",
    "swamp": "black",
    "lakes": "blue",
    "forest": "green",
    "mountains": "gray",
    "wasteland": "red",
}
_BUILDINGS = {"trading": "TP", "temple": "TE", "stronghold": "SH", "sanctuary": "SA"}
_POWER_ACTIONS = {"priest": "ACT2", "worker": "ACT3", "coin": "ACT4"}
# Words in a transformation's cost, or in the source of cult steps, that start a special action.
_SPADE_ACTIONS = {"bonus card": "BON1", "giants stronghold": "ACTG", "nomads stronghold": "ACTN"}
_CULT_ACTIONS = {
    "bonus card action": "BON2",
    "favor tile action": "FAV6",
    "auren stronghold": "ACTA",
}
_GOODS = {"coin": "coins", "worker": "workers", "priest": "priests", "spade": "spades"}
_SOURCES = {
    "(scoring tile bonus)": "round_tile",
    "(bonus card)": "bonus_tile",
    "(witches ability)": "witches",
}
_CONVERSIONS = ("burn", "exchange", "convert")
_BOUGHT = re.compile(
    r"(?:(\d{1,2}) spade\S* \+ )?\d+ (?:worker|priest)s?\b.* (\d{1,2}) spade",
)


def script(lines: list[Line]) -> list[steps.Step]:
    writer = _Writer()
    for line in _in_engine_order(lines):
        writer.add(line)
    return writer.steps


def _in_engine_order(lines: list[Line]) -> list[Line]:
    """Move up what the site lets a player do later than the rules do.

    Conversions that follow a pass go before it, and spades used after the action's building go
    before that. Neither changes the outcome.
    """
    ordered: list[Line] = []
    anchors: dict[str, tuple[int, int]] = {}  # a seat, and the place of its pass or building
    for line in lines:
        kind = "pass" if line.kind in _CONVERSIONS else "build" if _uses_held_spades(line) else ""
        seat, place = anchors.get(kind, (None, 0))
        if seat == line.seat:
            ordered.insert(place, line)
            anchors[kind] = (line.seat, place + 1)
            continue
        if line.kind in ("phase", "power", "upgrade", "pass", "transform"):
            anchors.clear()
        if line.kind == "pass":
            anchors["pass"] = (line.seat, len(ordered))
        elif line.kind in ("build", "landscape"):
            anchors.setdefault("build", (line.seat, len(ordered)))
        ordered.append(line)
    return ordered


def _uses_held_spades(line: Line) -> bool:
    cost = line["cost"]
    return (
        line.kind == "transform"
        and re.match(r"\d+ spade", cost) is not None
        and not any(words in cost for words in _SPADE_ACTIONS)
    )


def _split_exchange(line: Line) -> str:
    """Single conversions with the totals that the log gives."""
    for priests in range(line.count("power") // 5 + 1):
        for workers in range((line.count("power") - 5 * priests) // 3 + 1):
            coins = line.count("power") - 5 * priests - 3 * workers
            unfrocked = priests + line.count("priests") - line.count("new_priests")
            sold = workers + unfrocked + line.count("workers") - line.count("new_workers")
            if min(unfrocked, sold) < 0 or coins + sold != line.count("coins"):
                continue
            # Priests leave first, which makes room for new ones.
            parts = [
                (min(unfrocked, line.count("priests")), 1, "P", "W"),
                (priests, 5, "PW", "P"),
                (unfrocked - line.count("priests"), 1, "P", "W"),
                (workers, 3, "PW", "W"),
                (coins, 1, "PW", "C"),
                (sold, 1, "W", "C"),
            ]
            return ". ".join(f"convert {n * rate}{a} to {n}{b}" for n, rate, a, b in parts if n > 0)
    raise at_line(line.number, "no conversions add up to these totals")


class _Writer:
    """Holds what later lines refer back to."""

    def __init__(self) -> None:
        self.steps: list[steps.Step] = []
        self._phase = steps.Heading(0, -1, "")
        self._round = 0
        self._buildings: dict[str, list[steps.Building]] = {}
        self._bonus: dict[int, steps.BonusTile] = {}  # the tile that each seat holds
        self._transformed: set[str] = set()  # by the action under way
        self._actor = -1
        self._priest: Line | None = None  # sent, and waiting for its steps
        self._town_power: dict[str, int] = {}

    def add(self, line: Line) -> None:
        if self._priest is not None and line.kind not in ("cult", "other"):
            self._send(self._priest, 0)  # the marker could not move
        if line.kind in _CONVERSIONS and line.seat != self._actor and self._phase.name == "action":
            self.steps.append(steps.NextAction(*_at(line), begins=False))
            self._actor = line.seat
        if self._phase.name != "final":
            write: Callable[[Line], None] = getattr(self, f"_on_{line.kind}")
            write(line)
        source = next((name for words, name in _SOURCES.items() if words in line.text), "")
        if source == "bonus_tile" and line.seat in self._bonus:
            self._bonus[line.seat].scores = True
        if line.vp:
            self.steps.append(steps.Score(*_at(line), line.vp, source))

    def _start_action(self, line: Line) -> None:
        self.steps.append(steps.NextAction(*_at(line), begins=True))
        self._actor = line.seat
        self._transformed.clear()

    def _play(self, line: Line, *choices: str) -> None:
        self.steps.append(steps.Commands(*_at(line), list(choices)))

    def _act(self, line: Line, command: str) -> None:
        self._start_action(line)
        self._play(line, command)

    def _put_up(self, line: Line, command: str) -> None:
        building = steps.Building(*_at(line), [command])
        self._buildings.setdefault(line["hex"], []).append(building)
        if line["hex"].startswith("R~"):
            self.steps.append(steps.RiverHex(*_at(line), "landscape", line["hex"][2:]))
        else:
            self.steps.append(building)

    def _send(self, line: Line, count: int) -> None:
        send = f"send p to {line['cult']}"
        slot = [f"{send} for {count}"] if count in (2, 3) else []
        self._play(line, *([f"{send} for 1"] if line["back"] else [*slot, send]))
        self._priest = None

    def _on_phase(self, line: Line) -> None:
        self._phase.is_complete = True
        self._phase = steps.Heading(*_at(line), line["name"])
        self._round += line["name"] == "income"
        self.steps.append(self._phase)

    def _on_other(self, line: Line) -> None:
        if re.search(r"\[[a-j]\d\d?\]$", line.text):
            raise at_line(line.number, f"cannot read this move: {line.text!r}")

    def _on_place(self, line: Line) -> None:
        self._play(line, f"build {line['hex']}")

    def _on_build(self, line: Line) -> None:
        jumps = "+" in line["cost"]
        if jumps or line["hex"] not in self._transformed:
            self._start_action(line)
        ride = "action ACTW. " if "ride" in line["cost"] else ""
        self._put_up(line, f"{ride}build {line['hex']}")

    def _on_landscape(self, line: Line) -> None:
        self._put_up(line, f"landscape {line['hex']}")

    def _on_stop(self, _line: Line) -> None:
        self._transformed.clear()

    def _on_transform(self, line: Line) -> None:
        cost = line["cost"]
        commands = [f"action {name}" for words, name in _SPADE_ACTIONS.items() if words in cost]
        if bought := _BOUGHT.match(cost):
            commands.append(f"dig {int(bought[2]) - int(bought[1] or 0)}")
        if not _uses_held_spades(line):
            self._start_action(line)
        commands.append(f"transform {line['hex']} to {_COLORS.get(line['to'], line['to'])}")
        self._transformed.add(line["hex"])
        self._play(line, ". ".join(commands))

    def _on_upgrade(self, line: Line) -> None:
        kind = next((name for word, name in _BUILDINGS.items() if word in line["to"]), line["to"])
        free = "action ACTS. " if "swarmlings" in line["cost"] else ""
        self._start_action(line)
        self._put_up(line, f"{free}upgrade {line['hex']} to {kind}")

    def _on_bridge(self, line: Line) -> None:
        space = "ACT1" if line["paid"] == "power" else "ACTE"
        self._act(line, f"action {space}. bridge {line['ends'].replace('-', ':')}")

    def _on_power(self, line: Line) -> None:
        spades = "ACT5" if line.count("count") == 1 else "ACT6"
        self._act(line, f"action {_POWER_ACTIONS.get(line['what'], spades)}")

    def _on_send(self, line: Line) -> None:
        self._start_action(line)
        self._priest = line

    def _on_advance(self, line: Line) -> None:
        command = "advance ship" if line["track"] == "shipping" else "advance dig"
        if re.search(r"[1-9] priest", line["cost"]):
            self._act(line, command)
        elif not re.search(r"town bonus|stronghold", line["cost"]):
            self._play(line, command)  # offered by a landscape; the others come by themselves

    def _on_cult(self, line: Line) -> None:
        cult, count, source = line["cult"], line.count("steps"), line["source"]
        if self._priest is not None and self._priest.seat == line.seat and not source:
            self._send(self._priest, count)
            return
        if self._priest is not None:
            self._send(self._priest, 0)
        if source == "favor tile":
            self.steps.append(steps.FavorTile(*_at(line), cult, count))
        elif source in _CULT_ACTIONS:
            space = _CULT_ACTIONS[source]
            self._act(line, f"action {space}. +{'2' if space == 'ACTA' else ''}{cult}")
        elif source:
            self._play(line, f"+{'' if 'cultists' in source else '3'}{cult}")
        else:
            self._town_power[cult] = line.count("power")

    def _on_town(self, line: Line) -> None:
        self._town_power = {}
        if line["hex"].startswith("R~"):
            self.steps.append(steps.RiverHex(*_at(line), "connect", line["hex"][2:]))

    def _on_tile(self, line: Line) -> None:
        self.steps.append(steps.TownTile(*_at(line), line.count("vp"), self._town_power))

    def _on_double(self, line: Line) -> None:
        self._act(line, "action ACTC")

    def _on_ordain(self, line: Line) -> None:
        if count := line.count("count"):
            self._play(line, f"convert {count}W to {count}P")

    def _on_burn(self, line: Line) -> None:
        if count := line.count("count"):
            self._play(line, f"burn {count}")

    def _on_exchange(self, line: Line) -> None:
        if commands := _split_exchange(line):
            self._play(line, commands)

    def _on_convert(self, line: Line) -> None:
        self._play(line, f"convert {line['paid']} to {line['gained']}")

    def _on_leech(self, line: Line) -> None:
        self._answer(line, line.count("power"))

    def _on_decline(self, line: Line) -> None:
        self._answer(line, None)

    def _answer(self, line: Line, power: int | None) -> None:
        for building in reversed(self._buildings.get(line["hex"], [])):
            if building.seat != line.seat and line.seat not in building.answered_by:
                building.answered_by.add(line.seat)
                self.steps.append(steps.Answer(*_at(line), building.seat, power))
                return
        if power is not None:  # the site may log one refusal twice
            raise at_line(line.number, f"nothing built on {line['hex']} offers this power")

    def _on_pass(self, line: Line) -> None:
        self._start_action(line)
        if self._round == 6:
            self._play(line, "pass")

    def _on_pick(self, line: Line) -> None:
        self._bonus[line.seat] = steps.BonusTile(*_at(line), line.count("coins"))
        self.steps.append(self._bonus[line.seat])

    def _on_income(self, line: Line) -> None:
        if line.seat in self._bonus:
            amounts = {name: line.count(name) for name in ("coins", "workers", "priests", "power")}
            self._bonus[line.seat].income = {name: n for name, n in amounts.items() if n}

    def _on_reward(self, line: Line) -> None:
        if count := line.count("count"):
            self._phase.rewards[line.seat] = {_GOODS.get(line["what"], line["what"]): count}


def _at(line: Line) -> tuple[int, int]:
    return line.number, line.seat
