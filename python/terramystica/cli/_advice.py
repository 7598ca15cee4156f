"""What `play` tells a person about their choices: lists, costs, near misses and hints."""

from __future__ import annotations

from difflib import SequenceMatcher

from terramystica.action import Action
from terramystica.bots import analyze
from terramystica.cli._choices import numbered, prices
from terramystica.enums import ActionKind, BonusTile, Decision, Faction
from terramystica.game import Game
from terramystica.view import words

_FOR_BEGINNERS = {
    Faction.WITCHES: "extra VP for towns, and a free dwelling anywhere with the stronghold",
    Faction.NOMADS: "a third starting dwelling, and free terraforming with the stronghold",
    Faction.MERMAIDS: "good shipping from the start, and towns across a river",
    Faction.HALFLINGS: "VP for every spade, and cheap digging",
}
_HINTS = 3
_NEAREST = 4


def situation(game: Game) -> str:
    """What the prompt has no room for: whose offer it is, or how the auction stands."""
    if game.decision is Decision.LEECH:
        offer = game.offers[0]
        return (
            f"The {words.name_of(game, game.players[offer.source])} offer you {offer.power} power."
        )
    return _lots(game) if game.decision is Decision.BID else ""


def _lots(game: Game) -> str:
    lines = []
    for position, bids in prices(game).items():
        lot = game.lots[position]
        held = "" if lot.holder is None else f"; seat {lot.holder} has bid {lot.price}"
        lines.append(f"  {words.title(lot.faction)}: {min(bids)} to {max(bids)}{held}")
    if game.rules.auction == "fast":
        how = "Type the most VP that you would give up for this faction."
    else:
        how = f"Type the VP that you give up and the faction, as in `{min(bids)} {lot.faction}`."
    return "\n".join([*lines, how])


def listing(game: Game, wanted: str = "") -> str:
    """The legal moves whose text has `wanted` in it. Unasked for, transforms get one line."""
    if game.decision is Decision.BID:
        return _lots(game)
    moves = {n: a for n, a in numbered(game).items() if wanted.lower() in str(a).lower()}
    folded = [action for action in moves.values() if action.kind is ActionKind.TRANSFORM]
    if wanted or len(folded) < 8:
        folded = []
    lines = [_line(game, n, action) for n, action in moves.items() if action not in folded]
    if folded:
        hexes = list(dict.fromkeys(str(action.hex) for action in folded))
        lines.append(f"      transform {' '.join(hexes)}: see, for one, `moves {hexes[0]}`")
    return "\n".join(lines) or f"No legal move has {wanted!r} in it."


def nearest(game: Game, typed: str) -> str:
    """The legal moves that read most like what was typed."""
    if game.decision is Decision.BID:
        return _lots(game)
    typed = typed.lower()[:80]

    def likeness(entry: tuple[int, Action]) -> float:
        spellings = (str(entry[1]), game.notation(entry[1]))
        return max(SequenceMatcher(None, typed, text.lower()).ratio() for text in spellings)

    ranked = sorted(numbered(game).items(), key=likeness, reverse=True)
    return "\n".join(_line(game, number, action) for number, action in ranked[:_NEAREST])


def hint(game: Game) -> str:
    lines = []
    if game.decision is Decision.FACTION:
        on_offer = {action.faction for action in game.legal_actions()}
        easy = [f"  {name}: {why}" for name, why in _FOR_BEGINNERS.items() if name in on_offer]
        lines = ["These suit a beginner:", *easy] if easy else []
    seen = Game.from_dict(game.to_dict(viewer=game.current_player))
    lines.append("The strongest bot would play:")
    lines += [
        f"  {ranked.turn:<34} expecting {ranked.expected_score:.0f} VP at the end"
        for ranked in analyze(seen)[:_HINTS]
    ]
    return "\n".join(lines)


def _line(game: Game, number: int, action: Action) -> str:
    return f"{number:>4}  {action!s:<24}{_meaning(game, action)}".rstrip()


def _meaning(game: Game, action: Action) -> str:
    if action.faction:
        beginner = "; suits a beginner" * (action.faction in _FOR_BEGINNERS)
        return f"home: {action.faction.info.home or 'your choice'}{beginner}"
    if action.kind is ActionKind.PASS and action.tile:
        coins = game.bonus_supply[BonusTile(action.tile)]
        return words.effect(action.tile) + (f"; {coins} C on it" if coins else "")
    if action.tile:
        return words.effect(action.tile)
    if action.kind is ActionKind.GIVE_UP and "SPADE" not in str(action):
        return "do without"
    preview = game.preview(action)
    cost = words.goods(preview.cost)
    gain = words.effect(action.space) if action.space else words.goods(preview.gain)
    parts = [
        cost and f"pay {cost}",
        gain and f"get {gain}",
        f"{preview.vp:+} VP" if preview.vp else "",
        "burns power" * any(step.kind is ActionKind.BURN for step in preview.conversions),
        "converts" * any(step.kind is ActionKind.CONVERT for step in preview.conversions),
        "gives up the spades left" * ("SPADE" in game.notation(action)),
    ]
    return "; ".join(filter(None, parts))
