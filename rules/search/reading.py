"""Puts a query in the words of one index: synonyms, corrections and completions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from rules.search import words
from rules.search.query import Query
from rules.search.vocabulary import Vocabulary

# One word of a query: the stems that may stand for it, each with its weight.
Sense = dict[str, float]

# How much a word counts when it stands in for the one that was typed.
SYNONYM_OF_KNOWN_WORD, CORRECTION = 0.9, 0.7
SHORTEST_ABBREVIATION = 4


@dataclass
class Reading:
    text: str = ""
    turns: set[str] = field(default_factory=set)
    senses: list[Sense] = field(default_factory=list)
    weight: float = 0
    topics: int = 0  # how many of the senses are more than hints
    stems: set[str] = field(default_factory=set)  # of those senses
    pairs: dict[str, float] = field(default_factory=dict)
    corrections: dict[str, str] = field(default_factory=dict)
    said: set[str] = field(default_factory=set)  # every stem, and what stands in for unknown ones


class Reader:
    def __init__(
        self,
        counts: Counter[str],
        rarity: Callable[[str], float],
        synonyms: Iterable[tuple[str, str]],
    ) -> None:
        self.rarity = rarity
        # By a player's first word: all their words, and what those mean.
        self.synonyms: dict[str, list[tuple[list[str], Sense]]] = defaultdict(list)
        for said, meant in synonyms:
            if (stems := words.stems(said)) and (sense := self._meaning(stems, meant)):
                self.synonyms[stems[0]].append((stems, sense))
                counts.update(words.split(said) if len(stems) == 1 else ())
        self.vocabulary = Vocabulary(counts)
        self.correction = lru_cache(2_000)(self.vocabulary.correction)
        self.completion = lru_cache(2_000)(self._completion)

    def _meaning(self, said: list[str], meant: str) -> Sense:
        share = SYNONYM_OF_KNOWN_WORD if len(said) == 1 and self.rarity(said[0]) else 1
        sense: Sense = {}
        for choice in meant.split(","):
            stems = words.telling(words.stems(choice))
            if stems and all(map(self.rarity, stems)):
                sense |= {stem: share * self.rarity(stem) / len(stems) for stem in stems}
                sense |= dict.fromkeys(words.pairs(stems), share * max(map(self.rarity, stems)))
        return sense

    def _completion(self, prefix: str) -> Sense:
        """Each completion counts as the commonest does, or the rarest would always win."""
        found = [words.stem(word) for word in self.vocabulary.completions(prefix)]
        sense: Sense = {}
        for stem in found:
            sense |= self._sense([stem], 0)
        return dict.fromkeys(sense, min(sense.values(), default=0))

    def _sense(self, stems: list[str], place: int) -> Sense:
        stem = stems[place]
        weight = 0 if stem in words.FILLERS else self.rarity(stem)
        sense = {stem: weight} if weight else {}
        for said, meant in self.synonyms.get(stem, ()):
            if stems[place : place + len(said)] == said:
                sense = meant | sense
        return sense

    def read(self, query: Query, known: Set[str]) -> Reading:
        """The stems that are `known` are never taken for typos."""
        reading = Reading(query.text, query.turns, said=set(query.stems))
        strongest = []
        for place, (word, stem) in enumerate(zip(query.words, query.stems, strict=True)):
            sense = self._sense(query.stems, place)
            if not sense and stem not in known and stem not in words.FILLERS:
                being_typed = query.unfinished and place == len(query.words) - 1
                sense = self._guess(word, being_typed, reading)
            elif not sense and query.unfinished and len(query.words) == 1 and stem in words.FILLERS:
                sense = self.completion(word)
            if sense and sense not in reading.senses:
                strongest.append(max(sense, key=sense.__getitem__))
                topics = sense.keys() - words.HINTS
                reading.senses.append(sense)
                reading.weight += sense[strongest[-1]]
                reading.topics += bool(topics)
                reading.stems |= topics
                if not self.rarity(stem):
                    reading.said.add(strongest[-1])
        for first, second in pairwise(strongest):
            reading.pairs[f"{first} {second}"] = self.rarity(first) + self.rarity(second)
        return reading

    def _guess(self, word: str, being_typed: bool, reading: Reading) -> Sense:
        if being_typed and (sense := self.completion(word)):
            return sense
        if correction := self.correction(word):
            reading.corrections[word] = correction
            sense = self._sense([words.stem(correction)], 0)
            return {stem: CORRECTION * weight for stem, weight in sense.items()}
        return self.completion(word) if len(word) >= SHORTEST_ABBREVIATION else {}
