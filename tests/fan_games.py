"""The audit of random games over all 40 factions.

The test suite runs a sample. For the full run: python tests/fan_games.py --games 200000
"""

import argparse
import base64
import hashlib
import json
import pickle
import random
import sys
from collections import Counter

import terramystica as tm
from random_games import positions, random_game
from terramystica import observation

_CONNECT = 576 + 18 * 117
_CHOOSE = _CONNECT + 117
_FLOOR_TO_COIN = 185  # only in games from BGA's logs
# The ids that came with the fan factions. All of `choose` count as its first.
NEW_IDS = {*range(131, 189), *range(212, 232), *range(240, 247), *range(248, 255), _CHOOSE} - {
    _FLOOR_TO_COIN
}


def check_stored_forms(game):
    """The position survives each form, and each of its legal actions the notation."""
    assert tm.Game.from_bytes(game.to_bytes()) == game
    data = json.loads(json.dumps(game.to_dict()))
    assert tm.Game.from_dict(data) == game
    assert tm.Game.from_dict(data).key == game.key
    assert pickle.loads(pickle.dumps(game)) == game
    for action in game.legal_actions():
        assert game.parse(game.notation(action)) == action
        game.preview(action)


def check_sample(game, actions, rng):
    """Check each new kind of moment of the game, and a few others."""
    seen = set()
    for action in actions:
        moment = game.decision, game._raw_turn().choices.grant
        if moment not in seen or rng.random() < 0.01:
            check_stored_forms(game)
        seen.add(moment)
        game.apply(action)
    assert tm.loads(game.record().dumps()).final() == game


def audit(seeds, sample_every=200):
    """Play a game for each seed under the engine's own checks, and count the actions by id."""
    seen = Counter()
    for seed in seeds:
        game = random_game(seed, fans=True)
        seen.update(192 + it.faction._number for it in game.players if it.faction)
        fault, actions = game._audit(seed)
        assert not fault, f"seed {seed}, after {len(actions)} actions: {fault}"
        seen.update(actions)
        if seed // 2 % sample_every == 0:  # both kinds of board
            try:
                check_sample(game, actions, random.Random(seed))
            except (AssertionError, tm.TerraMysticaError) as error:
                raise AssertionError(f"seed {seed}, after {game._step_count} steps") from error
    seen[_CHOOSE] = sum(count for action, count in seen.items() if action >= _CHOOSE)
    return seen


def frozen_sample(game):
    """All that version 2 of each format says of a position."""
    seen = [*game.observation(version=2), *game.observation(version=2, compact=True)]
    return {
        "shows": f"{game.players[game.current_player].faction} {game.decision} {game.turn.grant}",
        "bytes": base64.b64encode(game.to_bytes()).decode(),
        "position": game.to_dict(),
        "key": game.key,
        "legal": [*map(int, game.legal_actions())],
        "seen": hashlib.sha256(b"".join(it.tobytes() for it in seen)).hexdigest()[:16],
    }


def frozen_samples(games=600):
    """What samples/fan-factions-v2.json.gz holds: a late position for each kind of own choice."""
    found = {}
    for seed in range(0, games, 2):
        for game, _ in positions(random_game(seed, fans=True), seed):
            faction, grant = game._faction(game.current_player), game._raw_turn().choices.grant
            if (
                20 <= faction < 40
                and game.round == 4
                and (grant or game._decision == 6 or game._decision > 20)
            ):
                found[faction, game._decision, grant] = game.copy()
    game = tm.Game(factions=["changelings", "kingdomofember", "treasurers"], seed=1)
    for action in game._audit(1)[1]:
        game.apply(action)
    forms = [observation.layout(version=2), observation.layout(4, compact=True, version=2)]
    return {
        "positions": [frozen_sample(game) for _, game in sorted(found.items())],
        "record": game.record().dumps(),
        "pickle": base64.b64encode(pickle.dumps(game, protocol=4)).decode(),
        "scores": game.record().scores,
        "layouts": [
            [
                f"{name} {at.start}:{at.stop}"
                for name, at in [*it.planes.items(), *it.fields.items()]
            ]
            + [float(it.scales.sum())]
            for it in forms
        ],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sample-every", type=int, default=200)
    args = parser.parse_args()
    seen = audit(range(args.first_seed, args.first_seed + args.games), args.sample_every)
    rarest = min(NEW_IDS, key=seen.__getitem__)
    print(f"{args.games:,} games, {seen.total():,} actions")
    print(f"the rarest new action, {tm.Action(rarest)}, occurs {seen[rarest]:,} times")
    if missing := NEW_IDS - set(+seen):
        sys.exit(f"never played: {', '.join(str(tm.Action(it)) for it in sorted(missing))}")


if __name__ == "__main__":
    main()
