"""Reminders of what no table of the core can say. They are only ever shown, never read.

They state no price or rate. A faction's words may quote its `info`, as `{0.dwellings}` does.
"""

# What is special from the start, and what the stronghold brings.
FACTIONS = {
    "alchemists": ("Trade VP for coins and back", "power at once, and power for every spade"),
    "auren": ("", "a favor tile, and an action for steps on one cult"),
    "chaosmagicians": (
        "{0.dwellings} first dwelling; {0.favors_per_temple} favor tiles for each temple",
        "an action that gives two actions in a row",
    ),
    "cultists": (
        "A cult step whenever a neighbour takes power from them",
        "{0.stronghold.vp} VP at once",
    ),
    "darklings": ("Dig with priests, and score for each", "turn workers into priests, once"),
    "dwarves": ("Tunnel under a hex for workers and VP; no shipping", "cheaper tunnels"),
    "engineers": ("Cheap buildings; bridges for workers", "VP for linking bridges on passing"),
    "fakirs": ("Fly over a hex for a priest and VP; no shipping", "longer flights"),
    "giants": ("Every terrain takes the same spades", "an action for those spades, free"),
    "halflings": (
        "VP for every spade; cheap digging levels",
        "{0.stronghold.spades} spades at once",
    ),
    "mermaids": ("Good shipping; a town may span a river", "a level of shipping"),
    "nomads": (
        "{0.dwellings} first dwellings",
        "an action that turns a neighbouring hex into desert",
    ),
    "swarmlings": ("Rich, with dear buildings; workers for each town", "an action for a free TP"),
    "witches": ("{0.town_vp} more VP for each town", "an action for a free dwelling on any forest"),
    "acolytes": (
        "Make volcanoes for cult steps; spades become cult steps",
        "priests go a step further",
    ),
    "dragonlords": (
        "Make volcanoes for power tokens; spades become tokens",
        "a token for each player",
    ),
    "icemaidens": ("Start with a favor tile; make ice", "VP for each temple on passing"),
    "riverwalkers": (
        "Never dig: build along rivers on terrains that they unlock in place of priests",
        "{0.stronghold.bridges} bridges",
    ),
    "shapeshifters": (
        "May gain a power token when a neighbour takes power from them",
        "an action that changes their home terrain",
    ),
    "yetis": ("Cheaper power actions; make ice", "may take power actions that are used"),
    "architects": (
        "Bridges for priests; each strengthens a town and saves a spade",
        "an action that moves a bridge",
    ),
    "archivists": ("No cult bonus; power for the coins on a bonus tile", "two bonus tiles"),
    "atlanteans": (
        "Start with the stronghold as a town; bridges for workers",
        "rewards as its town grows",
    ),
    "chashdallah": ("An income track; no digging track", "power actions for coins"),
    "childrenofthewyrm": (
        "Cheaper offers, better burning, and any building is cheaper with a neighbour",
        "burnt tokens return, and an action puts tokens on the river to link land",
    ),
    "conspirators": (
        "Coins with each favor tile",
        "a favor tile, and an action that exchanges one",
    ),
    "djinn": ("Swap two cults for a lamp", "VP for priests on the cults on passing"),
    "dyniongeifr": (
        "Every building has strength {0.great_strength}; a priest converts to workers and coins",
        "priests, and it counts twice for a town",
    ),
    "enlightened": (
        "Power in place of workers; buy power tokens",
        "power converts to more, and an action gives power",
    ),
    "goblins": (
        "Treasures, from temples and the sanctuary, buy rewards",
        "a treasure for each town",
    ),
    "prospectors": (
        "Dig with coins, for VP and power; free spades become priests",
        "cheaper spades, and an action for a coin per opponent's trading house",
    ),
    "timetravellers": (
        "Score the tiles of the rounds before and after",
        "an action that moves tokens from bowl I to bowl III",
    ),
    "treasurers": ("Income put into the safe comes back doubled", "any gain may go into the safe"),
    "wisps": ("A spade beside each new trading house", "VP, and a free dwelling on any lake"),
    "changelings": ("Each piece has one of three colours", "a ninth dwelling"),
    "firewalkers": (
        "Make volcanoes for VP above their floor; raising the floor gives power",
        "VP for each group on passing",
    ),
    "geologists": (
        "Never dig: build on the colours next to those that they have marked",
        "an action that adds or removes a mark",
    ),
    "kingdomofember": ("Upgrades give lava, on which buildings flow", "more lava"),
    "selkies": ("Dwellings on rivers; make ice", "an action for a spade with more shipping"),
    "snowshamans": (
        "A free level with each pass, and none otherwise; make ice",
        "a free dwelling in each ice field",
    ),
}

# The special actions that give something other than goods, spades, bridges or single steps.
ACTIONS = {
    "ACTA": "steps on one cult",
    "ACTC": "two actions in a row",
    "ACTN": "a sandstorm turns a hex next to their buildings into desert, to build on",
    "ACTS": "upgrade a dwelling to a trading house for nothing",
    "ACTW": "a free dwelling on any empty forest",
    **dict.fromkeys(("ACTH1", "ACTH3", "ACTH5"), "change the home terrain, for power"),
    **dict.fromkeys(("ACTH2", "ACTH4", "ACTH6"), "change the home terrain, for power tokens"),
    "ACTD": "swap two cults, for a lamp",
    "ACTF": "exchange a favor tile",
    "ACTI": "a level on the income track",
    "ACTJ": "add or remove a mark",
    "ACTK": "a spade, with one more level of shipping",
    "ACTM": "move a bridge",
    "ACTO": "a reward by their buildings of one kind, for a treasure",
    "ACTP": "a coin for each trading house of an opponent",
    "ACTR": "put power tokens on the river",
    "ACTT": "move tokens from bowl I to bowl III",
    "ACTV": "a building flows on its lava",
}

LANDSCAPES = {
    "Gloomy Workshop": "At once, advance shipping and digging without a priest",
    "Tree of Serenity": "VP for each cult whose top they reach",
    "Chaos Portal": "Comes with the stronghold, on any empty wasteland",
    "Cult Palace": "They win ties in the final scoring of the cults",
    "Camp": "Counts as a dwelling for tiles that give VP",
    "Great Tunnel": "Tunnels from it reach further, and a cult bonus's spades may tunnel",
    "Bridge Tower": "Bridges may start from it over land",
    "Flight School": "Coins for each flight",
    "Cave of Wisdom": "At once, a free level of digging",
    "Driller": "Hexes next to it take a spade fewer, but at least one",
    "Coral Reef": "Lies on a river beside their building, and can join a town",
    "Trading Camp": "They may take a coin in place of the power that it is offered",
    "Breeding Ground": "Its town earns more town tiles as it grows",
    "Raven's Blunder": "They may take steps on a cult in place of a town's extra VP",
    "Altar of Sacrifice": "Going down a cult to pay gives the power of the marks left behind",
    "Lava Pond": "A token in bowl III as each round starts",
    "Winterfall": "A spade with each later temple",
    "Floating Palace": "Lies on a river, reaches the land that it touches, and joins groups",
    "Spectral Polestar": "At once, a free change of home terrain",
    "Frozen Peak": "At once, new tokens in bowl III",
}
