"""What a log's lines amount to where they leave no doubt: moves to play, and checks."""

from __future__ import annotations

from dataclasses import dataclass, field

from terramystica._core import CODE, ID, LIMIT
from terramystica._engine.position import Position
from terramystica.enums import Cult, Faction, Phase, Terrain, TownTile
from terramystica.errors import IllegalActionError
from terramystica.records.bga.reading import MismatchError, Reading
from terramystica.records.events import OFFER, STOCK, power_between, stock_before_rewards

_COINS, _WORKERS = map(STOCK.index, ("coins", "workers"))


@dataclass
class Step:
    line: int
    seat: int

    def follow(self, reading: Reading) -> None:
        """Raises TerraMysticaError if `reading` cannot take this step."""
        raise NotImplementedError


@dataclass
class Commands(Step):
    text: str

    def follow(self, reading: Reading) -> None:
        reading.play(self.line, self.seat, self.text)


@dataclass
class Conversion(Commands):
    def follow(self, reading: Reading) -> None:
        if self.line not in reading.taken_early:
            later, reading.later = reading.later, ()
            reading.play(self.line, self.seat, self.text)
            reading.later = [it for it in later if it[0] != self.line]


@dataclass
class Transformation(Commands):
    hex: str
    was: Terrain
    buys_spades: bool

    def follow(self, reading: Reading) -> None:
        if (terrain := reading.game[self.hex].terrain) is not self.was:
            raise MismatchError(f"{self.hex} is {terrain} on this board, not {self.was}", self.seat)
        reading.play(self.line, self.seat, self.text, self.buys_spades)


@dataclass
class Building(Commands):
    """Commands that offer power."""

    hex: str
    cost: tuple[int, int] | None = None  # workers and coins

    def follow(self, reading: Reading) -> None:
        before, early = reading.game._stock(self.seat), reading.taken_early
        put_up(reading, self, self.text, self.hex)
        after = reading.game._stock(self.seat)
        paid = (before[_WORKERS] - after[_WORKERS], before[_COINS] - after[_COINS])
        if self.cost not in (None, paid) and early is reading.taken_early:
            reading.notes += (
                f"line {self.line}: the log has another price than the rules, "
                f"by which it costs {paid[0]} workers and {paid[1]} coins",
            )


def put_up(reading: Reading, step: Step, commands: str, site: str, digs: bool = False) -> None:
    """Play a building, and note the site of its offers."""
    for kind, seat, power, _, _ in reading.play(step.line, step.seat, commands, digs):
        if kind == OFFER:
            reading.sites[seat] += ((site, not reading.game._leech_gain(seat, power)),)


@dataclass
class Answer(Step):
    action: int
    hex: str  # none in older logs
    power: int

    def follow(self, reading: Reading) -> None:
        game, seat = reading.game, self.seat
        offers = [index for index, it in enumerate(game._raw_offers()) if it.target == seat]
        sites = list(reading.sites[seat][len(reading.sites[seat]) - len(offers) :])
        fitting = [place for place, (hex, _) in enumerate(sites) if self.hex in ("", hex)]
        if self.action == ID.CAMP_COIN:
            fitting = [it for it in fitting if _allows(game, seat, self.action, offers[it])]
        if not fitting:
            if self.action == ID.DECLINE:
                return  # the site may log one refusal twice
            where = f" on {self.hex}" if self.hex else ""
            raise MismatchError(f"nothing built{where} makes them this offer", seat)
        # The site does not ask a neighbour who has no room for power.
        is_void = self.action == ID.LEECH and not self.power
        place = next((place for place in fitting if sites[place][1] == is_void), fitting[0])
        del sites[place]
        reading.sites[seat] = tuple(sites)
        before = game._stock(seat)
        events = reading.answer(self.line, offers[place], self.action)
        gain = power_between(before, stock_before_rewards(game, seat, events))
        reading.expect(seat, "power", gain, self.power)


def _allows(game: Position, seat: int, action: int, argument: int) -> bool:
    try:
        game.copy()._apply_step(seat, action, argument)
    except IllegalActionError:
        return False
    return True


@dataclass
class Priest(Step):
    """A priest who stays takes the best slot, unless only another gives the logged steps."""

    cult: Cult
    stays: bool
    steps: int | None = None

    def follow(self, reading: Reading) -> None:
        send = f"send p to {self.cult}"
        reclaimed, *slots = (f"{send} for {worth + 1}" for worth in range(max(LIMIT.SLOT_STEPS)))
        command = send if self.stays else reclaimed
        if (
            self.stays
            and self.steps
            and (reading.climb(self.seat, send, self.cult) or 0) > self.steps
        ):
            fitting = (it for it in slots if reading.climb(self.seat, it, self.cult) == self.steps)
            command = next(fitting, "")
        if not command:
            raise MismatchError(f"no free slot of {self.cult} gives {self.steps} steps", self.seat)
        reading.play(self.line, self.seat, command)


@dataclass
class Town(Step):
    vp: int
    climbs: dict[Cult, tuple[int, int]]  # the power and the steps that the turn's lines show

    def follow(self, reading: Reading) -> None:
        game = reading.game
        tile = next((tile for tile in TownTile if tile.info.vp == self.vp), None)
        if tile is None:
            raise MismatchError(f"no town tile is worth {self.vp} VP", self.seat)
        reading.play(self.line, self.seat, f"+{tile}")
        while game.decision == "key":
            tracks = [cult for cult in game.turn.held_back if cult in self.climbs]
            if not tracks:
                return
            reading.play(
                self.line, self.seat, f"use-key {max(tracks, key=self.climbs.__getitem__)}"
            )


@dataclass
class Score(Step):
    vp: int
    is_for_town: bool = False  # the Witches' own, which their landscape makes a choice

    def follow(self, reading: Reading) -> None:
        reading.vp[self.seat] += self.vp
        if self.is_for_town and reading.game.turn.ravens:
            reading.play(self.line, self.seat, "raven vp")


@dataclass
class StrongholdPower(Step):
    """The Alchemists' power for the building itself, or for spades, which comes with them."""

    power: int

    def follow(self, reading: Reading) -> None:
        if reading.game._raw_turn().digging.extras >> CODE.EXTRAS.index("power_due") & 1:
            reading.play(self.line, self.seat, f"+{self.power}PW")


@dataclass
class KeptPriest(Step):
    def follow(self, reading: Reading) -> None:
        reading.keep_priests(self.line, self.seat)


@dataclass
class NextAction(Step):
    """The player moves on, so the action before is over and its VP are all told."""

    later: list[tuple[int, str]] = field(default_factory=list)  # conversions, with their lines
    town_sites: list[str] = field(default_factory=list)  # the hexes that its towns are named by

    def follow(self, reading: Reading) -> None:
        reading.later = ()
        reading.end_turn(self.line)
        reading.check_vp()
        reading.later, reading.town_sites = self.later, self.town_sites


@dataclass
class Rest(Step):
    """The player wants no conversions, which mostly ends a turn."""

    ends_turn: bool = True

    def follow(self, reading: Reading) -> None:
        game = reading.game
        if self.ends_turn and self.seat == game.turn_player:
            turn = game._raw_turn()
            # The site asks for the Wisps' spade or free dwelling only after the offers.
            is_owed = turn.choices.grant or game._raw_player(self.seat).owed.spades
            goes_on = is_owed and game._speaker(self.seat) == "wisps" and not game.turn.transformed
            if turn.started and not (turn.choices.favors or turn.choices.towns or goes_on):
                reading.let_lapse(self.line)
                reading.check_vp()


@dataclass
class Seated(Step):
    """What the auction has come to."""

    position: int
    faction: Faction
    vp: int

    def follow(self, reading: Reading) -> None:
        game, seat = reading.game, self.seat
        if game.phase in (Phase.FACTIONS, Phase.AUCTION):
            raise MismatchError("the auction is not over: the log lacks a bid")
        found = (game.turn_order.index(seat), game._speaker(seat), game.scores[seat])
        if found != (self.position, self.faction, self.vp):
            raise MismatchError(
                "the bids give this player the {1} in position {0} with {2} VP".format(
                    found[0] + 1, *found[1:]
                )
            )
        reading.vp[seat] = self.vp
        reading.checks += 1


@dataclass
class Heading(Step):
    name: str  # "income", "action", "cleanup" or "final"
    round: int

    def follow(self, reading: Reading) -> None:
        game, seats = reading.game, range(reading.table.players)
        reading.later = ()
        if self.name in ("cleanup", "final"):
            reading.end_turn(self.line)
            while game._raw_offers():
                reading.answer(self.line, 0, ID.DECLINE)
            has_come = game.round > self.round or game.phase is not Phase.ACTIONS
            has_come = has_come and game.is_over == (self.name == "final")
        else:
            if game.phase is Phase.CULT_BONUS:
                for settle in (reading.drop_spades, reading.waste_steps, reading.keep_priests):
                    for seat in seats:
                        if game.phase is Phase.CULT_BONUS:
                            settle(self.line, seat)
            if self.name == "action" and game.phase is Phase.INCOME:
                for seat in seats:
                    reading.keep_priests(self.line, seat)
            has_come = game.round == self.round
        if not has_come:
            waits = f"{game._speaker(game.current_player)} have yet to decide"
            state = "the game is over" if game.is_over else f"{waits} ({game.decision})"
            raise MismatchError(f"the {self.name} phase begins, but {state}")


@dataclass
class End(Step):
    """A log that is cut off may lack the VP of its last move, but shows none too many."""

    is_whole: bool
    passing: int | None  # a seat whose pass awaits its bonus tile

    def follow(self, reading: Reading) -> None:
        game = reading.game
        if self.is_whole:
            reading.check_vp()
        elif game.round and not game.turn.towns:
            for seat, vp in enumerate(game.scores):
                if seat != self.passing and reading.vp[seat] > vp:
                    reading.expect(seat, "VP", vp, reading.vp[seat])
