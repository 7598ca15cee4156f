"""Seeded random boards and games, and the audit of many such games.

The test suite runs a sample. For the full run: python tests/random_games.py --games 100000
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import fields, replace

import terramystica as tm
from terramystica._model.codes import NO_HEX

BOARDS = (
    *("original", "fire-and-ice-1", "fire-and-ice-2", "loon-lakes-1.3", "loon-lakes-1.6"),
    *("fjords-1.0", "fjords-2.0", "fjords-2.1"),
)
LANDSCAPES = {faction.info.landscape for faction in tm.Faction} - {None}


def random_rows(rng):
    """Any size and parity, from dry to mostly river, some with holes or with few colours."""
    height, width = (9, 13) if rng.random() < 0.4 else (rng.randint(2, 9), rng.randint(2, 13))
    colors = rng.sample("YUKBGSR", 7 if rng.random() < 0.8 else rng.randint(2, 6))
    rivers, holes = rng.choice((0, 0.15, 0.3, 0.6)), rng.choice((0, 0, 0.1))
    short = rng.randrange(2)

    def cell():
        if rng.random() < holes:
            return "N"
        return "I" if rng.random() < rivers else rng.choice(colors)

    return ["".join(cell() for _ in range(width - (y + short) % 2)) for y in range(height)]


def random_rules(rng, fans=False):
    switches = [it.name for it in fields(tm.Rules) if isinstance(it.default, bool)]
    chosen = {name: rng.random() < 0.5 for name in switches if "fan_" not in name}
    if fans:
        chosen |= {
            "fan_factions": True,
            "older_fan_boards": rng.random() < 0.25,
            "landscapes": False,
        }
    chosen["landscape_prerequisites"] = rng.random() < 0.25
    for name in ("mini_expansions", "fire_and_ice"):
        parts = tm.Rules(**{name: True})._parts(name)
        chosen[name] = [part for part in parts if rng.random() < (0.8 if fans else 0.5)]
    auction = rng.choice((None, None, "open", "fast"))
    return tm.Rules(**chosen, auction=auction, variable_version=rng.randint(1, 5))


def random_game(seed, every_option=True, fans=False, **fixed):
    """A new game in which the players pick their factions.

    A third of the games begin after set-up with a large purse instead: random players are
    otherwise too poor to come near towns, position 10 or the last of their pieces.
    """
    rng = random.Random(seed)
    options = {"seed": seed, "payment": rng.choice(("exact", "auto"))}
    while True:
        options["players"] = rng.randint(2, 5)
        if every_option:
            options["rules"] = replace(random_rules(rng, fans), **fixed)
            options["board"] = tm.Board(random_rows(rng)) if seed % 2 else rng.choice(BOARDS)
        try:
            game = tm.Game(**options)
            break
        except tm.BoardError:
            continue
    if rng.random() < 2 / 3:
        return game
    while game.round == 0:
        game.apply(rng.choice(game.legal_actions()))
    state = game._state()
    for player in state.players[: state.player_count]:
        player.coins, player.workers = rng.randint(50, 300), rng.randint(30, 150)
    game._load(game.board, state, game.payment, seed)
    return game


def positions(game, seed):
    """Each position of a random game, with the action taken there. They are one changing object."""
    game = game.copy()
    fault, actions = game._audit(seed)
    assert not fault, fault
    for action in actions:
        yield game, tm.Action(action, game.board)
        game.apply(action)


def landscape_effects(game, seed):
    """The landscapes that make a difference in the random game that follows."""
    found = set()
    for now, action in positions(game, seed):
        if now._raw_player(now.current_player).landscape == NO_HEX and action.kind != "landscape":
            continue
        player = now.players[now.current_player]
        sites = [hex for hex, kind in player.buildings.items() if kind == "landscape"]
        if _has_effect(now, action, player, sites):
            found.add(player.faction.info.landscape)
    return found


def _has_effect(game, action, player, sites):
    after = game.copy()
    after.apply(action)
    later = after.players[player.seat]
    own_vp = later.vp_by_source["faction"] - player.vp_by_source["faction"]
    is_digging = action.kind in ("build", "transform")
    match player.faction:
        case "alchemists" | "giants":
            return action.kind == "advance" and not game.turn.actions_left
        case "auren":
            return later.cults.count(10) > player.cults.count(10) and own_vp >= 4
        case "chaosmagicians":
            return action.kind == "landscape" and action.hex not in game.reachable(player.seat)
        case "cultists":
            rivals = [it.cults for it in after.players if it.seat != player.seat]
            tied = [
                all(it[i] <= n for it in rivals) and any(it[i] == n for it in rivals)
                for i, n in enumerate(later.cults)
            ]
            return after.is_over and any(tied) and later.vp_by_source["cults"] >= 8
        case "darklings":
            dwellings = list(player.buildings.values()).count("D")
            gained = later.vp_by_source["bonus_tile"] - player.vp_by_source["bonus_tile"]
            return player.bonus == "BON9" and gained == dwellings + 1
        case "dwarves":
            return game.phase == "cult_bonus" and own_vp == 4
        case "engineers":
            ends = (action.hex, action.other_hex)
            return action.kind == "bridge" and ends not in game.board.bridge_sites
        case "fakirs":
            return action.kind == "transform" and later.coins == player.coins + 2 and own_vp == 4
        case "halflings":
            is_far = is_digging and game[action.hex].terrain in ("green", "gray")
            return (
                is_far and later.buildings != player.buildings and game.preview(action).spades == 2
            )
        case "mermaids":
            return action.kind == "connect" and [action.hex] == sites
        case "nomads":
            return action.kind == "camp_coin" and later.coins > player.coins
        case "swarmlings":
            grows = action.kind == "upgrade" and game[action.hex].in_town
            return grows and after.turn.towns > game.turn.towns
        case "acolytes":
            return action.kind == "pay_cult" and later.power != player.power
        case "dragonlords":
            return after.round > game.round and sum(later.power) > sum(player.power)
        case "icemaidens":
            return action.kind == "upgrade" and later.owed.spades == 1
        case "riverwalkers":
            return action.kind == "landscape" and later.priests < player.priests
        case "shapeshifters":
            return later.home != player.home and game.turn.grant is None
        case "yetis":
            return action.kind == "landscape" and game.preview(action).tokens == 2
        case _:
            return action.kind == "cult" and action.amount == 3


def audit(seeds, every_option, find_effects=False, **fixed):
    """Play a game for each seed under the engine's own checks, and count what occurred.

    Landscape effects are looked for in Python, which is slow, so only until each has been seen.
    """
    seen = Counter()
    for seed in seeds:
        game = random_game(seed, every_option, **fixed)
        fault, actions = game._audit(seed)
        assert not fault, f"seed {seed}, after {len(actions)} actions: {fault}"
        seen.update({"games": 1, "actions": len(actions), game.payment: 1})
        seen.update([f"{len(game.scores)} players", game.board.name or "random board"])
        rules = game.rules
        seen.update(it.name for it in fields(rules) if getattr(rules, it.name) != it.default)
        for action in actions:
            if game.round:
                break
            game.apply(action)
        factions = [player.faction for player in game.players]
        seen.update(map(str, factions))
        wanted = {it.info.landscape for it in factions} & LANDSCAPES
        if find_effects and rules.landscapes and wanted - set(seen):
            for name in landscape_effects(random_game(seed, **fixed), seed) - set(seen):
                seen[name] = 1
                print(f"seed {seed} shows the {name}", flush=True)
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--base", action="store_true", help="the league's rules and board only")
    parser.add_argument("--bga", action="store_true", help="always BGA's rules, with landscapes")
    args = parser.parse_args()
    fixed = {"bga": True, "landscapes": True} if args.bga else {}
    seeds = range(args.first_seed, args.first_seed + args.games)
    seen = audit(seeds, not args.base, find_effects=True, **fixed)
    for name, count in sorted(seen.items()):
        print(f"{count:>12,}  {name}")
    if missing := set() if args.base else LANDSCAPES - set(seen):
        sys.exit(f"no effect seen of: {', '.join(sorted(missing))}")


if __name__ == "__main__":
    main()
