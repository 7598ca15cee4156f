"""Writes a ledger as terra.snellman.net sends it to its page."""


def as_json(path):
    def entry(cells):
        if len(cells) == 1:
            return {"comment": cells[0]}
        row = {
            "faction": cells[0],
            "commands": cells[14],
            "leech": dict(enumerate(cells[13].split())),
        }
        for index, name in enumerate(["VP", "C", "W", "P", "PW", "CULT"]):
            change, value = cells[1 + 2 * index : 3 + 2 * index]
            row[name] = {"delta": int(change or 0), "value": value.split()[0]}
        return row

    return {
        "error": [],
        "ledger": [entry(line.split("\t")) for line in path.read_text().splitlines()],
    }
