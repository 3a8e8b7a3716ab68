"""Fits the weights of `rules.search.ranking`, and those of `rules.search.confidence`.

The second fit ranks with the weights that are in the code, so paste the first and run it again.
"""

from typing import NamedTuple

import numpy as np

from games import registry
from rules.library import get_game
from rules.search import confidence, ranking
from rules.search.finding import RANKED, find, rule_index, synonyms
from rules.search.index import Index
from rules.search.query import Query
from tests.rules.search.quality.scoring import QUESTIONS, plain_questions, table_talk

FOLDS = 6
FITTED = ranking.Signals._fields.index("defines")  # the signals from there on are set by design
# A left-out phrase is much harder than a question: no other phrase covers its situation.
PHRASE, UNANSWERABLE = 0.1, 0.1  # what each counts, against a tuning question
RIDGE = 0.1


class Case(NamedTuple):
    query: Query
    hits: list
    answers: list[str]
    weight: float

    @property
    def right(self):
        return [hit.index.describe(hit.item).id in self.answers for hit in self.hits]


def _case(game, build, text, answers, weight):
    query = Query(text)
    return Case(query, find([game], build, query)[:RANKED], answers, weight)


def _questions():
    asked = table_talk(QUESTIONS / "table-talk-tuning.toml") + plain_questions("tuning")
    return [_case(get_game(slug), rule_index, text, answers, 1) for slug, text, answers in asked]


def _left_out_phrases(game, fold):
    """Some `also` phrases, each asked of an index that lacks them."""
    whole, kept, asked = game.keep(rule_index), [], []
    for place, passage in enumerate(map(whole.describe, whole.items)):
        left_out = passage.also[(fold + place) % FOLDS :: FOLDS]
        kept.append(passage._replace(also=[each for each in passage.also if each not in left_out]))
        asked += [(phrase, [passage.id]) for phrase in left_out]

    def build(game):
        return Index(kept, lambda passage: passage, synonyms(game))

    return [_case(game, build, text, answers, PHRASE) for text, answers in asked]


def _unanswerable(case):
    """As if the rulebook lacked the answer."""
    wrong = [hit for hit, is_right in zip(case.hits, case.right, strict=True) if not is_right]
    return case._replace(hits=wrong, weight=UNANSWERABLE)


def _newton(slope_and_rows, size):
    """Maximises a likelihood, given its gradient and rows whose products sum to its curvature."""
    weights = np.zeros(size)
    for _ in range(12):
        slope, rows = slope_and_rows(weights)
        weights += np.linalg.solve(rows.T @ rows + RIDGE * np.eye(size), slope - RIDGE * weights)
    return weights


def _fit_ranking(cases):
    """A softmax regression over each question's candidates."""
    cases = [case for case in cases if any(case.right)]
    signals = np.zeros((len(cases), RANKED, len(ranking.WEIGHTS)))
    right, absent = np.zeros(signals.shape[:2]), np.full(signals.shape[:2], -99.0)
    for row, case in enumerate(cases):
        found = [hit.index.profile(hit.place).signals(hit.reading) for hit in case.hits]
        signals[row, : len(found)], right[row, : len(found)] = found, case.right
        absent[row, : len(found)] = 0
    fixed = absent + signals[..., FITTED:] @ ranking.WEIGHTS[FITTED:]
    signals, counts = signals[..., :FITTED], np.array([[case.weight] for case in cases])

    def slope_and_rows(weights):
        chances = np.exp(signals @ weights + fixed)
        chances /= chances.sum(1, keepdims=True)
        wanted = chances * right / (chances * right).sum(1, keepdims=True)
        centred = signals - np.einsum("qc,qcs->qs", chances, signals)[:, None]
        rows = centred * np.sqrt(chances * counts)[..., None]
        return np.einsum("qc,qcs->s", (wanted - chances) * counts, signals), rows.reshape(
            -1, FITTED
        )

    return _newton(slope_and_rows, FITTED)


def _fit_confidence(evidence, right, counts):
    def slope_and_rows(weights):
        chances = _chances(evidence, weights)
        rows = evidence * np.sqrt(chances * (1 - chances) * counts)[:, None]
        return ((right - chances) * counts) @ evidence, rows

    return _newton(slope_and_rows, evidence.shape[1])


def _chances(evidence, weights):
    return 1 / (1 + np.exp(-evidence @ weights))


def _named(names, weights):
    return ", ".join(f"{name}={each:.2f}" for name, each in zip(names, weights, strict=False))


def report():
    questions = _questions()
    games = map(get_game, registry.slugs())
    phrases = [c for game in games for fold in range(FOLDS) for c in _left_out_phrases(game, fold)]
    yield "ranking: " + _named(ranking.Signals._fields, _fit_ranking(questions + phrases))

    sets = {
        "questions": questions,
        "left-out phrases": phrases,
        "unanswerable": [*map(_unanswerable, questions)],
    }
    kinds, cases = zip(*((kind, c) for kind in sets for c in sets[kind] if c.hits), strict=True)
    evidence = np.array([confidence.evidence(case.hits, case.query) for case in cases])
    right, counts = np.array([c.right[0] for c in cases]), np.array([c.weight for c in cases])
    weights = _fit_confidence(evidence, right, counts)
    yield "confidence: " + _named(confidence.Evidence._fields, weights)

    # Cross-validated. A question and its unanswerable twin share a fold.
    folds, chances = (
        np.array([len(case.query.text) % FOLDS for case in cases]),
        np.zeros(len(cases)),
    )
    for out in (folds == fold for fold in range(FOLDS)):
        weights = _fit_confidence(evidence[~out], right[~out], counts[~out])
        chances[out] = _chances(evidence[out], weights)
    for kind, asked in sets.items():
        yield f"{len(asked)} {kind}:"
        for least in (0, 0.5, 0.6, 0.65, 0.7, 0.8):
            shown = right[(np.array(kinds) == kind) & (chances >= least)]
            share = len(shown) / len(asked)
            yield f"  from {least:.2f}: {share:.0%} shown, {shown.mean():.1%} right"
