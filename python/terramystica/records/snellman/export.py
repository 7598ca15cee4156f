"""Writing a game as a command list that jsnell/terra-mystica plays to the same end.

That engine splits turns and actions by other signs than ours, so some steps need more words.
The writer follows what that engine would remember, and learns what each step did from its trace.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING

from terramystica._core import ID, LIMIT, merge_commands, spell_step
from terramystica._engine.position import Position
from terramystica._engine.trace import Trace
from terramystica.enums import Cult, Decision, Phase
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.given import Given
from terramystica.records.snellman.header import header_commands
from terramystica.records.snellman.replay import read

if TYPE_CHECKING:
    from terramystica.action import Action
    from terramystica.records.moves import Step
    from terramystica.records.transcript import Transcript

_REWARDS = ("cult", "gain_token", "give_up")  # what an answer can leave the builder to settle
_MERGED_INCOME = "option merge-income-phases"


def to_commands(record: Transcript) -> str:
    game = record.start()
    if game.rules.fan_factions:
        raise RecordError(
            "jsnell/terra-mystica has no fan factions, so a game under fan_factions has no "
            "command list: save the record as JSON"
        )
    if game._start is None and not _is_new(game):
        raise RecordError(
            "a command list starts with the set-up, and this record starts later: "
            "copy the game with history=True, or save the record as JSON"
        )
    writer = _Writer(game.copy(), record.game._steps())
    moves = writer.lines()
    lines = [*header_commands(game, record.names, writer.options), *moves, ""]
    if _MERGED_INCOME in lines:  # the other engine no longer takes it, and it seldom matters
        plain = [line for line in lines if line != _MERGED_INCOME]
        with suppress(RecordError):
            if read(plain, Given.of(Position)).game.players == record.game.players:
                lines = plain
    return "\n".join(lines)


def _is_new(game: Position) -> bool:
    factions = [player.faction for player in game.players if player.faction] or None
    try:
        return game == Position(game._player_count, factions, 0, game.board, game.rules, game.setup)
    except TerraMysticaError:
        return False


class _Writer:
    def __init__(self, game: Position, steps: list[Step]) -> None:
        self.game, self.steps = game, steps
        self.said: list[tuple[str, str]] = []  # a faction, or "" for the header's kind of line
        self.options: set[str] = set()
        self.seated = self.round = 0
        self.ended_turn: str | None = None  # whose turn has ended, with nothing said since
        self.left_off_home: set[int] = set()
        self.interjections: list[tuple[str, list[str]]] = []  # others' answers within a turn
        self._start_turn()

    def _start_turn(self) -> None:
        # What the other engine remembers until the turn ends.
        self.unused: set[str] = set()  # verbs that it would count toward the last action
        self.made_home: set[str | None] = set()
        self.held_back: set[Cult] = set()
        self.has_dug = self.has_spare_action = False
        self.last_words: list[str] = []
        self.lost_favors = 0
        self.is_shifting = False  # by the Shapeshifters' action, not their landscape
        self.has_placed_keys = False  # by the steps down that came with a town

    def lines(self) -> list[str]:
        for index, step in enumerate(self.steps):
            self._seat_factions(
                step[0] + 1 if self.game.phase is Phase.FACTIONS else LIMIT.MAX_PLAYERS
            )
            if self.game.round > self.round and self.game.phase is Phase.ACTIONS:
                self.round = self.game.round
                self._say("", f"# Round {self.round}")
            self._write(index, *step)
        self._seat_factions(
            self.game.current_player + 1 if self.game.phase is Phase.FACTIONS else LIMIT.MAX_PLAYERS
        )
        self._say(self.game._speaker(max(self.game.turn_player, 0)), *self.last_words)
        self._say_interjections()
        return [
            f"{speaker}: {command}" if speaker else command
            for speaker, run in groupby(self.said, key=lambda entry: entry[0])
            for command in merge_commands(command for _, command in run)
        ]

    def _seat_factions(self, count: int) -> None:
        """Each `setup` must follow the colour and the favor tile of the faction before."""
        while self.seated < min(count, self.game._player_count):
            if self.game.players[self.seated].faction is None:
                break
            self._say("", f"setup {self.game._speaker(self.seated)}")
            self.seated += 1

    def _say(self, speaker: str, *commands: str) -> None:
        for command in commands:
            if speaker and speaker == self.ended_turn:
                self.said.append((speaker, "done"))
            self.said.append((speaker, command))
            self.ended_turn = None

    def _say_interjections(self) -> None:
        for speaker, commands in self.interjections:
            self._say(speaker, *commands)
        self.interjections = []

    def _write(self, index: int, seat: int, number: int, argument: int) -> None:
        game = self.game
        speaker = f"player{seat + 1}" if game.phase is Phase.AUCTION else game._speaker(seat)
        commands = spell_step(game, seat, number, argument)
        action = game.board._action(number) if number < ID.DIG else None
        kind = action.kind if action is not None else None
        turn = game.turn
        has_turn = game.phase is Phase.ACTIONS and seat == game.turn_player
        # There, another faction's command would end a turn that has nothing left open.
        is_aside = seat != game.turn_player and (self.interjections or game._is_legal(ID.DONE))
        is_reward = kind in _REWARDS and self._owes_more(seat)

        if number == ID.RESIGN and game._phase < Phase.DWELLINGS._number:
            raise RecordError(
                "a command list cannot drop a player before the factions are settled: "
                "save the record as JSON"
            )
        game._apply_step(seat, number, argument)
        trace = Trace(game, seat)
        if number == ID.RESIGN:
            speaker, commands = "", [f"drop-faction {speaker}{' # forfeit' * bool(argument)}"]
        elif number == ID.DONE:
            commands = self._end_turn(speaker, bool(turn.held_back), bool(turn.actions_left))
        elif action is not None:
            commands = self._adapt(index, action, commands, trace, has_turn)
        if has_turn:
            commands = self._follow_action(seat, action, commands, trace)
            commands += self._favors_dropped(trace)
        if kind == "transform":
            self._follow_transformation(seat, trace, has_turn)
        if is_aside:
            self.interjections.append((speaker, commands))
        else:
            if is_reward:
                self._say_interjections()
            self._say(speaker, *commands)

        self.held_back.update(trace.held_back)
        if kind == "town" and len(self.held_back) > 1:
            # Once two tracks have waited for a key, the other engine no longer moves the last.
            self._say(speaker, *(f"+{cult}" for cult in turn.held_back if cult in trace.climbed))
        if not game._raw_turn().started:
            self._say_interjections()
            if self._owes_more(seat) and kind not in (None, "pass"):
                self._say("", "# One more to choose")  # or the round could end without it
            if number == ID.DONE:
                self.left_off_home.discard(seat)
            self._start_turn()

    def _owes_more(self, seat: int) -> bool:
        owed = self.game._raw_player(seat).owed
        return bool(owed.cult_steps or owed.tokens)

    def _end_turn(self, speaker: str, holds_back: bool, is_early: bool) -> list[str]:
        self._say(speaker, *self.last_words, *["dig 0"] * self.has_spare_action)
        if is_early:
            self._say(speaker, "done")
        elif holds_back:
            self._say(speaker, "done")
            self._say("", "# A key that comes later moves no marker")
        elif not self.last_words:
            self.ended_turn = speaker
        return []

    def _adapt(
        self, index: int, action: Action, commands: list[str], trace: Trace, has_turn: bool
    ) -> list[str]:
        self.is_shifting |= bool(trace.opened(Decision.COLOR))
        if action.kind != "use_key":
            self.has_placed_keys = action.kind == "town" and bool(trace.held_back)
        match action.kind:
            case "faction":
                self._say("", *commands)
                self.seated += 1
                return []
            case "pick_color" if has_turn and self.is_shifting:
                self.last_words = commands  # it ends the turn there, so conversions go first
                return []
            case "town" if trace.held_back:
                return [*self._steps_down(index, trace.held_back), *commands]
            case "cult" if has_turn and trace.forfeited(Decision.KEY):
                # There, a step lost for want of a key would wait for one all through the turn.
                return [f"-{action.cult}", *commands]
            case "use_key" if self.has_placed_keys:
                return []
        return commands

    def _steps_down(self, index: int, contested: dict[Cult, int]) -> list[str]:
        """Short of keys, the other engine tops any track: keep the rest out of its reach."""
        seat, trial = self.steps[index][0], self.game.copy()
        if not trial.players[seat].keys:
            return []
        for step in self.steps[index + 1 :]:
            if step[1] == ID.DONE or not trial._raw_turn().started:
                break
            trial._apply_step(*step)
        return [
            f"-{steps if steps > 1 else ''}{cult}"
            for cult, steps in contested.items()
            if trial.players[seat].cults[cult._number] < LIMIT.CULT_TOP
        ]

    def _favors_dropped(self, trace: Trace) -> list[str]:
        """The other engine waits for a favor tile even if none is left to take."""
        self.lost_favors += trace.forfeited(Decision.FAVOR)
        if not self.lost_favors or self.game.turn.favors:
            return []
        lost, self.lost_favors = self.lost_favors, 0
        return [f"-{lost if lost > 1 else ''}GAIN_FAVOR"]

    def _follow_transformation(self, seat: int, trace: Trace, has_turn: bool) -> None:
        is_off_home = not _makes_home(trace)
        if seat in self.left_off_home and is_off_home:
            self.options.add("loose-multi-spade")
        self.left_off_home.discard(seat)
        if has_turn and is_off_home and self.game._raw_player(seat).owed.spades:
            self.left_off_home.add(seat)

    def _follow_action(
        self, seat: int, action: Action | None, commands: list[str], trace: Trace
    ) -> list[str]:
        """In a double action, the other engine lets the first half's leftovers into the second."""
        if not commands:
            return commands
        verb = commands[0].split()[0]
        if trace.of("began"):
            elsewhere = action is not None and self.made_home and action.hex not in self.made_home
            self.has_spare_action |= verb in self.unused and not (verb == "build" and elsewhere)
            has_spades = verb == "action" and trace.opened(Decision.SPADES)
            self.unused = {"dig", "build"} if has_spades else set()
        self.has_dug |= verb == "dig"
        if verb == "dig":
            self.unused = {"dig", "build"}
        if action is not None and action.kind == "transform":
            self.unused &= {"build"}
            if _makes_home(trace):
                self.made_home.add(action.hex)
        elif action is not None and action.kind == "build":
            self.unused = set()
            self.left_off_home.discard(seat)
        result = []
        for command in commands:
            lost = re.fullmatch(r"-(\d?)SPADE", command) if self.has_dug else None
            result += ["delete SPADE"] * int(lost[1] or 1) if lost else [command]
        return result


def _makes_home(trace: Trace) -> bool:
    return any(effect.amount for effect in trace.of("transformed"))
