"""ASSORT_S: scores every sentence of some answers, and selects the summative ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stackhint.assort.question_type import type_probabilities
from stackhint.assort.reading import read_answer
from stackhint.core.arrays import Floats
from stackhint.models.inputs import padded
from stackhint.models.records import ASSORT_ENCODER, ASSORT_HEADS
from stackhint.models.runner import Runner
from stackhint.posts.sentences import Post

THRESHOLD = 0.32  # summaries of validation answers then keep about half of the sentences
_ANSWERS_PER_RUN = 16


class Answered(NamedTuple):
    title: str
    tags: list[str]
    post: Post


def _score(runner: Runner, answers: Sequence[Answered]) -> list[Floats]:
    readings = [read_answer(*answer) for answer in answers]
    vectors = iter(runner.encode(ASSORT_ENCODER, [window for reading in readings for window in reading.windows]))
    sentences, _ = padded([np.concatenate([next(vectors)[1:] for _ in reading.windows]) for reading in readings])
    features, mask = padded([reading.features for reading in readings])
    types = np.stack([type_probabilities(answer.title) for answer in answers])
    scores = runner.run(ASSORT_HEADS, {"sentences": sentences, "features": features, "mask": mask, "types": types})
    return [row[: len(reading.features)] for row, reading in zip(scores, readings, strict=True)]


def score_sentences(runner: Runner, answers: Sequence[Answered]) -> list[Floats]:
    prose = [answer for answer in answers if answer.post.sentences]
    runs = (_score(runner, prose[at : at + _ANSWERS_PER_RUN]) for at in range(0, len(prose), _ANSWERS_PER_RUN))
    scores = (row for run in runs for row in run)
    return [next(scores) if answer.post.sentences else np.zeros(0, np.float32) for answer in answers]


def select(scores: Floats, threshold: float = THRESHOLD) -> list[bool]:
    """An answer with prose always gets its best sentence."""
    return [bool(score >= threshold or at == scores.argmax()) for at, score in enumerate(scores)]


@dataclass(slots=True)
class SupervisedScorer:
    runner: Runner
    threshold: float = THRESHOLD
    batch: int = _ANSWERS_PER_RUN

    def scores(self, answers: Sequence[Answered]) -> list[Floats]:
        return score_sentences(self.runner, answers)
