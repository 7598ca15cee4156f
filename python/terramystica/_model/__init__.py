"""Plain values: names, printed tables, maps, actions and snapshots.

The modules `enums`, `tables`, `action` and `snapshots` export them.
"""
