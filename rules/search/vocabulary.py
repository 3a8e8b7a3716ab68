"""The words that an index holds, for completing and correcting what was typed."""

from bisect import bisect_left
from collections import Counter
from heapq import nlargest

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.search.words import FILLERS, stem

COMPLETIONS = 4


class Vocabulary:
    def __init__(self, counts: Counter[str]) -> None:
        self.counts = counts
        self.words = sorted(word for word in counts if stem(word) not in FILLERS)

    def starting(self, prefix: str) -> list[str]:
        first = bisect_left(self.words, prefix)
        return self.words[first : bisect_left(self.words, prefix + "\U0010ffff", first)]

    def completions(self, prefix: str) -> list[str]:
        return nlargest(COMPLETIONS, self.starting(prefix), key=self.counts.__getitem__)

    def correction(self, word: str) -> str:
        """The commonest of the nearest words, or nothing. Short words get less leeway."""
        if len(word) < 4 or not word.isalpha():
            return ""
        # A short word with another first letter is another word: "walk" is no slip for "talk".
        choices = self.words if len(word) >= 7 else self.starting(word[0])
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips)
        return min(near, key=lambda each: (each[1], -self.counts[each[0]]))[0] if near else ""
