"""Ledger notation: commands to steps (`read`), steps to a game (`play`), and back (`write`)."""
