"""A full-text index in memory. Tantivy finds the candidates, and `ranking` orders the best."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import log
from typing import Generic, TypeVar, cast

import tantivy

from rules.search import words
from rules.search.query import Query
from rules.search.ranking import Passage, Profile
from rules.search.reading import Reader, Reading

T = TypeVar("T")
HINT = 0.4  # how much a word such as "when" counts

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
        counts, uses = Counter[str](), Counter[str]()
        index = tantivy.Index(_SCHEMA)
        index.config_reader("manual")
        writer = index.writer(heap_size=15_000_000, num_threads=1)
        for place, item in enumerate(items):
            writer.add_document(_document(place, describe(item), counts, uses))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self.searcher = index.searcher()
        total = uses.total()
        self._shares = {stem: count / total for stem, count in uses.items()}
        self.rarity = lru_cache(10_000)(self._rarity)
        self.reader = Reader(counts, self.rarity, synonyms)
        self.profile = lru_cache(2_000)(self._profile)

    def _rarity(self, stem: str) -> float:
        """The inverse document frequency, or 0 for a stem that nothing holds."""
        found = self.searcher.doc_freq("topic", stem)
        weight = HINT if stem in words.HINTS else 1
        # A share of the items, with a floor: a word's weight is then alike in games of any size.
        return weight * log(1 / (found / len(self.items) + 0.05) + 0.2) if found else 0

    def _profile(self, place: int) -> Profile:
        return Profile(self.describe(self.items[place]), self.rarity, self._shares)

    def candidates(self, query: Query, reading: Reading, most: int) -> list[tuple[float, int]]:
        """The BM25 score and the place of the items that hold its phrases and any of its words."""
        wanted = reading.stems or {stem for sense in reading.senses for stem in sense}
        clauses = [(tantivy.Occur.Must, _phrase(phrase)) for phrase in query.phrases]
        clauses += [_optional(stem) for stem in sorted(wanted) if " " not in stem]
        if not clauses:
            return []
        hits = self.searcher.search(tantivy.Query.boolean_query(clauses), most, False).hits
        places = self.searcher.fast_field_values("place", [address for _, address in hits])
        return [(hit[0], place) for hit, place in zip(hits, cast(list[int], places), strict=True)]


@lru_cache(5_000)
def _optional(stem: str) -> tuple[tantivy.Occur, tantivy.Query]:
    return tantivy.Occur.Should, tantivy.Query.term_query(_SCHEMA, "topic", stem, "freq")


def _phrase(stems: list[str]) -> tantivy.Query:
    if len(stems) == 1:
        return tantivy.Query.term_query(_SCHEMA, "wording", stems[0])
    return tantivy.Query.phrase_query(_SCHEMA, "wording", [*stems])


def _document(
    place: int, passage: Passage, counts: Counter[str], uses: Counter[str]
) -> tantivy.Document:
    """Also `counts` the passages that hold each word, and the `uses` of each stem."""
    title, text = words.split(passage.title), words.split(passage.text)
    other = words.split(" ".join((*passage.names, *passage.also)))
    counts.update({*title, *text, *other})
    heading, body, aliases = (" ".join(map(words.stem, part)) for part in (title, text, other))
    uses.update(f"{heading} {body} {aliases}".split())
    document = tantivy.Document()
    document.add_unsigned("place", place)
    document.add_text("topic", f"{heading} {heading} {heading} {aliases} {aliases} {body}")
    document.add_text("wording", heading)
    document.add_text("wording", body)
    return document
