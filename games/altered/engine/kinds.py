"""A match's card definitions, indexed by the questions that the rules ask of them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.altered.definitions import USUAL_LIMIT, Definition
from games.altered.vocabulary import (
    DEEDS,
    TERRAINS,
    Abilities,
    Action,
    Condition,
    Effect,
    Passive,
    Reaction,
    Select,
    every_count,
    every_effect,
)

T = TypeVar("T")
Ability = TypeVar("Ability", Passive, Reaction, Action)

ARRIVALS = ("join", "hand", "reserve")
_MOVES = frozenset({"leaves", "reserved", "discarded", "sacrificed"})
# What can happen to a card. An ability on one of these watches either its own card or others.
_CARD_EVENTS = frozenset({*ARRIVALS, *_MOVES, "plays", "joins", "creates", "gains", "exhausts"})
# Rules about a player or an Expedition, not about cards.
_TABLE_RULES = frozenset(
    {"extra_die", "die_bonus", "resupply_two", "blind_morning", "reserve_limit", "halted"}
    | {"landmark_limit", "no_pushes", "higher_maximum"}
    | {"ignore_defender", "only_terrain", "set_terrain", "add_terrain", "stride"}
    | {"considered", "complete_when", "advance_instead", "ascend_again", "roll_reveals"}
)
_COST_RULES = frozenset({"cheaper", "dearer", "minimum_cost", "unplayable", "play_exhausted"})
_HINDRANCES = frozenset({"halted", "defender", "only_terrain", "set_terrain", "add_terrain"})
_RESHAPING = frozenset({"level", "gigantic"})
_USES = frozenset({"uses_support", "uses_exhaust", "supports_used", "exhausts_used"})
_OUT_OF_REACH = 1 << 20
_CLOSE_TEMPLE = Reaction("noon", (Effect("send", to="reserve", may=True),))
_COMPLETED = Condition(cards=Select("me", status=("completed",)))
_TRAITS = {
    "landmark": ("permanent", "landmark"),
    "gear": ("permanent", "expedition"),
}
_HOMES = {"character": "expedition", "gear": "expedition", "landmark": "landmarks"}


class Kind(Struct, frozen=True):
    """What all copies of a card share."""

    code: str
    name: str
    says: str  # opens the sentence of a step that this card causes
    traits: frozenset[str]  # types in lower case, subtypes in title case
    home: str  # the zone where it works
    is_character: bool
    is_token: bool
    cost: int
    reserve_cost: int
    statistics: tuple[int, int, int]
    limits: tuple[int, int]  # a Hero's, for Reserve and Landmarks
    spell: tuple[Effect, ...]
    actions: dict[int, Action]  # by their number among the card's abilities
    support_actions: dict[int, Action]
    own_reactions: dict[str, list[tuple[int, Reaction]]]  # to what happens to the card itself
    watching: dict[str, list[tuple[int, Reaction]]]
    own_rules: dict[str, list[Passive]]
    auras: dict[str, list[Passive]]
    has_cost_rules: bool
    watches_own_moves: bool
    caveats: tuple[str, ...]
    reverts_to: int | None = None  # for a Temple, the kind of its Character
    is_priced_by_side: bool = False
    signature: str = ""  # the name of a Hero's Signature token
    faction: str = ""


def _gated(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """To the engine, a Completed ability is one with a condition more."""
    return tuple(
        replace(each, test=replace(_COMPLETED, also=(each.test,) if each.test else ()))
        if each.completed
        else each
        for each in abilities
    )


def kind_of(definition: Definition) -> Kind:
    facts, given = definition.facts, definition.abilities
    abilities = Abilities(
        _gated(given.passives), given.spell, _gated(given.reactions), _gated(given.actions)
    )
    is_token = facts.type == "token"
    type_ = facts.type
    if is_token:
        type_ = "character" if "forest" in facts.stats else "landmark"
    forest, mountain, water = (facts.stats.get(terrain, 0) for terrain in TERRAINS)
    own = [p for p in abilities.passives if p.cards.pick == "me" and p.rule not in _TABLE_RULES]
    reactions = list(enumerate(abilities.reactions))
    mine = [(n, r) for n, r in reactions if r.cards.pick == "me" and r.on in _CARD_EVENTS]
    actions = list(enumerate(abilities.actions, len(abilities.reactions)))
    types = [type_, *(each.what for each in own if each.rule == "also_is")]
    traits = {facts.type, *types, *(trait for each in types for trait in _TRAITS.get(each, ()))}
    return Kind(
        code=facts.code,
        name=facts.name,
        says=f"{facts.name}: ",
        traits=frozenset({*traits, *facts.subtypes}),
        home="hero" if type_ == "hero" else _HOMES.get(type_, "limbo"),
        is_character=type_ == "character",
        is_token=is_token,
        cost=facts.cost or 0,
        reserve_cost=facts.stats.get("reserve", 0),
        statistics=(forest, mountain, water),
        limits=(
            facts.stats.get("reserve_limit", USUAL_LIMIT),
            facts.stats.get("landmark_limit", USUAL_LIMIT),
        ),
        spell=abilities.spell,
        actions={number: each for number, each in actions if not each.support},
        support_actions={number: each for number, each in actions if each.support},
        own_reactions=_grouped((each[1].on, each) for each in mine),
        watching=_grouped((each[1].on, each) for each in reactions if each not in mine),
        own_rules=_grouped((each.rule, each) for each in own),
        auras=_grouped((each.rule, each) for each in abilities.passives if each not in own),
        has_cost_rules=any(
            each.rule in (*_COST_RULES, "bargain", "scout", "temple") for each in own
        ),
        watches_own_moves=any(reaction.on in _MOVES for _, reaction in mine),
        caveats=definition.caveats,
        faction=facts.faction,
        signature=next(
            (e.what for e in every_effect(abilities) if (e.do, e.to) == ("create", "reserve")), ""
        ),
        is_priced_by_side=any(
            each.place and each.rule in ("cheaper", "dearer", "unplayable") for each in own
        ),
    )


def _as_temple(definition: Definition, character: int) -> Kind:
    """What a Character is while it stands among the Landmarks."""
    abilities = definition.abilities
    reactions = (*(each for each in abilities.reactions if each.on not in ARRIVALS), _CLOSE_TEMPLE)
    stats = {"reserve": definition.facts.stats.get("reserve", 0)}
    temple = replace(
        definition,
        facts=replace(definition.facts, type="landmark", subtypes=("Construction",), stats=stats),
        abilities=replace(abilities, reactions=reactions),
    )
    return replace(kind_of(temple), reverts_to=character)


class Library(Struct, frozen=True):
    """The kinds of one match, and the zones worth searching for each trigger and rule."""

    kinds: list[Kind]
    by_code: dict[str, int]
    tokens: dict[str, int]  # by name
    hand_costs: list[int]  # by kind; out of reach for one whose cost takes working out
    triggers: frozenset[str]  # that any card reacts to, besides its own arrival
    listeners: dict[str, tuple[str, ...]]
    auras: dict[str, tuple[str, ...]]
    action_zones: tuple[str, ...]
    has_cost_rules: bool
    has_cost_auras: bool
    has_sudden_win: bool
    watches_moves: bool
    watches_draws: bool
    has_uncounted: bool = False
    watches_giants: bool = False  # a Character can become Gigantic while it is in play
    temples: dict[int, int] = {}  # by the kind of the Character
    namesakes: list[int] = []  # by kind, the first with its name
    imposes: bool = False  # passive abilities that last a Day
    awaits: frozenset[str] = frozenset()  # the triggers of "the next time"
    remembers: frozenset[str] = frozenset()  # the deeds that a card counts
    replaces_leaving: bool = False
    watches_uses: bool = False  # of {D} and {T} abilities
    has_tough: bool = True
    ascends: bool = True
    hinders: bool = True  # a card can halt an Expedition, change its terrains or grant Defender
    defenders: frozenset[int] = frozenset()  # the kinds that can be one by themselves
    # The kinds that may count at Dusk otherwise than as their statistics and boosts, in one place
    reshaped: frozenset[int] = frozenset()
    guides: dict[int, Any] = {}  # what the bot has worked out, by the kind of its Hero


class Cards(Struct, frozen=True, dict=True):
    definitions: tuple[Definition, ...]

    @cached_property
    def library(self) -> Library:
        kinds = [kind_of(each) for each in self.definitions]
        by_code = {kind.code: index for index, kind in enumerate(kinds)}
        temples: dict[int, int] = {}
        for index, each in enumerate(self.definitions):
            if "temple" in kinds[index].own_rules:
                temples[index] = len(kinds)
                kinds.append(_as_temple(each, index))
        names = [kind.name for kind in kinds]
        auras = _zones(
            (rule, "reserve" if passive.support else kind.home)
            for kind in kinds
            for rule, passives in kind.auras.items()
            for passive in passives
        )
        effects = [each for card in self.definitions for each in every_effect(card.abilities)]
        verbs = {effect.do for effect in effects}
        imposed = {passive.rule for effect in effects for passive in effect.passives}
        auras = dict.fromkeys(imposed, ()) | auras
        awaits = frozenset(effect.on for effect in effects if effect.on)
        remembers = frozenset(DEEDS).intersection(
            count.of for card in self.definitions for count in every_count(card.abilities)
        )
        return Library(
            imposes=bool(imposed),
            awaits=awaits,
            watches_uses=not _USES.isdisjoint(
                [*awaits, *remembers, *(trigger for kind in kinds for trigger in kind.watching)]
            ),
            remembers=remembers,
            replaces_leaving="leave_instead" in auras
            or any("leave_instead" in kind.own_rules for kind in kinds),
            kinds=kinds,
            by_code=by_code,
            tokens={kind.name: index for index, kind in enumerate(kinds) if kind.is_token},
            hand_costs=[_OUT_OF_REACH if kind.has_cost_rules else kind.cost for kind in kinds],
            triggers=frozenset(
                trigger for kind in kinds for trigger in (*kind.own_reactions, *kind.watching)
            ).difference(ARRIVALS)
            | awaits,
            listeners=_zones(
                (trigger, "reserve" if reaction.support else kind.home)
                for kind in kinds
                for trigger, reactions in kind.watching.items()
                for _, reaction in reactions
            ),
            auras=auras,
            action_zones=tuple(sorted({kind.home for kind in kinds if kind.actions})),
            has_cost_rules=any(kind.has_cost_rules for kind in kinds),
            has_cost_auras=not _COST_RULES.isdisjoint(auras),
            watches_moves="discarded" in remembers
            or any(_MOVES & kind.watching.keys() for kind in kinds),
            watches_draws=any({"draws", "gives"} & kind.watching.keys() for kind in kinds),
            watches_giants="gigantic" in auras
            or any(rule.test for kind in kinds for rule in kind.own_rules.get("gigantic", ())),
            has_uncounted="uncounted" in auras
            or any("uncounted" in each.own_rules for each in kinds),
            temples=temples,
            namesakes=[names.index(name) for name in names],
            has_sudden_win="win" in verbs,
            has_tough="tough" in auras or any("tough" in each.own_rules for each in kinds),
            reshaped=frozenset(
                index
                for index, kind in enumerate(kinds)
                if not (kind.is_character and _RESHAPING.isdisjoint([*auras, *kind.own_rules]))
            ),
            ascends="ascend" in verbs,
            hinders="halt" in verbs or not _HINDRANCES.isdisjoint(auras),
            defenders=frozenset(n for n, each in enumerate(kinds) if "defender" in each.own_rules),
        )


def _grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _zones(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    return {key: tuple(sorted(set(zones))) for key, zones in _grouped(pairs).items()}
