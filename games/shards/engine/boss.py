"""The boss's turn in a co-operative battle."""

from games.engine.events import Flow, Many, Step
from games.shards.definitions import Card
from games.shards.engine import attack, outcome
from games.shards.engine.phases import announce_last_stand, begin_team_turn
from games.shards.engine.resolve import resolve
from games.shards.engine.speech import say
from games.shards.engine.state import Cards, Player, State


def boss_turn(state: State, cards: Cards) -> Flow:
    boss = state.foe
    state.turn += 1
    if any(player.out for player in state.players):
        reason = "The boss wins: it outlasted the team's last stand."
        yield outcome.finish(state, (), "coop.last-stand", reason)
        return
    if state.round > outcome.ROUND_LIMIT:
        yield outcome.call_off(state)
        return
    if state.round == 1 and cards.rules.difficulty == "novice":
        yield say(boss, "coop.difficulty", "At Novice, {who} skips its first turn.")
        yield begin_team_turn(state)
        return
    text = "{who} begins its turn with {0} Health and {1} Mastery."
    yield say(boss, "coop.boss-turn", text, boss.health, boss.mastery)
    special = cards.defs[boss.master]
    yield from resolve(state, cards, boss, special, special.each_turn)
    for player in state.in_turn_order():
        yield from _face_fate(state, cards, player)
        player.spent_shields = []
    if state.unsettled:
        yield from outcome.settle(state, cards)
    if state.result:
        return
    if any(player.out for player in state.players):
        yield announce_last_stand()
    yield begin_team_turn(state)


def _face_fate(state: State, cards: Cards, player: Player) -> Flow:
    """What already stands in front of a player acts again, and then they draw."""
    for code in player.ongoing + player.shadows:
        if player.health:
            yield from _act(state, cards, player, cards.defs[code])
    if player.health:
        yield from _draw_fate(state, cards, player)


def _act(state: State, cards: Cards, player: Player, card: Card) -> Flow:
    if card.type == "shadow":
        rule = "coop.shadow-champions"
        return attack.rampage(state, cards, player, card.attack, rule, card.name)
    return resolve(state, cards, player, card, card.each_turn)


def _draw_fate(state: State, cards: Cards, player: Player) -> Flow:
    if not state.fate and state.fate_discard:
        state.fate, state.fate_discard = state.fate_discard, []
        state.rng.shuffle(state.fate)
        text = "The Fate discard pile is shuffled into a new Fate Deck of {0}."
        yield Step("coop.fate-deck", None, text, (Many(len(state.fate), "card"),))
    if not state.fate:
        yield say(player, "coop.fate-deck", "No Fate card is left for {who} to draw.")
        return
    card = cards.defs[state.fate.pop()]
    if card.type == "shadow":
        player.shadows.append(card.code)
        text = "{who} draws the Shadow Champion {0}, which enters play in front of them."
        yield say(player, "coop.shadow-champions", text, card.name)
        yield from _act(state, cards, player, card)
    elif card.is_ongoing:
        player.ongoing.append(card.code)
        text = "{who} draws the Ongoing Attack {0}, which stays in front of them."
        yield say(player, "coop.attacks", text, card.name)
        yield from _act(state, cards, player, card)
    else:
        state.revealed.append(card.code)
        yield say(player, "coop.attacks", "{who} draws the Attack {0}.", card.name)
        yield from resolve(state, cards, player, card, card.play)
        state.fate_discard.append(state.revealed.pop())
