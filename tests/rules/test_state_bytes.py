"""Version 1 of the state bytes, against what release 0.1.0 wrote and said of each position."""

import base64
import binascii
import gzip
import json
from pathlib import Path

import pytest

import terramystica as tm

SAMPLES = Path(__file__).parents[1] / "samples" / "states-v1.json.gz"
FROZEN = {", ".join(it["shows"]): it for it in json.loads(gzip.decompress(SAMPLES.read_bytes()))}


def holds(data, frozen):
    """Whether `data` has all that is frozen: later releases may add fields."""
    if isinstance(frozen, dict):
        return all(key in data and holds(data[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return len(data) == len(frozen) and all(map(holds, data, frozen))
    return data == frozen


@pytest.mark.parametrize("shows", FROZEN)
def test_frozen_bytes_open_as_the_same_position(shows):
    sample = FROZEN[shows]
    data = base64.b64decode(sample["bytes"])
    game = tm.Game.from_bytes(data)
    assert holds(game.to_dict(), sample["position"])
    assert game.legal_actions() == sample["legal"]
    assert game.key == sample["key"]
    assert game.to_bytes() == data
    assert tm.Game.from_dict(sample["position"]).to_bytes() == data


def test_a_seat_too_large_for_an_offer_is_refused_and_not_cut_to_fit():
    data = base64.b64decode(FROZEN["limits"]["bytes"])[:-4]
    assert data.count(bytes([0, 1, 100, 0])) == 1
    data = data.replace(bytes([0, 1, 100, 0]), bytes([16, 1, 100, 0]))
    with pytest.raises(tm.RecordError, match=r"offers\[0\]: must go from one seat to another"):
        tm.Game.from_bytes(data + binascii.crc32(data).to_bytes(4, "little"))
