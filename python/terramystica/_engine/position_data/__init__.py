"""Positions as JSON data. The manual's page on the game lists the fields and their defaults."""

FORMAT = "terramystica-position"
VERSION = 2  # adds the fan factions, and is written only where the rules name them

CHOICE_COUNTS = ("favors", "towns", "bridges", "ravens", "cult_due", "tokens_due")
