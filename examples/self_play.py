"""Train a network from nothing by self-play with tm.Search, then let it play `greedy`.

It needs PyTorch. The network learns the VP that each player has still to come, and the search's
policy. The manual's page on search has its results.
"""

import argparse
import random
import time
from collections import deque

import numpy as np
import torch
from torch import nn

import terramystica as tm

INPUTS = tm.observation.layout(players=2, compact=True).vector_size
GAMES, STEPS, LAMBDA, VP = 256, 16, 0.8, 30.0


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(INPUTS, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU())
        self.value, self.intent = nn.Linear(64, 2), nn.Linear(64, 16)
        self.actions = nn.Parameter(0.01 * torch.randn(tm.NUM_ACTIONS, 16))

    def forward(self, inputs, seats, actions, offsets):
        """A logit for each legal action and for no other, and the values by seat."""
        hidden = self.body(torch.from_numpy(inputs))
        intents = self.intent(hidden).repeat_interleave(torch.from_numpy(np.diff(offsets)), dim=0)
        logits = (intents * self.actions.index_select(0, torch.from_numpy(actions))).sum(1)
        values = VP * self.value(hidden)  # like the inputs, these have the player to move first
        return logits, torch.where(torch.from_numpy(seats == 0)[:, None], values, values.flip(1))


def seen(games: tm.Batch | tm.search.Leaves) -> tuple[np.ndarray, np.ndarray]:
    inputs = np.empty((len(games), INPUTS), np.float32)
    games.observe(compact=True, scaled=True, out=(None, inputs))
    return inputs, games.current_players.copy()


@torch.inference_mode()
def think(search: tm.Search, network: Network) -> None:
    for leaves in search:
        search.submit(*network(*seen(leaves), leaves.actions, leaves.offsets))


def play(batch: tm.Batch, search: tm.Search, network: Network) -> list[tuple]:
    """Some steps of every game, each with a policy and a TD(lambda) value to learn."""
    steps, lessons = [], []
    for _ in range(STEPS):
        think(search, network)
        steps.append((seen(batch), search.policy(), search.advance(search.actions())))
        new = np.flatnonzero(steps[-1][-1].ended)
        for _ in range(batch.players):  # draw the factions, as the arena will
            search.advance(batch.choose("random", new), new)
    values = None
    for position, found, (ended, _, rewards) in reversed(steps):
        later = found.values if values is None else rewards + values * ~ended[:, None]
        values = LAMBDA * later + (1 - LAMBDA) * found.values
        lessons.append((position, found, values))
    return lessons


def loss(network: Network, position: tuple, found: tm.search.Targets, values: np.ndarray):
    logits, guesses = network(*position, found.actions, found.offsets)
    rows = torch.arange(GAMES).repeat_interleave(torch.from_numpy(np.diff(found.offsets)))
    totals = torch.zeros(GAMES).double().index_add(0, rows, logits.double().exp())
    policy = (totals.log().sum() - logits @ torch.from_numpy(found.probabilities)) / GAMES
    return 0.1 * policy + ((guesses - torch.from_numpy(values)) / 10).square().mean()


def train(seconds: float, seed: int) -> Network:
    torch.manual_seed(seed)
    network, rng, memory = Network(), random.Random(seed), deque(maxlen=16 * STEPS)
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    batch = tm.Batch(GAMES, players=2, seed=seed, payment="auto", reward="vp", threads=1)
    for going in map(range, range(GAMES, 0, -2)):  # so that the games end at different times
        batch.step(batch.choose("random", going), going)
    search, end = tm.Search(batch, simulations=16, seed=seed), time.process_time() + seconds
    while (left := end - time.process_time()) > 0:
        optimizer.param_groups[0]["lr"] = 0.003 * left / seconds
        memory.extend(play(batch, search, network))
        for lesson in rng.choices(memory, k=5 * STEPS):
            optimizer.zero_grad()
            loss(network, *lesson).backward()
            optimizer.step()
    return network


class Trained:
    """The network as a bot: a search of one game, with several leaves at a time."""

    def __init__(self, network: Network) -> None:
        self.network, self.batch = network, tm.Batch(1, players=2, payment="auto", reward="vp")
        self.search = tm.Search(self.batch, simulations=32, leaves=16, noise=0)

    def choose(self, game: tm.Game) -> int:
        self.batch[0] = game
        think(self.search, self.network)
        return self.search.actions()[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a network, and play it against greedy.")
    parser.add_argument("--minutes", type=float, default=15, help="of CPU time")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)  # so small a network gains little from more
    bot = Trained(train(60 * args.minutes, args.seed))
    print(tm.arena([bot, "greedy"], games=args.games, players=2, seed=args.seed))
