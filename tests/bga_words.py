"""The words of Board Game Arena's logs, for the tests that write them."""

import terramystica as tm

NAMES = ("desert", "plains", "swamp", "lakes", "forest", "mountains", "wasteland", "ice", "volcano")
TERRAINS = dict(zip(tm.Terrain, NAMES, strict=False))
BUILDINGS = {
    "D": "Dwelling",
    "TP": "Trading house",
    "TE": "Temple",
    "SH": "Faction Stronghold",
    "SA": "Sanctuary",
}
POWER_ACTIONS = {
    "ACT2": "collect 1 Priests",
    "ACT3": "collect 2 workers",
    "ACT4": "collect 7 coins",
    "ACT5": "get 1 spade(s)",
    "ACT6": "get 2 spade(s)",
}
SOURCES = {
    "ACTK": "Selkies Stronghold",
    "ACTO": "Goblins ability",
    "BON1": "Bonus card action",
    "BON2": "Bonus card action",
    "FAV6": "Favor tile action",
    "ACTA": "Auren Stronghold",
    "ACTG": "Giants Stronghold",
    "ACTN": "Nomads Stronghold",
    "ACTS": "Swarmlings Stronghold",
    "ACTW": "Witches Ride",
}
TOWNS = {
    "TW1": " and collects 6 coins (Town bonus)",
    "TW2": " and collects 2 workers (Town bonus)",
    "TW3": " and collects 1 Priests (Town bonus)",
    "TW4": " and gains 8 power (Town bonus)",
    "TW5": " Victory points and moves 1 space forward on each of the 4 Cult tracks",
    "TW6": " and moves 2 spaces forward on each of the 4 Cult tracks",
}
VP_REASONS = {
    "round_tile": "Scoring tile bonus",
    "bonus_tile": "Bonus card",
    "favor_tile": "Favor tile bonus",
}
BOARDS = {
    "original": "Base Game",
    "fire-and-ice-1": "Fire & Ice",
    "fire-and-ice-2": "Revised Base Game",
    "loon-lakes-1.6": "Lakes",
    "fjords-2.1": "Fjords",
    "archipelago": "Archipelago",
}
