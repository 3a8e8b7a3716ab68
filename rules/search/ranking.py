"""Scores how well a passage answers a query. docs/search.md explains the signals."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import log, sqrt
from sys import intern
from typing import NamedTuple

from cardsite.text import fold
from rules.search import words
from rules.search.reading import Reading

# BM25F: what one occurrence counts in each part of a passage, and how soon more stop helping.
TITLE, NAME, ALSO, OPENING, TEXT = 2.5, 2.0, 0.8, 1.1, 0.5
SATURATION, USUAL_WORDS = 1.2, 50

# What each signal is worth, fitted to the tuning questions and others like them.
WORDS, ASKED_OFTEN, MENTIONED, FIRST_SENTENCE = 6.1, 4.1, 1.25, 0.85
COVERAGE, ADJACENT, ID, WHOLE_TITLE, WHOLE_NAME, CITED = 2.2, 0.95, 1.1, 0.75, 0.45, 0.23
LIKE_A_QUESTION, PART_OF_A_QUESTION, SAME_TURN_OF_PHRASE = 4.3, -3.4, 2.4
# Not fitted: asking for just a term or a title must give its passage.
DEFINES, VERBATIM = 8.0, 8.0


class Passage(NamedTuple):
    title: str
    text: str
    names: Sequence[str] = ()  # what it defines
    also: Sequence[str] = ()  # how players ask for it
    id: str = ""
    mentions: Sequence[str] = ()  # the words by which other texts lead to it


@lru_cache(64)  # a profile reads each text more than once
def _telling(text: str) -> list[str]:
    return words.telling(words.stems(text))


class Profile:
    """A passage as weights. Its labels are its title, then its names, then each `also` phrase."""

    def __init__(self, passage: Passage, rarity: Callable[[str], float]) -> None:
        self.weights = _word_weights(passage)
        self.pairs = set(map(intern, words.pairs(_telling(passage.text))))
        self.id = set(words.stems(passage.id))
        self.standing = CITED * log(max(len(passage.mentions), 1))
        self.names = len(passage.names)
        self.headings = {fold(text) for text in (passage.title, *passage.names)}
        self.label_sizes: list[float] = []
        labels_with, labels_saying = defaultdict(list), defaultdict(list)
        for label, text in enumerate((passage.title, *passage.names, *passage.also)):
            stems = _telling(text)
            self.label_sizes.append(sum(map(rarity, set(stems))))
            for each in {*stems, *words.pairs(stems)}:
                labels_with[each].append(label)
            for turn in words.turns_of_phrase(words.stems(text)):
                labels_saying[intern(turn)].append(label)
        self.labels_with = {intern(each): tuple(labels) for each, labels in labels_with.items()}
        self.labels_saying = {turn: tuple(labels) for turn, labels in labels_saying.items()}

    def score(self, query: Reading) -> float:
        if not query.weight:
            return 1
        weights, total, topics = self.weights, 0.0, 0
        shared: dict[int, float] = {}  # by label: the weight of the query's words that it holds
        for sense in query.senses:
            best, best_stem = 0.0, ""
            for stem in sense:
                if stem in weights and (worth := sense[stem] * weights[stem]) > best:
                    best, best_stem = worth, stem
            if best:
                total += best
                topics += best_stem in query.stems
                for label in self.labels_with.get(best_stem, ()):
                    shared[label] = shared.get(label, 0) + sense[best_stem]
        for pair in self.pairs.intersection(query.pairs):
            total += ADJACENT * query.pairs[pair]
        return (
            total / query.weight
            + COVERAGE * topics / max(query.topics, 1)
            + ID * len(self.id & query.stems) / max(len(self.id), 1)
            + self._likeness(shared, query.weight)
            + SAME_TURN_OF_PHRASE * self._most_turns(query.turns) / len(query.turns)
            + self.standing
            + VERBATIM * (query.text in self.headings)
        )

    def _likeness(self, shared: dict[int, float], asked: float) -> float:
        title = name = cosine = part = 0.0
        for label, weight in shared.items():
            size = self.label_sizes[label]
            whole, share = weight / size if weight < size else 1.0, weight / asked
            if label > self.names:
                if whole * share > cosine:
                    cosine = whole * share
                if share > part:
                    part = share
            elif label == 0:
                title = WHOLE_TITLE * whole
            elif whole > 0.6 and share > 0.85:
                name = max(name, DEFINES * (whole * share) ** 4)
            elif whole > 0.85:
                name = max(name, WHOLE_NAME * share)
        return title + name + LIKE_A_QUESTION * sqrt(cosine) + PART_OF_A_QUESTION * part

    def _most_turns(self, turns: set[str]) -> int:
        labels: tuple[int, ...] = ()
        for turn in self.labels_saying.keys() & turns:
            labels += self.labels_saying[turn]
        return max(map(labels.count, labels)) if labels else 0


def _word_weights(passage: Passage) -> dict[str, float]:
    opening, _, rest = passage.text.partition("\n")
    brevity = min(2 / (1 + passage.text.count(" ") / USUAL_WORDS), 1)
    parts = [(passage.title, TITLE), (opening, OPENING * brevity), (rest, TEXT * brevity)]
    parts += [(name, NAME / len(passage.names)) for name in passage.names]
    parts += [(phrase, ALSO) for phrase in passage.also]
    counts: dict[str, float] = defaultdict(float)
    for text, weight in parts:
        stems = _telling(text)
        for each in (*stems, *words.pairs(stems)):
            counts[each] += weight
    weights = defaultdict(float, {each: WORDS * n / (n + SATURATION) for each, n in counts.items()})
    for each, n in Counter(s for phrase in passage.also for s in set(_telling(phrase))).items():
        weights[each] += ASKED_OFTEN * n / (n + 1.5)
    for each in set(_telling(" ".join(passage.mentions))):
        weights[each] += MENTIONED
    for each in set(_telling(re.split(r"(?<=[.?!]) ", opening, maxsplit=1)[0])):
        weights[each] += FIRST_SENTENCE
    return {intern(each): weight for each, weight in weights.items()}
