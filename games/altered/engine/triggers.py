"""Finds the Reactions that an event triggers, and puts them among those waiting."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.altered.engine.changes import RULES_5
from games.altered.engine.queries import covers, holds, places, rules_on, works
from games.altered.engine.state import OTHER, TERRAIN_BITS, Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import Effect, Reaction, Select

SCOUTED = Effect("send", to="reserve", what="scout")
ASCENSION = 8  # beside the terrains, as what an advance is due to
_DUE_TO = {**TERRAIN_BITS, "ascension": ASCENSION}
_ONLY_IN_PLAY = ("leaves", "gains", "exhausts")  # unless the ability names another zone


def _listeners(
    table: Table, trigger: str, new: Sequence[Card] = ()
) -> list[tuple[Cause, int, Reaction]]:
    """Cards that are `new`, having arrived in the event itself, weren't there to see it."""
    found, kinds = [], table.kinds
    for zone in table.library.listeners.get(trigger, ()):
        for player in table.players:
            for source in getattr(player, zone):
                if trigger in (watching := kinds[source.kind].watching):
                    if source in new and table.state.follows(RULES_5):
                        continue
                    for number, reaction in watching[trigger]:
                        if works(source, reaction.support):
                            cause = Cause(source, source.seat, source, reaction.effects)
                            found.append((cause, number, reaction))
    return found


def _trigger(table: Table, cause: Cause, number: int, reaction: Reaction) -> None:
    test = reaction.test
    if (test is None or holds(table, cause, test)) and table.react(cause.last, number):
        table.waiting.append(cause)


def at_phase(table: Table, trigger: str) -> None:
    if trigger in table.library.listeners:
        for cause, number, reaction in _listeners(table, trigger):
            _trigger(table, cause, number, reaction)


def _awaited(
    table: Table,
    trigger: str,
    card: Card | None,
    is_new: Callable[[Cause, Select], bool] | None = None,
) -> None:
    """Uses up the effects that wait for "the next time".

    For a card that was in play already, `is_new` tells whether a phrase has only now come to fit.
    """
    for seat, player in enumerate(table.players):
        for each in [each for each in player.lasting if each.effect.on == trigger]:
            source, wanted = each.source, each.effect.cards
            cause = Cause(source, seat, source, each.effect.parts, result=each.n)
            if card is None or (
                covers(table, cause, wanted, card) and (is_new is None or is_new(cause, wanted))
            ):
                player.lasting.remove(each)
                source.gone, cause.it = True, (card,) if card else ()
                table.waiting.append(cause)


def player_did(
    table: Table,
    trigger: str,
    seat: int,
    result: int = 0,
    new: Sequence[Card] = (),
    what: str = "",
    gift: Effect | None = None,
) -> None:
    if trigger in table.library.awaits:
        _awaited(table, trigger, None)
    if trigger in table.library.listeners:
        for cause, number, reaction in _listeners(table, trigger, new):
            is_watched = reaction.who == "each" or (cause.seat == seat) == (reaction.who == "you")
            if is_watched and reaction.what in ("", what):
                cause.result, cause.player, cause.gift = result, seat, gift
                _trigger(table, cause, number, reaction)


def received(table: Table, seat: int, gift: Effect | None = None, count: int = 1) -> None:
    """A player has drawn, Resupplied or got a token: on the opponent's turn, that is a Gift."""
    state = table.state
    if state.phase == "Afternoon" and state.initiative != seat:
        for _ in range(count if state.follows(RULES_5) else 1):
            player_did(table, "gives", 1 - seat, gift=gift)


def expedition_did(table: Table, trigger: str, place: int, due_to: int = 0) -> None:
    if trigger in table.library.listeners:
        for cause, number, reaction in _listeners(table, trigger):
            watched = places(table, cause, reaction.place or "mine", reaction.being)
            if place in watched and (not reaction.what or due_to & _DUE_TO[reaction.what]):
                cause.places = (place,)
                if not (reaction.once and _joins_earlier(table, cause)):
                    _trigger(table, cause, number, reaction)


def _joins_earlier(table: Table, cause: Cause) -> bool:
    """Adds an Expedition to the same Reaction, if that is waiting already."""
    for each in table.waiting:
        if each.card is cause.card and each.effects is cause.effects:
            each.places = (*each.places, *cause.places)
            return True
    return False


def happened(
    table: Table,
    trigger: str,
    was: Card,
    now: Card,
    what: str = "",
    by: int | None = None,
    new: Sequence[Card] = (),
    doer: int | None = None,
) -> None:
    """Something happens to a card. If it moves, `was` is what leaves and `now` what arrives.

    `by` is the player who does it, for the triggers that begin "When you". `doer` is the
    same, where only the abilities that say "by_you" mind.
    """
    own = table.kinds[was.kind].own_reactions
    if was is not now:
        table.before[now.id] = was
    if trigger in table.library.awaits:
        _awaited(table, trigger, now)
    if trigger in own:
        for number, reaction in own[trigger]:
            cause = Cause(now, was.seat, was, reaction.effects, (now,), watched=(now,))
            if _is_about(table, cause, reaction, was, what, doer):
                _trigger(table, cause, number, reaction)
    if trigger in table.library.listeners:
        for cause, number, reaction in _listeners(table, trigger, new):
            cause.it = cause.watched = (now,)
            if by in (None, cause.seat) and _is_about(table, cause, reaction, was, what, doer):
                _trigger(table, cause, number, reaction)


def _is_about(
    table: Table, cause: Cause, reaction: Reaction, card: Card, what: str, doer: int | None
) -> bool:
    elsewhere = card.zone in ("reserve", "limbo") and not reaction.cards.zones
    if elsewhere and reaction.on in _ONLY_IN_PLAY:
        return False
    if reaction.what == "afternoon":
        if table.state.phase != "Afternoon":
            return False
    elif reaction.what == "by_you":
        if doer != cause.seat:
            return False
    elif reaction.what and reaction.what != what:
        return False
    return covers(table, cause, reaction.cards, card)


def switched(table: Table, card: Card, before: Card) -> None:
    """A card that changes Expedition joins or leaves "your Expeditions" only by defecting."""
    if "joins" in table.library.awaits:
        _awaited(table, "joins", card, lambda cause, want: not covers(table, cause, want, before))
    for number, reaction in table.kinds[card.kind].own_reactions.get("leaves", ()):
        cause = Cause(card, before.seat, before, reaction.effects, (card,))
        if reaction.cards.place and covers(table, cause, reaction.cards, before):
            _trigger(table, cause, number, reaction)  # it watches an Expedition, not the zone
    for trigger, inside, outside in (("joins", card, before), ("leaves", before, card)):
        for cause, number, reaction in _listeners(table, trigger):
            cause.it = cause.watched = (card,)
            watched = reaction.cards
            if covers(table, cause, watched, inside) and not covers(table, cause, watched, outside):
                _trigger(table, cause, number, reaction)


def spread(table: Table, trigger: str, card: Card) -> None:
    """A Character joins its second Expedition on becoming Gigantic, and leaves it on ceasing to."""
    there = replace(card, place=card.place ^ OTHER)
    if trigger in table.library.awaits:
        _awaited(table, trigger, card, lambda cause, wanted: _is_news(table, cause, wanted, there))
    for cause, number, reaction in _listeners(table, trigger):
        cause.it = cause.watched = (card,)
        cause.places = (there.place,)
        if _is_news(table, cause, reaction.cards, there):
            _trigger(table, cause, number, reaction)


def _is_news(table: Table, cause: Cause, watched: Select, there: Card) -> bool:
    """Whether a phrase means a Character for being `there`, in its second Expedition."""
    if watched.place in ("", "yours", "opponents", "all"):  # it was among those already
        return False
    among = places(table, cause, watched.place)
    was_there = watched.place in ("mine", "facing") and there.place ^ OTHER in among
    return there.place in among and not was_there and covers(table, cause, watched, there)


def activate(table: Table, card: Card, trigger: str) -> bool:
    """Triggers a card's arrow, hand or Reserve abilities. False if another card forbids it."""
    auras = table.library.auras
    own = table.kinds[card.kind].own_reactions.get(trigger, ())
    granted = rules_on(table, "grant", card) if "grant" in auras and trigger == "reserve" else ()
    scouted = card.scouted and trigger == "hand"
    if "silence" in auras and (own or granted or scouted) and rules_on(table, "silence", card):
        return False
    for number, reaction in own:
        cause = Cause(card, card.seat, card, reaction.effects)
        if (reaction.test is None or holds(table, cause, reaction.test)) and (
            table.react(card, number) or not table.state.follows(RULES_5)
        ):
            table.waiting.append(cause)
    if scouted:
        table.waiting.append(Cause(card, card.seat, card, (SCOUTED,)))
    for _, passive in granted:
        table.waiting.append(Cause(card, card.seat, card, passive.effects))
    return True
