"""Leaves a second of tm.Search and of OpenSpiel's Python MCTS, with a network that costs nothing.

Both search the same two-player positions on one thread, and make the full observation of each leaf.
They take turns, and each keeps its best round by CPU time.
"""

import argparse
import json
import subprocess
import sys
import time

import numpy as np

import terramystica as tm

SIMULATIONS, GAMES, ROUNDS = 200, 256, 3


def openings():
    """The ids that lead from the set-up of seed 0 to positions all over a game."""
    found = []
    for number in range(GAMES):
        game, bot, played = tm.Game(2, seed=0, payment="auto"), tm.bot("random", seed=number), []
        while game.round <= number % 6 or len(game.legal_actions()) < 2:
            played.append(int(bot.choose(game)))
            game.apply(played[-1])
        found.append(played)
    return found


def ours(lines):
    batch = tm.Batch(len(lines), players=2, payment="auto", threads=1)
    for slot, line in enumerate(lines):
        game = tm.Game(2, seed=0, payment="auto")
        for action in line:
            game.apply(action)
        batch[slot] = game
    search, count, began = tm.Search(batch, SIMULATIONS, seed=1), 0, time.process_time()
    for _ in range(3):
        for leaves in search:
            count += len(leaves.observations.planes)
            search.submit(np.zeros(len(leaves.actions)), np.full((len(leaves), 2), 0.5))
        search.policy()
        search.advance(search.actions())
    return count / (time.process_time() - began), search.nbytes / len(lines)


def theirs(lines):
    import pyspiel
    from open_spiel.python.algorithms import mcts

    import terramystica.envs.openspiel  # noqa: F401 (registers the game)

    class Free(mcts.Evaluator):
        count = 0

        def evaluate(self, state):
            self.count += 1
            state.observation_tensor()
            return np.full(2, 0.5)

        def prior(self, state):
            actions = state.legal_actions()
            return [(action, 1 / len(actions)) for action in actions]

    game, network, seconds = pyspiel.load_game("python_terramystica", {"players": 2}), Free(), 0
    bot = mcts.MCTSBot(game, 2, SIMULATIONS, network, child_selection_fn=mcts.SearchNode.puct_value)
    for line in lines:
        state = game.new_initial_state()
        for action in line:
            state.apply_action(action)
        began = time.process_time()
        bot.step(state)
        seconds += time.process_time() - began
    return network.count / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--python", default=sys.executable, help="runs OpenSpiel's side, with its own terramystica"
    )
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        print(json.dumps([theirs(json.load(sys.stdin)), tm.__version__]))
        return
    lines, our_rate, their_rate = openings(), 0, 0
    for _ in range(ROUNDS):
        rate, held = ours(lines)
        our_rate = max(our_rate, rate)
        command = [args.python, __file__, "--serve"]
        answer = subprocess.check_output(command, input=json.dumps(lines[:12]), text=True)
        rate, version = json.loads(answer)
        their_rate = max(their_rate, rate)
    print(f"tm.Search: {our_rate:,.0f} leaves a second, {held / 1024:,.0f} KiB a tree")
    print(f"OpenSpiel on the adapter of {version}: {their_rate:,.0f} leaves a second")
    print(f"Ratio: {our_rate / their_rate:.1f}")


if __name__ == "__main__":
    main()
