"""The shortcut that plays a whole hand, in an order that lets each card help the later ones."""

from games.engine.events import Flow, Many, Option, Step
from games.shards.definitions import MAX_MASTERY, SHARD, UNLIMITED
from games.shards.engine import moves
from games.shards.engine.play import play_card
from games.shards.engine.speech import Names, figure, say
from games.shards.engine.state import Cards, Player, State

SHARD_WAITS_FROM = 25  # one Fast-Played card can give the other 5 Mastery


def play_all(state: State, cards: Cards, player: Player, option: Option) -> Flow:
    """Plays the hand and whatever it draws. Starting cards wait for any Mastery or Banish."""
    urgency, incomes = cards.urgency, cards.incomes
    while player.hand and not state.unsettled:
        first, soonest = "", UNLIMITED
        for code in player.hand:  # `min` with a key takes three times as long
            if urgency[code] < soonest:
                first, soonest = code, urgency[code]
        if first == SHARD and _near_thirty(player):
            text = "{who} holds back {0}, being only {1} Mastery short of unlimited Power."
            short = MAX_MASTERY - player.mastery
            yield say(player, "play.all", text, cards.defs[SHARD].name, short)
            return
        if first in incomes and len(player.hand) > 1:
            yield _collect_all(state, cards, player)
        else:
            yield from play_card(state, cards, player, ("play", first))


def _near_thirty(player: Player) -> bool:
    return SHARD_WAITS_FROM <= player.mastery < MAX_MASTERY


def _shard_waits(cards: Cards, player: Player) -> bool:
    return _near_thirty(player) or not cards.incomes.keys() >= set(player.hand)


def _collect_all(state: State, cards: Cards, player: Player) -> Step:
    """Plays the starting cards at once. The Shard waits if more Mastery may yet come."""
    played, kept, gems, power, incomes = [], [], 0, 0, cards.incomes
    for code in player.hand:
        if code not in incomes or (code == SHARD and _shard_waits(cards, player)):
            kept.append(code)
            continue
        played.append(code)
        income = incomes[code]
        amount = income.amount(player.mastery) if income.at else income.n
        if income.do == "gems":
            gems += amount
        else:
            power += amount
    player.hand = kept
    player.allies += played
    player.played += played
    player.gems += gems
    if power:
        moves.add_power(player, power)
    if state.hush:
        return state.hush
    text = "{who} plays {0}, and gains " + (
        "{1} and {2} Power." if gems and power else "{1}." if gems else "{2} Power."
    )
    rule = "win.infinity-shard" if power >= UNLIMITED else "play.all"
    return Step(rule, player.seat, text, (Names(cards, played), Many(gems, "Gem"), figure(power)))
