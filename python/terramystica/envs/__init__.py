"""Learning environments. Each module needs the extra of its name.

- `terramystica.envs.pettingzoo`: every seat is an agent.
- `terramystica.envs.gymnasium`: one seat against bots, alone or many games at once.
- `terramystica.envs.openspiel`: importing it registers the game `python_terramystica`.
"""
