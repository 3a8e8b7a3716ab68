"""A full-text index in memory. Tantivy finds the candidates, and `ranking` orders the best."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import Generic, TypeVar

import tantivy

from rules.search import words
from rules.search.query import Query
from rules.search.ranking import Passage, Profile, Reading, Sense, turns_of_phrase
from rules.search.vocabulary import Vocabulary

T = TypeVar("T")
CANDIDATES = 50
LONGEST_SYNONYM = 3
# How much a word counts when it stands in for the one that was typed.
SYNONYM, SYNONYM_OF_KNOWN_WORD, CORRECTION = 1.0, 0.9, 0.7
HINT = 0.4

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("place", fast=True)
    .add_text_field("topic", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("wording", tokenizer_name="whitespace")
    .build()
)


class Index(Generic[T]):
    def __init__(
        self,
        items: Sequence[T],
        describe: Callable[[T], Passage],
        synonyms: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.items, self.describe = items, describe
        self.synonyms: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
        counts = Counter[str]()
        for said, meant in synonyms:
            counts.update(words.split(said))
            meanings = (words.telling(words.stems(each)) for each in meant.split(","))
            self.synonyms[tuple(words.stems(said))] += filter(None, meanings)
        index = tantivy.Index(_SCHEMA)
        index.config_reader("manual")
        writer = index.writer(heap_size=32_000_000, num_threads=1)
        for place, item in enumerate(items):
            writer.add_document(_document(place, describe(item), counts))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self.searcher = index.searcher()
        self.vocabulary = Vocabulary(counts)
        self.rarity = lru_cache(10_000)(self._rarity)
        self.profile = lru_cache(2_000)(self._profile)

    def _rarity(self, stem: str) -> float:
        """The inverse document frequency, or 0 for a stem that nothing holds."""
        found = self.searcher.doc_freq("topic", stem)
        weight = HINT if stem in words.HINTS else 1
        # A share of the items, with a floor: a word's weight is then alike in games of any size.
        return weight * log(1 / (found / len(self.items) + 0.05) + 0.2) if found else 0

    def _profile(self, place: int) -> Profile:
        return Profile(self.describe(self.items[place]), self.rarity)

    def read(self, query: Query) -> Reading:
        reading = Reading(query.text)
        stems, last = list(query.stems), len(query.stems) - 1
        senses: list[Sense] = [{} for _ in stems]
        for place, (word, stem) in enumerate(zip(query.words, query.stems, strict=True)):
            being_typed = query.unfinished and place == last
            if stem in words.FILLERS:
                if being_typed and not words.telling(stems):
                    self._complete(word, senses[place])
            elif self.rarity(stem):
                senses[place][stem] = self.rarity(stem)
            elif (stem,) in self.synonyms:
                continue
            elif being_typed and self._complete(word, senses[place]):
                continue
            elif correction := self.vocabulary.correction(word):
                reading.corrections[word], stems[place] = correction, words.stem(correction)
                self._add(senses[place], stems[place], CORRECTION)
            elif len(word) >= 4:
                self._complete(word, senses[place])
        self._add_synonyms(stems, senses)
        for sense in senses:
            if sense and sense not in reading.senses:
                reading.senses.append(sense)
                reading.weight += max(sense.values())
                reading.topics += not sense.keys() <= words.HINTS
                reading.stems |= sense.keys() - words.HINTS
        reading.turns = turns_of_phrase(stems)
        best = [max(sense, key=sense.__getitem__) for sense in senses if sense]
        reading.pairs = {f"{a} {b}": self.rarity(a) + self.rarity(b) for a, b in pairwise(best)}
        return reading

    def _add(self, sense: Sense, stem: str, share: float) -> None:
        if (weight := share * self.rarity(stem)) > sense.get(stem, 0):
            sense[stem] = weight

    def _complete(self, prefix: str, sense: Sense) -> bool:
        """Each completion counts as the commonest does, or the rarest would always win."""
        found = [words.stem(word) for word in self.vocabulary.completions(prefix)]
        if weights := [weight for weight in map(self.rarity, found) if weight]:
            sense.update({stem: min(weights) for stem in found if self.rarity(stem)})
        return bool(weights)

    def _add_synonyms(self, stems: list[str], senses: list[Sense]) -> None:
        for start in range(len(stems)):
            for end in range(start + 1, min(start + LONGEST_SYNONYM, len(stems)) + 1):
                known = end - start == 1 and self.rarity(stems[start])
                for meaning in self.synonyms.get(tuple(stems[start:end]), ()):
                    share = SYNONYM_OF_KNOWN_WORD if known else SYNONYM
                    for stem in meaning:
                        self._add(senses[start], stem, share / len(meaning))
                    for pair in words.pairs(meaning):
                        senses[start][pair] = share * max(map(self.rarity, meaning))

    def candidates(self, query: Query, reading: Reading) -> list[tuple[float, int]]:
        """The BM25 score and the place of the items that hold its phrases and any of its words."""
        wanted = reading.stems or {stem for sense in reading.senses for stem in sense}
        clauses = [(tantivy.Occur.Must, _phrase(phrase)) for phrase in query.phrases]
        clauses += [
            (tantivy.Occur.Should, tantivy.Query.term_query(_SCHEMA, "topic", stem, "freq"))
            for stem in sorted(wanted)
            if " " not in stem
        ]
        if not clauses:
            return []
        hits = self.searcher.search(tantivy.Query.boolean_query(clauses), CANDIDATES, False).hits
        places = self.searcher.fast_field_values("place", [address for _, address in hits])
        return [(hit[0], int(place or 0)) for hit, place in zip(hits, places, strict=True)]


def _phrase(stems: list[str]) -> tantivy.Query:
    if len(stems) == 1:
        return tantivy.Query.term_query(_SCHEMA, "wording", stems[0])
    return tantivy.Query.phrase_query(_SCHEMA, "wording", [*stems])


def _document(place: int, passage: Passage, counts: Counter[str]) -> tantivy.Document:
    title, text = words.split(passage.title), words.split(passage.text)
    other = words.split(" ".join((*passage.names, *passage.also)))
    counts.update({*title, *text, *other})
    heading, body, aliases = (" ".join(map(words.stem, part)) for part in (title, text, other))
    document = tantivy.Document()
    document.add_unsigned("place", place)
    document.add_text("topic", f"{heading} {heading} {heading} {aliases} {aliases} {body}")
    document.add_text("wording", heading)
    document.add_text("wording", body)
    return document
