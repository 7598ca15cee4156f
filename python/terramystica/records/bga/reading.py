"""One way of filling in what a log leaves out, played as far as the log has been followed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache, singledispatchmethod

from terramystica._engine.notation import play
from terramystica._engine.notation.read import name_of, split
from terramystica.enums import (
    BonusTile,
    Cult,
    Decision,
    FavorTile,
    Phase,
    RoundTile,
    Terrain,
    TownTile,
)
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.game import Game
from terramystica.records.bga import steps
from terramystica.rules import Rules, Setup

_TOP_POWER = 3  # what reaching position 10 earns


class MismatchError(TerraMysticaError):
    """The engine's game and the log's have parted."""


class Reading:
    """A game with guessed tiles. `follow` takes a step, branching where that needs a new guess.

    Its game has every bonus tile in the supply and gets each round tile as the round starts, so
    no guess is made before the log can test it.
    """

    def __init__(self, game: Game, colors: Mapping[int, Terrain]) -> None:
        self.game = game
        self.rounds: tuple[RoundTile, ...] = ()
        self.picks: tuple[tuple[int, BonusTile], ...] = ()  # each with its line
        self.guesses: tuple[tuple[int, str], ...] = ()  # the same for favor tiles and river hexes
        self.moves: tuple[tuple[int, int, str], ...] = ()  # line, seat, commands
        self.checks = 0
        self.doubts = 0  # cult bonuses that the log shows smaller than they were due
        self._logged = Counter({(seat, ""): vp for seat, vp in enumerate(game.scores)})
        self._colors = colors  # by seat, for the factions that choose theirs

    def branch(self) -> Reading:
        other = copy(self)
        other.game = self.game.copy()
        other._logged = self._logged.copy()
        return other

    def options(self, step: steps.Step) -> Iterator[object]:
        """The guesses that `step` calls for; a single None if it calls for none."""
        if isinstance(step, steps.BonusTile):
            yield from self.game.bonus_supply
        elif isinstance(step, steps.FavorTile):
            yield from _favor_tiles(self.game, step)
        elif isinstance(step, steps.RiverHex):
            yield from _river_hexes(self.game, step.label)
        elif isinstance(step, steps.Heading) and step.name == "action":
            yield from _round_tiles(self.game, self.rounds)
        else:
            yield None

    @singledispatchmethod
    def follow(self, step: steps.Step, guess: object) -> None:
        """Take `step` as `guess` reads it. Raises TerraMysticaError if that cannot be."""
        raise NotImplementedError(step, guess)

    @follow.register
    def _commands(self, step: steps.Commands, _guess: None) -> None:
        self._pick_colors(step)
        self._play(step, *step.choices)

    @follow.register
    def _building(self, step: steps.Building, _guess: None) -> None:
        self._play(step, *step.choices)
        # The site passes over a neighbour who has no room for power.
        for offer in self.game.offers:
            is_full = not any(self.game.players[offer.target].power[:2])
            if is_full and offer.source == step.seat and offer.target not in step.answered_by:
                self._decline(step, offer.target, offer.source, offer.power)

    @follow.register
    def _answer(self, step: steps.Answer, _guess: None) -> None:
        builder = name_of(self.game, step.builder)
        offers = [it.power for it in self.game.offers if it[:2] == (step.builder, step.seat)]
        if step.power is None:
            if offers:
                self._play(step, f"decline {offers[0]} from {builder}")
            return
        power = next((offered for offered in offers if offered >= step.power), step.power)
        before = _charge(self.game, step.seat)
        self._play(step, f"leech {power} from {builder}")
        if self.game.phase is Phase.ACTIONS and self.game.round == len(self.rounds):
            self._expect(step.seat, "power", _charge(self.game, step.seat) - before, step.power)

    @follow.register
    def _favor(self, step: steps.FavorTile, tile: FavorTile) -> None:
        self._pick_colors(step)
        self._play(step, f"+{tile}")
        self.guesses += ((step.line, tile),)

    @follow.register
    def _town(self, step: steps.TownTile, _guess: None) -> None:
        tile = next((tile for tile in TownTile if tile.info.vp == step.vp), None)
        if tile is None:
            raise MismatchError(f"no town tile is worth {step.vp} VP")
        self._play(step, f"+{tile}")
        while self.game.decision is Decision.KEY:
            cults = self.game.turn.held_back
            topped = [cult for cult in cults if step.power.get(cult, 0) >= _TOP_POWER]
            self._play(step, f"use-key {(topped or cults)[0]}")

    @follow.register
    def _river(self, step: steps.RiverHex, river: str) -> None:
        self._play(step, f"{step.command} {river}")
        self.guesses += ((step.line, river),)

    @follow.register
    def _bonus(self, step: steps.BonusTile, tile: BonusTile) -> None:
        coins = self.game.bonus_supply[tile]
        in_play = {tile, *(it for _, it in self.picks)}
        scores = any(tile.info.pass_vp.values()) or tile.info.shipping_vp > 0
        self._play(step, f"pass {tile}")
        income = {name: n for name, n in self.game.players[step.seat].income._asdict().items() if n}
        if (
            coins != step.coins
            or step.income not in (None, income)
            or step.scores > scores
            or len(in_play) > len(self.game.scores) + 3
        ):
            raise MismatchError(
                "no bonus tile fits these coins, the player's next income and their VP on passing"
            )
        self.picks += ((step.line, tile),)
        self.checks += 1

    @follow.register
    def _score(self, step: steps.Score, _guess: None) -> None:
        self._logged[step.seat, ""] += step.vp
        if step.source == "witches" and self.game.turn.ravens:
            self._play(step, "raven vp")
        if step.source:
            self._logged[step.seat, step.source] += step.vp

    @follow.register
    def _next_action(self, step: steps.NextAction, _guess: None) -> None:
        game = self.game
        if game.phase is Phase.ACTIONS:
            self._drop_spades(step, game.turn_player)
            # A player who is left alone must not run on into the action before.
            is_open = game.turn.transformed or game._raw_turn().digging.extras
            if (
                is_open
                and step.begins
                and step.seat == game.turn_player
                and not game.turn.actions_left
            ):
                self._play(step, "done")
        self.check_vp()

    @follow.register
    def _heading(self, step: steps.Heading, tile: RoundTile | None) -> None:
        if tile is not None:
            self._lay(tile)
        elif step.name == "income":
            for seat in range(len(self.game.scores)):
                self._drop_spades(step, seat)
        else:
            for offer in self.game.offers:
                self._decline(step, offer.target, offer.source, offer.power)
            if step.name == "cleanup":
                self._check_rewards(step)
        if step.name == "final" and not self.game.is_over:
            raise MismatchError("final scoring begins, but not everyone has passed in round 6")

    def check_vp(self) -> None:
        """Compare the scores with the sums of the log's lines."""
        for player in self.game.players:
            sources = player.vp_by_source
            for source in ("round_tile", "bonus_tile"):
                what = f"VP from {source.replace('_', ' ')}s"
                self._expect(player.seat, what, sources[source], self._logged[player.seat, source])
            self._expect(player.seat, "VP", player.vp, self._logged[player.seat, ""])
        self.checks += 1

    def _expect(self, seat: int, what: str, ours: int, logged: int) -> None:
        if ours != logged:
            name = name_of(self.game, seat)
            raise MismatchError(f"the rules give {name} {ours} {what} and the log {logged}")

    def _check_rewards(self, step: steps.Heading) -> None:
        if not self.rounds or not step.is_complete:
            return
        tile = self.rounds[-1].info
        reward = {**tile.goods._asdict(), "spades": tile.spades}
        for player in self.game.players:
            priests = sum(slots.count(player.seat) for slots in self.game.cult_slots.values())
            places = priests if tile.cult is None else player.cults[tile.cult._number]
            due = {name: n * (places // tile.per) for name, n in reward.items()}
            logged = step.rewards.get(player.seat, {})
            for name in (name for name, n in due.items() if n != logged.get(name, 0)):
                # Priests, power and spades can be more than a player has room or use for.
                if name in ("coins", "workers") or logged.get(name, 0) > due[name]:
                    raise MismatchError("no round tile fits this round's VP and this cult bonus")
                self.doubts += 1
        self.checks += 1

    def _lay(self, tile: RoundTile) -> None:
        state, round = self.game._state(), len(self.rounds)
        tiles = state.round_tiles
        if tile._number in tiles:
            tiles[tiles.index(tile._number)] = tiles[round]
        tiles[round] = tile._number
        self.game._load(self.game.board, state, "exact", 0)
        self.rounds += (tile,)

    def _play(self, step: steps.Step, *choices: str) -> None:
        self._run(step.line, step.seat, *choices)

    def _run(self, line: int, seat: int, *choices: str) -> None:
        for commands in choices[:-1]:
            with suppress(IllegalActionError), self.game._atomic():
                self._run(line, seat, commands)
                return
        play.run(self.game, seat, split(choices[-1]), as_ledger=True)
        self.moves += ((line, seat, choices[-1]),)

    def _pick_colors(self, step: steps.Step) -> None:
        while not self.rounds and self.game.decision is Decision.COLOR:
            seat = self.game.current_player
            if seat not in self._colors:
                raise MismatchError(f"no dwelling tells the colour of {name_of(self.game, seat)}")
            self._run(step.line, seat, f"pick-color {self._colors[seat]}")

    def _decline(self, step: steps.Step, seat: int, builder: int, power: int) -> None:
        self._run(step.line, seat, f"decline {power} from {name_of(self.game, builder)}")

    def _drop_spades(self, step: steps.Step, seat: int) -> None:
        if spades := self.game._raw_player(seat).owed.spades:
            self._run(step.line, seat, f"-{spades}SPADE")


def _charge(game: Game, seat: int) -> int:
    """How far the seat's tokens have come: each power gained adds one."""
    _, second, third = game.players[seat].power
    return second + 2 * third


def _round_tiles(game: Game, laid: tuple[RoundTile, ...]) -> list[RoundTile]:
    if len(laid) == 6:
        raise MismatchError("a game has 6 rounds")
    return [tile for tile in RoundTile if _can_be_dealt(game.rules, (*laid, tile))]


@lru_cache(maxsize=1024)
def _can_be_dealt(rules: Rules, rounds: tuple[RoundTile, ...]) -> bool:
    try:
        Game(seed=0, rules=rules, setup=Setup(rounds))
    except TerraMysticaError:
        return False
    return True


def _favor_tiles(game: Game, step: steps.FavorTile) -> list[FavorTile]:
    """The tile with the logged steps, and larger ones if the top of the track cut them short."""
    cult = Cult(step.cult)
    is_cut = game.players[step.seat].cults[cult._number] + step.steps >= 9
    tiles = [tile for tile in reversed(FavorTile) if tile.info.cult is cult]
    return [
        it for it in tiles if it.info.steps == step.steps or (is_cut and it.info.steps > step.steps)
    ]


def _river_hexes(game: Game, label: str) -> list[str]:
    """The run of river hexes to the right of the land hex `label`, or those that open its row."""
    board = game.board
    row = [name for name in board if board[name].row == ord(label[0]) - ord(board._first_row)]
    run = []
    for name in row[row.index(label) + 1 :] if label in row else row:
        if name not in game.board.river:
            break
        run.append(name)
    return run
