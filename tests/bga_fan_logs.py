"""Logs of games with fan factions, in the wordings that have been recorded for them.

The players avoid every move whose wording is unknown, and what would have one is left unsaid.
"""

import random

import terramystica as tm
from bga_logs import Writer, has_work, logged_game
from bga_words import BOARDS, POWER_ACTIONS, TERRAINS

FACTIONS = [it for it in list(tm.Faction)[20:] if it != "changelings"]
TREASURES = {"D": "power", "TP": "coins", "TE": "workers"}
BRIDGES = {
    "ACTB": "spends 1 Priests to build a Bridge (Architects Ability)",
    "ACTE": "spends 2 workers to build a Bridge (Atlanteans Ability)",
    "coins": "spends 3 coins to build a Bridge (Power action)",
}


class FanWriter(Writer):
    def __init__(self, game, age):
        super().__init__(game, age)
        self.named = []  # the hexes of an action that has its line at its end
        self.town_sites = []

    @property
    def faction(self):
        return self.game.players[self.game.current_player].faction

    def can_log(self, action):
        game, faction = self.game, self.faction
        if action.kind in ("convert", "burn"):
            is_own = "TOKEN" in (action.conversion or "")
            return not (is_own or game.turn.grant) and super().can_log(action)
        if action.kind == "stop" and faction in ("geologists", "childrenofthewyrm"):
            return self.space != "ACTJ"
        if action.kind == "give_up" and game.turn.grant:
            return faction != "nomads" and faction != "witches" and faction != "swarmlings"
        if action.kind == "bridge" and game.turn.grant == "flow_bridge":
            return False  # nothing in the log would tell it
        if faction == "kingdomofember" and (
            action.building == "SH" or action.space in ("ACT5", "ACT6", "BON1")
        ):
            return False
        if faction == "kingdomofember" and action.kind in ("build", "choose"):
            return True
        if faction == "snowshamans" and action.building == "SH":
            return False
        if faction == "firewalkers" and action.kind == "build":
            return not game.round or game[action.hex].terrain == "volcano"
        if action.kind == "buy_action" or action.space in ("ACTB", "ACTK"):
            after = game.copy(payment="auto")
            after.apply(action)
            return action.space not in ("ACT1", "ACTB", "ACTK") or (
                after.turn.actions_left == 0 and has_work(after)
            )
        if action.space == "BON1" and faction in ("prospectors", "geologists"):
            return True
        return super().can_log(action)

    def convert(self, actions, is_late):
        seat, before = self.game.current_player, self.game.copy()
        for action in actions:
            old = self.game.players[seat]
            if action.kind == "burn":
                moved = self.game.preview(action).gain.power + 1
                self.say(
                    seat, f"sacrificed 1 power in Bowl 2 to get {moved} power from Bowl 2 to Bowl 3"
                )
            elif "FLOOR" in action.conversion:
                self.say(
                    seat,
                    "moves their VP marker by 1 VP forward to gain 1 power (Firewalkers Ability)",
                )
            elif old.faction.is_fan_faction:
                price, gain = action.conversion.split(" to ")
                spent, got = ({it[1:]: it[0] for it in side.split("+")} for side in (price, gain))
                self.say(
                    seat,
                    f"does some Conversions (spent: {spent.get('PW', 0)} power "
                    f"{spent.get('P', 0)} Priests {spent.get('W', 0)} workers ; "
                    f"collects: {got.get('P', 0)} Priests  {got.get('W', 0)} workers "
                    f"{got.get('C', 0)} coins)",
                )
            else:
                super().convert([action], is_late=False)
                before = self.game.copy()
                continue
            self.game.apply(action)
        self.next_phase(before)

    def on_action(self, before, action, preview):
        faction = before.players[before.current_player].faction
        if action.space == "BON1" and faction in ("prospectors", "geologists"):
            return "gains 1 spade(s) (Special action)"
        if action.space == "ACT2" and faction.is_fan_faction:
            return "spends 3 power to collect 1 Priests (Power action)"
        return {
            "ACTI": f"advances on the Income Track for 2 workers 2 coins and earns {preview.vp} VP",
            "ACTL": "gains 4 power (Stronghold Action)",
            "ACTP": f"gains {preview.gain.coins} coins (Stronghold Action)",
        }.get(action.space) or super().on_action(before, action, preview)

    def on_buy_action(self, before, action, preview):
        if action.space == "ACT1":
            self.space = "coins"
            return None
        return f"spends {preview.cost.coins} coins to {POWER_ACTIONS[action.space]} (Power action)"

    def on_bridge(self, before, action, preview):
        site = f"[{action.hex}-{action.other_hex}]"
        if before.turn.grant == "lift_bridge":
            self.named = [site]
            return None
        if before.turn.grant == "move_bridge":
            sites = f"{self.named.pop()} → {site}"
            return f"moves a Bridge and scores 3 VP (Architects Stronghold) {sites}"
        is_own = before.players[before.current_player].faction.is_fan_faction
        return (
            f"{BRIDGES[self.space]} {site}"
            if is_own and self.space in BRIDGES
            else super().on_bridge(before, action, preview)
        )

    def on_transform(self, before, action, preview):
        if before.turn.grant == "spade":
            self.say(before.current_player, "gains 1 Spades to transform (Wisps ability)")
        super().on_transform(before, action, preview)

    def on_build(self, before, action, preview):
        faction = before.players[before.current_player].faction
        if action.hex in before.board.river:
            price = "1 workers 2 coins + 1 workers (Selkies Ability)"
            return f"builds a Dwelling for {price} [{self.label(action.hex)}]"
        if faction == "wisps" and before.turn.grant:
            return f"places a Dwelling (Wisps Stronghold) [{action.hex}]"
        return super().on_build(before, action, preview)

    def on_upgrade(self, before, action, preview):
        if not before.round:
            return f"places a Faction Stronghold [{action.hex}]"
        return super().on_upgrade(before, action, preview)

    def on_town(self, before, action, preview):
        if not self.town_sites:
            return super().on_town(before, action, preview)
        self.say(before.current_player, f"founds a Town [{self.town_sites.pop(0)}]")
        self.town = action.tile, before
        return None

    def on_choose(self, before, action, _):
        if before.decision == "town_site":
            self.town_sites.append(action.hex)
        elif before.turn.grant:
            self.named.append(action.hex)
            return self.on_stop(before, action, _) if self.game.turn.grant is None else None
        else:
            return f"place a new volcano and gain 1 power (Kingdom of Ember ability) [{action.hex}]"
        return None

    def on_stop(self, before, *_):
        named, self.named = self.named, []
        if before.turn.grant == "flow":
            return (
                f"takes a lava flow action (Kingdom of Ember ability) [{named[0]}] → [{named[-1]}]"
            )
        if before.turn.grant != "river_tokens":
            return None
        sites = " + ".join(f"[{self.label(hex)}]" for hex in named)
        source = "(Children Of The Wyrm Stronghold)"
        return f"sacrifices Power to place {len(named)} power on the game board {source} {sites}"

    def on_swap(self, before, action, _):
        cults = f"Cult of {action.cult.title()} and Cult of {action.other_cult.title()}"
        return f"spends Markers to swap the {cults} tracks (Djinni ability)"

    def on_treasure(self, before, action, preview):
        good = TREASURES.get(action.building)
        return (
            good
            and f"spends Markers to gain {getattr(preview.gain, good)} {good} (Goblins ability)"
        )

    def on_cult(self, before, action, preview):
        seat = before.current_player
        if not before.round:
            return self.climb(before, seat, action.cult)
        if before.players[seat].faction == "goblins" and self.space not in ("BON2", "FAV6"):
            return self.climb(before, seat, action.cult, " (Goblins ability)")
        return super().on_cult(before, action, preview)

    def on_move_tokens(self, before, action, _):
        return f"moves {action.amount} power from Bowl I to Bowl III (Stronghold Action)"

    def on_return_favor(self, before, action, preview):
        steps = -sum(preview.cults)
        return f"gives back a Favor tile and loses {steps} Cult points (Conspirators Stronghold)"

    def on_deposit(self, before, action, _):
        good = {"C": "coins", "W": "workers", "P": "Priests"}[action.option]
        source = "Income" if before.phase == "income" else "Conversion"
        return f"places 1 {good} into their Safe ({source})"

    def on_mark(self, before, action, _):
        change = [TERRAINS[action.terrain], "Markers"][:: 1 if action.kind == "mark" else -1]
        return f"exchanges their spade(s) to update their color wheel: {' → '.join(change)}"

    on_unmark = on_mark

    def on_advance(self, before, action, preview):
        if before.turn.grant != "level":
            told = super().on_advance(before, action, preview)
            return told.replace("earns 6 VP", f"earns {preview.vp} VP")
        track = "Shipping" if action.track == "shipping" else "Exchange"
        speaker = f"player {before.current_player + 1}"
        place = max(i for i, line in enumerate(self.lines) if line == f"{speaker} passes")
        told = f"advances on the {track} Track for free and earns 0 VP (Snow Shamans ability)"
        self.lines.insert(place, f"{speaker} {told}")
        return None

    def on_pass(self, before, action, preview):
        return None if before.turn.grant else super().on_pass(before, action, preview)

    def follow_up(self, before, action):
        first = len(self.lines)
        super().follow_up(before, action)
        if action.space == "ACTI" or before.turn.grant == "move_bridge":  # their lines have the VP
            self.lines[first:] = [it for it in self.lines[first:] if " VP (" not in it]
        if before.turn.grant == "second_bonus":
            self.lines[first:] = [it for it in self.lines[first:] if " VP (" not in it]
        if (
            before.turn.grant == "level"
        ):  # the site has the level first, so BON10 pays before the pick
            paid = [it for it in self.lines[first:] if "(Bonus card)" in it]
            self.lines[first:] = [it for it in self.lines[first:] if it not in paid]
            place = max(i for i, it in enumerate(self.lines) if it.endswith(" passes")) + 1
            self.lines[place:place] = paid

    def reward(self, player, tile):
        if player.faction != "archivists":
            super().reward(player, tile)

    def next_phase(self, before):
        super().next_phase(before)
        if self.game.round > before.round:
            for it in self.game.players:
                if it.faction == "firewalkers" and list(it.buildings.values()).count("TE") > 1:
                    self.income_vp(it.seat, before)

    def income_vp(self, seat, before):
        if seat != before.current_player:  # else `follow_up` has told it
            self.say(seat, "gets 2 VP (Income)")


def logged_fan_game(seed, faction):
    """A finished game of the faction against the witches or nomads and another, and its log."""
    rng = random.Random(seed)
    rules = tm.Rules(bga=True, spade_rewards_on_use=True, fan_factions=True, fire_and_ice=True)
    home = tm.Faction(faction).info.home
    rivals = [it for it in ("auren", "giants", "halflings") if tm.Faction(it).info.home != home]
    # The Kingdom of Ember has no known line for the lava of a cult bonus.
    rounds = (
        ["SCORE1", "SCORE3", "SCORE4", "SCORE5", "SCORE7"] if faction == "kingdomofember" else None
    )
    factions = rng.sample([faction, *rivals[:2]], 3)
    game = tm.Game(
        factions=factions,
        seed=seed,
        rules=rules,
        board=rng.choice(list(BOARDS)),
        setup=tm.Setup(rounds),
    )
    return logged_game(seed, game=game, writer=FanWriter)
