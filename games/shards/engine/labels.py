"""How each option reads, and which card a player taps to take it."""

from games.engine.board import seat_ref, zone_ref
from games.engine.events import Choice, Label, Many, Option
from games.shards.engine import queries
from games.shards.engine.board import ref
from games.shards.engine.speech import FOR_NEMESIS, figure
from games.shards.engine.state import Cards, Player, State

# For an option that names a card: its words, and the zone that holds the card.
_CARD_OPTIONS = {
    "play": ("Play {card}", "hand"),
    "exhaust": ("Exhaust {card}", "champions"),
    "recruit": ("Recruit {card} for {price}", "row"),
    "fast-play": ("Fast-Play {card} for {price}", "row"),
    "slay": ("Defeat {card} with {health} Power", "ingeminex"),
    "claim": ("Recruit the Relic {card}", "relics"),
    "activate": ("Activate {card}", "destinies"),
    "summon": ("Summon {card}", "summons"),
    "lift": ("End {card} for {fee}", "threats"),
    "shield": ("Reveal {card}: Shield {shield}", "hand"),
    "discard": ("Discard {card}", "hand"),
    "lose": ("Lose {card}", "champions"),
    "reset": ("Reset {card}", "champions"),
    "return": ("Return {card} to your hand", "discard"),
    "stack": ("Put {card} on top of your deck", "discard"),
    "top": ("Put {card} on top of your deck", "row"),
    "take": ("Take {card}", "revealed"),
    "accept": ("Recruit {card} for free", "revealed"),
    "refuse": ("Banish {card}", "revealed"),
    "repeat": ("Repeat {card}", "play"),
    "purge": ("Banish {card}", "play"),
    "keep": ("Keep {card}", "play"),
    "gain": ("Recruit {card} for free", "row"),
    "warp": ("Warp {card}", "row"),
    "enlist": ("Fast-Play and keep {card}", "row"),
    "relic": ("Take {card}", "relics"),
    "destiny": ("Take {card}", "offer"),
    "draft": ("Draft {card}", "draft"),
    "copy": ("Use {card}", ""),
    "master": ("{card}, of {faction}", ""),
    "eleventh": ("Add {card}", ""),
}
_SHARED = ("row", "ingeminex", "revealed", "draft", "destiny-row", "nemesis")
# Where the card goes, for the options that always send it to one of the player's zones.
_DESTINATIONS = {"play": "play", "fast-play": "play", "warp": "play", "discard": "discard"}
_PLAIN = {
    "play-all": "Play all my cards",
    "shields": "Reveal as many Shields as needed",
    "activate-top": "Activate the top undealt Destiny",
    "scout": "Reveal them",
    "gamble": "Reveal another card",
}
_DECLINING = {
    "bid": "Drop out",
    "shield": "Take the damage",
    "shields": "Take the damage",
    "banish": "Banish nothing",
    "purge": "Banish nothing",
    "keep": "Keep no more",
    "top": "Put it in your discard pile",
}


def label(state: State, cards: Cards, choice: Choice, option: Option) -> Label:
    player = state.foe if choice.kind == FOR_NEMESIS else state.players[choice.seat]
    verb = option[0]
    if verb in _CARD_OPTIONS:
        return _card_label(state, cards, player, option)
    match option:
        case ("skip",):
            return Label(_DECLINING.get(choice.kind, "No, go on"))
        case ("end",):
            return Label(_ending(state, cards, player))
        case ("focus",):
            return Label("Focus: 1 Gem for 1 Mastery", ref("master", player.master, player.seat))
        case ("banish", code, zone):
            place = "hand" if zone == "hand" else "discard pile"
            text = f"Banish {cards.defs[code].name} from your {place}"
            return Label(text, ref(zone, code, player.seat))
        case ("attack" | "destroy", code, seat):
            owner, card = state.players[seat], cards.defs[code]
            text = f"Destroy {card.name} ({_name(owner)})"
            if verb == "attack":
                text += f" with {queries.champion_health(cards, owner, card)} Power"
            return Label(text, ref("threats" if cards.rules.boss else "champions", code, seat))
        case ("damage", seat, damage):
            other = state.players[seat]
            now = f", on {other.health} Health" if choice.kind == "damage" else ""
            return Label(f"{damage} damage to {_name(other)}{now}", to=_target(other))
        case ("split", seat):
            other = state.players[seat]
            return Label(f"Part of it to {_name(other)}", to=_target(other))
        case ("heal" | "drain", seat):
            other = state.players[seat]
            now = f"{other.health} Health" if verb == "heal" else f"{other.mastery} Mastery"
            return Label(f"{_name(other)}, on {now}", to=_target(other))
        case ("bid", health):
            return Label(f"Bid {health} Health")
        case ("faction", faction):
            return Label(faction.title() or "No faction")
    return Label(_PLAIN[verb])


def _card_label(state: State, cards: Cards, player: Player, option: Option) -> Label:
    verb, code = option
    card, (template, zone) = cards.defs[code], _CARD_OPTIONS[verb]
    text = template.format(
        card=card.name,
        faction=card.faction.title(),
        health=card.health,
        price=Many(queries.price(cards, player, card), "Gem"),
        fee=Many(card.price, "Gem"),
        shield=queries.shield_in_hand(cards, player, card),
    )
    if verb == "exhaust" and card.price:
        text += f" for {Many(card.price, 'Gem')}"
    if card.type == "destiny" and zone != "offer":
        zone = "destinies"
    if code in state.destiny_row:
        zone = "destiny-row"
    elif verb == "relic" and code not in player.relics:
        zone = "banished"
    elif verb == "top" and state.revealed:
        zone = "revealed"
    elif verb == "purge" and card.is_champion:
        zone = "champions"
    elif zone == "play" and player.title:
        zone = "nemesis"
    home = "champions" if verb == "play" and card.is_champion else _DESTINATIONS.get(verb)
    to = (zone_ref(home, player.seat),) if home and not player.title else ()
    if not zone:
        return Label(text, card=code)
    return Label(text, ref(zone, code, None if zone in _SHARED else player.seat), to)


def _ending(state: State, cards: Cards, player: Player) -> str:
    power = queries.power_at_hand(state, player)
    text = "End the Play phase"
    if power and state.team:
        text += f", with {figure(power)} Power in the pool"
    elif power and queries.targets(state, cards, player):
        text += f" and attack with {figure(power)} Power"
    elif power:
        text += f", wasting {figure(power)} Power"
    return text + (f" ({Many(len(player.hand), 'card')} unplayed)" if player.hand else "")


def _target(player: Player) -> tuple[str, ...]:
    """The automated side has no seat to tap."""
    return () if player.title else (seat_ref(player.seat),)


def _name(player: Player) -> str:
    return player.title or f"{{seat{player.seat}}}"
