"""Reads the table: which cards and Expeditions a phrase means, and which passive abilities apply.

These questions depend on one another: whether a card is Gigantic can depend on who is in an
Expedition, which depends on who is Gigantic.
"""

from collections.abc import Sequence
from itertools import permutations

from games.altered.engine.changes import RULES_5
from games.altered.engine.history import recall
from games.altered.engine.state import (
    FACING,
    IN_PLAY,
    NOWHERE,
    OTHER,
    PLACES,
    STEPS_TO_MEET,
    TERRAIN_BITS,
    Card,
)
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import (
    DEEDS,
    PRONOUNS,
    TERRAINS,
    Amount,
    Condition,
    Count,
    Passive,
    Select,
)

InForce = Sequence[tuple[Cause, Passive]]
_FLAGS = frozenset({"fleeting", "anchored", "asleep", "exhausted", "completed"})
_NEWEST = 1 << 62


def in_force(table: Table, rule: str, card: Card | None = None) -> InForce:
    """The abilities on the table that impose `rule`, on `card` if one is given, oldest first."""
    zones = table.library.auras.get(rule)
    if zones is None:
        return ()
    found = []
    kinds, deciding = table.kinds, table.deciding
    # While one ability is worked out, only older ones of its rule count, so nothing is circular.
    horizon = deciding.get(rule, _NEWEST)
    for player in table.players:
        for zone in zones:
            for source in getattr(player, zone):
                for passive in kinds[source.kind].auras.get(rule, ()):
                    if source.id >= horizon or not works(source, passive.support):
                        continue
                    cause = Cause(source, source.seat, source)
                    deciding[rule] = source.id
                    if (card is None or covers(table, cause, passive.cards, card)) and (
                        passive.test is None or holds(table, cause, passive.test)
                    ):
                        found.append((cause, passive))
                    deciding[rule] = horizon
    if table.library.imposes:
        found += _imposed(table, rule, card)
    return sorted(found, key=lambda each: each[0].card.id) if len(found) > 1 else found


def _imposed(table: Table, rule: str, card: Card | None) -> InForce:
    """The passive abilities that effects have left behind for the Day."""
    found = []
    for seat, player in enumerate(table.players):
        for each in player.lasting:
            for passive in each.effect.passives:
                cause = Cause(each.source, seat, each.source, it=each.it, player=each.player)
                if (
                    passive.rule == rule
                    and (card is None or covers(table, cause, passive.cards, card))
                    and (passive.test is None or holds(table, cause, passive.test))
                ):
                    found.append((cause, passive))
    return found


def works(source: Card, support: bool) -> bool:
    """Support abilities work in Reserve while their card is ready, and all others outside it."""
    return support and not source.exhausted if source.zone == "reserve" else not support


def rules_on(table: Table, rule: str, card: Card) -> InForce:
    """The abilities, its own included, that impose `rule` on a card."""
    others = in_force(table, rule, card) if rule in table.library.auras else ()
    own = table.kinds[card.kind].own_rules.get(rule)
    return others if own is None else [*_own_rules(table, rule, card, own), *others]


def _own_rules(table: Table, rule: str, card: Card, own: list[Passive]) -> InForce:
    cause, deciding = Cause(card, card.seat, card), table.deciding
    horizon = deciding.get(rule, _NEWEST)
    deciding[rule] = min(card.id, horizon)
    found = [
        (cause, passive)
        for passive in own
        if passive.test is None or (card.id < horizon and holds(table, cause, passive.test))
    ]
    deciding[rule] = horizon
    return found


def rules_for(table: Table, rule: str, seat: int) -> InForce:
    return [each for each in in_force(table, rule) if each[0].seat == seat]


def rules_over(table: Table, rule: str, place: int) -> InForce:
    return [
        (cause, passive)
        for cause, passive in in_force(table, rule)
        if place in places(table, cause, passive.place or "mine")
    ]


def presence(table: Table, card: Card) -> Sequence[int]:
    """The Expeditions that a card is in."""
    place = card.place
    if place == NOWHERE:
        return ()
    may_spread = card.kind in table.library.reshaped and table.kinds[card.kind].is_character
    if may_spread and rules_on(table, "gigantic", card):
        return (place, place ^ OTHER)
    return (place,)


def statistics(table: Table, card: Card) -> tuple[int, int, int]:
    forest, mountain, water = table.kinds[card.kind].statistics
    boosts = card.boosts
    if card.zone == "expedition" and rules_on(table, "level", card):
        forest = mountain = water = max(forest, mountain, water)
    return forest + boosts, mountain + boosts, water + boosts


def terrains(table: Table, region: int) -> int:
    state, auras = table.state, table.library.auras
    bits = state.regions[region]
    for marker in state.markers:  # the newest counts, before any ability
        if marker.region == region and not state.arena:
            bits = marker.terrains
    if "set_terrain" not in auras and "add_terrain" not in auras:
        return bits
    changes = [*in_force(table, "set_terrain"), *in_force(table, "add_terrain")]
    for cause, passive in sorted(changes, key=lambda each: each[0].card.id):
        reached = places(table, cause, passive.place or "mine")
        if passive.place == "all" or any(state.region_of(place) == region for place in reached):
            kept = bits if passive.rule == "add_terrain" else 0
            bits = kept | TERRAIN_BITS[passive.what]
    return bits


def places(table: Table, cause: Cause, phrase: str, being: str = "") -> Sequence[int]:
    """The Expeditions that a phrase means, narrowed to those that another means too."""
    if being:
        fitting = places(table, cause, being)
        return [place for place in places(table, cause, phrase) if place in fitting]
    hero = 2 * cause.seat
    match phrase:
        case "mine":
            return presence(table, cause.last)
        case "hero":
            return (hero,)
        case "companion":
            return (hero + 1,)
        case "yours":
            return (hero, hero + 1)
        case "other":
            mine = presence(table, cause.last)
            return (mine[0] ^ OTHER,) if len(mine) == 1 else ()
        case "facing":
            return [place ^ FACING for place in presence(table, cause.last)]
        case "its" | "target" | "split":
            return cause.places or [place for card in cause.it for place in presence(table, card)]
        case "" | "all":
            return PLACES
        case "not_ahead":
            return [
                place
                for place in (hero, hero + 1)
                if _lead(table, place) <= 0 or _is_considered(table, place, "behind")
            ]
        case "opponents":
            return (hero ^ FACING, hero ^ FACING ^ OTHER)
        case "heroes":
            return PLACES[::2]
        case "companions":
            return PLACES[1::2]
        case "not_mine":
            return [place for place in PLACES if place not in presence(table, cause.last)]
        case "facing_other":
            return [place ^ FACING for place in places(table, cause, "other")]
        case "its_other" | "its_facing":
            across = OTHER if phrase == "its_other" else FACING
            return [place ^ across for place in places(table, cause, "its")]
    return [place for place in PLACES if _is_in(table, place, phrase)]


def _lead(table: Table, place: int) -> int:
    state = table.state
    ours, theirs = state.expeditions[place], state.expeditions[place ^ FACING]
    return 0 if state.arena else ours.steps - theirs.steps


def _is_in(table: Table, place: int, condition: str) -> bool:
    state = table.state
    region = state.region_of(place)
    match condition:
        case "ascended":
            return state.expeditions[place].ascended
        case "behind":
            return _lead(table, place) < 0 or _is_considered(table, place, condition)
        case "contact":
            rival = place ^ FACING
            met = region in (state.region_of(rival), state.region_of(rival ^ OTHER))
            return met or _is_considered(table, place, condition)
        case "ahead":
            return _lead(table, place) > 0
        case "start":
            return not state.arena and region in (0, STEPS_TO_MEET)
        case "empty":
            return not any(
                table.kinds[card.kind].is_character and place in presence(table, card)
                for card in table.players[place >> 1].expedition
            )
        case "stalled" | "by_ascension":
            return state.expeditions[place].outcome == condition
        case "single_terrain":
            return terrains(table, region).bit_count() == 1
    return bool(terrains(table, region) & TERRAIN_BITS[condition])


def _is_considered(table: Table, place: int, condition: str) -> bool:
    return any(rule.what == condition for _, rule in rules_over(table, "considered", place))


def _meant(table: Table, cause: Cause, pronoun: str) -> Sequence[Card]:
    if pronoun == "was":
        return [table.before.get(card.id, card) for card in cause.it]
    if pronoun == "watched":
        return cause.watched
    return cause.it


def select(table: Table, cause: Cause, cards: Select) -> list[Card]:
    """The cards that a phrase could mean."""
    pool: Sequence[Card]
    if cards.pick in PRONOUNS:
        pool = (cause.card,) if cards.pick == "me" else _meant(table, cause, cards.pick)
    elif cards.either:
        found = {card.id: card for each in cards.either for card in select(table, cause, each)}
        pool = [card for card in found.values() if card.seat in _seats(cause, cards.whose)]
    else:
        pool = []
        for seat in _seats(cause, cards.whose):
            player = table.players[seat]
            if not cards.zones:
                pool += player.expedition
                pool += player.landmarks
            for zone in cards.zones:
                if zone == "limbo":
                    pool += [card for card in cause.revealed if card.seat == seat]
                elif zone != "deck":
                    pool += getattr(player, zone)
    fitting, any_will_do = [], cards.is_broad and not cards.kinds
    for card in pool:
        if not card.gone and (any_will_do or fits(table, cause, cards, card)):
            fitting.append(card)
    return _greatest(table, fitting, cards.measure) if cards.greatest else fitting


def _greatest(table: Table, cards: list[Card], of: str) -> list[Card]:
    top = max((measure(table, card, of) for card in cards), default=0)
    return [card for card in cards if measure(table, card, of) == top]


def _seats(cause: Cause, whose: str) -> tuple[int, ...]:
    seat = cause.seat
    if whose == "any":
        return (seat, 1 - seat)
    if whose in ("target", "that") and cause.player is not None:
        return (cause.player,)
    return (seat,) if whose == "you" else (1 - seat,)


def covers(table: Table, cause: Cause, cards: Select, card: Card) -> bool:
    """Whether a phrase describes this card. One that names no zone takes it wherever it is."""
    return (
        card.seat in _seats(cause, cards.whose)
        and (not cards.zones or card.zone in cards.zones)
        and fits(table, cause, cards, card)
    )


def fits(table: Table, cause: Cause, cards: Select, card: Card) -> bool:
    if (
        cards.kinds
        and table.kinds[card.kind].traits.isdisjoint(cards.kinds)
        and not (card.subtypes and set(card.subtypes).intersection(cards.kinds))
    ):
        return False
    if cards.is_broad:
        return True
    if cards.other and card.id in (cause.card.id, cause.last.id):
        return False
    if (cards.status or cards.but or cards.either) and not _fits_words(table, cause, cards, card):
        return False
    if (cards.place or cards.being) and set(presence(table, card)).isdisjoint(
        places(table, cause, cards.place, cards.being)
    ):
        return False
    if cards.named:
        names = map(table.name, cause.it) if cards.named == "it" else (cards.named,)
        if table.name(card) not in names:
            return False
    low, high = cards.at_least, cards.at_most
    if low is None and high is None:
        return True
    value = measure(table, card, cards.measure)
    return (low is None or value >= amount(table, cause, low)) and (
        high is None or value <= amount(table, cause, high)
    )


def _fits_words(table: Table, cause: Cause, cards: Select, card: Card) -> bool:
    if cards.status and not any(_is(table, card, word) for word in cards.status):
        return False
    if any(card in cause.it if word == "it" else _is(table, card, word) for word in cards.but):
        return False
    return not cards.either or any(_is_among(table, cause, each, card) for each in cards.either)


def _is_among(table: Table, cause: Cause, cards: Select, card: Card) -> bool:
    return card.zone in (cards.zones or IN_PLAY) and covers(table, cause, cards, card)


def _is(table: Table, card: Card, word: str) -> bool:
    if word in _FLAGS:
        return bool(getattr(card, word))
    kind = table.kinds[card.kind]
    match word:
        case "boosted":
            return card.boosts > 0
        case "countered":
            return card.boosts + card.counters > 0
        case "supporting":
            return bool(kind.support_actions)
        case "zero_here":
            zeros = sum(1 << index for index, n in enumerate(kind.statistics) if not n)
            regions = map(table.state.region_of, presence(table, card))
            return any(zeros & terrains(table, region) for region in regions)
    return word in kind.traits or word in card.subtypes


def measure(table: Table, card: Card, of: str) -> int:
    kind = table.kinds[card.kind]
    match of:
        case "hand_cost":
            return kind.cost
        case "reserve_cost":
            return kind.reserve_cost
        case "base_cost":
            return kind.reserve_cost if card.fleeting or card.zone == "reserve" else kind.cost
        case "lowest_base":
            return min(kind.statistics)
        case "highest":
            return max(statistics(table, card))
    return statistics(table, card)[TERRAINS.index(of)]


def holds(table: Table, cause: Cause, test: Condition) -> bool:
    for each in test.also:
        if not holds(table, cause, each):
            return False
    value, low, high = amount(table, cause, test), test.at_least, test.at_most
    if not isinstance(low, int):
        low = amount(table, cause, low)
    return (low <= value and (high is None or value <= amount(table, cause, high))) != test.unless


def amount(table: Table, cause: Cause, number: Amount) -> int:
    if isinstance(number, int):
        return number
    value = _count(table, cause, number) * number.times + number.plus
    if value < 0:
        return 0
    return number.most if 0 < number.most < value else value


def _count(table: Table, cause: Cause, count: Count) -> int:
    state, seat = table.state, cause.seat
    match count.of:
        case "cards":
            return len(_counted(table, cause, count.cards))
        case "result":
            return cause.result
        case "first_player":
            return state.first == seat
        case "characters_played":
            return table.players[seat].characters_played
        case "orbs":
            return len(table.players[seat].mana)
        case "day":
            return state.round
        case "distance":
            return 0 if state.arena else max(0, abs(STEPS_TO_MEET - state.distance(seat)) - 1)
        case "single_terrains":
            shown = (STEPS_TO_MEET,) if state.arena else range(STEPS_TO_MEET + 1)
            return sum(state.revealed[n] and terrains(table, n).bit_count() == 1 for n in shown)
        case "expeditions":
            return _count_expeditions(table, cause, count)
        case "three_statuses":
            trios = permutations(table.players[seat].expedition, 3)
            return any(a.fleeting and b.anchored and c.asleep for a, b, c in trios)
        case "opponent_passed":
            return table.players[1 - seat].passed
    if count.of in DEEDS:
        return _count_deeds(table, cause, count)
    cards = _counted(table, cause, count.cards)
    kinds = [table.kinds[card.kind] for card in cards]
    match count.of:
        case "boosts":
            return sum(card.boosts for card in cards)
        case "counters":
            return sum(card.counters for card in cards)
        case "zeros":
            return sum(kind.statistics.count(0) for kind in kinds if kind.is_character)
        case "highest_cost":
            return max((kind.cost for kind in kinds), default=0)
        case "highest":
            return max((measure(table, card, count.measure) for card in cards), default=0)
        case "total":
            return sum(measure(table, card, count.measure) for card in cards)
        case "different":
            return len({measure(table, card, count.measure) for card in cards})
    held = {place for card in cards for place in presence(table, card)}  # "holding"
    return len(held.intersection(places(table, cause, count.place, count.being)))


def _count_deeds(table: Table, cause: Cause, count: Count) -> int:
    wanted = count.cards
    if count.of in ("supports_used", "exhausts_used"):
        return sum(len(recall(table, seat, count.of, count.during)) for seat in (0, 1))
    if wanted.pick in PRONOUNS:  # one card, whenever that was
        meant = (cause.last,) if wanted.pick == "me" else _meant(table, cause, wanted.pick)
        ids = {card.id for card in meant}
        cards = [card for card in recall(table, cause.seat, count.of, "day") if card.id in ids]
    else:
        cards = recall(table, cause.seat, count.of, count.during)
    return sum(covers(table, cause, wanted, card) for card in cards)


def _counted(table: Table, cause: Cause, cards: Select) -> list[Card]:
    """As `select`, but "I" and "it" keep their last details after leaving."""
    if cards.pick not in PRONOUNS:
        return select(table, cause, cards)
    pool = (cause.last,) if cards.pick == "me" else _meant(table, cause, cards.pick)
    if cards.pick == "watched":  # a Spell that has resolved is seen as it was played
        pool = [table.before.get(card.id, card) if card.gone else card for card in pool]
    return [card for card in pool if covers(table, cause, cards, card)]


def _count_expeditions(table: Table, cause: Cause, count: Count) -> int:
    among = places(table, cause, count.place)
    found = len(set(among).intersection(places(table, cause, count.being)))
    one_will_do = count.being in TERRAIN_BITS or (
        count.being == "contact" and table.state.follows(RULES_5)
    )
    if count.place in ("mine", "facing", "its") and not one_will_do:
        return int(0 < found == len(among))  # for a Gigantic card, it must be true of both
    return found
