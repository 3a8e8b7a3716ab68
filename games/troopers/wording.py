"""A card's displayed text, generated from its definition."""

from collections.abc import Iterator, Sequence

from games.engine.events import Many
from games.troopers.definitions import Definition, Effect, Modifier, definitions
from games.troopers.missions import Goal, mission_book
from games.words import as_sentence, listed

STAT_NAMES = {"attack": "attack", "defence": "defence", "stealth": "Stealth"}
_TARGETS = {
    "trooper": "a Trooper",
    "other_trooper": "another Trooper",
    "nearby_trooper": "a Trooper in the same zone",
    "nearby_troopers": "each Trooper in the same zone",
    "fighter": "a Trooper in the Combat Zone",
    "fighters": "each Trooper in the Combat Zone",
    "local": "a Local",
    "locals": "each Local",
}
_VERBS = {
    "gain": "gain {tokens}",
    "lose": "lose {tokens}",
    "draw": "draw {cards}",
    "search": "take any card from your deck into your hand, then shuffle",
    "boost": "the next Attack or Stealth action this round gets +{n}",
    "charge": "{target} gets +{n} attack this round",
    "heal": "[Heal] {n} on {target}",
    "damage": "assign {n} damage to {target}",
    "ready": "ready {target}",
    "exhaust": "exhaust {target}",
    "withdraw": "withdraw {target} without using an action",
    "advance": "{me} goes straight to the Combat Zone",
    "beside": "put {me} beside any Trooper",
    "setback": "remove {stealth} from the mission card",
    "redeal": "discard the Timeline and deal three new cards",
    "wake": "the topmost Local in the Local Discard pile enters the Combat Zone",
    "travel": "move on to the next Location",
}
_SUBJECTS = {
    "bearer": "its bearer gets",
    "troopers": "Troopers get",
    "locals": "Locals get",
}
_SPANS = {"location": "While you are here, ", "event": "While this is in play, "}


def time_tokens(amount: int) -> Many:
    return Many(amount, "Time Token")


def card_text(card: Definition) -> str:
    lines = list(_abilities(card))
    if card.trait:
        lines[-1] = f"{card.trait}: {lines[-1]}"
    if card.type == "attachment":
        anyone = "any Trooper" if card.cost is not None else "the leftmost Local"
        holder = f"{anyone} of the {card.attach_to} class" if card.attach_to else anyone
        lines.insert(0, f"Attach to {holder}.")
    return "\n".join(lines)


def lasting_text(card: Definition) -> str:
    comrades = "other Troopers in the same zone" if card.type == "trooper" else "other Locals"
    return listed([_modifier(each, f"{comrades} get") for each in card.lasting])


def effects_text(effects: Sequence[Effect], card: Definition, bearer: str = "its bearer") -> str:
    me = bearer if card.type == "attachment" else card.name
    return ", then ".join(_effect(effect, me) for effect in effects)


def plain(text: str) -> str:
    """Card text as it reads inside a sentence."""
    return text.replace("[Heal]", "heal")


def _abilities(card: Definition) -> Iterator[str]:
    if card.type == "time-token":
        yield f"Discard this card to gain {time_tokens(card.stats['tokens'])}."
    for mission in mission_book().missions:
        if mission.goal.card == card.code:
            yield from _goal(mission.goal)
    if card.protected:
        yield f"[Protected]: {card.name} can't be attacked while another Local is in play."
    if card.retaliate:
        yield f"[Retaliate] {card.retaliate}."
    if card.played:
        yield _played(card)
    if card.lasting:
        yield as_sentence(_SPANS.get(card.type, "") + lasting_text(card))
    if card.action:
        user = "this card" if card.type == "attachment" else card.name
        after = "" if card.spent == "never" else " Discard it after use."
        yield f"[Exhaust] {user}: {effects_text(card.action, card)}.{after}"
    if card.turn:
        yield f"{card.name} makes no attack. Instead, {effects_text(card.turn, card)}."
    if card.end_of_round:
        here = ", if you are here" if card.type == "location" else ""
        yield f"[End of Round]{here}: {effects_text(card.end_of_round, card)}."


def _played(card: Definition) -> str:
    effects = effects_text(card.played, card)
    if card.price:
        return f"[Immediately]: discard this card, or pay {time_tokens(card.price)} to {effects}."
    if card.immediately:
        return f"[Immediately]: {effects}."
    return as_sentence(effects) if card.type == "event" else f"[When Played]: {effects}."


def _goal(goal: Goal) -> Iterator[str]:
    if goal.kind == "stun":
        yield f"Stun {definitions()[goal.local].name} to win."
        return
    yield f"Gather {goal.tokens} [Stealth tokens] here to win."
    if goal.kind == "search":
        yield "Troopers can use [Stealth] on this card only while the Combat Zone has no Locals."
    else:
        yield "When [Stealth] against a Local succeeds, put the result here as tokens."


def _effect(effect: Effect, me: str) -> str:
    text = _VERBS[effect.do].format(
        n=effect.amount,
        tokens=time_tokens(effect.amount),
        cards=Many(effect.amount, "card"),
        stealth=Many(effect.amount, "Stealth token"),
        target=_TARGETS.get(effect.target or "self", me),
        me=me,
    )
    if effect.if_outnumbered:
        return f"if Locals outnumber Troopers in the Combat Zone, {text}"
    return text


def _modifier(change: Modifier, comrades: str) -> str:
    size, up = abs(change.amount), change.amount > 0
    if change.stat == "hand":
        return f"your hand size is {size} {'higher' if up else 'lower'}"
    if change.stat == "cost":
        return f"your cards cost {size} {'more' if up else 'less'}"
    return f"{_SUBJECTS.get(change.to, comrades)} {change.amount:+} {STAT_NAMES[change.stat]}"
