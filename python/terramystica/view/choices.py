"""A legal action as a person is offered it: in words, with its price, and where to click."""

from __future__ import annotations

from dataclasses import dataclass

from terramystica._core import merge_commands
from terramystica._draw import art, explanations, words
from terramystica._draw.explanations import BUILDINGS, amounts, counted, listed
from terramystica.action import Action
from terramystica.enums import BonusTile, Cult
from terramystica.game import Game
from terramystica.snapshots import Preview

_GROUPS = {
    "action": "Actions",
    "send": "Priest",
    "burn": "Convert",
    "favor": "Favor tile",
    "town": "Town tile",
    "cult": "Cult steps",
    "use_key": "Key",
    "pay_cult": "Pay",
    "pick_color": "Terrain",
    "connect": "River town",
    "buy_action": "Actions",
    "choose": "Hex",
    "unmark": "Mark",
}
_FIXED = {
    "done": "End the turn",
    "burn": "Burn 1 power",
    "decline": "Decline",
    "camp_coin": "Take a coin instead",
    "raven_vp": "Take the town's VP",
    "gain_token": "Take a power token",
    "stop": "Stop here",
}
# The same action answers several questions of the fan factions.
_BY_DECISION = {
    ("choose", "lava"): "Put lava under {0.hex}",
    ("choose", "flow"): "Lead the flow by {0.hex}",
    ("choose", "town_site"): "Lay the town tile on {0.hex}",
    ("choose", "river_token"): "Put a token on {0.hex}",
    ("bridge", "lift_bridge"): "Lift the bridge from {0.hex} to {0.other_hex}",
    ("deposit", "deposit"): "Put 1 {0.option} into the safe",
    ("stop", "deposit"): "Keep the rest",
    ("stop", "level"): "Take no level",
    ("stop", "mark"): "Leave the marks",
}
_BENEFITS = {
    "SPADE": "the spades",
    "BRIDGE": "the bridge",
    "FREE_D": "the free dwelling",
    "FREE_TP": "the free trading house",
    "FREE_TF": "the sandstorm",
    "3CONVERT_W_TO_P": "the ordination",
    "GAIN_P3_FOR_VP": "the token",
    "CULT": "the cult step",
}


@dataclass(frozen=True)
class Choice:
    """An action in a player's words.

    Attributes:
        label: What it does: `Upgrade E6 to a temple`.
        price: What it costs, in short: `5 C, 2 W`.
        detail: What else comes of it, and the conversions that auto payment would make.
        group: A heading that it shares with like actions.
        targets: The parts of the page that offer it: hexes, tiles and cults, by name.
    """

    label: str
    price: str
    detail: str
    group: str
    targets: tuple[str, ...]


def choice(game: Game, action: Action) -> Choice:
    """Describe a legal action of the current player."""
    preview = game.preview(action)
    label, about = _named(game, action, preview)
    group = _GROUPS.get(action.kind, action.kind.replace("_", " ").capitalize())
    if action.kind == "bid":
        group = words.title(game.lots[action.position or 0].faction)
    elif action.kind == "pass" and not game.round:
        group = "Bonus tile"
    effects = "; ".join(filter(None, _effects(game, action, preview)))
    if about and effects and action.kind == "pass":
        effects = f"now: {effects}"
    return Choice(
        label,
        words.goods(preview.cost),
        ". ".join(it[0].upper() + it[1:] for it in (about, effects) if it),
        group,
        targets(action, game.current_player),
    )


def targets(action: Action, seat: int) -> tuple[str, ...]:
    if action.space and action.space not in words.POWER_ACTIONS:
        return (f"{action.space}-{seat}",)
    parts = (
        action.hex,
        action.other_hex,
        action.tile,
        action.space,
        action.cult,
        action.other_cult,
    )
    return tuple(str(part) for part in parts if part)


def _named(game: Game, action: Action, preview: Preview) -> tuple[str, str]:
    """The label, and what the tile or faction that it names is."""
    land = art.LOOKS[action.terrain].land if action.terrain else ""
    cult, amount = (action.cult or "").lower(), action.amount or 0
    building = BUILDINGS[action.building] if action.building else ""
    faction = game.players[game.current_player].faction
    if wording := _BY_DECISION.get((action.kind, game.decision or "")):
        return wording.format(action), ""
    match action.kind:
        case "build":
            return f"Build on {action.hex}", ""
        case "upgrade":
            return f"Upgrade {action.hex} to a {building}", ""
        case "transform":
            return f"Transform {action.hex} to {land}", ""
        case "landscape" if faction:
            effect = explanations.landscape(faction).partition("\n")[2]
            return f"Place the {faction.info.landscape} on {action.hex}", effect
        case "bridge":
            return f"Bridge from {action.hex} to {action.other_hex}", ""
        case "connect":
            return f"Found a town across {action.hex}", ""
        case "pass" | "favor" | "town" if action.tile:
            is_pass = isinstance(action.tile, BonusTile) and game.round
            return f"{'Pass and take' if is_pass else 'Take'} {action.tile}", explanations.gist(
                action.tile
            )
        case "action" if action.space:
            return f"Use {action.space}", explanations.purpose(action.space)
        case "send":
            return f"Send a priest to {cult} for {counted(amount, 'step')}", ""
        case "cult":
            return f"{counted(amount, 'step')} on {cult}", ""
        case "use_key":
            return f"Go to the top of {cult}", ""
        case "pay_cult":
            return f"Pay with {cult}", ""
        case "advance":
            return f"Advance {action.track}", ""
        case "leech":
            return f"Take {preview.gain.power} power", ""
        case "pick_color":
            return land.capitalize(), ""
        case "unlock":
            return f"Unlock {land}" if land else "Take the priest", ""
        case "give_up" if action.benefit in _BENEFITS:
            return f"Give up {_BENEFITS[action.benefit]}", ""
        case "remove_token":
            return f"Remove a token from bowl {'I' * ((action.bowl or 0) + 1)}", ""
        case "faction" if action.faction:
            return words.title(action.faction), ". ".join(
                explanations.faction(action.faction).partition(": ")[2].split("\n")
            )
        case "buy_action" if action.space:
            return f"Use {action.space} for coins", explanations.purpose(action.space)
        case "swap" if action.other_cult:
            return f"Swap {cult} and {action.other_cult.lower()}", ""
        case "treasure":
            kinds = "stronghold and sanctuary" if action.building == "SH" else f"{building}s"
            return f"The reward for the {kinds}", ""
        case "move_tokens":
            return f"Move {counted(amount, 'token')}", ""
        case "return_favor" if action.tile:
            return f"Return {action.tile}", explanations.gist(action.tile)
        case "piece":
            return "The row" if action.option == "row" else "The ninth space", ""
        case "bid":
            return str(amount), ""
    text = _FIXED.get(action.kind) or explanations.in_lands(game.notation(action))
    return text[0].upper() + text[1:], ""


def _effects(game: Game, action: Action, preview: Preview) -> list[str]:
    """A tile or an action space has said what it gives, so only the rest is added."""
    is_told = action.space or action.kind in ("favor", "town", "faction", "bid", "leech", "convert")
    gain = "" if is_told else amounts(preview.gain)
    steps = zip(Cult, preview.cults, strict=True)
    cults = [f"{count:+} {cult.lower()}" for cult, count in steps if count]
    income = zip(preview.income, ("C", "W", "P", "PW"), strict=True)
    offers = [
        f"{it.power} to the {words.name_of(game, game.players[it.target])}" for it in preview.offers
    ]
    incomes = [f"{count:+} {unit}" for count, unit in income if count and action.hex]
    has_tokens = preview.tokens and not is_told
    conversions = merge_commands(map(str, preview.conversions))
    return [
        counted(preview.spades, "spade") if preview.spades else "",
        f"{preview.vp:+} VP" if preview.vp and action.kind not in ("town", "faction") else "",
        gain and f"gain {gain}",
        *(cults if action.kind == "pay_cult" or not (action.cult or is_told) else ()),
        f"{preview.tokens:+} token{'s' * (abs(preview.tokens) > 1)}" if has_tokens else "",
        "founds a town" * ("town" in preview.choices),
        f"income {', '.join(incomes)}" if incomes else "",
        f"offers power: {listed(offers)}" if offers else "",
        f"first {listed(conversions)}" if conversions else "",
    ]
