"""A ledger or a command list, taken apart into its header and its rows."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from terramystica._engine.notation import read
from terramystica.enums import Faction, FinalTile
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.errors import at_line
from terramystica.records.snellman.columns import Columns, flatten, has_figures, split_row
from terramystica.records.snellman.header import Header

_LEDGER_SIGN = re.compile(r"\W{0,9}round\s+[1-6]\s+scoring:|.{0,99}\d/\d+/\d+\s?PW", re.IGNORECASE)
_COMMANDS_SIGN = re.compile(
    r"\W{0,9}(score\W+score\d|randomize\s+v\d|setup\s+\w+\W*$)", re.IGNORECASE
)
_SITE_HEADING = re.compile(
    r"round \d (income|turn \d+)|scoring [-\w ]+|converting resources to vps"
)
_LEFTOVER = re.compile(r"[-+]?[\d/]+(\.0)?|VP|C|W|P|PW")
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
_LONGEST_ROW = 2000
_SETUP_ROWS = 5  # old games name their tiles after their factions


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
    header: Header = field(default_factory=Header)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def recognizes(lines: list[str]) -> bool:
    return any(_LEDGER_SIGN.match(line) or _COMMANDS_SIGN.match(line) for line in lines)


def parse(lines: list[str]) -> Script:
    is_ledger = any(_LEDGER_SIGN.match(line) for line in lines if "#" not in line)
    reader = _LedgerReader() if is_ledger else _CommandsReader()
    for number, line in enumerate(lines, 1):
        try:
            reader.read(number, line)
        except TerraMysticaError as error:
            raise at_line(number, error) from None
    return reader.finish()


def _speaker(name: str) -> str:
    return name.lower().replace(" ", "").rstrip(":").replace("dragonmasters", "dragonlords")


class _Reader:
    def __init__(self, is_ledger: bool) -> None:
        self.script = Script(is_ledger)
        self.comments: list[str] = []

    def add(self, line: int, speaker: str, text: str, columns: Columns | None = None) -> None:
        if len(text) > _LONGEST_ROW:
            raise RecordError(
                f"the commands are longer than the limit of {_LONGEST_ROW} characters"
            )
        commands = read.split(re.sub("(?i)dragonmasters", "dragonlords", text))
        comment = "\n".join(self.comments)
        self.script.rows.append(Row(line, _speaker(speaker), commands, columns, comment))
        self.comments = []


class _LedgerReader(_Reader):
    """Lines that are neither rows nor headings are comments, or the text of the page around."""

    def __init__(self) -> None:
        super().__init__(is_ledger=True)

    def read(self, number: int, line: str) -> None:
        script, flat = self.script, flatten(line)
        name, _, rest = flat.partition(" ")
        is_faction = _speaker(name) in _FACTIONS
        if not flat or _SITE_HEADING.fullmatch(flat.lower()):
            return
        if is_faction and rest.lower() == "dropped from the game":
            self.add(number, name, "resign")
        elif (row := split_row(line, flat)) and (is_faction or (has_figures(row[1]) and row[2])):
            if _speaker(row[0]) in _FACTIONS or script.header.rounds:
                self.add(number, row[0], row[2], row[1])
        elif script.header.read_heading(flat, is_late=len(script.rows) > _SETUP_ROWS):
            self.comments = []
        elif is_faction and script.header.rounds:
            words = rest.split()
            start = next((i for i, w in enumerate(words) if not _LEFTOVER.fullmatch(w)), len(words))
            self.add(number, name, " ".join(words[start:]))
        elif script.rows and flat.lower() != "removing tile spade":
            self.comments.append(" ".join(line.replace("\tshow history", "").split()))

    def finish(self) -> Script:
        rows = self.script.rows
        is_full = any(row.columns for row in rows)
        while rows and not rows[-1].columns and rows[-1].commands != ["resign"]:
            if not is_full and all(map(_is_readable, rows[-1].commands)):
                break
            rows.pop()
        if is_full:
            # Among full rows, a bare one that is not made of commands is talk about a faction.
            rows[:] = [
                row
                for row in rows
                if row.columns or any(map(_is_readable, row.commands)) or "/" in str(row.commands)
            ]
        return self.script


def _is_readable(command: str) -> bool:
    return read.is_command(command) or bool(DERIVED.fullmatch(command))


class _CommandsReader(_Reader):
    def __init__(self) -> None:
        super().__init__(is_ledger=False)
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
                self.add(number, faction, "resign")
            case ["start" | "income" | "finish"]:
                pass
            case _ if self.script.header.read_command(text):
                self.comments = []
            case _ if not self.has_begun:
                self.script.notes.append(f"line {number} is no command, and was taken for a title")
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
        self.add(number, speaker, text)
        *earlier, row = self.script.rows[-2:]
        row.commands.sort(key=lambda command: not command.lower().startswith(("leech", "decline")))
        # The site joins equal steps across lines too, which the Auren's two steps rely on.
        if earlier and earlier[0].speaker == row.speaker and not row.comment:
            joined = read.split(".".join(earlier[0].commands[-1:] + row.commands[:1]))
            if len(joined) == 1 and earlier[0].commands and row.commands:
                earlier[0].commands.pop()
                row.commands[0] = joined[0]

    def finish(self) -> Script:
        return self.script
