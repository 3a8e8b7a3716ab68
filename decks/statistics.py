"""Figures about a deck: its make-up, the exact odds of drawing cards, and sample hands."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from cardsite.http import number
from cardsite.text import fold
from decks.contents import Contents, Line, count
from decks.models import Deck
from games.cards import CardFacts, DrawRules, Measure
from games.odds import chance
from rules.cards.finding import HIGH_COST, Search, matching
from rules.languages import name_of, with_names
from rules.library import GameContent

TURNS = 6
MOST_WANTED = 20
COST_LABELS = [*map(str, range(HIGH_COST)), f"{HIGH_COST}+"]


class Chart(Struct, frozen=True):
    title: str
    labels: list[str]
    series: dict[str, list[int]]  # by name, one value for each label


class Odds(Struct, frozen=True):
    """The chance of having drawn at least `at_least` of the cards, by each of the `moments`."""

    name: str
    copies: int
    at_least: int
    chances: dict[str, float]


def _by_cost(lines: Iterable[Line], stat: str = "") -> list[int]:
    """The cards at each cost or, with `stat`, their total in it."""
    totals = [0] * (HIGH_COST + 1)
    for _, card, quantity in lines:
        if card.cost is not None:
            totals[min(max(card.cost, 0), HIGH_COST)] += quantity * (
                card.stats.get(stat, 0) if stat else 1
            )
    return totals


def cost_curve(deck: Contents) -> Chart:
    totals = _by_cost(deck.lines)
    return Chart(f"Cards by {deck.game.spec.cost_name.lower()}", COST_LABELS, {"Cards": totals})


def _other_curves(deck: Contents) -> list[Chart]:
    """One for each further cost that cards print."""
    curves = []
    for stat in (each for each in deck.game.spec.stats if each.is_cost):
        totals = [0] * (HIGH_COST + 1)
        for _, card, quantity in deck.shuffled:
            if stat.key in card.stats:
                totals[min(max(card.stats[stat.key], 0), HIGH_COST)] += quantity
        curves.append(Chart(f"Cards by {stat.name.lower()}", COST_LABELS, {"Cards": totals}))
    return curves


def charts(deck: Contents) -> list[Chart]:
    game, spec = deck.game, deck.game.spec
    by_cost = {stat.name: _by_cost(deck.lines, stat.key) for stat in spec.stats if stat.charted}
    found = [
        cost_curve(deck),
        *_other_curves(deck),
        Chart(
            f"Totals by {spec.cost_name.lower()}",
            COST_LABELS,
            {k: v for k, v in by_cost.items() if any(v)},
        ),
        _shares("Types", deck, game.type_name),
        _shares("Rarities", deck, game.rarity_name),
        _shares(
            "Factions", deck, lambda card: "" if card.other_factions else game.faction_name(card)
        ),
    ]
    return [
        chart for chart in found if len(chart.labels) > 1 and any(map(any, chart.series.values()))
    ]


def _shares(title: str, deck: Contents, kind_of: Callable[[CardFacts], str]) -> Chart:
    totals: Counter[str] = Counter()
    for line in deck.shuffled:
        totals[kind_of(line.card)] += line.quantity
    named = [(name, total) for name, total in totals.most_common() if name]
    return Chart(title, [name for name, _ in named], {"Cards": [total for _, total in named]})


def dial_value(game: GameContent, text: str | None) -> int:
    dial = game.plugin.dial
    return number(text, dial.default, dial.low, dial.high) if dial else 0


def measures(deck: Contents, format_slug: str, dial: int) -> list[Measure]:
    return list(deck.game.plugin.measures(deck.deck_list(format_slug=format_slug), dial))


def usual_curve(game: GameContent) -> dict[int | None, float]:
    """The share of each cost in the game's ready decks or, without any, among its cards."""

    def work_out() -> dict[int | None, float]:
        costs: Counter[int | None] = Counter()
        for cards in Deck.objects.ready().filter(game=game.slug).values_list("cards", flat=True):
            for line in Contents(game, cards).shuffled:
                costs[line.card.cost] += line.quantity
        costs = costs or Counter(card.cost for card in game.catalogue.cards)
        return {cost: n / costs.total() for cost, n in costs.items()}

    return game.memo("usual curve", work_out)


def draw_rules(game: GameContent) -> DrawRules:
    spec = game.spec
    return game.plugin.draw_rules or DrawRules(
        opening=spec.opening_hand,
        by_turn=tuple(
            spec.opening_hand + spec.draw_per_turn * turn for turn in range(1, TURNS + 1)
        ),
        note=f"Assumes a hand of {spec.opening_hand}, and {spec.draw_per_turn} more each turn.",
    )


def dealing(deck: Contents, format_slug: str = "standard") -> DrawRules:
    """The game's `draw_rules`, as this deck's format and cards change them."""
    game = deck.game
    rules = game.plugin.dealing(deck.deck_list(format_slug=format_slug)) or draw_rules(game)
    return replace(rules, note=with_names(game, rules.note, list(deck.known.values())))


def _pile(deck: Contents, rules: DrawRules) -> list[Line]:
    """The cards that are left to deal after set-up."""
    aside, pile = Counter(rules.set_aside), []
    for code, card, quantity in deck.shuffled:
        taken = min(quantity, aside[card.code])
        aside[card.code] -= taken
        if quantity > taken:
            pile.append(Line(code, card, quantity - taken))
    return pile


def _moments(rules: DrawRules) -> dict[str, tuple[int, int]]:
    """The cards seen by each moment, when going first and second."""
    seen = zip(rules.by_turn, rules.by_turn_if_second or rules.by_turn, strict=True)
    turns = {f"{rules.turn_name} {n}": both for n, both in enumerate(seen, 1)}
    opening = {"Opening": (rules.opening, rules.opening)}
    return turns if rules.by_turn[:1] == (rules.opening,) else opening | turns


def moments(game: GameContent) -> dict[str, int]:
    """How many cards a player usually has seen by the opening hand and by each turn."""
    return {moment: first for moment, (first, _) in _moments(draw_rules(game)).items()}


def _odds(rules: DrawRules, size: int, name: str, copies: int, at_least: int) -> Odds:
    chances = {
        moment: sum(chance(size, copies, seen, at_least) for seen in both) / 2
        for moment, both in _moments(rules).items()
    }
    return Odds(name, copies, at_least, chances)


def odds(
    deck: Contents, name: str, copies: int, at_least: int = 1, format_slug: str = "standard"
) -> Odds:
    rules = dealing(deck, format_slug)
    size = count(_pile(deck, rules))
    return _odds(rules, size, name, min(copies, size), at_least)


def _names_by_copies(game: GameContent, pile: list[Line]) -> list[tuple[str, int]]:
    """One row for all the names that have the same number of copies."""
    copies: Counter[str] = Counter()
    for line in pile:
        copies[name_of(game, line.card)] += line.quantity
    return [
        (", ".join(sorted((name for name, held in copies.items() if held == n), key=fold)), n)
        for n in sorted(set(copies.values()), reverse=True)
    ]


def odds_of(deck: Contents, group: str, at_least: int, format_slug: str = "standard") -> list[Odds]:
    """For the cards that the search `group` finds, or else for each name. Raises `QueryError`."""
    rules = dealing(deck, format_slug)
    pile = _pile(deck, rules)
    if group.strip():
        found = {card.code for card in matching(deck.game, Search(group), [ln.card for ln in pile])}
        rows = [(group, count(line for line in pile if line.card.code in found))]
    else:
        rows = _names_by_copies(deck.game, pile)
    return [_odds(rules, count(pile), name, copies, at_least) for name, copies in rows]


def sample_hand(deck: Contents, seed: int, format_slug: str = "standard") -> list[CardFacts]:
    rules = dealing(deck, format_slug)
    lines = _pile(deck, rules)
    size = min(rules.opening, count(lines))
    if not size:
        return []
    return Random(seed).sample(
        [ln.card for ln in lines], size, counts=[ln.quantity for ln in lines]
    )
