"""The small changes that phases and card effects share."""

from games.engine.events import Flow, Many, Step
from games.shards.definitions import MAX_MASTERY, UNLIMITED, Card
from games.shards.engine import queries
from games.shards.engine.speech import Names, say
from games.shards.engine.state import GAP, Cards, Player, State

SHADOW_BOUNTY = 2


def add_mastery(state: State, player: Player, amount: int) -> int:
    """Gives how much was really gained."""
    before = player.mastery
    player.mastery = mastery = before + amount if before + amount < MAX_MASTERY else MAX_MASTERY
    if mastery // 10 > before // 10:
        for mark in range(10, mastery + 1, 10):
            player.earn(f"mastery-{mark}")
        if player.title and mastery == MAX_MASTERY:
            state.unsettled = True
    return mastery - before


def add_power(player: Player, amount: int) -> None:
    power = player.power + amount
    player.power = power if power < UNLIMITED else UNLIMITED


def spend_power(state: State, player: Player, amount: int) -> None:
    """In a boss battle, takes first from the teammates who have already played.

    Those with a reward waiting on their own damage pay last.
    """
    if queries.power_at_hand(state, player) >= UNLIMITED:
        return
    payers = [state.players[seat] for seat in state.team] if state.team else [player]
    for payer in sorted(payers, key=lambda each: each.boon("big_hit_draws") is not None):
        paid = min(payer.power, amount)
        payer.power -= paid
        amount -= paid


def wound(state: State, player: Player, amount: int) -> None:
    player.health -= amount
    if player.health <= 0:
        player.health = 0
        state.unsettled = True


def reshuffle(state: State, player: Player) -> Step:
    """Puts the shuffled discard pile under what is left of the deck."""
    pile, player.discard = player.discard, []
    state.rng.shuffle(pile)
    player.deck = pile + player.deck
    text = "{who} shuffles {0} from the discard pile into a new deck."
    return state.hush or Step("deck.reshuffle", player.seat, text, (Many(len(pile), "card"),))


def must_reshuffle(player: Player, wanted: int) -> bool:
    return len(player.deck) < wanted and bool(player.discard)


def take_top(player: Player, wanted: int) -> list[str]:
    taken = player.deck[: -wanted - 1 : -1]
    del player.deck[-wanted:]
    return taken


def draw(state: State, cards: Cards, player: Player, wanted: int, rule: str) -> Flow:
    if must_reshuffle(player, wanted):
        yield reshuffle(state, player)
    yield deal(state, cards, player, wanted, rule)


def deal(state: State, cards: Cards, player: Player, wanted: int, rule: str) -> Step:
    """Draws from the deck as it is."""
    drawn = take_top(player, wanted)
    player.hand += drawn
    if state.hush:
        return state.hush
    args = (Many(len(drawn), "card"), Names(cards, drawn))
    return Step(rule, player.seat, "{who} draws {0}.", args, "{who} draws {0}: {1}.")


def enter_play(player: Player, code: str) -> None:
    player.champions.append(code)
    player.ready.append(code)
    if len(player.champions) >= 3:
        player.earn("three-champions")


def leave_play(owner: Player, code: str) -> None:
    """Takes an Exhausted copy of the Champion, if there is one."""
    owner.champions.remove(code)
    if owner.ready.count(code) > owner.champions.count(code):
        owner.ready.remove(code)


def destroy(owner: Player, card: Card) -> str:
    """Gives the name of the pile that the Champion went to."""
    leave_play(owner, card.code)
    if owner.title or card.type == "shadow":
        owner.banished.append(card.code)
        return "Banish pile"
    owner.discard.append(card.code)
    return "discard pile"


def defeat(
    state: State, cards: Cards, player: Player, owner: Player, card: Card, rule: str, means: str
) -> Flow:
    """Destroys an enemy Champion, or the Shadow Champion in front of `owner`."""
    player.earn("destroy-champion")
    if cards.rules.boss:
        owner.shadows.remove(card.code)
        state.fate_discard.append(card.code)
        gained = add_mastery(state, owner, SHADOW_BOUNTY)
        text = "{who} defeats {0} with {1}. It stood in front of {2}, who gains {3} Mastery."
        yield say(player, "coop.defeat-shadow", text, card.name, means, owner.name, gained)
        return
    pile = destroy(owner, card)
    text = "{who} destroys {0} with {1}, and it goes to the {2} of {3}."
    rule = "nemesis.champions" if owner.title else rule
    yield say(player, rule, text, card.name, means, pile, owner.name)


def surface_ingeminex(state: State, cards: Cards) -> Flow:
    """Clears the top of the Center Deck of Ingeminex, before a card is taken from it."""
    while state.center and cards.defs[state.center[-1]].type == "ingeminex":
        code = state.center.pop()
        state.ingeminex.append(code)
        state.looming.append(code)
        text = "The Ingeminex {0} appears. Unless it is defeated, it attacks when this turn ends."
        yield Step("ingeminex.reveal", None, text, (cards.defs[code].name,))


def refill(state: State, cards: Cards, place: int) -> Flow:
    if state.center and cards.defs[state.center[-1]].type == "ingeminex":
        yield from surface_ingeminex(state, cards)
    if state.center:
        code = state.row[place] = state.center.pop()
        text = "{0} fills the Center Row."
        yield state.hush or Step("play.refill", None, text, (cards.defs[code].name,))
    else:
        if cards.rules.solo:
            state.row_ran_out = state.unsettled = True
        yield Step("play.refill", None, "The Center Deck is empty, so the row keeps its gap.")


def take_from_row(state: State, code: str) -> int:
    place = state.row.index(code)
    state.row[place] = GAP
    return place


def thin(player: Player, code: str) -> None:
    """Banishes a card that was part of the player's deck."""
    player.banished.append(code)
    player.thinned += 1
    if player.thinned >= 3:
        player.earn("banish-three")


def activate(player: Player, destiny: str) -> None:
    player.destinies.append(destiny)
    player.ready.append(destiny)
    player.earn("activate-destiny")
    if len(player.destinies) >= 2:
        player.earn("two-destinies")
