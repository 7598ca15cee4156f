"""How a bot does with each fan faction against three `greedy`, and what only that faction does."""

import argparse
from collections import Counter
from itertools import product
from statistics import fmean

import terramystica as tm

RULES = tm.Rules(fire_and_ice=True, fan_factions=True)
FIRST_FAN = 20
NAMED = ("action", "convert")  # kinds whose members are counted apart


def play(faction: tm.Faction, bot_name: str, seed: int) -> tuple[tm.Game, int, Counter[str]]:
    """The faction is picked first by one seat, and the rest are drawn."""
    game, draw = tm.Game(seed=seed, rules=RULES), tm.bot("random", seed=seed)
    pick, seat = f"setup {faction}", seed % len(game.players)
    while game.phase == "factions":
        offered = {game.notation(action): action for action in game.legal_actions()}
        if game.current_player == seat and game.decision == "faction":
            if pick not in offered:
                return play(faction, bot_name, seed + 1000)
            game.apply(offered[pick])
        else:
            game.apply(draw.choose(game))
    ours, theirs = tm.bot(bot_name, seed=seed), tm.bot("greedy", seed=seed)
    played: Counter[str] = Counter()
    while not game.is_over:
        action = (ours if game.current_player == seat else theirs).choose(game)
        if game.current_player == seat:
            played[str(action if action.kind in NAMED else action.kind)] += 1
        game.apply(action)
    return game, seat, played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="best")
    parser.add_argument("--games", type=int, default=20, help="for each faction")
    args = parser.parse_args()

    factions = list(tm.Faction)
    others = product(factions[:FIRST_FAN], ("random", "fast"), range(5))
    shared = {kind for arguments in others for kind in play(*arguments)[2]}
    print(f"{'faction':<22}wins  mean VP  actions a game that no other faction has")
    for faction in factions[FIRST_FAN:]:
        games = [play(faction, args.bot, seed) for seed in range(args.games)]
        wins = fmean(game.winners == (seat,) for game, seat, _ in games)
        score = fmean(game.scores[seat] for game, seat, _ in games)
        played = sum((each for *_, each in games), Counter[str]())
        own = [f"{it} {n / args.games:.1f}" for it, n in played.most_common() if it not in shared]
        print(f"{faction:<22}{wins:>4.0%}{score:>9.1f}  {', '.join(own)}", flush=True)


if __name__ == "__main__":
    main()
