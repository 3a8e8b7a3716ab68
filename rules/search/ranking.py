"""Scores how well a passage answers a query. docs/search.md explains the signals."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import log, sqrt
from operator import mul
from sys import intern
from typing import NamedTuple

from cardsite.text import fold
from rules.search import words
from rules.search.reading import Reading

# BM25F: what one occurrence counts in each part of a passage, and how soon more stop helping.
TITLE, NAME, ALSO, OPENING, TEXT = 2.5, 2.0, 0.8, 1.1, 0.5
SATURATION, USUAL_WORDS = 1.2, 50

# What a word is worth for its BM25F score, for each `also` phrase, in a mention, and early on.
WORDS, ASKED_OFTEN, MENTIONED, FIRST_SENTENCE = 6.1, 4.1, 1.25, 0.85
# How much of a passage's wording is taken from its title and `also` phrases, and not its text.
AS_ASKED = 0.7

# What each signal is worth: `python -m tests.rules.search.quality fit` prints these.
MATCHED, ADJACENT, COVERAGE, ID, WORDING = 0.58, 1.12, 2.38, 1.26, 0.75
WHOLE_TITLE, WHOLE_NAME, LIKE_A_QUESTION, PART_OF_A_QUESTION = 0.78, 0.42, 2.54, -2.44
SAME_TURN_OF_PHRASE, NAMED_MODE = 0.80, 1.56
# Not fitted: just a term or a title must give its passage, the base game comes before a mode,
# and of two passages that match alike, the one that others lead to comes first.
DEFINES, VERBATIM, OTHER_MODE, CITED = 8.0, 8.0, -2.0, 0.1
_LEAST_SCORE = 0.1  # scores are compared by their ratio


class Signals(NamedTuple):
    """What speaks for a passage. Its score is their weighted sum."""

    matched: float = 0
    adjacent: float = 0
    coverage: float = 0
    id: float = 0
    wording: float = 0
    whole_title: float = 0
    whole_name: float = 0
    like_a_question: float = 0
    part_of_a_question: float = 0
    same_turn_of_phrase: float = 0
    named_mode: float = 0
    defines: float = 0
    verbatim: float = 0
    other_mode: float = 0
    cited: float = 0

    @property
    def score(self) -> float:
        return float(sum(map(mul, self, WEIGHTS)))


WEIGHTS = Signals(
    *(MATCHED, ADJACENT, COVERAGE, ID, WORDING, WHOLE_TITLE, WHOLE_NAME, LIKE_A_QUESTION),
    *(PART_OF_A_QUESTION, SAME_TURN_OF_PHRASE, NAMED_MODE, DEFINES, VERBATIM, OTHER_MODE, CITED),
)


class Passage(NamedTuple):
    title: str
    text: str
    names: Sequence[str] = ()  # what it defines
    also: Sequence[str] = ()  # how players ask for it
    id: str = ""
    mentions: Sequence[str] = ()  # the words by which other texts lead to it
    mode: Sequence[str] = ()  # if it isn't of the base game: the words that name its mode


@lru_cache(64)  # a profile reads each text more than once
def _telling(text: str) -> list[str]:
    return words.telling(words.stems(text))


class Profile:
    """A passage as weights. Its labels are its title, then its names, then each `also` phrase."""

    def __init__(
        self,
        passage: Passage,
        rarity: Callable[[str], float],
        shares: Mapping[str, float] | None = None,
    ) -> None:
        """`shares` gives each stem's share of all the words in the index."""
        self.weights = _word_weights(passage)
        self._lifts = _lifts(passage, shares) if shares else {}
        self._mode = [set(words.pairs(stems) or stems) for stems in map(words.stems, passage.mode)]
        self.pairs = set(map(intern, words.pairs(_telling(passage.text))))
        self.id = set(words.stems(passage.id))
        self._cited = log(max(len(passage.mentions), 1))
        self.standing = CITED * self._cited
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
        return max(self.signals(query).score, _LEAST_SCORE) if query.weight else 1

    def signals(self, query: Reading) -> Signals:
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
        is_named = any(phrase <= query.said or phrase <= query.turns for phrase in self._mode)
        title, name, defines, like, part = self._likeness(shared, query.weight)
        adjacent = sum(query.pairs[pair] for pair in self.pairs.intersection(query.pairs))
        lift = sum(self._lifts[stem] for stem in self._lifts.keys() & query.said)
        return Signals(
            matched=total / query.weight,
            adjacent=adjacent / query.weight,
            coverage=topics / max(query.topics, 1),
            id=len(self.id & query.stems) / max(len(self.id), 1),
            wording=lift / sqrt(len(query.said) or 1),
            whole_title=title,
            whole_name=name,
            like_a_question=like,
            part_of_a_question=part,
            same_turn_of_phrase=self._most_turns(query.turns) / len(query.turns),
            named_mode=is_named,
            defines=defines,
            verbatim=query.text in self.headings,
            other_mode=bool(self._mode) and not is_named,
            cited=self._cited,
        )

    def _likeness(self, shared: dict[int, float], asked: float) -> tuple[float, ...]:
        title = name = defines = cosine = part = 0.0
        for label, weight in shared.items():
            size = self.label_sizes[label]
            whole, share = weight / size if weight < size else 1.0, weight / asked
            if label > self.names:
                if whole * share > cosine:
                    cosine = whole * share
                if share > part:
                    part = share
            elif label == 0:
                title = whole
            elif whole > 0.6 and share > 0.85:
                defines = max(defines, (whole * share) ** 4)
            elif whole > 0.85:
                name = max(name, share)
        return title, name, defines, sqrt(cosine), part

    def _most_turns(self, turns: set[str]) -> int:
        labels: tuple[int, ...] = ()
        for turn in self.labels_saying.keys() & turns:
            labels += self.labels_saying[turn]
        return max(map(labels.count, labels)) if labels else 0


def _lifts(passage: Passage, shares: Mapping[str, float]) -> dict[str, float]:
    """How much likelier each word is here than anywhere, as a logarithm. Small words count too."""
    likelihoods: dict[str, float] = defaultdict(float)
    asked = " ".join((passage.title, *passage.also))
    for text, weight in ((asked, AS_ASKED), (passage.text, 1 - AS_ASKED)):
        stems = words.stems(text)
        for stem in stems:
            likelihoods[stem] += weight / len(stems)
    return {intern(stem): log(1 + each / shares[stem]) for stem, each in likelihoods.items()}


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
