"""A thread in up to five sentences: summative, on the question, agreed between answers, and not repeating."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.report import Point
from stackhint.core.threads import Answer
from stackhint.posts.centrality import similarities, term_counts
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_content, looks_ahead, looks_back

SENTENCES = 5
_CANDIDATES = 60
_REPEATS = 0.6  # cosine


@dataclass(frozen=True)
class Weights:
    """Beside ASSORT's score, whose weight is 1. Chosen on validation threads of the summary data."""

    relevance: float = 0.5
    agreement: float = 0.45
    length: float = 0.35
    votes: float = 0.1
    dangling: float = 0.15
    repetition: float = 0.3


def digest(title: str, answers: Sequence[tuple[Answer, Post, Floats]]) -> list[Point]:
    weights = Weights()
    pool = [
        (
            float(score),
            rank,
            at,
            answer,
            sentence,
            looks_back(sentence) + looks_ahead(post, sentence) + sentence.text.endswith("?"),
        )
        for rank, (answer, post, scores) in enumerate(answers)
        for at, (sentence, score) in enumerate(zip(post.sentences, scores, strict=True))
        if is_content(sentence)
        and 3 < len(sentence.text.split()) <= 70
        and post.blocks[sentence.block].kind != "heading"
    ]
    pool = sorted(pool, key=lambda entry: -entry[0])[:_CANDIDATES]
    if not pool:
        return []
    scores, ranks, _, owners, sentences, dangling = zip(*pool, strict=True)
    cosines = similarities(term_counts([title, *(sentence.text for sentence in sentences)]))
    relevance, cosines = cosines[0, 1:], cosines[1:, 1:]
    agreement = (cosines * np.not_equal.outer(ranks, ranks)) @ scores
    votes = np.log1p([max(0, answer.score) for answer in owners])
    merit = (
        np.array(scores)
        + weights.relevance * relevance
        + weights.agreement * agreement / max(1e-6, agreement.max())
        + weights.length * np.minimum(1, [len(sentence.text.split()) / 25 for sentence in sentences])
        + weights.votes * votes / max(1, votes.max())
        - weights.dangling * np.array(dangling)
    )
    chosen: list[int] = []
    repetition = np.zeros(len(pool))
    while len(chosen) < SENTENCES and (repetition < _REPEATS).any():
        chosen.append(int(np.where(repetition < _REPEATS, merit - weights.repetition * repetition, -np.inf).argmax()))
        repetition = np.maximum(repetition, cosines[chosen[-1]])
        repetition[chosen[-1]] = 1
    return [
        Point(owners[at].answer_id, sentences[at].text, owners[at].score)
        for at in sorted(chosen, key=lambda at: pool[at][1:3])
    ]
