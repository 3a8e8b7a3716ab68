"""Carries out effects, and the Reactions that wait for them to finish."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import candidates, declined, pick_cards, pick_player
from games.altered.engine.giants import notice_giants
from games.altered.engine.moves import NO, YES, lift, send
from games.altered.engine.ordering import next_reaction
from games.altered.engine.queries import amount, holds, rules_on
from games.altered.engine.speech import Names, Offer, Order, Requirement
from games.altered.engine.state import IN_PLAY, Lasting
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import IT, ME, Effect
from games.engine.events import Asking, Choice, Event, Flow, Step

# An action gives back whether it was done, which decides between `then` and `otherwise`.
Action = Callable[[Table, Cause, Effect], Asking[bool]]
ACTIONS: dict[str, Action] = {}
_ON_CARDS = frozenset(
    {"target", "gain", "lose", "double", "augment", "spend", "send", "sacrifice", "exhaust"}
    | {"ready", "switch", "defect", "activate", "exchange", "swap_boosts", "show"}
    | {"take", "complete", "borrow", "copy_subtypes"}
)


class Victory(Exception):
    """A card wins the game for a seat, whatever else was going on."""

    def __init__(self, seat: int, card: str) -> None:
        self.seat, self.card = seat, card


def action(*verbs: str) -> Callable[[Action], Action]:
    def register(function: Action) -> Action:
        ACTIONS.update(dict.fromkeys(verbs, function))
        return function

    return register


def settle(table: Table) -> Iterable[Event]:
    """Resolves the waiting Reactions, if any: those of the player with initiative first."""
    if table.giants:
        notice_giants(table)
    return _resolve_waiting(table) if table.waiting else ()


def _resolve_waiting(table: Table) -> Flow:
    waiting = table.waiting
    while waiting:
        index = 0
        if len(waiting) > 1:
            index = yield from next_reaction(table)
        cause = waiting.pop(index)
        yield from resolve(table, cause, cause.effects)
        if cause.revealed:
            yield from put_back(table, cause)
        if table.giants:
            notice_giants(table)


def put_back(table: Table, cause: Cause) -> Flow:
    """Revealed cards that an ability has left alone stay on top of their deck."""
    if cards := [card for card in cause.revealed if not card.gone]:
        for card in reversed(cards):
            lift(table, card)
            table.players[card.owner].deck.append(card.kind)
        text = "{0:stays/stay} on top of {who}'s deck."
        yield Step("zone.layout", cards[0].owner, text, (Names(table.kinds, cards),))


def resolve(table: Table, cause: Cause, effects: Sequence[Effect]) -> Asking[bool]:
    """Follows effects in the order written. True if all of them were done."""
    all_done = True
    for effect in effects:
        if effect.who != "you":
            done = yield from _have_players_do(table, cause, effect)
        elif effect.may or effect.then or effect.otherwise or effect.test:
            done = yield from _attempt(table, cause, effect)
        else:
            done = yield from ACTIONS[effect.do](table, cause, effect)
        all_done = all_done and done
    return all_done


def _have_players_do(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    seats: Sequence[int]
    if effect.who == "each":
        if table.state.follows(RULES_5):
            return (yield from _have_both_do(table, cause, effect))
        seats = table.state.in_order()
    elif effect.who == "opponent":
        seats = (1 - cause.seat,)
    elif effect.who == "owner":
        seats = [card.seat for card in cause.it[:1]]
    elif effect.who == "controller":
        seats = [table.before.get(card.id, card).seat for card in cause.it[:1]]
    elif effect.who == "my_owner":
        seats = (cause.card.owner,)
    elif effect.who == "that":
        seats = () if cause.player is None else (cause.player,)
    else:
        seats = ((yield from pick_player(table, cause, effect)),)
    done = False
    for seat in seats:
        theirs = copy(cause)
        theirs.seat = seat
        done = (yield from _attempt(table, theirs, effect)) or done
        cause.it, cause.revealed = theirs.it, theirs.revealed
    return done


def _have_both_do(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    # Cards that have each player play one say "starting with you".
    seats = (cause.seat, 1 - cause.seat) if effect.do == "play" else table.state.in_order()
    causes = [replace(cause, seat=seat) for seat in seats]
    done = yield from _do_together(table, causes, effect)
    earlier = {card.id for card in cause.revealed}
    cause.revealed = [
        *cause.revealed,
        *(card for each in causes for card in each.revealed if card.id not in earlier),
    ]
    cause.it = list({card.id: card for each in causes for card in each.it}.values())
    return bool(done)


def _do_together(table: Table, causes: Sequence[Cause], effect: Effect) -> Asking[list[int]]:
    """Each player decides, in order, before anything happens. Gives the seats that did it."""
    picks = effect.do in _ON_CARDS and effect.cards.pick in ("all", "target", "choose")
    willing = []
    for cause in causes:
        if (yield from _goes_ahead(table, cause, effect)) and (
            not picks or (yield from pick_cards(table, cause, effect))
        ):
            willing.append(cause)
    done = [cause.seat for cause in willing]
    if effect.do == "all":
        for part in effect.parts:
            done = [
                seat for seat in (yield from _each_goes_on(table, willing, part)) if seat in done
            ]
    elif (
        picks
        and effect.do in ("send", "sacrifice")
        and not effect.what
        and effect.to not in IN_PLAY
        and not _may_be_replaced(table, willing)
    ):
        yield from _send_together(table, willing, effect)
    elif effect.do != "if":
        settled = replace(effect, cards=IT) if picks else effect
        for cause in willing:
            if not (yield from ACTIONS[effect.do](table, cause, settled)):
                done.remove(cause.seat)
    for following, did in ((effect.then, True), (effect.otherwise, False)):
        for part in following:
            yield from _each_goes_on(table, [c for c in causes if (c.seat in done) == did], part)
    return done


def _may_be_replaced(table: Table, causes: Sequence[Cause]) -> bool:
    if not (table.library.replaces_leaving and table.state.discreet):
        return table.library.replaces_leaving
    leaving = (card for cause in causes for card in cause.it if card.zone == "expedition")
    return any(rules_on(table, "leave_instead", card) for card in leaving)


def _each_goes_on(table: Table, causes: Sequence[Cause], effect: Effect) -> Asking[list[int]]:
    if effect.who == "you":
        return (yield from _do_together(table, causes, effect))
    done = []
    for cause in causes:
        if (yield from _have_players_do(table, cause, effect)):
            done.append(cause.seat)
    return done


def _send_together(table: Table, causes: Sequence[Cause], effect: Effect) -> Flow:
    """Both players' cards leave in one event, so each sees the others go."""
    cards = {card.id: card for cause in causes for card in cause.it}
    if not cards:
        return
    sacrifice = effect.do == "sacrifice"
    to = "discard" if sacrifice else effect.to
    rule = "keyword.discard" if to == "discard" else "keyword.put"
    revealed = [card for cause in causes for card in cause.revealed]
    moved = yield from send(
        table, [*cards.values()], to, rule, table.says(causes[0]), sacrifice, revealed
    )
    arrivals = dict(zip(cards, moved, strict=True))
    for cause in causes:
        cause.it = [arrivals[card.id] for card in cause.it]


def _attempt(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    done = not (effect.test or effect.may) or (yield from _goes_ahead(table, cause, effect))
    if done and effect.do != "if":
        done = yield from ACTIONS[effect.do](table, cause, effect)
    if following := effect.then if done else effect.otherwise:
        yield from resolve(table, cause, following)
    return done


def _goes_ahead(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    """Whether an effect's condition is met, and its player wants it."""
    test = effect.test
    if test is not None and not holds(table, cause, test):
        if test.of != "result" and not effect.otherwise:
            text = "{0}“if {1}” isn't met, so that part is skipped."
            yield Step("timing.may", cause.seat, text, (table.says(cause), Requirement(test)))
        return False
    return not effect.may or _asks_anyway(effect) or (yield from _agree(table, cause, effect))


def _asks_anyway(effect: Effect) -> bool:
    """Whether the effect's own choice has room for declining it."""
    if effect.do in _ON_CARDS:
        return effect.cards.pick in ("target", "choose")
    return effect.do in ("choose", "sabotage", "play")


def _agree(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    args = (table.says(cause), Offer(effect), cause)
    if not possible(table, cause, effect):
        yield Step("timing.partial", cause.seat, "{0}{who} isn't able to {1}.", args)
        return False
    if (yield Choice("timing.may", cause.seat, "may", "{0}will you {1}?", (YES, NO), args)) is YES:
        return True
    yield declined(table, cause)
    return False


def possible(table: Table, cause: Cause, effect: Effect) -> bool:
    """Whether an action can be done in full, as a cost must be."""
    if effect.do == "pay":
        return table.players[cause.seat].ready >= amount(table, cause, effect.n)
    if effect.do == "exhaust" and effect.cards is ME:
        return not (cause.card.exhausted or cause.card.gone)
    if effect.do == "all":
        return all(possible(table, cause, part) for part in effect.parts)
    wanted = effect.cards
    if (
        effect.do not in _ON_CARDS
        or effect.who != "you"
        or "target" in (wanted.whose, wanted.place)
        or "deck" in wanted.zones
    ):
        return True
    needed = wanted.count if wanted.pick == "choose" and not wanted.up_to else 1
    return wanted.pick == "all" or len(candidates(table, cause, effect)) >= needed


@action("all")
def _all(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    return resolve(table, cause, effect.parts)


@action("discount", "next", "after_rest")
def _last(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    lasting = Lasting(effect, copy(cause.last), amount(table, cause, effect.n))
    table.players[cause.seat].lasting.append(lasting)
    rule = "night.rest" if effect.do == "after_rest" else "ability.duration"
    yield Step(
        rule,
        cause.seat,
        "{0}an effect now waits for {who}: “{1}”.",
        (table.says(cause), Order(effect)),
    )
    return True
