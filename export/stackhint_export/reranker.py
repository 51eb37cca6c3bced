"""Exports the reranker, and fits the judge that weighs it with the evidence of a title's words."""

import json
import logging
import re
import tempfile
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from stackhint.models.records import RERANKER
from stackhint.models.runtime import OnnxRunner
from stackhint.query.plan import error_lookup
from stackhint.search.evidence import Evidence, evidence
from stackhint.search.judge import WEIGHTS_FILE, wordings
from stackhint.search.reranker import closeness
from stackhint.sources.indexing.local_writer import write_index
from stackhint.sources.local_index import LocalSource
from stackhint_export import package
from stackhint_export.data import read_threads, split_of
from stackhint_export.encoder import Encoder, tokenizer_json
from stackhint_export.graphs import encoder_files

log = logging.getLogger(__name__)


def export() -> None:
    """The base model as it is; also the tokenizer and the embedding table that all three encoders share."""
    package.write({"tokenizer.json": tokenizer_json().encode()})
    package.write(encoder_files(RERANKER, Encoder()))


def fit_judge(data: Path, errors: Path) -> None:
    """`errors` has messages, each with a pattern for the titles that are about it."""
    runner, rows, labels, weights = OnnxRunner(), [], [], []
    with tempfile.TemporaryDirectory() as folder:
        threads = (
            t for kind in ("rated", "unrated") for t in read_threads(data, kind) if split_of(t.question_id) != "test"
        )
        write_index(Path(folder), threads)
        source = LocalSource(Path(folder))
        for case in map(json.loads, errors.read_text().splitlines()):
            lookup = error_lookup(case["message"], case["language"], case["source"] or "", case["code"] or "")
            found = list(
                {thread.key: thread for search in lookup.searches for thread in source.search(search)}.values()
            )
            cosines = (
                closeness(runner, wordings(lookup), [thread.plain_title for thread in found]) if found else np.zeros(0)
            )
            right = [bool(re.search(case["title_regex"], thread.plain_title, re.IGNORECASE)) for thread in found]
            for thread, cosine, label in zip(found, cosines, right, strict=True):
                best = max(
                    evidence(lookup, thread), key=lambda e: e.wording_in_title + e.order_in_title + e.fault_named
                )
                rows.append([*best, 4 * cosine])  # scaled, so that the penalty treats it like the other columns
                labels.append(label)
                weights.append(min(1, 8 / sum(right)) if label else 1)  # a popular error counts no more than others
    model = LogisticRegression(C=1.0, max_iter=1000).fit(rows, labels, weights)
    *of_words, of_closeness = model.coef_[0].tolist()
    fitted = dict(zip(Evidence._fields, of_words, strict=True)) | {
        "closeness": 4 * of_closeness,
        "bias": model.intercept_[0],
    }
    log.info("%d threads, %d right; accuracy %.3f", len(rows), sum(labels), model.score(rows, labels))
    package.write(
        {WEIGHTS_FILE: json.dumps({name: round(value, 3) for name, value in fitted.items()}, indent=1).encode()}
    )
