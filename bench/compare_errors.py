"""How often `compare` calls one of two equal bots better, and how soon it settles a clear case."""

import statistics

import terramystica as tm

TRIALS = 200


class Reseeded:
    """`random` with draws of its own. Built-in twins would play each pair of games alike."""

    def __init__(self):
        bot = tm.bot("random")
        self.reset, self.choose = bot.reset, bot.choose


def main():
    trials = [tm.compare(Reseeded, "random", seed=seed) for seed in range(TRIALS)]
    wrong = sum(trial.verdict == "better" for trial in trials)
    games = statistics.mean(trial.games for trial in trials)
    print(f'Equal bots: "better" in {wrong} of {TRIALS} trials, of {games:.0f} games on average')
    for seed in range(5):
        result = tm.compare("fast", "greedy", seed=seed)
        print(f"fast against greedy, seed {seed}: {result.verdict} after {result.games} games")


if __name__ == "__main__":
    main()
