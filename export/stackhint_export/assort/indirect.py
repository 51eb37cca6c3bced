"""Scores ASSORT_IS with the models that `stackhint install indirect` made."""

import logging
import time
from pathlib import Path

from stackhint.assort import indirect, supervised
from stackhint.models.runtime import OnnxRunner
from stackhint_export.assort.build import figures
from stackhint_export.assort.examples import as_published, read_lines
from stackhint_export.data import split_of

log = logging.getLogger(__name__)


def evaluate(data: Path, count: int = 100) -> None:
    test = as_published([line for line in read_lines(data) if split_of(line.question_id) == "test"])
    test = [test[at * len(test) // count] for at in range(count)]
    answers = [supervised.Answered(example.title, example.tags, example.post) for example in test]
    scorer, start = indirect.IndirectScorer(), time.perf_counter()
    scores = scorer.scores(answers)
    log.info(
        "ASSORT_IS, %.1f s an answer: %s",
        (time.perf_counter() - start) / count,
        figures(test, scores, scorer.threshold),
    )
    log.info("ASSORT_S on the same answers: %s", figures(test, supervised.score_sentences(OnnxRunner(), answers)))
