"""The fan factions' figures against the reference's tables, and their set-up."""

import re

import pytest

import terramystica as tm
from scenarios import change, listed, player, refused, scenario, take

FANS = list(tm.Faction)[20:]
ALL = tm.Rules(fan_factions=True, fire_and_ice=True)
KINDS = ("D", "TP", "TE", "SH", "SA")


@pytest.fixture(scope="module")
def tables(shared):
    """The rows of the tables on the start, costs and income, by their first cell."""
    text = (shared / "rules" / "fan-factions.md").read_text("utf-8")
    section = text[text.index("## 2. Figures") : text.index("## 3. Setup")]
    found = []
    for block in re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[:3]:
        rows = [[it.strip(" *") for it in row.split("|")[1:-1]] for row in block.splitlines()[2:]]
        names = [re.sub(r", with a.*| ", "", row[0]).lower() for row in rows]
        found.append({name: row[1:] for name, row in zip(names, rows, strict=True)})
    return found


def numbers(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def goods(text):
    named = {unit: int(count) for count, unit in re.findall(r"(\d+) (PW|[CWP])", text)}
    if not named and numbers(text):
        named = dict(zip("WC", numbers(text), strict=True))
    return tuple(named.get(unit, 0) for unit in ("C", "W", "P", "PW"))


def filled(table, faction):
    row = table.get(faction, table["standard"])
    return [own or usual for own, usual in zip(row, table["standard"], strict=True)]


@pytest.mark.parametrize("faction", FANS)
def test_start_costs_and_income(tables, faction):
    info = faction.info
    color, coins, workers, bowls, cults, dwellings = tables[0][faction][:6]
    assert (info.home or "variable", info.dwellings) == (color, int(dwellings))
    assert info.start == (int(coins), int(workers), 0, 0)
    assert (info.power, info.cults, info.vp_2017) == (numbers(bowls), numbers(cults), 27)
    assert [info.costs[kind] for kind in KINDS] == [goods(it) for it in filled(tables[1], faction)]

    def column(kind, good):
        return tuple(getattr(it, good) for it in info.income[kind])

    dwelling, post_coins, post_power, priests, other, stronghold = filled(tables[2], faction)
    assert column("D", "power" if "PW" in dwelling else "workers") == numbers(dwelling)[:9]
    assert not any(column("D", "workers" if "PW" in dwelling else "power"))
    assert (column("TP", "coins"), column("TP", "power")) == (
        numbers(post_coins),
        numbers(post_power),
    )
    assert column("TE", "priests") == numbers(priests)
    for good, unit in (("power", "PW "), ("coins", "C ")):
        assert column("TE", good) == (numbers(other) if other.startswith(unit) else (0,) * 4)
    assert (info.income["SH"][1], info.income["SA"][1]) == (goods(stronghold), (0, 0, 1, 0))


@pytest.mark.parametrize(
    ("faction", "track", "expected"),
    [
        ("atlanteans", "dig", {"vp": 4, "coins": -4, "workers": -1, "priests": -1}),
        ("selkies", "dig", {"vp": 6, "coins": -5, "workers": -1, "priests": -1}),
        ("enlightened", "dig", {"vp": 6, "coins": -5, "workers": -2, "priests": -1}),
        ("changelings", "ship", {"vp": 2, "coins": -6, "priests": -1}),
        ("geologists", "ship", {"vp": 2, "coins": -6, "priests": -2}),
    ],
)
def test_the_price_of_a_level(faction, track, expected):
    game = scenario(**{faction: player("A4:SH" if faction == "atlanteans" else "A1", priests=2)})
    assert change(game, f"advance {track}") == expected


@pytest.mark.parametrize(
    ("faction", "tracks"),
    [
        *((it, {"advance ship"}) for it in ("chashdallah", "timetravellers", "prospectors")),
        *((it, {"advance ship"}) for it in ("firewalkers", "geologists")),
        ("kingdomofember", set()),
        ("snowshamans", set()),
    ],
)
def test_tracks_that_they_lack(faction, tracks):
    assert listed(scenario(**{faction: player("A1", priests=2)}), "advance") == tracks


def test_the_option_offers_fourteen_more_and_with_fire_and_ice_twenty():
    def offered(**rules):
        return [it.faction for it in tm.Game(rules=tm.Rules(**rules)).legal_actions()]

    assert offered(fan_factions=True) == list(tm.Faction)[:14] + FANS[:14]
    assert offered(fan_factions=True, fire_and_ice=True) == list(tm.Faction)
    assert offered(fan_factions=True, fire_and_ice=["ice"])[-2:] == ["selkies", "snowshamans"]
    assert offered(fire_and_ice=True) == list(tm.Faction)[:20]


def test_one_faction_plays_of_each_colour_and_family():
    game = tm.Game(rules=ALL)
    game.play("setup wisps\nsetup selkies\npick-color red")
    gone = {"mermaids", "atlanteans", "yetis", "snowshamans", "architects", "giants"}
    assert not gone & {it.faction for it in game.legal_actions()}


def test_the_option_leaves_the_set_up_of_a_seed_as_it_is():
    for seed in range(20):
        plain = tm.Game(factions=["witches", "nomads"], seed=seed).setup
        assert tm.Game(factions=["wisps", "goblins"], seed=seed).setup == plain
        more = tm.Game(factions=["archivists", "goblins"], seed=seed).setup
        assert more.rounds == plain.rounds and set(more.bonus) > set(plain.bonus)
        assert len(more.bonus) == 6


def test_the_archivists_bring_their_tile_when_they_are_picked():
    setup = tm.Setup(bonus=[f"BON{n}" for n in range(1, 7)])
    for first, tiles in (("archivists", 6), ("djinn", 5)):
        for given in (None, setup):
            game = tm.Game(players=2, rules=ALL, setup=given, seed=1)
            game.play(f"setup {first}\nsetup goblins")
            assert len(game.bonus_supply) == tiles
    with pytest.raises(tm.TerraMysticaError, match="2 players use 5 bonus tiles"):
        tm.Game(factions=["djinn", "goblins"], setup=setup)


def test_the_dynion_geifr_and_the_djinn_start_without_power_for_their_steps():
    game = tm.Game(factions=["dyniongeifr", "djinn"])
    assert (game.decision, listed(game)) == ("cult", {"+2FIRE", "+2WATER", "+2EARTH", "+2AIR"})
    game.play("+2WATER")
    geifr, djinn = game.players
    assert (geifr.favors, geifr.cults, game.favor_supply["FAV5"]) == (("FAV5",), (2, 0, 1, 1), 2)
    assert (djinn.cults, djinn.holdings.lamps) == ((0, 2, 0, 0), 3)
    assert geifr.power == djinn.power == (5, 7, 0)


def test_the_atlanteans_place_after_the_nomads_and_take_a_town_tile():
    setup = tm.Setup(rounds=["SCORE2"])
    game = tm.Game(factions=["atlanteans", "chaosmagicians", "nomads"], setup=setup)
    game.play("nomads: build A5\nnomads: build B1\nnomads: build B4")
    assert len(listed(game, "upgrade")) == 11  # every blue hex
    assert change(game, "upgrade E4 to SH. +TW1") == {"vp": 5, "coins": 6}
    assert (game.players[0].keys, game["E4"].in_town, game.current_player) == (1, True, 1)


def test_the_changelings_take_three_colours_and_start_on_two():
    game = tm.Game(players=2, rules=ALL)
    game.play("setup changelings\npick-color red\npick-color yellow\npick-color blue")
    assert game.players[0].holdings.colors == ("red", "yellow", "blue")
    assert not {"giants", "nomads", "wisps"} & {it.faction for it in game.legal_actions()}
    game.play("setup witches")
    assert {game[it.hex].terrain for it in game.legal_actions()} == {"red"}
    game.play("build A6\nbuild A3\nbuild A10")
    assert {game[it.hex].terrain for it in game.legal_actions()} == {"yellow"}
    refused(game, "build A9", "their next dwelling is yellow")


def test_the_geologists_start_twice_on_their_colour():
    game = tm.Game(factions=["geologists", "witches"])
    game.play("pick-color red\nbuild A6\nbuild A3\nbuild A10\nbuild A9")
    assert game.players[0].holdings.marks == ("red",)


@pytest.mark.parametrize("auction", ["open", "fast"])
def test_an_auction_hands_over_what_is_their_own(auction):
    rules = tm.Rules(fan_factions=True, fire_and_ice=True, auction=auction)
    game = tm.Game(factions=["changelings", "firewalkers"], rules=rules)
    take(game, "pick-color red", "pick-color yellow", "pick-color blue")
    bids = ("7 on 2", "0 on 1") if auction == "open" else ("0 on 1", "9 on 2", "0 on 1", "0 on 2")
    take(game, *(f"bid {it}" for it in bids))
    firewalkers, changelings = game.players
    assert changelings.holdings.colors == ("red", "yellow", "blue")
    assert firewalkers.faction == "firewalkers"
    assert firewalkers.holdings.floor == firewalkers.vp - 4


def test_the_older_boards():
    rules = {"older_fan_boards": True}
    chash = scenario(rules=rules, chashdallah=player("A3", income_level=2)).players[0]
    assert chash.income == (2, 3, 0, 0)
    game = scenario(rules=rules, enlightened=player("A3 A10", priests=1, power=[12, 0, 0]))
    assert game.players[0].income.power == 6
    game.play("send p to AIR for 3")  # from 2 to 5: twice 1 + 2
    assert game.players[0].power == (6, 6, 0)
    assert scenario(rules=rules, goblins="A8").players[0].holdings.treasures == 2


def test_bad_input_says_what_to_change():
    with pytest.raises(
        tm.TerraMysticaError, match=r"wisps are a fan faction.*turn on fan_factions"
    ):
        tm.Game(factions=["wisps", "witches"], rules=tm.Rules())
    with pytest.raises(tm.TerraMysticaError, match="Fire & Ice faction"):
        tm.Game(factions=["selkies", "witches"], rules=tm.Rules(fan_factions=True))
    with pytest.raises(tm.TerraMysticaError, match="turn off either fan_factions or landscapes"):
        tm.Rules(fan_factions=True, landscapes=True)
    refused(tm.Game(), "setup wisps", "turn on fan_factions")
    with pytest.raises(tm.RecordError, match=r"players\[0\].faction: .*turn on fan_factions"):
        scenario(rules={"fan_factions": False}, wisps="A4")
