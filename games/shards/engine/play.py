"""The Play phase: what each action does."""

from collections.abc import Callable, Iterable

from games.engine.events import Event, Flow, Many, Option, Step
from games.shards.definitions import UNLIMITED, Card, Effect
from games.shards.engine import moves, queries, recruiting, resolve
from games.shards.engine.speech import Names, figure, say
from games.shards.engine.state import Cards, Player, State

Action = Callable[[State, Cards, Player, Option], Iterable[Event]]


def play_card(state: State, cards: Cards, player: Player, option: Option) -> Iterable[Event]:
    card = cards.defs[option[1]]
    player.hand.remove(card.code)
    resolve.put_in_play(player, card, player.allies)
    if income := card.income:
        amount = income.amount(player.mastery) if income.at else income.n
        if income.do == "gems":
            player.gems += amount
        else:
            moves.add_power(player, amount)
        return (state.hush or _collected(player, card, income, amount),)
    return resolve.carry_out(state, cards, player, card, state.hush or _played(player, card))


def _played(player: Player, card: Card) -> Step:
    rule = "card.champion" if card.is_champion else "play.card"
    return Step(rule, player.seat, "{who} plays {0}.", (card.name,))


def _collected(player: Player, card: Card, income: Effect, amount: int) -> Step:
    """A starting card triggers nothing, so one step tells of it and of what it gives."""
    rule = "play.card" if amount == income.n else "mastery.thresholds"
    if income.do == "gems":
        text = "{who} plays {0} and gains {1}, making {2}."
        return Step(rule, player.seat, text, (card.name, Many(amount, "Gem"), player.gems))
    if amount == UNLIMITED:
        text = "{who} plays {0} at 30 Mastery and gains unlimited Power."
        return Step("win.infinity-shard", player.seat, text, (card.name,))
    text = "{who} plays {0} and gains {1} Power, making {2}."
    return Step(rule, player.seat, text, (card.name, amount, figure(player.power)))


def exhaust(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    return resolve.exhaust(state, cards, player, cards.defs[option[1]])


def recruit(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    card = cards.defs[option[1]]
    return recruiting.recruit(state, cards, player, card, queries.price(cards, player, card))


def fast_play(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    card = cards.defs[option[1]]
    paid = queries.price(cards, player, card)
    player.gems -= paid
    player.earn("fast-play")
    text = "{who} pays {1} and Fast-Plays {0}."
    step = state.hush or Step("play.fast-play", player.seat, text, (card.name, Many(paid, "Gem")))
    return recruiting.fast_play(state, cards, player, card, player.hired, step)


def focus(state: State, cards: Cards, player: Player, option: Option) -> tuple[Step]:
    player.gems -= 1
    player.focused = True
    moves.add_mastery(state, player, 1)
    text = "{who} Focuses, paying 1 Gem, and now has {0} Mastery."
    return (state.hush or Step("play.focus", player.seat, text, (player.mastery,)),)


def attack_champion(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    card, owner = cards.defs[option[1]], state.players[option[2]]
    health = queries.champion_health(cards, owner, card)
    moves.spend_power(state, player, health)
    means = f"{health} Power"
    return moves.defeat(state, cards, player, owner, card, "play.attack-champion", means)


def defeat_ingeminex(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    card = cards.defs[option[1]]
    moves.spend_power(state, player, card.health)
    state.ingeminex.remove(card.code)
    player.banished.append(card.code)
    player.earn("defeat-ingeminex")
    text = "{who} spends {1} Power to defeat {0}."
    if card.code in state.looming:
        state.looming.remove(card.code)
        player.earn("stop-ingeminex")
        text = "{who} spends {1} Power to defeat {0} before it can attack."
    yield say(player, "ingeminex.defeat", text, card.name, card.health)
    if card.unread:
        yield resolve.announce_unread(player, card)
    yield from resolve.resolve(state, cards, player, card, card.reward)


def recruit_relic(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    player.relics.remove(option[1])
    player.discard.append(option[1])
    player.spare_relics, player.relics, player.relic_taken = player.relics, [], True
    player.banished += player.spare_relics
    player.earn("recruit-relic")
    text = "{who} recruits the Relic {0} into their discard pile, and Banishes {1}."
    name = cards.defs[option[1]].name
    yield say(player, "relic.recruit", text, name, Names(cards, player.spare_relics))


def activate_destiny(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    pile = player.dormant or state.destiny_row or state.destiny_deck
    code = pile.pop(pile.index(option[1]) if option[1:] else -1)
    player.destiny_taken = True
    moves.activate(player, code)
    rule = "variant.destiny-row" if cards.rules.destiny_row else "destiny.activate"
    yield say(player, rule, "{who} activates the Destiny {0}.", cards.defs[code].name)


def summon(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    player.summons.remove(option[1])
    moves.enter_play(player, option[1])
    text = "{who} summons the Shadow Champion {0}."
    yield say(player, "variant.shadow-champions", text, cards.defs[option[1]].name)


def end_ongoing_attack(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    card = cards.defs[option[1]]
    player.gems -= card.price
    player.ongoing.remove(card.code)
    state.fate_discard.append(card.code)
    text = "{who} pays {1} to end the Ongoing Attack {0}."
    yield say(player, "coop.attacks", text, card.name, Many(card.price, "Gem"))


ACTIONS: dict[str, Action] = {
    "play": play_card,
    "exhaust": exhaust,
    "recruit": recruit,
    "fast-play": fast_play,
    "focus": focus,
    "attack": attack_champion,
    "slay": defeat_ingeminex,
    "claim": recruit_relic,
    "activate": activate_destiny,
    "activate-top": activate_destiny,
    "summon": summon,
    "lift": end_ongoing_attack,
}
