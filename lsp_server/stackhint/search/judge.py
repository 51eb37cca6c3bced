"""Decides which of a search's threads are about this error or question, and which are best to read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.threads import Thread
from stackhint.models.runner import Runner
from stackhint.models.trees import Evidence, load_trees
from stackhint.search.asked import Asked
from stackhint.search.evidence import Result, close_evidence, quick_evidence
from stackhint.search.reranker import closeness

_CLOSELY_READ = 14  # at least, of one round of searches


@dataclass(frozen=True, slots=True)
class Match:
    thread: Thread
    same: float  # the probability that it is about the same error or question
    useful: float  # the probability that one of its first answers helps
    evidence: Evidence
    asker_terms: frozenset[str]

    @property
    def is_likely(self) -> bool:
        return self.same > 0.5


def kind_of(asked: Asked) -> str:
    """Errors and questions have the same evidence, and each their own weights."""
    return "errors" if asked.is_error else "questions"


def first_cut(chances: Floats) -> list[int]:
    """The places of the results that are read closely."""
    return list(np.argsort(-chances, kind="stable")[: max(_CLOSELY_READ, len(chances) // 3)].tolist())


def read_closely(runner: Runner, asked: Asked, results: Sequence[Result], rows: Sequence[Evidence]) -> list[Evidence]:
    cosines = closeness(runner, asked.wordings, [result.title for result in results]).tolist()
    return [
        {**row, **close_evidence(asked, result, cosine)}
        for row, result, cosine in zip(rows, results, cosines, strict=True)
    ]


def _matches(runner: Runner, asked: Asked, results: Sequence[Result], rows: Sequence[Evidence]) -> list[Match]:
    rows = read_closely(runner, asked, results, rows)
    same, useful = (load_trees(f"{job}-{kind_of(asked)}").probabilities(rows).tolist() for job in ("same", "useful"))
    return [Match(result.thread, same[at], useful[at], rows[at], result.terms) for at, result in enumerate(results)]


def judge_all(runner: Runner, asked: Asked, threads: Sequence[Thread]) -> list[Match]:
    results = list(map(Result, threads))
    return _matches(runner, asked, results, [quick_evidence(asked, result) for result in results])


def judge(runner: Runner, asked: Asked, threads: Sequence[Thread]) -> list[Match]:
    """The threads that are worth reading."""
    if not threads:
        return []
    results = list(map(Result, threads))
    rows = [quick_evidence(asked, result) for result in results]
    hopeful = first_cut(load_trees(f"cut-{kind_of(asked)}").probabilities(rows))
    matches = _matches(runner, asked, [results[at] for at in hopeful], [rows[at] for at in hopeful])
    return [match for match in matches if match.same >= load_trees(f"same-{kind_of(asked)}").thresholds[0]]
