"""Finds the rules that answer a query."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import Generic, TypeVar

from cardsite.text import fold
from rules.library import GameContent
from rules.models import Rule
from rules.prose import plain_text
from rules.reference.outline import Outline
from rules.search import words
from rules.search.citations import cited_rules
from rules.search.index import Index
from rules.search.keywords import in_english
from rules.search.query import Query
from rules.search.ranking import Passage
from rules.search.reading import Reading

T = TypeVar("T")
_LINK = re.compile(r"\[([^\[\]]*)\]\(#([^)\s]*)\)")
RANKED = 15
LOOKED_UP = 50  # one word or a phrase finds whatever holds it, up to this many
NAMED_GAME = 2  # the weight of a game whose slug is in the query
WEAKEST = 0.4  # a result scores at least this share of the best


@dataclass(slots=True)
class Hit(Generic[T]):
    score: float
    game: GameContent
    index: Index[T]
    place: int
    reading: Reading

    @property
    def item(self) -> T:
        return self.index.items[self.place]

    def coverage(self, query: Query) -> float:
        """The share of the query's words that this holds, in some form."""
        held = self.index.profile(self.place).weights.keys()
        senses = [sense for sense in self.reading.senses if not sense.keys() <= words.HINTS]
        asked = set(words.telling(query.stems)) - words.HINTS
        return min(sum(not held.isdisjoint(sense) for sense in senses) / max(len(asked), 1), 1)


def rule_index(game: GameContent) -> Index[Rule]:
    names: dict[str, list[str]] = defaultdict(list)
    mentions: dict[str, list[str]] = defaultdict(list)
    for term in game.terms:
        names[term.rule.slug] += [term.name, *term.forms]
        mentions[term.rule.slug].append(term.definition)
    for phase in game.spec.phases:
        mentions[phase.rule].append(phase.summary)
    for rule in game.rules.values():
        for text, target in _LINK.findall(rule.body):
            mentions[target].append(text)

    def describe(rule: Rule) -> Passage:
        text, defined = plain_text(rule.body), names.get(rule.slug, ())
        mentioned = (rule.chapter, *mentions.get(rule.slug, ()))
        return Passage(
            rule.title, text, defined, rule.also, rule.slug, mentioned, _mode(game, rule)
        )

    return Index(list(game.rules.values()), describe, synonyms(game))


def _mode(game: GameContent, rule: Rule) -> list[str]:
    modes = game.spec.mode_words.items()
    named_by = (said for start, said in modes if f"{rule.slug}.".startswith(f"{start}."))
    return [phrase for said in named_by for phrase in said.split(",") if words.split(phrase)]


def synonyms(game: GameContent) -> list[tuple[str, str]]:
    return [*words.SYNONYMS.items(), *game.spec.synonyms.items()]


def find(
    games: Sequence[GameContent],
    build: Callable[[GameContent], Index[T]],
    query: Query,
    spelt_right: Set[str] = frozenset(),
) -> list[Hit[T]]:
    """Best first. Only the leading candidates are worth ranking with care."""
    indexes = [game.keep(build) for game in games]
    # One game's word is no typo in another.
    known = {stem for stem in query.stems for index in indexes if index.rarity(stem)}
    known |= spelt_right
    is_lookup = bool(query.phrases) or len(query.words) == 1
    most = LOOKED_UP if is_lookup else RANKED
    readings = [index.reader.read(query, known) for index in indexes]
    topics = max((reading.topics for reading in readings), default=0)
    found, weights = [], {}
    for game, index, reading in zip(games, indexes, readings, strict=True):
        # A game that knows more of the query's words is more likely the one meant.
        weight = (reading.topics + 1) / (topics + 1)
        weight *= NAMED_GAME if game.slug in query.named else 1
        weights[game.slug] = weight * (reading.weight or 1)
        candidates = index.candidates(query, reading, most)
        found += [(score * weight, game, index, place, reading) for score, place in candidates]
    found.sort(key=itemgetter(0), reverse=True)
    hits = [Hit(*each) for each in found[:most]]
    leading = hits[:RANKED]
    for hit in leading:
        hit.score = hit.index.profile(hit.place).score(hit.reading) * weights[hit.game.slug]
    leading.sort(key=attrgetter("score"), reverse=True)
    if is_lookup:
        return leading + hits[RANKED:]
    return [hit for hit in leading if hit.score >= leading[0].score * WEAKEST]


def find_rules(
    games: Sequence[GameContent], query: Query, spelt_right: Set[str] = frozenset()
) -> list[Hit[Rule]]:
    """A number or id finds only the rules that it names. No stem `spelt_right` is corrected."""
    cited = [
        Hit(1, game, game.keep(rule_index), game.keep(Outline).places[rule.slug], Reading())
        for game in games
        for rule in cited_rules(game, query.reference)
    ]
    return cited or find(games, rule_index, english_query(games, query), spelt_right)


def english_query(games: Sequence[GameContent], query: Query) -> Query:
    """With the glossary's names for other languages' keywords, and without "in" a game."""
    text, named = query.text, set()
    for game in games:
        text, times = game.keep(_in_this_game).subn(" ", text)
        if times:
            named.add(game.slug)
    read = Query(text) if named and words.split(text) else query
    read = in_english(games, [game.keep(rule_index) for game in games], read)
    read.named |= query.named | named
    return read


def _in_this_game(game: GameContent) -> re.Pattern[str]:
    """There, "shards" says which game is meant, and nothing of the Infinity Shard."""
    return re.compile(rf"\bin (?:{re.escape(fold(game.name))}|{re.escape(game.slug)})\b")
