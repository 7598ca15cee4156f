"""Reading text as people save it, within stated limits, and writing files whole or not at all."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from terramystica.errors import RecordError, TerraMysticaError

if TYPE_CHECKING:  # it is slow to import, and most programs write no file
    from pathlib import Path

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 8 * 2**20
MAX_LINE_LENGTH = 2**20
MAX_NESTING = 32

# All that a file is made of is ASCII but for names, arrows and spaces: too little to tell more code
# pages apart by. Latin-1 takes any bytes.
_ENCODINGS = [
    "utf_8",
    "utf_8_sig",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "latin_1",
]
_OPENINGS = {
    "html": rb"\W*<(!doctype )?html",
    "svg": rb"\W*(<[?!][^<]*)*<svg",
    "png": rb"\x89PNG",
    "pdf": rb"%PDF",
}


def read_text(path: StrPath, error: type[TerraMysticaError] = RecordError) -> str:
    """The text of a file, as `clean_text` gives it. No more than the size limit is ever read."""
    with open(os.fspath(path), "rb") as file:  # noqa: PTH123
        return clean_text(file.read(MAX_FILE_BYTES + 1), os.fspath(path), error)


def clean_text(
    text: str | bytes, source: str = "the text", error: type[TerraMysticaError] = RecordError
) -> str:
    """Decode `text`, drop a byte-order mark and end every line with a line feed alone."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if len(text) > MAX_FILE_BYTES:
        raise error(f"{source}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    if isinstance(text, bytes):
        from chardet import detect

        found = detect(text, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
        try:
            text = text.decode(found["encoding"] or "latin_1")  # None for binary data
        except UnicodeDecodeError as cause:
            line = cause.object.count(b"\n", 0, cause.start) + 1
            raise error(f"{source}, line {line}: damaged {cause.encoding}") from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if (place := text.find("\0")) >= 0:
        raise error(f"{source}, line {_line_at(text, place)}: binary data or damaged utf-16")
    if (place := _overlong_line(text)) >= 0:
        raise error(
            f"{source}, line {_line_at(text, place)}: "
            f"longer than the limit of {MAX_LINE_LENGTH:,} characters"
        )
    return text


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _overlong_line(text: str) -> int:
    """Where the first line past the limit starts, or -1."""
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        last_end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if last_end < 0:
            return start
        start = last_end + 1
    return -1


def parse_json(
    text: str, source: str = "the text", error: type[TerraMysticaError] = RecordError
) -> Any:
    """Parse JSON from `clean_text`, refusing deep nesting before the parser meets it."""
    import json

    depth = 0
    for token in re.finditer(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|([\[{])|([\]}])', text):
        depth += (token.lastindex == 1) - (token.lastindex == 2)
        if depth > MAX_NESTING:
            line = _line_at(text, token.start())
            raise error(f"{source}, line {line}: nested deeper than the limit of {MAX_NESTING}")
        if depth < 0:
            break
    try:
        return json.loads(text)
    except json.JSONDecodeError as cause:
        place = f"line {cause.lineno}, column {cause.colno}"
        raise error(f"{source}, {place}: damaged JSON ({cause.msg})") from None
    except ValueError:
        raise error(f"{source}: damaged JSON (a number is too long)") from None


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a temporary path, which takes the place of `path` if the block succeeds."""
    from pathlib import Path

    target = Path(path)
    if target.exists() and not target.is_file():
        yield target  # a device or a pipe is written to, never replaced
        return
    target = target.resolve()
    temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        yield temporary
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as cause:
        if cause.errno is not None and cause.filename in (None, temporary, str(temporary)):
            raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
        raise
    finally:
        if temporary.exists():
            temporary.unlink()


def refuse_other_kind(path: StrPath, kind: str) -> None:
    """Raise unless `path` is free for a file of `kind`: html, svg, png or pdf. Content tells."""
    from pathlib import Path

    target = Path(path)
    if target.is_dir():
        raise TerraMysticaError(f"{os.fspath(path)} is a folder: name a file")
    if target.is_file():
        with target.open("rb") as file:
            head = file.read(4096)
        if head and not re.match(_OPENINGS[kind], head, re.IGNORECASE | re.DOTALL):
            raise TerraMysticaError(
                f"{os.fspath(path)} exists and is no {kind.upper()} file, so it is left as it is: "
                "choose another name, or delete it first"
            )


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Write a file so that a failure leaves what was there. Text is written as UTF-8."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def printable(text: str) -> str:
    """Spell out the control characters in `text`, so that a terminal shows and never obeys them."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
