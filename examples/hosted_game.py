"""Host a game as a server would: a fast auction, then answers in whatever order they arrive.

The table is saved and restored each round, as if the server had been restarted.
Its clients are bots that reply after a random delay.
"""

import argparse
import heapq
import random
from collections import Counter
from typing import Any

import terramystica as tm

Message = dict[str, Any]


class Table:
    """What a server keeps for one game. Its messages are JSON data."""

    def __init__(self, game: tm.Game) -> None:
        self.game = game

    def save(self) -> str:
        return self.game.record().dumps()

    @classmethod
    def restore(cls, saved: str) -> "Table":
        return cls(tm.loads(saved).resume())

    def prompt(self, seat: int) -> Message:
        """What a waiting seat is sent: its own question, without the others' sealed bids."""
        asked = self.game.for_seat(seat)
        actions = {asked.notation(action): int(action) for action in asked.legal_actions()}
        return {"position": asked.to_dict(viewer=seat), "actions": actions}

    def receive(self, seat: int, request: Message) -> Message:
        try:
            if request.get("resign"):
                self.game.resign(seat)
            else:
                self.game.apply(request["action"], seat=seat)
        except tm.IllegalActionError as error:
            return {"error": error.code, "message": str(error)}
        return {"waiting_for": self.game.waiting_for}


def reply(prompt: Message, bot: tm.Bot, rng: random.Random) -> Message:
    """A client, which knows only what it was sent."""
    game = tm.Game.from_dict(prompt["position"])
    if game.decision == "bid":
        return {"action": list(prompt["actions"].values())[rng.randrange(15)]}
    return {"action": int(bot.choose(game))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resign", type=int, metavar="ROUND", help="when the last seat leaves")
    options = parser.parse_args()

    rng, bot = random.Random(options.seed), tm.bot("greedy")
    factions = ["cultists", "darklings", "engineers", "witches"]
    rules = tm.Rules(auction="fast")
    table = Table(tm.Game(factions=factions, seed=options.seed, rules=rules, payment="auto"))
    last_seat, now, saved_round = len(factions) - 1, 0.0, 0
    thinking: list[tuple[float, int]] = []  # when each prompted seat will reply
    out_of_turn: Counter[str] = Counter()

    print("Too early:", table.receive(0, {"action": int(table.game.parse("build E7"))}))
    while not table.game.is_over:
        game = table.game
        for seat in set(game.waiting_for) - {seat for _, seat in thinking}:
            heapq.heappush(thinking, (now + rng.expovariate(1 / (1 + seat)), seat))
        now, seat = heapq.heappop(thinking)
        if seat not in game.waiting_for:
            continue
        if seat == last_seat and game.round == options.resign:
            table.receive(seat, {"resign": True})
            print(f"Seat {seat} resigns in round {options.resign}")
            continue
        if seat != game.current_player:
            out_of_turn[str(game.for_seat(seat).decision)] += 1
        answer = table.receive(seat, reply(table.prompt(seat), bot, rng))
        assert "error" not in answer, answer
        if game.round > saved_round:
            table, saved_round = Table.restore(table.save()), game.round

    print("Out of turn:", ", ".join(f"{n} {decision}" for decision, n in out_of_turn.items()))
    for player in table.game.players:
        mark = "wins" if player.seat in table.game.winners else ""
        print(f"seat {player.seat}  {player.faction:10} {player.vp:4}  {mark}".rstrip())


if __name__ == "__main__":
    main()
