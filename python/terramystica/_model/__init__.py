"""Plain values: names, printed tables, maps, actions and snapshots.

The modules `enums`, `tables`, `action` and `snapshots` export them. Each `*_info` module loads
on first use, since making its classes would slow `import terramystica`.
"""
