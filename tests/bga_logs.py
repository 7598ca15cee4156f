"""Writes a game of ours as Board Game Arena would log it, so that the importer can be tried on
any faction, board and number of players. Like the site, it names no bonus tile or round tile.
"""

import random

import terramystica as tm

NAMES = ("desert", "plains", "swamp", "lakes", "forest", "mountains", "wasteland", "ice")
TERRAINS = dict(zip(tm.Terrain, NAMES, strict=False))
BUILDINGS = {"TP": "Trading house", "TE": "Temple", "SH": "Faction Stronghold", "SA": "Sanctuary"}
POWER_ACTIONS = {
    "ACT2": "collect 1 Priests",
    "ACT3": "collect 2 workers",
    "ACT4": "collect 7 coins",
    "ACT5": "get 1 spade(s)",
    "ACT6": "get 2 spade(s)",
}
SOURCES = {
    "BON1": "Bonus card action",
    "BON2": "Bonus card action",
    "FAV6": "Favor tile action",
    "ACTA": "Auren Stronghold",
    "ACTG": "Giants Stronghold",
    "ACTN": "Nomads Stronghold",
    "ACTS": "Swarmlings Stronghold",
    "ACTW": "Witches Ride",
}
VP_REASONS = {
    "round_tile": "Scoring tile bonus",
    "bonus_tile": "Bonus card",
    "favor_tile": "Favor tile bonus",
    "advance": "Advance",
    "faction": "Faction ability",
}
BOARDS = {"original": "Base Game", "fire-and-ice-2": "Revised Base Game", "fjords-2.1": "Fjords"}
SWITCHES = ("mini_expansions", "variable_turn_order", "landscapes", "final_scoring")
WEIGHTS = {"pass": 0.01, "transform": 0.1, "upgrade": 30, "leech": 30}


def has_work(game):
    return any(
        it.kind in ("transform", "build", "upgrade", "bridge") for it in game.legal_actions()
    )


def is_loggable(game, action):
    """Whether the site lets a player do this, and has words for it that we know."""
    if action.kind == "give_up":
        return action.benefit == "3CONVERT_W_TO_P" or not has_work(game)
    if action.kind == "send":
        return action.amount != 2 or game.cult_slots[action.cult][0] is not None
    if action.space in ("ACT1", "ACTE", "BON1", "ACTG", "ACTN", "ACTS", "ACTW"):
        after = game.copy()
        after.apply(action)
        return has_work(after)  # these are logged with what they do on the map
    is_reef = action.kind == "landscape" and action.hex in game.board.river
    return action.kind != "camp_coin" and not is_reef


class Writer:
    def __init__(self, game):
        self.game, self.lines, self.space, self.sites = game, [], None, []
        rules = game.rules
        switches = {
            "Mini-expansions": rules.mini_expansions,
            "Landscapes expansion": rules.landscapes,
            "Fire and Ice - Final Scoring tiles": rules.final_scoring,
        }
        self.lines.append(f"Game board: {BOARDS[game.board.name]}")
        self.lines += [f"{name}: {'On' if on else 'Off'}" for name, on in switches.items()]
        for it in game.players:
            name = it.faction.name.replace("_", " ").title()
            self.say(it.seat, f"is playing the {name} Faction (with {it.vp} VP Starting VPs)")

    def say(self, seat, text):
        self.lines.append(f"player {seat + 1} {text}")

    def play(self, action):
        """Apply an action of a game with auto payment, and log it."""
        game, seat = self.game, self.game.current_player
        before, preview = game.copy(), game.preview(action)
        for conversion in preview.conversions:
            self.convert(seat, conversion)
        game.apply(action)
        if action.kind == "action":
            self.space = action.space
        if text := self.describe(before, action, preview):
            self.say(seat, text)
            self.space = None
        # The hex behind each open offer: the oldest are answered first.
        self.sites += [action.hex] * len(preview.offers)
        del self.sites[: len(self.sites) - len(game.offers)]
        self.follow_up(before, action)
        self.next_round(before)

    def convert(self, seat, action):
        if action.kind == "burn":
            self.say(seat, "sacrificed 1 power in Bowl 2 to get 1 power from Bowl 2 to Bowl 3")
        elif action.conversion == "1VP to 1C":
            self.say(seat, "converts 1 VP into 1 coins (Alchemists ability)")
        else:
            paid, gained = ({it[1:]: it[0]} for it in action.conversion.split(" to "))
            spent = "{} power {} Priests {} workers".format(
                *(paid.get(it, 0) for it in ("PW", "P", "W"))
            )
            got = "{} Priests  {} workers {} coins".format(*(gained.get(it, 0) for it in "PWC"))
            self.say(seat, f"does some Conversions (spent: {spent} ; collects: {got})")

    def describe(self, before, action, preview):
        player, hex = before.players[before.current_player], action.hex
        source = f" ({SOURCES[self.space]})" if self.space in SOURCES else ""
        cost = (
            f"free{source}"
            if source
            else f"{preview.cost.workers} workers {preview.cost.coins} coins"
        )
        if action.kind in ("build", "landscape", "transform") and before.round:
            source = self.transform(before, action, source)
        match action.kind:
            case "build" if not before.round:
                return f"places a Dwelling [{hex}]"
            case "build":
                return f"builds a Dwelling for {cost if source else '1 workers 2 coins'} [{hex}]"
            case "landscape":
                return f"places his Special Landscape [{hex}]"
            case "upgrade":
                return f"upgrades a Structure to a {BUILDINGS[action.building]} for {cost} [{hex}]"
            case "bridge":
                paid = "3 power" if self.space == "ACT1" else "2 workers"
                return f"spends {paid} to build a Bridge [{hex}-{action.other_hex}]"
            case "action" if action.space in POWER_ACTIONS:
                return f"spends 4 power to {POWER_ACTIONS[action.space]} (Power action)"
            case "action" if action.space == "ACTC":
                return "takes a double-turn (Chaos Magicians Stronghold)"
            case "send":
                stays = ". Forever!" if action.amount > 1 else " then reclaims it into his supply"
                self.say(
                    player.seat, f"sends a Priest to the Order of the Cult of {action.cult}{stays}"
                )
                return f"gains {action.amount} on the Cult of {action.cult} track"
            case "cult":
                source = (
                    source
                    or f" ({'Cultists ability' if action.amount == 1 else 'Special Landscape'})"
                )
                return f"gains {action.amount} on the Cult of {action.cult} track{source}"
            case "favor":
                tile = action.tile.info
                return f"gains {tile.steps} on the Cult of {tile.cult} track (Favor tile)"
            case "town":
                return f"gets {action.tile.info.vp} VP (Town bonus)"
            case "raven_vp":
                return "gets 5 VP (Witches ability)"
            case "connect":
                row = [it for it in before.board if before[it].row == before[hex].row]
                left = [it for it in row[: row.index(hex)] if it in before.board.land]
                label = left[-1] if left else f"{chr(ord('A') + before[hex].row)}0"
                return f"founds a Town on a River space (Mermaids Ability) [R~{label}]"
            case "advance":
                track = "Shipping track" if action.track == "shipping" else "Exchange Track"
                return f"advances on the {track} for {preview.cost.priests} Priests"
            case "ordain":
                return f"trades {action.amount} workers for {action.amount} Priests"
            case "leech" | "decline":
                if action.kind == "decline":
                    return f"declines getting Power via Structures [{self.sites[0]}]"
                gain = f"gets {preview.gain.power} power via Structures [{self.sites[0]}]"
                return f"pays {-preview.vp} VP and {gain}" if preview.vp else gain
            case "pass":
                return "passes" if before.round else None
            case "done" if before.turn.transformed:
                return "declines building a Dwelling for now"
        return None

    def transform(self, before, action, source):
        """Log the transformation that an action holds, and return its source if it holds none."""
        seat, hex = before.current_player, action.hex
        price = before._price(seat, action)
        if not price.transforms:
            return source
        held = price.spades - price.spades_bought
        parts = [f"{held} spade(s)"] * (held > 0)
        parts += [f"3 workers → {price.spades} spade(s)"] * (price.spades_bought > 0)
        change = f"{TERRAINS[before[hex].terrain]} → {TERRAINS[self.game[hex].terrain]}"
        cost = " + ".join(parts) or "free"
        self.say(seat, f"transforms a Terrain space {change} for {cost}{source} [{hex}]")
        self.space = None
        return ""

    def follow_up(self, before, action):
        seat = before.current_player
        old, new = before.players[seat].vp_by_source, self.game.players[seat].vp_by_source
        sold = sum(it.conversion == "1VP to 1C" for it in before.preview(action).conversions)
        for source, reason in VP_REASONS.items():
            vp = new[source] - old[source] + sold * (source == "faction")
            if vp and action.kind != "raven_vp":
                self.say(seat, f"gets {vp} VP ({reason})")
        if action.kind == "pass" and action.tile:
            coins = before.bonus_supply[action.tile]
            self.say(seat, "chooses 1 Bonus card" + (f" and gets {coins} coins" if coins else ""))

    def next_round(self, before):
        game = self.game
        is_new = game.round > before.round
        if before.phase == "actions" and (is_new or game.phase == "cult_bonus"):
            self.lines.append("~ Cleanup phase ~")
            for player in game.players:
                self.reward(player, game.round_tiles[before.round - 1].info)
        if is_new:
            self.lines.append("~ Income phase ~")
            for it in game.players:
                goods = "{1} workers {2} Priests {0} coins {3} power".format(*it.income)
                self.say(it.seat, f"gets {goods} (Income)")
            self.lines.append("~ Action phase ~")
        if game.is_over:
            self.lines.append("~ Final scoring ~")
            for it in game.players:
                vp = it.vp_by_source
                self.say(it.seat, f"scores {vp['cults'] + vp['network'] + vp['final_tile']} VP")
                self.say(it.seat, f"scores {vp['resources']} VP with 0 coins (Resource scoring)")

    def reward(self, player, tile):
        priests = sum(slots.count(player.seat) for slots in self.game.cult_slots.values())
        times = (player.cults[list(tm.Cult).index(tile.cult)] if tile.cult else priests) // tile.per
        for name, amount in {**tile.goods._asdict(), "spade(s)": tile.spades}.items():
            if amount * times:
                self.say(player.seat, f"gets {amount * times} {name} (Cult bonus)")


def logged_game(seed):
    """A finished game between random players with a random set-up, and its log."""
    rng = random.Random(seed)
    rules = tm.Rules(
        spade_rewards_on_use=True,
        **{name: rng.random() < 0.5 for name in SWITCHES},
        fire_and_ice=["ice"],
    )
    options = {"seed": seed, "board": rng.choice(list(BOARDS)), "rules": rules, "payment": "auto"}
    game = tm.Game(rng.randint(2, 5), **options)
    while game.phase == "factions":
        game.apply(rng.choice(game.legal_actions()))
    writer = Writer(tm.Game(factions=[it.faction for it in game.players], **options))
    game = writer.game
    while not game.is_over:
        actions = [it for it in game.legal_actions() if is_loggable(game, it)]
        weights = [WEIGHTS.get(it.kind, 10) for it in actions]
        writer.play(rng.choices(actions, weights)[0])
    return game, writer.lines
