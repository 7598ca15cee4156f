"""Writing a game as a command list that jsnell/terra-mystica plays to the same end.

That engine splits turns and actions by other signs than ours, so some steps need more words.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING

from terramystica._core import ID
from terramystica._engine.notation import write
from terramystica._engine.notation.read import name_of
from terramystica._engine.position import Position
from terramystica.enums import Cult, Phase, Terrain, TownTile
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.snellman.header import header_commands
from terramystica.records.snellman.replay import read

if TYPE_CHECKING:
    from terramystica.action import Action
    from terramystica.records.moves import Step
    from terramystica.records.transcript import Transcript

_SPADE_ACTIONS = ("action ACT5", "action ACT6", "action BON1")
_CULT_TOWNS = {
    ID.TOWN + tile._number: tile.info.cult_steps for tile in TownTile if tile.info.cult_steps
}
_REWARDS = ("cult", "gain_token", "give_up")  # what an answer can leave the builder to settle
_MERGED_INCOME = "option merge-income-phases"
_TOP = 10


def to_commands(record: Transcript) -> str:
    game = record.start()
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
            if read(plain, Position).game.players == record.game.players:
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

    def lines(self) -> list[str]:
        for index, step in enumerate(self.steps):
            self._seat_factions(step[0] + 1 if self.game.phase is Phase.FACTIONS else 5)
            if self.game.round > self.round and self.game.phase is Phase.ACTIONS:
                self.round = self.game.round
                self._say("", f"# Round {self.round}")
            self._write(index, *step)
        self._seat_factions(
            self.game.current_player + 1 if self.game.phase is Phase.FACTIONS else 5
        )
        self._say(name_of(self.game, max(self.game.turn_player, 0)), *self.last_words)
        self._say_interjections()
        return [
            f"{speaker}: {command}" if speaker else command
            for speaker, run in groupby(self.said, key=lambda entry: entry[0])
            for command in write.merged(command for _, command in run)
        ]

    def _seat_factions(self, count: int) -> None:
        """Each `setup` must follow the colour and the favor tile of the faction before."""
        while self.seated < min(count, self.game._player_count):
            if self.game.players[self.seated].faction is None:
                break
            self._say("", f"setup {name_of(self.game, self.seated)}")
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
        speaker = f"player{seat + 1}" if game.phase is Phase.AUCTION else name_of(game, seat)
        commands = write.commands(game, seat, number, argument)
        action = game.board._action(number) if number < ID.DIG else None
        turn = game.turn
        if number == ID.RESIGN:
            speaker, commands = "", [f"drop-faction {speaker}"]
        elif number == ID.DONE:
            commands = self._end_turn(speaker, bool(turn.held_back), bool(turn.actions_left))
        elif action is not None:
            commands = self._adapt(index, seat, action, commands)
        if game.phase is Phase.ACTIONS and seat == game.turn_player:
            starts = game._starts_action(action) if action is not None else None
            commands = self._follow_action(seat, action, commands, starts)
        elif action is not None and action.kind == "transform":
            self._follow_transformation(seat, action.terrain)
        # There, another faction's command would end a turn that has nothing left open.
        if seat != game.turn_player and (self.interjections or game._is_legal(ID.DONE)):
            self.interjections.append((speaker, commands))
        else:
            if self._owes_more(seat) and action is not None and action.kind in _REWARDS:
                self._say_interjections()
            self._say(speaker, *commands)

        game._apply_step(seat, number, argument)
        self.held_back.update(game.turn.held_back)
        if action is not None and action.kind == "town":
            self._say(speaker, *self._keys_spelled_out(seat, turn.held_back))
        if action is not None and action.kind == "transform" and game.phase is Phase.ACTIONS:
            is_off_home = action.terrain != game.players[seat].home
            self.left_off_home |= {seat} if is_off_home and self._has_spades(seat) else set()
        if not game._raw_turn().started:
            self._say_interjections()
            if self._owes_more(seat) and action is not None and action.kind != "pass":
                self._say("", "# One more to choose")  # or the round could end without it
            if number == ID.DONE:
                self.left_off_home.discard(seat)
            self._start_turn()

    def _has_spades(self, seat: int) -> bool:
        return bool(self.game._raw_player(seat).owed.spades)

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

    def _adapt(self, index: int, seat: int, action: Action, commands: list[str]) -> list[str]:
        match action.kind:
            case "faction":
                self._say("", *commands)
                self.seated += 1
                return []
            case "pick_color" if self.game.round:
                self.last_words = commands  # it ends the turn there, so conversions go first
                return []
            case "town" if action in _CULT_TOWNS:
                return [*self._steps_down(index, seat), *commands]
            case "cult" if self._is_wasted_before_turn(index, seat, action):
                return [f"-{action.cult}", *commands]
            case "use_key" if self._follows_cult_town(index):
                return []
        return commands

    def _is_wasted_before_turn(self, index: int, seat: int, action: Action) -> bool:
        """There, a step from 9 would wait for a key all through the coming turn."""
        game = self.game
        if seat != game.turn_player or game._raw_turn().started or self.steps[index][2]:
            return False
        player = game.players[seat]
        at_nine = player.cults[(action - ID.CULT_STEPS) % len(Cult)] == _TOP - 1
        return game.phase is Phase.ACTIONS and at_nine and not player.keys

    def _follows_cult_town(self, index: int) -> bool:
        while self.steps[index][1] in range(ID.USE_KEY, ID.USE_KEY + 4):
            index -= 1
        return self.steps[index][1] in _CULT_TOWNS

    def _steps_down(self, index: int, seat: int) -> list[str]:
        """Short of keys, the other engine tops any track: keep the rest out of its reach."""
        trial = self.game.copy()
        before = trial.players[seat].cults
        trial._apply_step(*self.steps[index])
        if not trial.players[seat].keys:
            return []
        contested = trial.turn.held_back
        for step in self.steps[index + 1 :]:
            if step[1] == ID.DONE or not trial._raw_turn().started:
                break
            trial._apply_step(*step)
        gain = _CULT_TOWNS[self.steps[index][1]]
        return [
            f"-{steps if steps > 1 else ''}{cult}"
            for cult in contested
            if trial.players[seat].cults[cult._number] < _TOP
            for steps in [before[cult._number] + gain - (_TOP - 1)]
        ]

    def _keys_spelled_out(self, seat: int, held_back: tuple[Cult, ...]) -> list[str]:
        """Once two tracks have waited for a key, the other engine no longer moves the last."""
        cults = self.game.players[seat].cults
        waited = held_back if len(self.held_back) > 1 else ()
        return [f"+{cult}" for cult in waited if cults[cult._number] == _TOP]

    def _follow_transformation(self, seat: int, terrain: Terrain | None) -> None:
        if seat in self.left_off_home and terrain != self.game.players[seat].home:
            self.options.add("loose-multi-spade")
        self.left_off_home.discard(seat)

    def _follow_action(
        self, seat: int, action: Action | None, commands: list[str], starts: bool | None
    ) -> list[str]:
        """In a double action, the other engine lets the first half's leftovers into the second."""
        if not commands:
            return commands
        verb = commands[0].split()[0]
        if starts is None:
            starts = verb == "dig" and not self._has_spades(seat)
        if starts:
            elsewhere = action is not None and self.made_home and action.hex not in self.made_home
            self.has_spare_action |= verb in self.unused and not (verb == "build" and elsewhere)
            self.unused = {"dig", "build"} if commands[0] in _SPADE_ACTIONS else set()
        self.has_dug |= verb == "dig"
        if verb == "dig":
            self.unused = {"dig", "build"}
        if action is not None and action.kind == "transform":
            self._follow_transformation(seat, action.terrain)
            self.unused &= {"build"}
            if action.terrain == self.game.players[seat].home:
                self.made_home.add(action.hex)
        elif action is not None and action.kind == "build":
            self.unused = set()
            self.left_off_home.discard(seat)
        result = []
        for command in commands:
            lost = re.fullmatch(r"-(\d?)SPADE", command) if self.has_dug else None
            result += ["delete SPADE"] * int(lost[1] or 1) if lost else [command]
        return result
