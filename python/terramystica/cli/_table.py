"""One sitting of `play`: the bots' moves, the person's commands, and the saved file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from terramystica.bots import Bot, move
from terramystica.cli import _advice, _choices
from terramystica.enums import ActionKind, Decision
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.game import Game
from terramystica.support import printable
from terramystica.view import words

PERSON = "you"
_HELP = """\
Type a move as in a ledger, or its number in the list; at a bid, the VP. Tab completes.
  build E6    upgrade E6 to TP    action ACT4    send p to FIRE    pass BON3
  burn 3. action ACT2    convert 1W to 1C    leech    decline    +FAV11
On the map, Wi:TP is the Witches' trading house, and Wi#TP one in a town.

  moves [TEXT]  the legal moves and their costs; only those with TEXT in them
  hint          what the strongest bot would play, and factions for a beginner
  show          the position again
  undo          take back your last move, and the bots' since
  save FILE     save now and after every move; resume with `play --save FILE`
  quit"""
_COMMANDS = ("moves", "hint", "show", "undo", "save", "help", "quit")
_SHORT_LIST = 20
_ON_THE_MAP = (Decision.ACTION, Decision.DWELLING, Decision.FACTION, Decision.BONUS)


def _say(text: object) -> None:
    print(printable(str(text)))


class Table:
    """A game with a person in one seat and bots in the others."""

    def __init__(
        self, game: Game, seat: int, bots: Sequence[Bot], labels: Sequence[str], seed: int
    ) -> None:
        self._game = game
        self._seat = seat
        self._bots = {index + (index >= seat): bot for index, bot in enumerate(bots)}
        self._names = [*labels[:seat], PERSON, *labels[seat:]]
        self._path: str | None = None
        self._is_saved = True
        self._was_bidding = False
        for other, bot in self._bots.items():
            if hasattr(bot, "reset"):
                bot.reset(other, (seed + other) % 2**31)

    def run(self, read: Callable[[str], str]) -> None:
        """Play until the game is over or the person leaves."""
        _say(f"You are in seat {self._seat}. Type `help` for the commands.")
        while True:
            try:
                self._play_bots()
            finally:  # a bot may fail, or be interrupted
                self._autosave()
            if self._game.is_over:
                print(f"\n{self._game}\n")
                _say(self._result())
                break
            self._present()
            if not self._take_command(read):
                break
        if self._path and self._is_saved:
            _say(f"The game is saved in {self._path}.")

    def completions(self) -> list[str]:
        return [*map(str, self._game.legal_actions()), *_COMMANDS]

    def save(self, path: str) -> None:
        """Save to `path`, now and from now on."""
        self._game.record(names=self._names).save(path)
        self._path, self._is_saved = path, True

    def _autosave(self) -> None:
        try:
            if self._path:
                self.save(self._path)
        except OSError as error:
            _say(f"Not saved: {self._path}: {error.strerror}. Try `save FILE` with another name.")

    def _play_bots(self) -> None:
        game = self._game
        speaker, said = "", list[str]()
        try:
            while game.current_player in self._bots:
                before = game.copy()
                action = move(self._bots[game.current_player], game)
                name = words.name_of(before, before.players[before.current_player])
                if name != speaker:
                    self._report(speaker, said)
                    speaker, said = name, []
                if action.kind is ActionKind.BID and game.rules.auction == "fast":
                    said = ["bids in secret"]
                else:
                    said.append(words.last_move(game))
                if news := words.news(game):
                    self._report(speaker, said)
                    speaker, said = "", []
                    _say("\n".join(news))
        finally:
            self._report(speaker, said)

    @staticmethod
    def _report(speaker: str, said: list[str]) -> None:
        if said:
            _say(f"{speaker}: {'. '.join(said)}")

    def _present(self) -> None:
        game = self._game
        is_first_bid = game.decision is Decision.BID and not self._was_bidding
        self._was_bidding = game.decision is Decision.BID
        if game.decision in _ON_THE_MAP or is_first_bid:
            print(f"\n{game}\n")
        if situation := _advice.situation(game):
            _say(situation)
        if game.decision is Decision.BID:
            return
        if len(game.legal_actions()) <= _SHORT_LIST and game.decision is not Decision.ACTION:
            _say(_advice.listing(game))

    def _take_command(self, read: Callable[[str], str]) -> bool:
        """Read until the position changes. False if the person leaves."""
        game = self._game
        prompt = f"{words.name_of(game, game.players[self._seat])}, {words.question(game)}> "
        was_warned = False
        while True:
            try:
                typed = read(prompt).strip()
            except EOFError:
                return False
            except KeyboardInterrupt:
                typed = "quit"
            if typed.lower() in ("quit", "exit"):
                if self._is_saved or was_warned:
                    return False
                was_warned = True
                _say("The game is not saved. Type `save FILE`, or `quit` again.")
                continue
            try:
                if self._obey(typed):
                    self._is_saved = False
                    return True
            except IllegalActionError as error:
                _say(f"{error}\nThe nearest legal moves:\n{_advice.nearest(game, typed)}")
            except OSError as error:
                _say(f"{error.filename}: {error.strerror}")
            except ValueError as error:
                _say(error)
            except KeyboardInterrupt:
                _say("Stopped.")

    def _obey(self, typed: str) -> bool:
        """Carry out one line, and tell whether the position changed."""
        command, _, argument = typed.partition(" ")
        match command.lower():
            case "" | "moves":
                _say(_advice.listing(self._game, argument.strip()))
            case "help" | "?":
                _say(_HELP)
            case "hint":
                _say(_advice.hint(self._game))
            case "show":
                print(self._game)
            case "save":
                self._save_as(argument.strip().strip("'\""))
            case "undo":
                if argument:
                    raise TerraMysticaError("`undo` takes back one move: repeat it for more.")
                self._undo()
                return True
            case _:
                self._play(typed)
                return True
        return False

    def _play(self, typed: str) -> None:
        game = self._game
        lots, before = game.lots, game.copy()
        if (action := _choices.chosen(game, typed)) is None:
            # Naming the seat keeps the person from typing a move for another faction.
            game.play(f"player{self._seat + 1}: {typed}", strict=True)
        else:
            game.apply(action)
        if game == before:
            raise TerraMysticaError("That is no move: see `moves`.")
        played = words.last_move(game)
        if action is not None and action.kind is ActionKind.BID:
            faction = words.title(lots[action.position or 0].faction)
            _say(f"You bid {action.amount} for the {faction}.")
        elif played.lower() != typed.lower():
            _say(f"You: {played}")
        if "SPADE" in played and "SPADE" not in typed.upper():
            _say("Spades that were left are given up. To use them first, `undo`.")
        for item in words.news(game):
            _say(item)

    def _undo(self) -> None:
        earlier = self._game.copy(history=True)
        try:
            earlier.undo()
            while earlier.current_player != self._seat:
                earlier.undo()
        except IllegalActionError:
            raise TerraMysticaError("You have no move to take back.") from None
        self._game = earlier

    def _save_as(self, name: str) -> None:
        path = str(Path(name).expanduser()) if name else self._path
        if path is None:
            raise TerraMysticaError("Name a file, as in `save game.json`.")
        if path != self._path and Path(path).exists():
            raise TerraMysticaError(f"{path} exists: choose another name.")
        self.save(path)
        _say(f"Saved in {path}, as every move from now on will be.")

    def _result(self) -> str:
        game = self._game
        ranked = sorted(game.players, key=lambda player: -player.vp)
        return "\n".join(
            f"{player.vp:>4} VP  {words.name_of(game, player)} ({self._names[player.seat]})"
            for player in ranked
        )
