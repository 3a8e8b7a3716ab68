"""Gives totals only, so that nobody reads a question that is held back."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz

from games import registry
from rules.library import get_game
from rules.search.confidence import is_sure
from rules.search.finding import english_query, find_rules
from rules.search.query import Query

QUESTIONS = Path(__file__).parents[2] / "questions"
NEAR = 70  # of 100, with the words of both in alphabetical order


class Question(NamedTuple):
    game: str
    text: str
    answers: list[str]  # any one is right


class Totals(NamedTuple):
    asked: int
    first: int
    top_three: int
    boxes: int
    right_boxes: int

    def __str__(self):
        def share(part, whole):
            return f"{part} ({part / max(whole, 1):.1%})"

        return (
            f"{self.asked} asked, first {share(self.first, self.asked)}, "
            f"top three {share(self.top_three, self.asked)}, "
            f"box shown {share(self.boxes, self.asked)}, "
            f"and then right {share(self.right_boxes, self.boxes)}"
        )


def table_talk(path):
    games = tomllib.loads(path.read_text("utf-8"))
    return [Question(slug, *each) for slug, asked in games.items() for each in asked.items()]


def plain_questions(half):
    return [
        Question(slug, text, [answer])
        for slug in registry.slugs()
        for text, answer in _toml(f"{slug}-{half}.toml")["questions"].items()
    ]


def _toml(name):
    return tomllib.loads((QUESTIONS / name).read_text("utf-8"))


def totals(questions):
    games = {slug: get_game(slug) for slug in registry.slugs()}
    first = top_three = boxes = right_boxes = 0
    for slug, text, answers in questions:
        if not games[slug].rules.keys() >= set(answers):
            raise ValueError(f"A question of {slug} is labelled with a rule that it lacks.")
        query = english_query([games[slug]], Query(text))
        hits = find_rules([games[slug]], query)
        right = [hit.item.slug in answers for hit in hits]
        has_box = is_sure(hits, query)
        first += any(right[:1])
        top_three += any(right[:3])
        boxes += has_box
        right_boxes += has_box and right[0]
    return Totals(len(questions), first, top_three, boxes, right_boxes)


def unlike_any_phrase(questions):
    """Those that aren't worded nearly as an `also` phrase of a rule that answers them."""

    def is_near(question):
        rules = get_game(question.game).rules
        phrases = (phrase.lower() for answer in question.answers for phrase in rules[answer].also)
        return any(fuzz.token_sort_ratio(question.text.lower(), each) >= NEAR for each in phrases)

    return [question for question in questions if not is_near(question)]


def report(files):
    sets = {path.stem: table_talk(path) for path in files or sorted(QUESTIONS.glob("table-talk*"))}
    if not files:
        sets |= {half: plain_questions(half) for half in ("tuning", "held-out")}
    for name, questions in sets.items():
        yield f"{name}: {totals(questions)}"
        yield f"  unlike any phrase: {totals(unlike_any_phrase(questions))}"
