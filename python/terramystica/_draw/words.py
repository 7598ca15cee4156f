"""The words that every view uses for players, tiles and the state of play."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from terramystica._core import LIMIT
from terramystica._engine.position import Position
from terramystica._model.action import Map
from terramystica._model.printed import tables
from terramystica.enums import (
    BonusTile,
    Building,
    Decision,
    Faction,
    FavorTile,
    FinalTile,
    Phase,
    RoundTile,
    Space,
    TownTile,
)
from terramystica.player import Player
from terramystica.snapshots import Goods

POWER_ACTIONS = tuple(Space)[: LIMIT.POWER_ACTIONS]
_PHASES = {
    Phase.FACTIONS: "choosing factions",
    Phase.AUCTION: "auction",
    Phase.COLORS: "choosing colours",
    Phase.DWELLINGS: "first dwellings",
    Phase.BONUS: "first bonus tiles",
    Phase.INCOME: "income",
    Phase.CULT_BONUS: "cult bonus",
}
_QUESTIONS = {
    Decision.FACTION: "pick a faction",
    Decision.COLOR: "pick a colour",
    Decision.BID: "bid",
    Decision.DWELLING: "place a dwelling",
    Decision.BONUS: "take a bonus tile",
    Decision.ACTION: "take an action",
    Decision.LEECH: "take or decline power",
    Decision.SPADES: "use spades",
    Decision.FAVOR: "take a favor tile",
    Decision.TOWN: "take a town tile",
    Decision.CULT: "step up a cult",
    Decision.KEY: "use a key",
    Decision.BRIDGE: "place a bridge",
    Decision.UPGRADE: "upgrade a dwelling",
    Decision.PAY_CULT: "pay in cult steps",
    Decision.REMOVE_TOKEN: "remove a power token",
    Decision.TOKEN: "buy or refuse a token",
    Decision.UNLOCK: "unlock a terrain",
    Decision.ORDINATION: "ordain priests",
    Decision.END_TURN: "finish the turn",
    Decision.SWAP: "swap two cults",
    Decision.TREASURE: "choose a treasure's reward",
    Decision.MOVE_TOKENS: "move tokens to bowl III",
    Decision.DEPOSIT: "put goods into the safe",
    Decision.RETURN_FAVOR: "return a favor tile",
    Decision.LIFT_BRIDGE: "choose a bridge to move",
    Decision.TOWN_SITE: "choose where the town tile lies",
    Decision.RIVER_TOKEN: "put a token on the river",
    Decision.LAVA: "place lava",
    Decision.FLOW: "lead a lava flow",
    Decision.MARK: "add or remove a mark",
    Decision.LEVEL: "take a free level",
    Decision.PIECE: "choose the row or the ninth space",
}
_INITIALS = {
    Faction.ARCHIVISTS: "Av",
    Faction.CHILDREN_OF_THE_WYRM: "CW",
    Faction.ENLIGHTENED: "El",
    Faction.KINGDOM_OF_EMBER: "KE",
    Faction.WISPS: "Wp",
}
_FINAL_TILES = {
    FinalTile.CONNECTED_DISTANCE: "longest distance within a network",
    FinalTile.CONNECTED_SA_SH_DISTANCE: "distance from stronghold to sanctuary",
    FinalTile.BUILDING_ON_EDGE: "most buildings on the edge",
    FinalTile.CONNECTED_CLUSTERS: "most settlements in a network",
}


def title(faction: Faction) -> str:
    """As in `Chaos Magicians`."""
    return faction.name.replace("_", " ").title().replace(" Of", " of").replace(" The", " the")


def faction_of(game: Position, player: Player) -> Faction | None:
    """None until the player has one: what they nominate for an auction is not theirs yet."""
    is_unsold = game.phase in (Phase.FACTIONS, Phase.AUCTION) and game.rules.auction
    return None if is_unsold else player.faction


def name_of(game: Position, player: Player) -> str:
    """As in `Chaos Magicians`, or `Seat 1` while the player has no faction of their own."""
    faction = faction_of(game, player)
    return title(faction) if faction else f"Seat {player.seat}"


def initials(game: Position, player: Player) -> str:
    """Two letters that no other faction has."""
    if not (faction := faction_of(game, player)):
        return f"S{player.seat}"
    first, _, second = name_of(game, player).partition(" ")
    return _INITIALS.get(faction, first[0] + (second[:1] or first[1]))


def color_of(game: Position, player: Player) -> str:
    """The key in `art.LOOKS` of the player's pieces, which stays the same all game."""
    faction = faction_of(game, player)
    if faction is None:
        return "none"
    return str(faction.info.home or "variable")


def board_of(shown: Position | Map) -> Map:
    if not isinstance(shown, Position | Map):
        raise TypeError(f"expected a Game or a Board, not {type(shown).__name__}")
    return shown.board if isinstance(shown, Position) else shown


def board_name(board: Map) -> str:
    name = (board.name or "custom").replace("-and-", " & ").replace("-", " ")
    return f"{name.title()} board"


def stage(game: Position) -> str:
    if game.is_over:
        return "Final position"
    period = f"Round {game.round}" if game.round else "Set-up"
    return f"{period}, {_PHASES[game.phase]}" if game.phase in _PHASES else period


def question(game: Position) -> str:
    """What the current player must do, to follow the word "to"."""
    if game.decision is Decision.UPGRADE and not game.round:
        return "place the stronghold"
    return _QUESTIONS[game.decision] if game.decision else ""


def final_tile(game: Position) -> str:
    return f"Final scoring: {_FINAL_TILES[game.final_tile]}" if game.final_tile else ""


def status(game: Position, player: Player) -> str:
    """What the player is doing or, at the end, how they did."""
    seat = player.seat
    if player.dropped:
        return "forfeited" if player.forfeited else "dropped out"
    if game.is_over:
        place = 1 + sum(it.vp > player.vp and not it.forfeited for it in game.players)
        return "winner" if place == 1 else _ordinal(place)
    notes = ["to move"] if seat == game.current_player else []
    if game.phase is Phase.ACTIONS and player.passed:
        order = game.pass_order if game.rules.variable_turn_order else ()
        notes.append(f"passed {_ordinal(order.index(seat) + 1)}" if seat in order else "passed")
    return ", ".join(notes)


def auction_note(game: Position, player: Player) -> str:
    if player.faction is None or faction_of(game, player):
        return ""
    held = [lot for lot in game.lots if lot.holder == player.seat]
    bids = "".join(f"; bids {lot.price} for {title(lot.faction)}" for lot in held)
    return f"put up {title(player.faction)}{bids}"


def _ordinal(place: int) -> str:
    return ("1st", "2nd", "3rd", "4th", "5th")[place - 1]


def goods(amounts: Goods, *, spades: int = 0, bridges: int = 0) -> str:
    """As in `2 C, 1 W`; empty for nothing."""
    units = ("C", "W", "P", "PW", "spade" if spades == 1 else "spades", "bridge")
    counts = zip((*amounts, spades, bridges), units, strict=True)
    return ", ".join(f"{count} {unit}" for count, unit in counts if count)


def _rates(vp_for: Mapping[Any, int]) -> str:
    """As in `SH/SA: 5 VP`. No tile pays two rates."""
    paid = {str(thing): vp for thing, vp in vp_for.items() if vp}
    return f"{'/'.join(paid)}: {max(paid.values())} VP" if paid else ""


@cache
def round_tile(tile: RoundTile) -> tuple[str, str]:
    """What scores during the round, and the cult bonus at its end."""
    info = tile.info
    scoring = _rates({**info.building_vp, "spade": info.spade_vp, "town": info.town_vp})
    track = f"{info.per} {info.cult.lower()}" if info.cult else "priest sent"
    return scoring, f"{track}: {goods(info.goods, spades=info.spades)}"


@lru_cache(maxsize=None, typed=True)  # BON1 is both a tile and an action
def effect(tile: BonusTile | FavorTile | TownTile | RoundTile | FinalTile | Space) -> str:
    """What a tile or a power action does."""
    if isinstance(tile, RoundTile):
        return "; ".join(round_tile(tile))
    if isinstance(tile, FinalTile):
        return _FINAL_TILES[tile]
    if isinstance(tile, BonusTile):
        income, rest = bonus_in_brief(tile)
        when = "action: " if tile.info.action else "" if tile.info.shipping else "on passing, each "
        parts = [f"income {income}", rest and when + rest]
    elif isinstance(tile, FavorTile):
        favor = tile.info
        income, building = goods(favor.income), _rates(favor.building_vp)
        by_count, most = "/".join(map(str, favor.pass_vp[1:])), len(favor.pass_vp) - 1
        parts = [
            f"{favor.steps} {favor.cult.lower()}",
            income and f"income {income}",
            building and f"each new {building}",
            f"on passing, {by_count} VP for 1 to {most} TP" if any(favor.pass_vp) else "",
            f"towns need {favor.town_discount} less" if favor.town_discount else "",
            f"action: {effect(favor.action)}" if favor.action else "",
        ]
    elif isinstance(tile, TownTile):
        town = tile.info
        parts = [
            f"{town.vp} VP",
            goods(town.goods),
            f"{town.cult_steps} on every cult" if town.cult_steps else "",
            f"{town.keys} keys" if town.keys > 1 else "",
            f"+{town.shipping:d} shipping" if town.shipping else "",
        ]
    else:
        action = tables().spaces[tile._number]
        gain = goods(Goods(**vars(action.goods)), spades=action.spades, bridges=action.bridges)
        parts = [gain, f"{action.cult_steps} cult step" if action.cult_steps else ""]
    return "; ".join(filter(None, parts))


@cache
def bonus_in_brief(tile: BonusTile) -> tuple[str, str]:
    """The income, and a word on the rest."""
    info = tile.info
    if info.action:
        return goods(info.income), effect(info.action)
    passing = _rates({**info.pass_vp, "ship": info.shipping_vp})
    return goods(info.income), f"+{info.shipping} shipping" if info.shipping else passing


def built(player: Player) -> dict[Building, int]:
    """How many of each of the five kinds the player has on the map."""
    standing = list(player.buildings.values())
    return {kind: standing.count(kind) for kind in Building if kind is not Building.LANDSCAPE}


def tiles(player: Player) -> list[BonusTile | FavorTile | TownTile]:
    held = filter(None, [player.bonus, player.holdings.second_bonus])
    return [*held, *player.favors, *player.towns]


def levels(player: Player) -> str:
    travel = f"range {player.range}" if player.range else f"ship {player.shipping}"
    return f"{travel}, dig {player.digging}"
