import random

import pytest

from fuzz.targets import TARGETS, mutate


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_input_is_read_whole_or_refused_with_our_own_error(name):
    target, make_seeds = TARGETS[name]
    seeds = [seed for seed in make_seeds() if len(seed) < 10_000]
    if not seeds:
        pytest.skip("its only seeds are among the reference ledgers")
    rng = random.Random(name)
    for _ in range(60):
        target(mutate(rng.choice(seeds), rng))
