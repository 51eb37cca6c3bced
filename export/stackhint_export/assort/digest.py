"""Scores the thread digest on TechSumBench, beside LexRank."""

import html
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from stackhint.assort.digest import POINTS
from stackhint.assort.summaries import Summarizer
from stackhint.assort.supervised import SupervisedScorer
from stackhint.core.job import Job
from stackhint.core.threads import Answer, Thread
from stackhint.models.runtime import OnnxRunner
from stackhint.posts.centrality import lexrank, similarities, term_counts
from stackhint.posts.reader import PostReader
from stackhint_export.measures import with_interval

log = logging.getLogger(__name__)
_CODE = "[code snippet]"
_KINDS = ("rouge1", "rouge2", "rougeLsum")


def rouge(summary: Sequence[str], references: Sequence[Sequence[str]]) -> list[float]:
    """F-measures with stemming, averaged over the references."""
    scorer = RougeScorer(_KINDS, use_stemmer=True)
    scores = [scorer.score("\n".join(reference), "\n".join(summary)) for reference in references]
    return [float(np.mean([score[kind].fmeasure for score in scores])) for kind in _KINDS]


def _ours(runner: OnnxRunner, case: dict[str, Any]) -> list[str]:
    answers = [
        Answer(
            at,
            "".join("<pre>...</pre>" if s == _CODE else f"<p>{html.escape(s)}</p>" for s in answer["sentences"]),
            answer.get("score") or 0,
        )
        for at, answer in enumerate(case["answers"])
    ]
    summarizer = Summarizer(SupervisedScorer(runner), PostReader(), Job())
    (summary,) = summarizer.summarize([Thread(1, html.escape(case["query"]), answers=answers)])
    return [point.text for point in summary.digest]


def _lexrank(case: dict[str, Any]) -> list[str]:
    sentences = [sentence for answer in case["answers"] for sentence in answer["sentences"] if sentence != _CODE]
    return [sentences[at] for at in np.argsort(-lexrank(similarities(term_counts(sentences))))[:POINTS]]


def evaluate(data: Path) -> None:
    cases = [json.loads(line) for line in (data / "techsumbench.jsonl").read_text(encoding="utf-8").splitlines()]
    runner = OnnxRunner()
    for name, summaries in (("LexRank", map(_lexrank, cases)), ("digest", (_ours(runner, case) for case in cases))):
        rows = np.array([rouge(summary, case["summaries"]) for summary, case in zip(summaries, cases, strict=True)])
        log.info("%s, ROUGE-1, 2 and L: %s", name, "  ".join(map(with_interval, rows.T)))
