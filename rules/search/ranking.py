"""Scores how well a passage answers a query."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from rules.search import words

# One word of a query: the stems that may stand for it, each with its weight.
Sense = dict[str, float]

# What one occurrence counts in each part of a passage.
TITLE, NAME, ALSO, OPENING, TEXT = 2.5, 2.0, 0.8, 1.1, 0.5
SATURATION, USUAL_WORDS = 1.2, 50
# The bonus for a query that says just what one label says.
TITLE_MATCH, NAME_MATCH, ALSO_MATCH = 0.7, 1.0, 0.7


class Passage(NamedTuple):
    title: str
    text: str
    names: Sequence[str] = ()  # what it defines
    also: Sequence[str] = ()  # how players ask for it


class Profile:
    """A passage as weights. Its labels are its title, its names and each `also` phrase."""

    def __init__(self, passage: Passage, rarity: Callable[[str], float]) -> None:
        counts: dict[str, float] = defaultdict(float)
        self.labels_with: dict[str, list[int]] = defaultdict(list)
        self.labels: list[tuple[float, float]] = []  # the bonus, and the words' total rarity

        def count(text: str, weight: float) -> list[str]:
            stems = words.telling(words.stems(text))
            for each in (*stems, *words.pairs(stems)):
                counts[each] += weight
            return stems

        labels = [(passage.title, TITLE, TITLE_MATCH)]
        labels += [(name, NAME / len(passage.names), NAME_MATCH) for name in passage.names]
        labels += [(phrase, ALSO, ALSO_MATCH) for phrase in passage.also]
        for text, weight, bonus in labels:
            stems = count(text, weight)
            for each in {*stems, *words.pairs(stems)}:
                self.labels_with[each].append(len(self.labels))
            self.labels.append((bonus, sum(map(rarity, set(stems)))))
        opening, _, rest = passage.text.partition("\n")
        brevity = 2 / (1 + passage.text.count(" ") / USUAL_WORDS)
        count(opening, OPENING * min(brevity, 1))
        count(rest, TEXT * min(brevity, 1))
        self.weights = {each: n / (n + SATURATION) for each, n in counts.items()}

    def score(self, senses: Sequence[Sense], pairs: Mapping[str, float]) -> float:
        """BM25F over words and adjacent pairs, plus the likeness of the nearest label.

        Each word of the query that the passage lacks costs a share of that.
        """
        weights, score, matched = self.weights, 0.0, 0
        shared: dict[int, float] = {}
        for sense in senses:
            best, in_labels = 0.0, {}
            for stem, weight in sense.items():
                if stem in weights:
                    best = max(best, weight * weights[stem])
                    for label in self.labels_with.get(stem, ()):
                        in_labels.setdefault(label, weight)
            score, matched = score + best, matched + bool(best)
            for label, weight in in_labels.items():
                shared[label] = shared.get(label, 0) + weight
        for pair, weight in pairs.items():
            score += weight * weights.get(pair, 0)
        likeness = 0.0
        for label, weight in shared.items():
            bonus, size = self.labels[label]
            likeness = max(likeness, bonus * weight * sqrt(weight / max(size, weight)))
        return (score + likeness) * sqrt(matched / max(len(senses), 1))
