"""Carries out effects, and the Reactions that wait for them to finish."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from games.altered.engine.choosing import DONE, candidates, declined, pick_player
from games.altered.engine.moves import NO, YES, lift
from games.altered.engine.queries import amount, holds
from games.altered.engine.speech import Names, Offer, Order, Requirement
from games.altered.engine.state import Lasting
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import ME, Effect
from games.engine.events import Asking, Choice, Event, Flow, Option, Step

# An action gives back whether it was done, which decides between `then` and `otherwise`.
Action = Callable[[Table, Cause, Effect], Asking[bool]]
ACTIONS: dict[str, Action] = {}
_ON_CARDS = frozenset(
    {"target", "gain", "lose", "double", "augment", "spend", "send", "sacrifice", "exhaust"}
    | {"ready", "switch", "defect", "activate", "exchange", "swap_boosts", "show"}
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
    return _resolve_waiting(table) if table.waiting else ()


def _resolve_waiting(table: Table) -> Flow:
    waiting = table.waiting
    while waiting:
        index = 0
        if len(waiting) > 1:
            index = yield from _next_reaction(table)
        cause = waiting.pop(index)
        yield from resolve(table, cause, cause.effects)
        if cause.revealed:
            yield from put_back(table, cause)


def _next_reaction(table: Table) -> Asking[int]:
    waiting, seat = table.waiting, table.state.initiative
    if all(cause.seat != seat for cause in waiting):
        seat = 1 - seat
    # Copies of one ability need no ordering among themselves.
    distinct: dict[tuple[int, Sequence[Effect]], Option] = {}
    for index, cause in enumerate(waiting):
        if cause.seat == seat:
            key = (cause.card.kind, cause.effects)
            distinct.setdefault(key, ("reaction", index, cause.card))
    options = list(distinct.values())
    option = options[0]
    if len(options) > 1:
        prompt = "Several of your Reactions are waiting. Choose the next."
        option = yield Choice("timing.order", seat, "reaction", prompt, options, (waiting,))
    return int(option[1])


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
        seats = table.state.in_order()
    elif effect.who == "opponent":
        seats = (1 - cause.seat,)
    elif effect.who == "owner":
        seats = [card.seat for card in cause.it[:1]]
    else:
        seats = ((yield from pick_player(table, cause, effect)),)
    done = False
    for seat in seats:
        theirs = copy(cause)
        theirs.seat = seat
        done = (yield from _attempt(table, theirs, effect)) or done
        cause.it, cause.revealed = theirs.it, theirs.revealed
    return done


def _attempt(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    test = effect.test
    if test is not None and not holds(table, cause, test):
        done = False
        if test.of != "result" and not effect.otherwise:
            text = "{0}“if {1}” isn't met, so that part is skipped."
            yield Step("timing.may", cause.seat, text, (table.says(cause), Requirement(test)))
    elif effect.may and not _asks_anyway(effect) and not (yield from _agree(table, cause, effect)):
        done = False
    else:
        done = effect.do == "if" or (yield from ACTIONS[effect.do](table, cause, effect))
    if following := effect.then if done else effect.otherwise:
        yield from resolve(table, cause, following)
    return done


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
    ):
        return True
    needed = wanted.count if wanted.pick == "choose" and not wanted.up_to else 1
    return wanted.pick == "all" or len(candidates(table, cause, effect)) >= needed


@action("all")
def _all(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    return resolve(table, cause, effect.parts)


@action("repeat")
def _repeat(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    times = amount(table, cause, effect.n)
    for _ in range(times):
        yield from resolve(table, cause, effect.parts)
    return times > 0


@action("choose")
def _choose(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    left, chosen = list(range(len(effect.parts))), 0
    for _ in range(amount(table, cause, effect.n)):
        options: list[Option] = [
            ("mode", index) for index in left if possible(table, cause, effect.parts[index])
        ]
        if not options:
            text = "{0}no option is left that can be carried out."
            yield Step("timing.modes", cause.seat, text, (table.says(cause),))
            break
        if effect.may:
            options.append(DONE)
        option = options[0]
        if len(options) > 1:
            args = (table.says(cause), Order(effect), cause)
            option = yield Choice("timing.modes", cause.seat, "mode", "{0}choose.", options, args)
        if option is DONE:
            break
        left.remove(option[1])
        chosen += 1
        yield from resolve(table, cause, (effect.parts[option[1]],))
    return chosen > 0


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
