"""Plays cards and carries out their effects, from top to bottom."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.engine.events import Asking, Event, Flow, Many, Step
from games.shards.definitions import Card, Effect, When
from games.shards.engine import moves, queries
from games.shards.engine.resources import GAINS
from games.shards.engine.speech import Names, pick, say
from games.shards.engine.state import Cards, Player, State

# What takes a deck, a hand, a discard pile or a purchase.
_BEYOND_THE_NEMESIS = frozenset(
    (
        *("banish", "banish_and_run", "deploy_next", "discard", "next_to_hand", "recruit"),
        *("return", "scout", "stack", "toll", "warp"),
    )
)


class Use(Struct, gc=False):
    """One effect of one card, as a player carries it out. `n` is its amount now."""

    state: State
    cards: Cards
    player: Player
    card: Card
    effect: Effect
    n: int
    reason: str  # the rule of the keyword or threshold that applied, if one did

    def say(self, rule: str, text: str, *args: object) -> Step:
        """A step in which {0} is the card's name."""
        return self.state.hush or say(self.player, self.reason or rule, text, self.card.name, *args)

    def pick(
        self, rule: str, prompt: str, verb: str, codes: Sequence[str], optional: bool = False
    ) -> Asking[str]:
        return pick(
            self.player, rule, "{0}: " + prompt, verb, codes, self.card.name, optional=optional
        )

    def fitting(self, codes: Sequence[str]) -> list[str]:
        return queries.fitting(self.cards, self.player, codes, self.effect.of)

    def name(self, code: str) -> str:
        return self.cards.defs[code].name

    @property
    def upgraded(self) -> bool:
        return 0 < self.effect.upgrade <= self.player.mastery


Verb = TypeVar("Verb", bound=Callable[[Use], Iterable[Event]])
VERBS: dict[str, Callable[[Use], Iterable[Event]]] = {}  # filled by the `verbs` package


def verb(*names: str) -> Callable[[Verb], Verb]:
    def register(function: Verb) -> Verb:
        VERBS.update(dict.fromkeys(names, function))
        return function

    return register


def resolve(
    state: State,
    cards: Cards,
    player: Player,
    card: Card,
    effects: Sequence[Effect],
    told: Step | None = None,
) -> Flow:
    if told:
        yield told
    for effect in effects:
        if player.title and effect.do in _BEYOND_THE_NEMESIS:
            text = "{who} ignores the part of {0} that it cannot do."
            yield say(player, "nemesis.substitutions", text, card.name)
            continue
        n, reason = effect.n, ""
        if effect.at:
            n = effect.amount(queries.mastery_for(state, player, card))
            reason = "mastery.thresholds" if n != effect.n else ""
        if when := effect.when:
            shown = queries.proof(state, cards, player, when, card)
            if shown is not None:
                if shown or when.keyword:
                    yield _met(state, cards, player, card, when, shown)
                n, reason = effect.instead or n, _rule_of(when)
            else:
                if card.type != "boss":
                    yield state.hush or _missed(player, card, when)
                if not effect.instead:
                    continue
        if effect.per:
            n *= queries.count(cards, player, effect.per, card)
        if effect.do in GAINS and not player.title:  # most effects, so they skip the `Use`
            yield GAINS[effect.do](state, player, card.name, n, reason)
        else:
            yield from VERBS[effect.do](Use(state, cards, player, card, effect, n, reason))


def announce_unread(player: Player, card: Card) -> Step:
    text = "We have no definition for the text of {0}, so that text is not carried out."
    return say(player, "card.added", text, card.name)


def put_in_play(player: Player, card: Card, pile: list[str]) -> None:
    """Counts a card as played. An Ally goes to `pile`, a part of the Play Zone."""
    player.played.append(card.code)
    if card.is_champion:
        moves.enter_play(player, card.code)
    else:
        pile.append(card.code)


def carry_out(
    state: State, cards: Cards, player: Player, card: Card, told: Step | None = None
) -> Flow:
    """All that follows from a card being played, after the step that tells of it."""
    returning = cards.with_trait["comes_back"]
    if (
        card.unread
        or card.type == "relic"
        or player.boons
        or (returning and not returning.isdisjoint(player.discard))
    ):
        return _carry_out_with_triggers(state, cards, player, card, told)
    return resolve(state, cards, player, card, card.play, told)


def _carry_out_with_triggers(
    state: State, cards: Cards, player: Player, card: Card, told: Step | None
) -> Flow:
    if told:
        yield told
    if card.unread:
        yield announce_unread(player, card)
    if card.type == "relic" and player.mastery >= 20:
        player.earn("relic-at-20")
    # Echo counts a card that is about to come back, which must then not be shuffled away.
    yield from resolve(state, cards, player, card, card.play[: card.echoing])
    if not cards.with_trait["comes_back"].isdisjoint(player.discard):
        yield from _come_back(cards, player, card)
    yield from resolve(state, cards, player, card, card.play[card.echoing :])
    for boon in player.boons:
        if boon.do == "repeat_all" and queries.fits(cards, player, card, boon.of):
            yield from repeat(state, cards, player, card)


def repeat(state: State, cards: Cards, player: Player, card: Card, played: bool = True) -> Flow:
    yield say(player, "effect.repeat", "{who} uses the effects of {0}.", card.name)
    if card.unread:
        yield announce_unread(player, card)
    # Without its code, a card that wasn't played can't be mistaken for a copy that was.
    source = card if played else replace(card, code="")
    yield from resolve(state, cards, player, source, card.repeatable)


def exhaust(state: State, cards: Cards, player: Player, card: Card) -> Flow:
    player.ready.remove(card.code)
    player.gems -= card.price
    yield state.hush or _exhausted(player, card)
    if card.needs and card.needs.keyword:
        shown = queries.keyword_proof(cards, player, card.needs.keyword, card)
        yield _met(state, cards, player, card, card.needs, shown or [])
    if card.unread:
        yield announce_unread(player, card)
    yield from resolve(state, cards, player, card, card.exhaust)


def _exhausted(player: Player, card: Card) -> Step:
    rule = "destiny.use" if card.type == "destiny" else "play.exhaust"
    text = "{who} pays {1} and Exhausts {0}." if card.price else "{who} Exhausts {0}."
    paid = Many(card.price, "Gem")
    return say(player, "nemesis.exhaust" if player.title else rule, text, card.name, paid)


def _met(
    state: State, cards: Cards, player: Player, card: Card, when: When, shown: list[str]
) -> Step:
    if when.keyword:
        player.earn(when.keyword)
    if state.hush:
        return state.hush
    text = "{who} shows {2} to meet {1} for {0}." if shown else "{who} meets {1} for {0}."
    rule = "nemesis.keywords" if player.title else _rule_of(when)
    needed = when.keyword.title() or "the condition"
    return say(player, rule, text, card.name, needed, Names(cards, shown))


def _rule_of(when: When) -> str:
    if when.keyword:
        return f"keyword.{when.keyword}"
    if when.master:
        return "effect.shard-master"
    return "mastery.thresholds" if when.mastery else "effect.order"


def _missed(player: Player, card: Card, when: When) -> Step:
    if player.mastery < when.mastery:
        text = "{0} has a bonus at {1} Mastery, and {who} has {2}."
        return say(player, "mastery.thresholds", text, card.name, when.mastery, player.mastery)
    if when.keyword and player.title:
        text = "{who} has under 15 Mastery, so it ignores {1} on {0}."
        return say(player, "nemesis.keywords", text, card.name, when.keyword.title())
    if when.keyword:
        text = "{who} does not meet {1} for {0}."
        return say(player, _rule_of(when), text, card.name, when.keyword.title())
    return say(player, _rule_of(when), "{who} does not meet the condition on {0}.", card.name)


def _come_back(cards: Cards, player: Player, played: Card) -> Flow:
    for code in [code for code in player.discard if code in cards.with_trait["comes_back"]]:
        card = cards.defs[code]
        trait = card.traits["comes_back"]
        if not queries.fits(cards, player, played, trait.of):
            continue
        prompt = "Return {0} to your hand?"
        if (
            yield from pick(
                player, "effect.draw", prompt, "return", [code], card.name, optional=trait.optional
            )
        ):
            player.discard.remove(code)
            player.hand.append(code)
            text = "{0} returns from the discard pile to the hand of {who}."
            yield say(player, "effect.draw", text, card.name)
