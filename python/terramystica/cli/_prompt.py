"""Reading a line from the person, with completion and history where the terminal allows."""

import os
import sys
from collections.abc import Callable, Iterable

from terramystica.support import require


def reader(completions: Callable[[], list[str]]) -> Callable[[str], str]:
    """A function like `input`. `completions` gives the commands that make sense at the moment."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return input
    try:
        require("prompt_toolkit", extra="play")
    except ImportError as missing:
        print(f"Tab does not complete moves: {missing}", file=sys.stderr)
        return input

    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    class Commands(Completer):
        def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
            typed = document.text_before_cursor.lstrip()
            for command in completions():
                if command.lower().startswith(typed.lower()):
                    yield Completion(command, -len(typed))

    session: PromptSession[str] = PromptSession(completer=Commands(), reserve_space_for_menu=5)
    return session.prompt
