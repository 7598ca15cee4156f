"""Writes a game of ours as Board Game Arena would log it, so that the importer can be tried on
any faction, board and number of players. Like the site, it names no bonus tile or round tile.

It has only wordings that have been recorded, in those of each age of the site, and its players
avoid the moves that have none.
"""

import random
from collections import Counter

import terramystica as tm
from bga_words import BOARDS, BUILDINGS, POWER_ACTIONS, SOURCES, TERRAINS, TOWNS, VP_REASONS

AGES = ("present", "older", "newer")
SCORING = ("BON6", "BON7", "BON9", "BON10")
CULT_POWER = (0, 0, 0, 1, 1, 3, 3, 5, 5, 5, 8)
SWITCHES = ("mini_expansions", "variable_turn_order", "landscapes", "final_scoring", "fire_and_ice")
WEIGHTS = {"pass": 0.01, "transform": 0.1, "upgrade": 30, "leech": 30, "landscape": 30, "done": 200}


def title(faction):
    return faction.name.replace("_", " ").title()


def has_work(game):
    kinds = ("transform", "build", "upgrade", "bridge")
    return any(it.kind in kinds and it.terrain != "volcano" for it in game.legal_actions())


class Writer:
    def __init__(self, game, age):
        self.game, self.age, self.lines, self.sites = game, age, [], []
        self.space = None  # a special action that is logged with what it does
        self.priests_from = None  # what the Riverwalkers' priests are due from
        self.late = []  # conversions that wait for the line of their purchase
        self.town = None  # the tile and the markers before it, until its keys are used
        self.bids = []
        rules = game.rules
        switches = {
            "Mini-expansions": rules.mini_expansions,
            "Landscapes expansion": rules.landscapes,
            "Fire and Ice - Final Scoring tiles": rules.final_scoring,
            "Fire and Ice - Factions": rules.fire_and_ice,
        }
        self.lines.append(f"Game board: {BOARDS.get(game.board.name, 'Custom')}")
        if age != "older":
            self.lines += [f"{name}: {'On' if on else 'Off'}" for name, on in switches.items()]

    def say(self, seat, text):
        self.lines.append(f"player {seat + 1} {text}")

    def seat_everyone(self):
        for faction, seat, text in sorted(self.bids):
            self.say(seat, f"bids on the {faction} with {text} VP Starting VPs")
        if self.game.rules.auction == "open":
            self.lines.append("~ The Factions auction is over ~")
        for seat in self.game.turn_order:
            it = self.game.players[seat]
            self.say(
                seat, f"is playing the {title(it.faction)} Faction (with {it.vp} VP Starting VPs)"
            )

    def can_log(self, action):
        """Whether the site lets a player do this, and has words for it that we know."""
        game, player = self.game, self.game.players[self.game.current_player]
        if action.benefit == "CULT":
            return not self.space
        if action.kind == "give_up":
            free = action.benefit in ("3CONVERT_W_TO_P", "GAIN_P3_FOR_VP")
            is_gift = player.faction == "riverwalkers" and not self.space
            return free or is_gift or not has_work(game.copy(payment="auto"))
        if action.kind == "connect":
            return not self.space
        if action.kind == "send":
            return action.amount != 2 or game.cult_slots[action.cult][0] is not None
        if action.kind == "unlock":
            return not action.terrain or self.priests_from in ("income", "ACT2")
        if action.kind == "cult":
            return action.amount != 3
        if action.kind in ("convert", "burn"):
            return not (self.space or self.town or action.conversion == "2C to 1VP")
        if action.space == "BON1" and player.home == "volcano":
            return True
        if action.space in ("ACT1", "ACTE", "BON1", "ACTG", "ACTN", "ACTS", "ACTW"):
            after = game.copy(payment="auto")
            after.apply(action)
            return (
                after.current_player == player.seat
                and after.turn.actions_left == game.turn.actions_left - 1
                and after.decision != "action"
                and has_work(after)
            )
        if action.kind == "pick_color" and game.round:
            return game.turn.grant == "color"  # not that of the Spectral Polestar
        if action.hex and player.home == "volcano" and game.round and action.kind != "upgrade":
            return action.kind == "bridge"
        return action.space != "ACTH6"

    def convert(self, actions, is_late):
        """Conversions in a row share a line."""
        seat, lines = self.game.current_player, []
        before, spent, gained = self.game.copy(), Counter(), Counter()
        for action in actions:
            self.game.apply(action)
            if action.kind == "convert":
                for goods, it in zip((spent, gained), action.conversion.split(" to "), strict=True):
                    goods[it[1:]] += int(it[0])
        if burned := sum(it.kind == "burn" for it in actions):
            lines.append(
                f"sacrificed {burned} power in Bowl 2 to get {burned} power from Bowl 2 to Bowl 3"
            )
        if (vp := spent.pop("VP", 0)) and self.age != "older":
            lines.append(f"converts {vp} VP into {vp} coins (Alchemists ability)")
            gained["C"] -= vp
        if +gained:
            verb, noun = ("makes", "gained") if self.age == "newer" else ("does", "collects")
            lines.append(
                f"{verb} some Conversions (spent: {spent['PW']} power {spent['P']} Priests "
                f"{spent['W']} workers ; {noun}: {gained['P']} Priests  {gained['W']} workers "
                f"{gained['C']} coins)"
            )
        self.priests_from = self.priests_from if self.game.phase == "income" else None
        if is_late and self.age == "newer":
            self.late = lines
        else:
            for line in lines:
                self.say(seat, line)
        self.next_phase(before)  # the last conversion after the last pass ends the round

    def play(self, action):
        game, seat = self.game, self.game.current_player
        if action.kind in ("convert", "burn"):
            self.convert([action], is_late=False)
            return
        before, preview = game.copy(), game.preview(action)
        game.apply(action)
        if action.kind == "action":
            self.space = self.priests_from = action.space
        elif action.kind in ("town", "favor", "pass"):
            self.priests_from = None
        told = getattr(self, f"on_{action.kind}", lambda *_: None)(before, action, preview)
        if told:
            self.say(seat, told)
        if told or action.kind == "give_up":
            self.space = None
        # The hex behind each open offer: the oldest are answered first.
        self.sites += [self.label(action.hex)] * len(preview.offers)
        del self.sites[: len(self.sites) - len(game.offers)]
        self.follow_up(before, action)
        if before.phase == "auction" != game.phase:
            self.seat_everyone()
        self.next_phase(before)

    def source(self):
        return f" ({SOURCES[self.space]})" if self.space in SOURCES else ""

    def label(self, hex):
        board = self.game.board
        if hex not in board.river:
            return hex
        row = [it for it in board if board[it].row == board[hex].row]
        land = [it for it in row if it in board.land]
        left = [it for it in row[: row.index(hex)] if it in land]
        return f"R~{left[-1] if left else land[0][0] + '0'}"

    def nominate(self, seat):
        it = self.game.players[seat]
        terrain = TERRAINS[it.color or it.home]
        return (
            f"selected the faction {title(it.faction)} on {terrain} to play in position #{seat + 1}"
        )

    def on_faction(self, before, action, _):
        if action.faction.info.family in ("base", "volcano"):
            return self.nominate(before.current_player)
        return None

    def on_pick_color(self, before, action, _):
        if before.round:
            terrain = TERRAINS[action.terrain]
            return f"changes his Home Terrain to {terrain} for Power (Shapeshifters Stronghold)"
        is_nomination = before.rules.auction and before.phase == "factions"
        return self.nominate(before.current_player) if is_nomination else None

    def on_bid(self, before, action, _):
        faction, vp = title(before.lots[action.position].faction), 40 - action.amount
        if before.rules.auction == "fast":
            self.bids.append((faction, before.current_player, vp))
            return None
        return f"bids on the {faction} with {vp} Starting VPs"

    def on_transform(self, before, action, _):
        seat, hex = before.current_player, action.hex
        if before[hex].terrain == self.game[hex].terrain:
            return
        change = f"{TERRAINS[before[hex].terrain]} → {TERRAINS[self.game[hex].terrain]}"
        cost = ""
        if before.round:
            price = before._price(seat, action)
            held = price.spades - price.spades_bought
            paid = "1 Priests" if before.players[seat].faction == "darklings" else "3 workers"
            parts = [f"{held} spade(s)"] * (held > 0)
            parts += [f"{paid} → {price.spades} spade(s)"] * (price.spades_bought > 0)
            cost = f" for {' + '.join(parts) or 'free'}{self.source()}"
        self.say(seat, f"transforms a Terrain space {change}{cost} [{hex}]")
        self.space = None

    def on_build(self, before, action, preview):
        self.on_transform(before, action, preview)
        if not before.round:
            return f"places a Dwelling [{action.hex}]"
        own = before.players[before.current_player].faction.info.costs["D"]
        cost = f"free{self.source()}" if self.space else f"{own.workers} workers {own.coins} coins"
        if before[action.hex].terrain == self.game[action.hex].terrain and not self.space:
            cost += " + 1 Priests (Carpet Flight)" * preview.cost.priests
            if extra := preview.cost.workers - own.workers:
                cost += f" + {extra} workers (Tunneling)"
        return f"builds a Dwelling for {cost} [{action.hex}]"

    def on_landscape(self, before, action, preview):
        self.on_transform(before, action, preview)
        told = [f"places his Special Landscape [{self.label(action.hex)}]"]
        if self.space == "BON1":
            told.insert(self.age == "newer", "gains 1 spade(s) (Special action)")
            self.say(before.current_player, told.pop(0))
        return told[0]

    def on_upgrade(self, before, action, preview):
        paid = f"{preview.cost.workers} workers {preview.cost.coins} coins"
        cost = f"free{self.source()}" if self.space else paid
        old, new = BUILDINGS[before[action.hex].building], BUILDINGS[action.building]
        return f"upgrades a {old} to a {new} for {cost} [{action.hex}]"

    def on_bridge(self, before, action, _):
        told = {
            "ACT1": "spends 3 power to build a Bridge (Power action)",
            "ACTE": "spends 2 workers to build a Bridge (Engineers Ability)",
            None: "build a Bridge (Riverwalkers Stronghold)",
        }
        return f"{told[self.space]} [{action.hex}-{action.other_hex}]"

    def on_action(self, before, action, preview):
        player = before.players[before.current_player]
        if action.space == "ACT2" and self.game.players[player.seat].owed.unlocks:
            return None
        if action.space in POWER_ACTIONS:
            gift = POWER_ACTIONS[action.space].replace(
                "get", "gain" if self.age == "newer" else "get"
            )
            return f"spends {preview.cost.power} power to {gift} (Power action)"
        if action.space == "BON1" and player.home == "volcano":
            return "gains 1 spade(s) (Special action)"
        return (
            "takes a double-turn (Chaos Magicians Stronghold)" if action.space == "ACTC" else None
        )

    def on_unlock(self, before, action, preview):
        is_action = self.space == "ACT2"
        if not action.terrain:
            return "spends 3 power to collect 1 Priests (Power action)" if is_action else None
        return (
            f"spends {'3 power + ' * is_action}{preview.cost.coins} coins to unlock 1 Priests from "
            f"{TERRAINS[action.terrain]} Terrain cycle (Riverwalkers ability) "
            f"({'Power action' if is_action else 'Income'})"
        )

    def climb(self, before, seat, cult, source=""):
        old, new = (it.players[seat].cults[list(tm.Cult).index(cult)] for it in (before, self.game))
        power = CULT_POWER[new] - CULT_POWER[old]
        earns = f" and earns {power} power" if power else ""
        return f"gains {new - old} on the Cult of {cult.title()} track{source}{earns}"

    def on_send(self, before, action, _):
        seat = before.current_player
        stays = ". Forever!" if action.amount > 1 else " then reclaims it into his supply"
        self.say(seat, f"sends a Priest to the Order of the Cult of {action.cult.title()}{stays}")
        return self.climb(before, seat, action.cult)

    def on_cult(self, before, action, _):
        seat = before.current_player
        own = "Cultists" if before.players[seat].faction == "cultists" else "Acolyte"
        return self.climb(before, seat, action.cult, self.source() or f" ({own} ability)")

    def on_favor(self, before, action, _):
        self.say(before.current_player, "takes a Favor tile")
        return self.climb(before, before.current_player, action.tile.info.cult, " (Favor tile)")

    def on_town(self, before, action, _):
        seat = before.current_player
        self.say(seat, f"founds a Town [{min(before.players[seat].buildings)}]")
        self.town = action.tile, before

    def tell_town(self, seat):
        (tile, before), self.town = self.town, None
        old, new = before.players[seat].cults, self.game.players[seat].cults
        moved = [cult for cult, a, b in zip(tm.Cult, old, new, strict=True) if a != b]
        climbs = [self.climb(before, seat, cult) for cult in moved]
        told = [f"gets {tile.info.vp} VP{TOWNS.get(tile, ' (Town bonus)')}"]
        for line in told + climbs if self.age == "newer" else climbs + told:
            self.say(seat, line)

    def on_connect(self, before, action, _):
        return f"founds a Town on a River space (Mermaids Ability) [{self.label(action.hex)}]"

    def on_advance(self, before, action, preview):
        cost = preview.cost
        if action.track == "shipping":
            paid = f"{cost.priests} Priests {cost.coins} coins"
            return f"advances on the Shipping track for {paid} and gets {preview.vp} VP"
        paid = f"{cost.workers} workers {cost.coins} coins {cost.priests} Priests"
        return f"advances on the Exchange Track for {paid if any(cost) else 'free'} and earns 6 VP"

    def on_ordain(self, before, action, _):
        return f"trades {action.amount} workers for {action.amount} Priests (Darklings Stronghold)"

    def site(self, before):
        return "" if self.age == "older" else f" [{self.sites[-len(before.offers)]}]"

    def on_leech(self, before, action, preview):
        gain = f"gets {preview.gain.power} power via Structures{self.site(before)}"
        return f"pays {-preview.vp} VP and {gain}" if preview.vp else gain

    def on_decline(self, before, action, _):
        return f"declines getting Power via Structures{self.site(before)}"

    def on_camp_coin(self, *_):
        return "earns 1 coin instead of taking Power (Special Landscape)"

    def on_raven_vp(self, *_):
        return "gets 5 VP (Witches ability)"

    def on_gain_token(self, *_):
        return "pays 1 VP to gain 1 power in Bowl 3 (Shapeshifters ability)"

    def on_give_up(self, before, action, _):
        return {
            "GAIN_P3_FOR_VP": "declines gaining a new power in Bowl 3 (Shapeshifters Ability)",
            "CULT": "declines advancing on a Cult track (Cultists Ability)",
        }.get(action.benefit)

    def on_pass(self, before, action, _):
        return "passes" if before.round else None

    def on_done(self, before, action, _):
        if before.turn.transformed:
            self.say(before.current_player, "declines building a Dwelling for now")
        return f"declines {'performing' if self.age == 'newer' else 'doing'} Conversions"

    def follow_up(self, before, action):
        game, seat = self.game, before.current_player
        if self.town and game.decision != "key":
            self.tell_town(seat)
        player = before.players[seat]
        old, new = player.vp_by_source, game.players[seat].vp_by_source
        if new["advance"] > old["advance"] and action.kind != "advance":
            source = "Town bonus" if action.kind == "town" else "Mermaids Stronghold"
            vp = new["advance"] - old["advance"]
            self.say(seat, f"advances on the Shipping Track for free and earns {vp} VP ({source})")
        reasons = dict(VP_REASONS)
        if player.faction and action.kind not in ("raven_vp", "gain_token"):
            reasons["faction"] = f"{title(player.faction)} Ability"
        for source, reason in reasons.items():
            is_due = source == "bonus_tile" and action.kind == "pass" and player.bonus in SCORING
            if (vp := new[source] - old[source]) or is_due:
                self.say(seat, f"{'earns' if self.age == 'newer' else 'gets'} {vp} VP ({reason})")
        if action.kind == "pass" and action.tile:
            coins = before.bonus_supply[action.tile]
            self.say(seat, "chooses 1 Bonus card" + (f" and gets {coins} coins" if coins else ""))
        if action.building == "SH" and player.faction == "halflings":
            self.say(seat, "gets 3 Spades to Transform and Build (Halflings Stronghold)")
        if action.space in ("ACT5", "ACT6", "BON1") and player.faction == "dragonlords":
            n = 1 + (action.space == "ACT6")
            self.say(seat, f"spends {n} spade(s) to gain {n} power in Bowl 1 (Dragonlords ability)")
        while self.late:
            self.say(seat, self.late.pop(0))

    def next_phase(self, before):
        game = self.game
        is_new = game.round > before.round
        if before.phase == "actions" and (is_new or game.phase == "cult_bonus"):
            self.priests_from = None
            self.lines.append("~ Cleanup phase ~")
            for player in game.players:
                self.reward(player, game.round_tiles[before.round - 1].info)
        if is_new:
            self.priests_from = "income"
            self.lines.append("~ Income phase ~")
            for it in game.players:
                goods = "{1} workers {2} Priests {0} coins {3} power".format(*it.income)
                self.say(it.seat, f"gets {goods} (Income)")
        if game.phase == "actions" and (is_new or before.phase == "income"):
            self.priests_from = None
            self.lines.append("~ Action phase ~")
        if game.is_over:
            self.lines.append("~ Final scoring ~")
            for it in game.players:
                vp = it.vp_by_source
                self.say(it.seat, f"scores {vp['cults']} VP (Cult of Fire)")
                size = game.largest_network(it.seat)
                self.say(
                    it.seat,
                    f"scores {vp['network']} VP with {size} connected Structures (Area scoring)",
                )
                if game.final_tile:
                    told = f"{vp['final_tile']} VP with {it.final_tile_measure} Structures"
                    self.say(it.seat, f"scores {told} (Fire & Ice final scoring)")
                self.say(it.seat, f"scores {vp['resources']} VP with 0 coins (Resource scoring)")

    def reward(self, player, tile):
        priests = sum(slots.count(player.seat) for slots in self.game.cult_slots.values())
        times = (player.cults[list(tm.Cult).index(tile.cult)] if tile.cult else priests) // tile.per
        for name, amount in {**tile.goods._asdict(), "spade(s)": tile.spades}.items():
            if amount * times:
                self.say(player.seat, f"gets {amount * times} {name} (Cult bonus)")


def new_game(seed):
    rng = random.Random(seed)
    rules = tm.Rules(
        bga=True,
        spade_rewards_on_use=True,
        auction=rng.choice([None, "open", "fast"]),
        **{name: rng.random() < 0.6 for name in SWITCHES},
    )
    options = {"seed": seed, "board": rng.choice(list(BOARDS)), "rules": rules}
    game = tm.Game(rng.randint(2, 5), **options)
    if rules.auction:
        return game
    while game.phase == "factions":
        game.apply(rng.choice(game.legal_actions()))
    return tm.Game(factions=[it.faction for it in game.players], **options)


def logged_game(seed, age="present", game=None, writer=Writer):
    """A finished game between random players with a random set-up, and its log."""
    rng, writer = random.Random(seed), writer(game or new_game(seed), age)
    game = writer.game
    if not game.rules.auction:
        writer.seat_everyone()
    while not game.is_over:
        # Mostly what can be paid for after conversions, or these would eat up all goods.
        chooser = game.copy(payment="auto")
        if chooser != game or (rng.random() < 0.05 and not writer.space):
            chooser = game
        actions = [it for it in chooser.legal_actions() if writer.can_log(it)]
        weights = [
            WEIGHTS.get(it.kind, 10) * 0.8 ** (it.kind == "bid" and it.amount) for it in actions
        ]
        [action] = rng.choices(actions, weights)
        conversions = chooser.preview(action).conversions
        if any(it.kind == "unlock" for it in conversions):  # no wording is known
            continue
        if conversions:
            writer.convert(conversions, is_late=action.kind == "upgrade" and rng.random() < 0.3)
        if action in game.legal_actions():
            writer.play(action)
    return game, writer.lines
