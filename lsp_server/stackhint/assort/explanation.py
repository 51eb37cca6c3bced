"""Orders the statements of a thread that explains: summative, agreed between answers, and not repeating."""

from collections.abc import Iterator, Sequence

import numpy as np

from stackhint.assort.merit import WeighedPart
from stackhint.posts.centrality import similarities, term_counts
from stackhint.posts.runs import PARAGRAPH_WORDS

_ANSWERS, _POOL = 10, 60
_REPEATS = 0.6  # cosine
# Beside ASSORT's score, whose weight is 1. Chosen on validation threads of the summary data.
_RELEVANCE, _AGREEMENT, _LENGTH, _VOTES, _DANGLING, _REPETITION = 0.5, 0.45, 0.35, 0.1, 0.15, 0.3


def further_statements(title: str, first: WeighedPart, candidates: Sequence[WeighedPart]) -> Iterator[WeighedPart]:
    """Each adds the most to those before it."""
    others = (
        c
        for c in candidates
        if c is not first
        and c.rank < _ANSWERS
        and not c.part.is_extended
        and 3 < len(c.text.split()) <= PARAGRAPH_WORDS
    )
    pool = [first, *sorted(others, key=lambda c: -c.part.score)[:_POOL]]
    scores, ranks = np.array([c.part.score for c in pool]), [c.rank for c in pool]
    cosines = similarities(term_counts([title, *(c.text for c in pool)]))
    relevance, cosines = cosines[0, 1:], cosines[1:, 1:]
    agreement = (cosines * np.not_equal.outer(ranks, ranks)) @ scores
    votes = np.log1p([c.votes for c in pool])
    merit = (
        scores
        + _RELEVANCE * relevance
        + _AGREEMENT * agreement / max(1e-6, agreement.max())
        + _LENGTH * np.minimum(1, [len(c.text.split()) / 25 / max(1, len(c.part.sentences)) for c in pool])
        + _VOTES * votes / max(1, votes.max())
        - _DANGLING * np.array([len(c.part.sentences) - 1 for c in pool])
    )
    np.fill_diagonal(cosines, 1)
    repetition = cosines[0]
    while (repetition < _REPEATS).any():
        best = int(np.where(repetition < _REPEATS, merit - _REPETITION * repetition, -np.inf).argmax())
        repetition = np.maximum(repetition, cosines[best])
        yield pool[best]
