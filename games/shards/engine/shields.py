"""A player's Shields against one attack."""

from games.engine.events import Asking, Option
from games.shards.engine import queries
from games.shards.engine.speech import Names, ask, say
from games.shards.engine.state import BOSS, Cards, Player, State

ALL_SHIELDS: Option = ("shields",)
BIG_SHIELD = 5


def defend(
    state: State, cards: Cards, victim: Player, attacker: object, damage: int
) -> Asking[int]:
    """Gives how much of the damage is prevented."""
    standing, held = _usable(cards, victim)
    rule = "coop.shields" if state.phase == BOSS else "shield.reveal"
    spent = victim.spent_shields if state.phase == BOSS else []
    total = 0
    for code in standing:
        shield = queries.shield_in_play(cards, victim, cards.defs[code])
        total += shield
        spent.append(code)
        text = "{0}, in play, gives {who} Shield {1}."
        yield say(victim, rule, text, cards.defs[code].name, shield)
    value = {code: queries.shield_in_hand(cards, victim, cards.defs[code]) for code in held}
    held.sort(key=value.__getitem__)
    # How many cards in the hand could be Shields, for all that the attacker knows.
    unseen = len(victim.hand) if cards.rules.discreet and not cards.rules.auto_shields else 0
    while (held or unseen) and total < damage:
        option: Option | None = ALL_SHIELDS
        if not cards.rules.auto_shields:
            options: list[Option] = [("shield", code) for code in held]
            if len(held) > 1:
                options.insert(0, ALL_SHIELDS)
            prompt = "{0} attacks you, and {1} damage would get through. Reveal a Shield?"
            args = (attacker, damage - total)
            option = yield from ask(
                victim, rule, prompt, options, *args, optional=True, anyway="shield"
            )
        if option is None:
            break
        shown = _enough(held, value, damage - total) if option == ALL_SHIELDS else [option[1]]
        for code in shown:
            held.remove(code)
        unseen = max(unseen - 1, 0) if len(shown) == 1 else 0  # several at once are all there is
        spent += shown
        shield = sum(value[code] for code in shown)
        total += shield
        text = "{who} reveals {0} from their hand: Shield {1}."
        yield say(victim, rule, text, Names(cards, shown), shield)
    if min(total, damage) >= BIG_SHIELD:
        victim.earn("big-shield")
    return min(total, damage)


def _enough(rising: list[str], value: dict[str, int], damage: int) -> list[str]:
    """As few Shields as stop the damage, ending with the smallest that will do."""
    left, shown = rising[:], []
    while left and damage > 0:
        code = next((code for code in left if value[code] >= damage), left[-1])
        left.remove(code)
        shown.append(code)
        damage -= value[code]
    return shown


def _usable(cards: Cards, victim: Player) -> tuple[list[str], list[str]]:
    """The cards in play, and those in the hand, whose Shields can still be used."""
    defs, standing, held = cards.defs, [], []
    for code in victim.champions:
        if "standing_shield" in defs[code].traits:
            standing.append(code)
    for code in victim.hand:
        card = defs[code]
        if card.shield or (card.faction and queries.shield_in_hand(cards, victim, card)):
            held.append(code)
    for code in victim.spent_shields:
        for pile in (standing, held):
            if code in pile:
                pile.remove(code)
    return standing, held
