"""Cards changing zone."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.giants import notice_giants
from games.altered.engine.history import note
from games.altered.engine.kinds import Kind
from games.altered.engine.queries import in_force, rules_on
from games.altered.engine.speech import Names
from games.altered.engine.state import IN_PLAY, Card
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import activate, happened, player_did, received
from games.altered.vocabulary import Effect
from games.engine.events import Asking, Choice, Flow, Many, Step

YES, NO = ("yes",), ("no",)
_DRAW = Effect("draw")

# What becomes of a card: the rule behind it, if not the sender's, and how it is told.
_FATES = {
    "reserve": ("", "{0}{1:goes/go} to {who}'s Reserve."),
    "discard": ("", "{0}{1:goes/go} to {who}'s discard pile."),
    "hand": ("", "{0}{1:goes/go} to {who}'s hand."),
    "deck": ("", "{0}{1:goes/go} on top of {who}'s deck."),
    "mana": ("mana.orbs", "{0}{1:goes/go} to {who}'s Mana zone, exhausted."),
    "unseen": ("", "{0}{who} puts {1:count} away face down."),
    "sacrificed": ("keyword.sacrifice", "{0}{who} sacrifices {1}."),
    "fleeting": ("status.fleeting", "{0}{1:is/are} Fleeting, and so discarded instead."),
    "token": ("card.token", "{0}{1:leaves/leave} the game, as a token does when it leaves play."),
    "signature": ("card.signature", "{0}{1:leaves/leave} the game instead of going anywhere else."),
    "seasoned": ("keyword.seasoned", "{0}{1:goes/go} to {who}'s Reserve, keeping all boosts."),
    "instead": ("timing.replacement", "{0}{1:goes/go} to {who}'s Mana zone instead, exhausted."),
}  # fmt: skip


def lift(table: Table, card: Card) -> None:
    """Takes a card out of its zone. Whatever pointed at it loses track of it."""
    player = table.players[card.seat]
    getattr(player, card.zone).remove(card)
    card.gone = True
    if card.zone == "mana":  # its owner gives up an exhausted Orb if there is one
        player.ready = min(player.ready, len(player.mana))


def send(
    table: Table,
    cards: Sequence[Card],
    to: str,
    rule: str,
    says: str = "",
    sacrifice: bool = False,
    revealed: Sequence[Card] = (),
    by: int | None = None,
) -> Asking[list[Card]]:
    """Moves cards together to a zone outside play, and gives them back as they arrive.

    Those that are `revealed` wait in Limbo, but Reactions see them come from the deck. `by` is
    the player who sends them, if not their own.
    """
    kinds, players, watched = table.kinds, table.players, table.library.watches_moves
    groups: dict[tuple[int, str], list[Card]] = {}
    arrivals: dict[int, Card] = {}
    state = table.state
    for card in cards:
        kind, fate, zone, seat = kinds[card.kind], to, to, card.owner
        if "leave_to_mana" in kind.own_rules and (yield from _to_mana(table, card)):
            fate, zone = "instead", "mana"
        elif sacrifice:
            fate, seat = "sacrificed", card.seat
        elif kind.is_token:
            fate = "signature" if card.zone == "reserve" else "token"
        elif to == "reserve":
            if card.fleeting:
                fate, zone = "fleeting", "discard"
            elif card.boosts and card.zone == "expedition" and rules_on(table, "seasoned", card):
                fate = "seasoned"
        elif card.zone == "hand" and to != "discard":
            fate = "unseen"
        arrival = card
        if not kind.is_token:
            state.serial += 1
            printed = card.kind if kind.reverts_to is None else kind.reverts_to
            arrival = Card(state.serial, printed, card.owner, card.owner, zone)
        arrivals[card.id] = arrival
        if fate == "seasoned":
            arrival.boosts = card.boosts
        elif card.zone == "limbo" and zone == "reserve" and state.follows(RULES_5):
            keep_counters(card, arrival)
        if watched or kind.watches_own_moves:
            was = replace(card, zone="deck") if card in revealed else card
            _trigger_moving(table, was, arrival, sacrifice, card.seat if by is None else by)
        groups.setdefault((seat, fate), []).append(card)
    for (seat, fate), group in groups.items():
        for card in group:
            lift(table, card)
            arrival = arrivals[card.id]
            if arrival.zone == "deck":
                players[card.owner].deck.append(arrival.kind)
                arrival.gone = True
            elif arrival is not card:
                getattr(players[card.owner], arrival.zone).append(arrival)
        own_rule, text = _FATES[fate]
        yield Step(own_rule or rule, seat, text, (says, Names(kinds, group)))
    if "complete_when" in table.library.auras:
        yield from _gain_abilities(table)
    return list(arrivals.values())


def keep_counters(was: Card, now: Card) -> None:
    now.boosts, now.counters, now.counter = was.boosts, was.counters, was.counter


def _gain_abilities(table: Table) -> Flow:
    for cause, _ in in_force(table, "complete_when"):
        if not cause.card.completed:
            cause.card.completed = True
            text = "{0} gains its new ability, for the rest of the game."
            yield Step("ability.passive", cause.seat, text, (table.name(cause.card),))


def _trigger_moving(table: Table, card: Card, arrival: Card, sacrifice: bool, by: int) -> None:
    if card.zone in IN_PLAY or card.zone == "reserve":
        happened(table, "leaves", card, arrival)
    if sacrifice:
        happened(table, "sacrificed", card, arrival)
    if arrival.zone == "reserve" and arrival is not card:  # a Signature token goes nowhere
        happened(table, "reserved", card, arrival, card.zone)
    elif arrival.zone == "discard":
        note(table, by, "discarded", card)
        happened(table, "discarded", card, arrival, card.zone, doer=by)


def _to_mana(table: Table, card: Card) -> Asking[bool]:
    if card.zone != "expedition":
        return False
    for cause, passive in rules_on(table, "leave_to_mana", card):
        if not passive.may:
            return True
        prompt = "{0} is leaving play. Make it a Mana Orb instead?"
        args = (table.name(card),)
        answer = yield Choice("timing.replacement", card.seat, "to_mana", prompt, (YES, NO), args)
        if answer is YES:
            return True
        if passive.effects:  # its "if you don't"
            table.waiting.append(Cause(card, cause.seat, card, passive.effects))
    return False


def arrive(table: Table, card: Card, origin: str = "", together: Sequence[Card] = ()) -> bool:
    """Triggers what a card's joining play does. False if its own abilities are silenced.

    `together` is all the cards that join at once, if there are several.
    """
    own, library, heard = table.kinds[card.kind].own_reactions, table.library, True
    if "join" in own:
        heard = activate(table, card, "join")
    if origin in own or card.scouted or "grant" in library.auras:
        heard = activate(table, card, origin) and heard
    if "joins" in library.triggers:
        happened(table, "joins", card, card, new=together or (card,))
    if library.watches_giants:
        notice_giants(table)
    return heard


def silenced(table: Table, card: Card) -> Step:
    text = "Another card keeps the abilities of {0} from activating."
    return Step("timing.cant", card.seat, text, (table.name(card),))


def announce(kind: Kind, seat: int) -> Flow:
    for caveat in kind.caveats:
        yield Step("game.unread", seat, "{0}{1}", (kind.says, caveat))


def refill(table: Table, seat: int) -> Flow:
    """Makes a new deck of the discard pile, if the rules allow it now and its player wants to."""
    player, state = table.players[seat], table.state
    if player.discard:
        if state.follows(RULES_5):
            if player.deck or state.phase != "Morning":
                return
            prompt = "Your deck is empty. Shuffle your discard pile to make a new one?"
            if (yield Choice("zone.empty-deck", seat, "shuffle", prompt, (YES, NO))) is NO:
                yield Step("zone.empty-deck", seat, "{who} leaves the discard pile as it is.")
                return
        for card in player.discard:
            card.gone = True
        pile = [card.kind for card in player.discard]
        table.state.rng.shuffle(pile)
        player.deck[:0], player.discard = pile, []
        text = "{who}'s deck runs out, so {0} from the discard pile are shuffled to make a new one."
        if len(pile) == 1:
            text = "{who}'s deck runs out, so the only card of the discard pile goes into it."
        yield Step("zone.empty-deck", seat, text, (Many(len(pile), "card"),))


def from_deck(table: Table, seat: int, count: int, zone: str) -> list[Card]:
    """Moves as many of the top cards as there are. `refill` first, if the deck is short."""
    player, state, cards = table.players[seat], table.state, []
    deck, serial = player.deck, state.serial
    last = serial + count
    while deck and serial < last:
        serial += 1
        cards.append(Card(serial, deck.pop(), seat, seat, zone))
    state.serial = serial
    getattr(player, zone).extend(cards)
    return cards


def nothing_left(seat: int, says: str) -> Step:
    return Step("zone.empty-deck", seat, "{0}{who} has no card left in the deck.", (says,))


def draw(table: Table, seat: int, count: int, rule: str, says: str = "") -> Asking[list[Card]]:
    if len(table.players[seat].deck) >= count:
        cards = from_deck(table, seat, count, "hand")
    else:
        # A player draws what is left before deciding on a new deck.
        cards = from_deck(table, seat, count * table.state.follows(RULES_5), "hand")
        yield from refill(table, seat)
        cards += from_deck(table, seat, count - len(cards), "hand")
    if not cards:
        yield nothing_left(seat, says)
        return cards
    if table.library.watches_draws:
        player_did(table, "draws", seat)
        received(table, seat, _DRAW, len(cards))
    args = (says, Names(table.kinds, cards))
    yield Step(rule, seat, "{0}{who} draws {1:count}.", args, "{0}{who} draws {1:count}: {1}.")
    return cards


def grow(table: Table, seat: int, count: int, rule: str, says: str, ready: bool) -> Asking[bool]:
    """Turns the top of the deck into Mana Orbs."""
    player = table.players[seat]
    if len(player.deck) < count:
        yield from refill(table, seat)
    cards = from_deck(table, seat, count, "mana")
    if not cards:
        yield nothing_left(seat, says)
        return False
    player.ready += len(cards) * ready
    text = "{0}{who} takes {1} from the top of the deck, {2}, and now has {3}."
    args = (says, Many(len(cards), "Mana Orb"), "ready" if ready else "exhausted", len(player.mana))
    yield Step(rule, seat, text, args)
    return True
