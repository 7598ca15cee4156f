"""The JSON that the site's page of a game is drawn from. Its ledger is what counts."""

from __future__ import annotations

import re
from typing import Any

from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.errors import at_line
from terramystica.records.snellman.columns import Columns
from terramystica.records.snellman.header import Header
from terramystica.records.snellman.script import LedgerReader, Script

_COLUMNS = ("VP", "C", "W", "P", "PW", "CULT")


def is_game(data: Any) -> bool:
    return isinstance(data, dict) and ("ledger" in data or [*data] == ["error"])


def parse(data: dict[str, Any], header: Header) -> Script:
    """A row's line is its place in the ledger, from 1."""
    ledger = data.get("ledger")
    if not ledger or not isinstance(ledger, list):
        raise RecordError(f"the site's JSON has no ledger: {data.get('error')!r:.200}")
    reader = LedgerReader(header)
    for number, entry in enumerate(ledger, 1):
        try:
            if "comment" in entry:
                reader.read_remark(number, re.sub(r"\s", " ", entry["comment"]))
            else:
                reader.add(number, entry["faction"], entry["commands"], _columns(entry))
        except TerraMysticaError as error:
            raise at_line(number, error) from None
        except (AttributeError, KeyError, TypeError):
            raise at_line(number, "this is neither a row nor a comment") from None
    try:
        # The site can also keep these beside the commands, and then the ledger lacks them.
        for option in data.get("options") or ():
            header.read_heading(f"option {option}", is_late=True)
        if data.get("map_variant"):
            header.read_command(f"map {data['map_variant']}")
        players = data.get("players") or ()
        header.names = header.names or [str(it.get("displayname") or it["name"]) for it in players]
    except (AttributeError, KeyError, TypeError):
        raise RecordError("the site's JSON has damaged options or players") from None
    if data.get("error"):
        reader.script.notes.append(f"the site reports: {data['error']!r:.200}")
    return reader.finish()


def _columns(row: dict[str, Any]) -> Columns:
    cells = [row[name] or {"delta": 0, "value": ""} for name in _COLUMNS]
    return Columns(
        tuple(str(cell["delta"] or "") for cell in cells),
        tuple(str(cell["value"]) for cell in cells),
        " ".join(map(str, (row.get("leech") or {}).values())),
    )
