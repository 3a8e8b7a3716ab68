"""A rule-of-thumb player. It scores each option from its seat's view, and takes the best."""

from games.engine.events import Choice, Option
from games.engine.rng import Rng
from games.shards.definitions import MAX_MASTERY, SHARD, Card
from games.shards.engine import queries
from games.shards.engine.speech import FOR_NEMESIS
from games.shards.engine.state import Cards, Player, State
from games.shards.engine.worth import worth
from games.shards.measures import sure_gain

_MOST_TO_BID = 3
_WORTH_RECRUITING = 1.5  # less would thin out the good cards
_WORTH_BANISHING = 1.05
_MOST_THINNED = 7
_SAFE_HEALTH = 12
_GIVING_UP = ("discard", "lose")
_ALWAYS = ("shields", "scout", "gamble", "top")
_LATE_VERBS = ("reset", "repeat")


def decide(view: State, cards: Cards, choice: Choice, rng: Rng) -> Option:
    me = view.players[choice.seat]
    if choice.options[0][0] == "master":
        return rng.pick(choice.options)
    if choice.kind == "action":
        return max(choice.options, key=lambda option: _action(view, cards, me, option))
    best = min if choice.kind == FOR_NEMESIS else max
    return best(choice.options, key=lambda option: _answer(view, cards, me, option))


def _action(view: State, cards: Cards, me: Player, option: Option) -> float:
    """Scores fall in bands: unlock, play, Exhaust, spend Gems, spend Power, and end at 0."""
    verb = option[0]
    if verb == "end":
        return 0
    if verb == "play-all":
        return 800 if _order_is_moot(cards, me) else -1
    if verb == "focus":
        return _focus(me)
    if verb == "activate-top":
        return 900
    card = cards.defs[option[1]]
    if verb in ("claim", "activate", "summon"):
        return 900 + worth(card, 20)
    if verb == "play":
        # The Shard waits for whatever Mastery this turn's Gems can buy.
        return 150 if _is_shard(card) else 800 - card.urgency
    if verb == "exhaust":
        return _exhaust(view, me, card)
    if verb == "recruit":
        gain = worth(card, me.mastery)
        return 200 + gain if gain >= _WORTH_RECRUITING else -1
    if verb == "fast-play":
        return _fast_play(view, cards, me, card)
    if verb == "lift":
        return 204
    if verb == "slay":
        return -1 if _lethal(view, cards, me, 0) else 110
    return _attack(view, cards, me, card, view.players[option[2]])


def _is_shard(card: Card) -> bool:
    return card.code == SHARD and bool(card.income)


def _order_is_moot(cards: Cards, me: Player) -> bool:
    """The hand is all starting cards, and the Shard has no threshold in reach."""
    hand = [cards.defs[code] for code in me.hand]
    waiting = (me.mastery >= 20 or me.mastery % 10 == 9) and any(map(_is_shard, hand))
    return not waiting and all(card.income for card in hand)


def _focus(me: Player) -> float:
    if me.mastery == MAX_MASTERY:
        return -1
    # Early on, a good card comes first; later, Mastery does.
    return 300 if me.mastery >= 7 or me.gems >= 6 else 199


def _exhaust(view: State, me: Player, card: Card) -> float:
    verbs = {effect.do for effect in card.exhaust}
    if "everyone_loses" in verbs:
        weakest = min(rival.health for rival in view.opponents(me))
        return 120 if me.health > max(weakest, 4) else -1
    if "toll" in verbs and me.mastery < 20 and me.health < _SAFE_HEALTH:
        return -1
    if "sacrifice" in verbs:
        return 120 if min(rival.health for rival in view.opponents(me)) <= me.power + 5 else -1
    if card.price:
        return 200 + card.price * 0.9
    if "mastery" in verbs or "repeat_all" in verbs:
        return 850
    return 140 if "double_power" in verbs else 600 if verbs.intersection(_LATE_VERBS) else 700


def _fast_play(view: State, cards: Cards, me: Player, card: Card) -> float:
    power, mastery = sure_gain(card, "power", me.mastery), sure_gain(card, "mastery", me.mastery)
    if power and not _lethal(view, cards, me, 0) and _lethal(view, cards, me, power):
        return 400
    if mastery and 20 <= me.mastery < MAX_MASTERY:
        return 250 + mastery
    late = me.mastery >= 20 or min(me.health, *(r.health for r in view.opponents(me))) < 15
    return 200.5 + worth(card, me.mastery) if late else -1


def _lethal(view: State, cards: Cards, me: Player, extra: int) -> bool:
    power = queries.power_at_hand(view, me) + extra
    return any(target.health <= power for target in queries.targets(view, cards, me))


def _attack(view: State, cards: Cards, me: Player, card: Card, owner: Player) -> float:
    if "guard" in card.traits:
        return 130
    if _lethal(view, cards, me, 0):
        return -1
    threat = card.attack + 4 if cards.rules.boss else worth(card, owner.mastery)
    return 100 + threat if threat >= 0.6 * queries.champion_health(cards, owner, card) else -1


def _answer(view: State, cards: Cards, me: Player, option: Option) -> float:
    """Declining scores 0."""
    match option:
        case ("skip" | "refuse" | "split" | "faction", *_):
            return 0
        case (verb, *_) if verb in _ALWAYS:
            return 1000
        case ("bid", health):
            return _MOST_TO_BID + 0.5 - int(health)
        case ("heal", seat):
            return -view.players[int(seat)].health
        case ("drain", seat):
            return view.players[int(seat)].mastery
        case ("damage", seat, damage):
            return _damage(view.players[seat], damage)
    verb, card = option[0], cards.defs[option[1]]
    value = worth(card, me.mastery)
    if verb in ("banish", "purge"):
        if _is_shard(card) or me.thinned >= _MOST_THINNED:
            return -1
        return _WORTH_BANISHING - value + (0.04 if "discard" in option else 0)
    if verb in _GIVING_UP:
        return -value
    if verb in ("accept", "keep", "gain"):
        return value - _WORTH_RECRUITING
    return value + 1


def _damage(target: Player, damage: int) -> float:
    """All of it, at whoever it finishes, or else is nearest to falling or to the Shard."""
    return 1000 + damage + target.mastery - target.health + 100 * (damage >= target.health)
