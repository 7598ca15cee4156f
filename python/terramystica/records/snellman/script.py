"""A ledger or a command list, taken apart into its header and its rows."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from terramystica._core import LIMIT, is_command, split_commands
from terramystica.enums import Faction, FinalTile
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.errors import at_line
from terramystica.records.snellman.columns import Columns, flatten, has_figures, split_row
from terramystica.records.snellman.header import Header

_LEDGER_SIGN = re.compile(r"\W{0,9}round\s+\d\s+scoring:|.{0,99}\d/\d+/\d+\s?PW", re.IGNORECASE)
_COMMANDS_SIGN = re.compile(
    r"\W{0,9}(score\W+score\d|randomize\s+v\d|setup\s+\w+\W*$)", re.IGNORECASE
)
_SITE_HEADING = re.compile(
    r"round \d (income|turn \d+)|scoring [-\w ]+|converting resources to vps"
)
_LEFTOVER = re.compile(r"[-+]?[\d/]+(\.0)?|VP|C|W|P|PW")
_NO_FACTION = re.compile(r"(?:nofaction|player)([1-9])")
_ANY_SLOT = re.compile(r"(send +\w+ +to +\w+) +for +0+\b", re.IGNORECASE)
_HEADING_START = re.compile(r"option |player ?\d\w? ?:", re.IGNORECASE)
_FIGURE = re.compile(r"\d ?(?:VP|C|W|PW?)\b|\d/\d+/\d+/\d", re.IGNORECASE)
_FIGURES_OF_A_ROW = 5  # of its six: with so many, a line is a damaged row and no comment
_ALIKE = 0.8  # a slip or two in the name of a faction
_FACTIONS = {*Faction, "dragonmasters"}

# Entries that the site writes by itself.
DERIVED = re.compile(
    r"\[(?P<reward>opponent accepted|all opponents declined) power\]"
    r"|(?P<income>(?:cult_|other_|all_)?)income_for_faction"
    r"|(?P<resources>score_resources)"
    r"|(?:\+?(?P<vp>\d{1,4}))?vp for "
    rf"(?P<prize>fire|water|earth|air|network|{'|'.join(FinalTile)})",
    re.IGNORECASE | re.ASCII,
)

# How the site respells and reorders a typed line before it runs it.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"-2w\. ?bridge", "action ACTE. bridge"),
        (r"pass\. ?\+bon", "pass bon"),
        (r"(build \w+)\. (transform \w+(?: to \w+)?)", r"\2. \1"),
        (r"(pass \w+)\. (convert (?:\d+ ?)?\w+ to (?:\d+ ?)?\w+)", r"\2. \1"),
        (r"(dig \w)\. (action \w+)", r"\2. \1"),
    )
]
_DROPPED = "dropped from the game"
_LONGEST_ROW = 2000
_SETUP_ROWS = LIMIT.MAX_PLAYERS  # old games name their tiles after their factions


@dataclass
class Row:
    line: int
    speaker: str
    commands: list[str]
    columns: Columns | None = None
    comment: str = ""


@dataclass
class Script:
    is_ledger: bool
    header: Header
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lookalikes: list[Row] = field(default_factory=list)  # commands without columns, among full rows
    empty_seats: dict[str, int] = field(
        default_factory=dict
    )  # `player2`, and the line that says so


def recognizes(lines: list[str]) -> int:
    """How many lines look like a ledger's or a command list's."""
    return sum(1 for line in lines if _LEDGER_SIGN.match(line) or _COMMANDS_SIGN.match(line))


def parse(lines: list[str], header: Header) -> Script:
    is_ledger = any(_LEDGER_SIGN.match(line) for line in lines if "#" not in line)
    reader = LedgerReader(header) if is_ledger else _CommandsReader(header)
    for number, line in enumerate(lines, 1):
        try:
            reader.read(number, line)
        except TerraMysticaError as error:
            raise at_line(number, error) from None
    return reader.finish()


def _speaker(name: str) -> str:
    return name.lower().replace(" ", "").rstrip(":").replace("dragonmasters", "dragonlords")


class _Reader:
    def __init__(self, is_ledger: bool, header: Header) -> None:
        self.script = Script(is_ledger, header)
        self.comments: list[str] = []
        self.unread: dict[int, str] = {}  # the lines before play that are no part of the header

    def check_unread(self) -> None:
        """Passing over a garbled line of the header would give another game."""
        for number, line in self.unread.items():
            flat = flatten(line)
            meant = self.script.header.missing_line(flat)
            if meant and not (self.script.is_ledger and _is_set_off(line)):
                raise at_line(
                    number,
                    f"cannot read {flat!r:.80}: write {meant!r}, or delete it if it is a comment",
                )
            if self.script.is_ledger and (meant or _HEADING_START.match(flat)):
                self.script.notes.append(
                    f"line {number} is much like a heading, and was taken for a comment"
                )

    def add(self, line: int, speaker: str, text: str, columns: Columns | None = None) -> None:
        if len(text) > _LONGEST_ROW:
            raise RecordError(
                f"the commands are longer than the limit of {_LONGEST_ROW} characters"
            )
        speaker = _speaker(speaker)
        nobody = _NO_FACTION.fullmatch(speaker)
        if nobody and (speaker.startswith("nofaction") or text.lower() == "resign"):
            self.script.empty_seats.setdefault(f"player{nobody[1]}", line)
            return
        text = _ANY_SLOT.sub(r"\1", re.sub("(?i)dragonmasters", "dragonlords", text))
        own_drop = f"drop-faction {speaker}"
        commands = ["resign" if it.lower() == own_drop else it for it in split_commands(text)]
        self.script.rows.append(Row(line, speaker, commands, columns, "\n".join(self.comments)))
        self.comments = []


class LedgerReader(_Reader):
    """Lines that are neither rows nor headings are comments, or the text of the page around."""

    def __init__(self, header: Header) -> None:
        super().__init__(True, header)
        self._bare: dict[int, str] = {}  # the lines of the rows that have no columns
        self._remarks: list[int] = []

    def read(self, number: int, line: str) -> None:
        header, flat = self.script.header, flatten(line)
        name, _, rest = flat.partition(" ")
        is_faction = _speaker(name) in _FACTIONS
        if is_faction and rest.lower() == _DROPPED:
            self.read_remark(number, line)
        elif name.lower().startswith("nofaction") and _NO_FACTION.fullmatch(_speaker(name)):
            self.add(number, name, "")
        elif (row := split_row(line, flat)) and (is_faction or (has_figures(row[1]) and row[2])):
            if is_faction or _speaker(row[0]) in _FACTIONS or header.rounds:
                self.add(number, row[0], row[2], row[1])
        elif header.rounds and (is_faction or _is_misspelled_row(line, name, rest)):
            self.add(number, name, _without_figures(rest))
            self._bare[number] = line.replace("\tshow history", "")
        else:
            self.read_remark(number, line)

    def read_remark(self, number: int, line: str) -> None:
        """A heading, or else a comment."""
        script, flat = self.script, flatten(line)
        name, _, rest = flat.partition(" ")
        if not flat or _SITE_HEADING.fullmatch(flat.lower()):
            return
        if _speaker(name) in _FACTIONS and rest.lower() == _DROPPED:
            self.add(number, name, "resign")
            return
        is_late = len(script.rows) > _SETUP_ROWS
        if script.header.read_heading(flat, is_late):
            self.comments = []
            return
        if not is_late:
            self.unread[number] = line
        if script.rows and flat.lower() != "removing tile spade":
            self.comments.append(" ".join(line.replace("\tshow history", "").split()))
            self._remarks.append(number)

    def finish(self) -> Script:
        self.check_unread()
        script, rows, comments = self.script, list[Row](), list[str]()
        is_full = any(row.columns for row in script.rows)
        moves = [row.line for row in script.rows if all(map(_is_readable, row.commands))]
        last_move = max(moves, default=0)
        page = next((line for line in self._remarks if line > last_move), None)
        unread = []
        for row in script.rows:
            is_move = all(map(_is_readable, row.commands))
            if row.line not in self._bare:
                is_talk = False
            elif is_full:
                is_talk = len(_FIGURE.findall(self._bare[row.line])) < _FIGURES_OF_A_ROW
            else:  # the site sets a comment off by a space
                is_set_off = self._bare[row.line][0] == " " != next(iter(self._bare.values()))[0]
                is_talk = not is_move and (is_set_off or row.line > (page or row.line))
            if not is_talk:
                row.comment = "\n".join(filter(None, [*comments, row.comment]))
                rows.append(row)
                comments = []
                continue
            comments += [row.comment, " ".join(self._bare[row.line].split())]
            unread.append(row.line)
            if is_move and row.commands:
                script.lookalikes.append(row)
        if unread and rows and all(row.commands == ["setup"] for row in rows):
            raise at_line(unread[0], "no row that can be read follows the seats")
        if trailing := [line for line in unread if rows and line > rows[-1].line]:
            script.notes.append(f"line {trailing[0]} is no row, and the ledger ends above it")
        if 0 < len(script.header.names) < sum(row.commands == ["setup"] for row in rows):
            script.notes.append("the header lacks the name of a player")
        script.rows = rows
        return script


def _without_figures(text: str) -> str:
    return " ".join(dropwhile(_LEFTOVER.fullmatch, text.split()))


def _is_misspelled_row(line: str, name: str, rest: str) -> bool:
    """Where no columns would show that a move is missing, it must not pass for a comment."""
    commands = split_commands(_without_figures(rest))
    if _is_set_off(line) or not commands or not all(map(is_command, commands)):
        return False
    from difflib import get_close_matches

    return bool(get_close_matches(_speaker(name), _FACTIONS, 1, _ALIKE))


def _is_set_off(line: str) -> bool:
    """The site puts a space before a comment."""
    return line.lstrip('"').startswith(" ")


def _is_readable(command: str) -> bool:
    return is_command(command) or bool(DERIVED.fullmatch(command))


class _CommandsReader(_Reader):
    def __init__(self, header: Header) -> None:
        super().__init__(False, header)
        self.has_begun = False

    def read(self, number: int, line: str) -> None:
        code, _, comment = line.partition("#")
        if comment := comment.strip(' \t",;'):
            self.comments.append(comment)
        if not (text := flatten(code)):
            return
        speaker, colon, commands = text.partition(":")
        match text.lower().split():
            case ["setup", faction, *_]:
                self.add(number, faction, "setup")
            case ["drop-faction", faction]:
                self.add(number, faction, "forfeit" if comment == "forfeit" else "resign")
            case ["start" | "income" | "finish"]:
                pass
            case _ if self.script.header.read_command(text):
                self.comments = []
            case _ if not self.has_begun:
                self.script.notes.append(f"line {number} is no command, and was taken for a title")
                self.unread[number] = text
                return
            case _ if colon:
                self._add_line(number, speaker, commands)
            case _:
                self.add(number, "", text)
        self.has_begun = True

    def _add_line(self, number: int, speaker: str, text: str) -> None:
        if len(text) <= _LONGEST_ROW:
            for pattern, replacement in _REWRITES:
                text = pattern.sub(replacement, text, count=1)
        self.add(number, speaker, text.strip())
        if not self.script.rows:
            return
        *earlier, row = self.script.rows[-2:]
        row.commands.sort(key=lambda command: not command.lower().startswith(("leech", "decline")))
        # The site joins equal steps across lines too, which the Auren's two steps rely on.
        if earlier and earlier[0].speaker == row.speaker and not row.comment:
            joined = split_commands(".".join(earlier[0].commands[-1:] + row.commands[:1]))
            if len(joined) == 1 and earlier[0].commands and row.commands:
                earlier[0].commands.pop()
                row.commands[0] = joined[0]

    def finish(self) -> Script:
        self.check_unread()
        return self.script
