"""Play one of our bots against three of tmai's strongest AI, with seats rotated.

Our engine holds the game, and tmai gets the whole position before each of its decisions.
Afterwards tmai plays all the moves again under its own rules, and the two are compared.
"""

import argparse
import json
import math
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import fmean

from peers import Tmai, TmaiError, require_tmai
from tqdm import tqdm

import terramystica as tm

PLAYERS = 4
STRONGEST_LEVEL = 5  # "Level5" in its menu
ATTEMPTS = 20


@dataclass
class Result:
    seed: int
    seat: int
    factions: list[str] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)  # tmai's moves that were not played
    tmai: dict = field(default_factory=dict)  # what its replay gave: see tmai/referee.js

    def wins(self, scores):
        return all(scores[self.seat] > vp for seat, vp in enumerate(scores) if seat != self.seat)

    @property
    def won(self):
        return self.wins(self.scores)

    @property
    def won_undisputed(self):
        return self.won and not self.overruled and self.wins(self.tmai.get("scores", self.scores))


def stock(player):
    return [player.vp, player.coins, player.workers, player.priests, *player.power, *player.cults]


def describe_player(player, river_towns):
    if player.faction is None:
        return None
    names = ["faction", "passed", "keys", "shipping", "digging", "range"]
    names += ["favors", "towns", "bonus", "used", "bridges"]
    buildings = dict(player.buildings)
    if player.faction == "mermaids":
        buildings |= dict.fromkeys(river_towns, "river")
    facts = {name: getattr(player, name) for name in names}
    return facts | {"stock": stock(player), "buildings": buildings}


def describe(game):
    """The position as tmai/player.js reads it."""
    hexes = [game[name] for name in game.board.hexes]
    river_towns = [hex.name for hex in hexes if hex.terrain == "river" and hex.in_town]
    return {
        "level": STRONGEST_LEVEL,
        "rounds": game.round_tiles,
        "bonus": game.setup.bonus,
        "round": game.round,
        "seat": game.current_player,
        "terrain": {hex.name: hex.terrain for hex in hexes},
        "players": [describe_player(player, river_towns) for player in game.players],
        "bonus_coins": dict(game.bonus_supply),
        "used": game.power_actions_used,
        "slots": list(game.cult_slots.values()),
    }


def in_turn(game):
    """Whether the decision is part of a turn, rather than an answer between two turns."""
    return game.phase == "actions" and bool(game.decision == "action" or game._raw_turn().started)


class Match:
    """One game. Each way of moving plays in `game` and returns the ledger commands."""

    def __init__(self, tmai, bot, seed, seat, pick):
        self.tmai = tmai
        self.pick = pick
        self.rng = random.Random(seed)
        self.game = tm.Game(players=PLAYERS, seed=seed, payment="auto")
        self.bot = tm.bot(bot)
        self.bot.reset(seat, seed)
        self.result = Result(seed, seat)
        self.moves = []

    def play(self):
        game, result = self.game, self.result
        start = describe(game)
        while not game.is_over:
            move = {
                "seat": game.current_player,
                "decision": game.decision,
                "round": game.round,
                "in_turn": in_turn(game),
                "stocks": [stock(player) for player in game.players],
            }
            self.moves.append(move | {"commands": self.move().lower().split(". ")})
        result.factions = [player.faction for player in game.players]
        result.scores = list(game.scores)
        result.tmai = self.tmai("replay", position=start, moves=self.moves)
        return result

    def move(self):
        game = self.game
        if game.decision == "faction" and self.pick == "random":
            return self.apply(self.rng.choice(game.legal_actions()))
        if game.current_player == self.result.seat:
            return self.apply(self.bot.choose(game.copy()))
        if in_turn(game) and game.decision not in ("action", "town"):
            return self.finish_turn()
        return self.ask_tmai()

    def apply(self, action):
        conversions = map(str, self.game.preview(action).conversions)
        text = ". ".join([*conversions, self.game.notation(action)])
        self.game.apply(action)
        return text

    def finish_turn(self):
        """tmai gives a whole turn at once: what that leaves open, it did not want."""
        actions = self.game.legal_actions()
        endings = [action for action in actions if action.kind in ("done", "give_up")]
        if not endings:
            self.result.overruled.append(f"a {self.game.decision} decision was made for it")
        return self.apply((endings or actions)[0])

    def ask_tmai(self):
        game = self.game
        request = {
            "position": describe(game),
            "decision": game.decision,
            "spades": game.players[game.current_player].owed.spades,
            "offer": self.offer(),
            "barred": [],
        }
        for _ in range(ATTEMPTS if game.decision == "action" else 1):
            try:
                commands = self.tmai("decide", seed=self.rng.getrandbits(32), **request)
                return self.play_commands(commands)
            except tm.IllegalActionError as error:
                self.result.overruled.append(f"{'. '.join(commands)}: {error}")
                request["barred"].append(commands)
            except TmaiError as error:
                self.result.overruled.append(f"it failed at a {game.decision} decision: {error}")
                break
        # The bot that it faces stands in, so that tmai loses no turn.
        return self.apply(self.bot.choose(game.copy()))

    def offer(self):
        offers = self.game.offers
        if self.game.decision != "leech":
            return None
        answers = takewhile(lambda move: not move["in_turn"], reversed(self.moves))
        return {
            "from": offers[0].source,
            "power": offers[0].power,
            "taken": sum(move["commands"][0].startswith("leech") for move in answers),
            "waiting": len(offers) - 1,
        }

    def play_commands(self, commands):
        if not commands:  # spades from the cult bonus that it has no use for
            return self.finish_turn()
        text = ". ".join(commands)
        self.game.play(text)
        return text


def play_game(bot, first_seed, pick, index):
    # Four games in a row share their tiles, with our bot in each seat in turn.
    with Tmai() as tmai:
        return Match(tmai, bot, first_seed + index // PLAYERS, index % PLAYERS, pick).play()


def share(count, total):
    """With the 95% Wilson interval."""
    z2 = 1.96**2
    middle = (count + z2 / 2) / (total + z2)
    margin = math.sqrt(z2 * (count * (total - count) / total + z2 / 4)) / (total + z2)
    return (
        f"{count} of {total}, {count / total:.1%} ({middle - margin:.1%} to {middle + margin:.1%})"
    )


def report(results):
    def count(test):
        return sum(bool(test(result)) for result in results)

    def rate(test):
        return share(count(test), len(results))

    ours = fmean(r.scores[r.seat] for r in results)
    theirs = fmean((sum(r.scores) - r.scores[r.seat]) / (PLAYERS - 1) for r in results)
    lines = {
        "wins; a tie is a loss": rate(lambda r: r.won),
        "  without games where tmai was overruled or names another winner": rate(
            lambda r: r.won_undisputed
        ),
        "  and without games that tmai cannot replay": rate(
            lambda r: r.won_undisputed and "scores" in r.tmai
        ),
        "mean VP": f"ours {ours:.1f}, tmai's {theirs:.1f}",
        "games where tmai was overruled": count(lambda r: r.overruled),
        "games that tmai replays to the same scores": count(
            lambda r: r.tmai.get("scores") == r.scores
        ),
        "games that tmai replays to other scores": count(
            lambda r: r.tmai.get("scores", r.scores) != r.scores
        ),
        "games with a move that tmai's rules refuse": count(lambda r: "refusal" in r.tmai),
    }
    return "\n".join(f"{name:<66}{value}" for name, value in lines.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="as for `terramystica arena`, such as best or 'mcts(ms=50)'")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pick", choices=["bot", "random"], default="bot", help="of factions")
    parser.add_argument("--jobs", type=int, help="games at a time (default: one for each core)")
    parser.add_argument("--out", type=Path, help="a line of JSON a game, with each disagreement")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    require_tmai()

    with ProcessPoolExecutor(args.jobs) as pool:
        games = pool.map(partial(play_game, args.bot, args.seed, args.pick), range(args.games))
        results = list(tqdm(games, total=args.games, unit="game", disable=None))
    print(report(results))
    if args.out:
        args.out.write_text("".join(json.dumps(asdict(result)) + "\n" for result in results))


if __name__ == "__main__":
    main()
