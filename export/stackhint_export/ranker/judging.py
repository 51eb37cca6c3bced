"""Fits the judge: the first cut, whether a thread is about the same thing, and whether it is worth reading."""

import logging
from collections.abc import Sequence
from itertools import chain

import numpy as np

from stackhint.models.runner import Runner
from stackhint.models.trees import Evidence
from stackhint.search.evidence import Result
from stackhint.search.finder import best_matches
from stackhint.search.judge import Match, first_cut, read_closely, skim
from stackhint_export.cases import Case
from stackhint_export.ranker.boosting import FOLDS, Table, as_file, fit

log = logging.getLogger(__name__)
_USEFUL_KEPT = 0.95  # the share of useful threads that must pass the judge's threshold
_ROUNDS = 250


def fold_of(case: Case) -> int:
    """Cases of one error share their threads, so they share a fold too."""
    return min(case.useful or case.same or {case.threads[0].question_id}) // 10 % FOLDS


def fit_judge(
    runner: Runner, cases: Sequence[Case], kind: str, seed: int
) -> tuple[dict[str, bytes], dict[Case, list[Match]]]:
    """Its files, and the threads that a judge which has not met a case would read for it."""
    every = {case: list(map(Result, case.threads)) for case in cases}
    quick = {case: skim(runner, case.asked, every[case]) for case in cases}
    worth = [
        np.mean([t.question_id in case.same, t.question_id in case.useful]).item()
        for case in cases
        for t in case.threads
    ]
    table = Table([*chain(*quick.values())], worth, [fold_of(case) for case in cases for _ in case.threads])
    cut = fit(table, list(table.rows[0]), _ROUNDS // 2, seed)

    pairs, rows = list[tuple[Case, Result]](), list[Evidence]()
    for case, chances in zip(cases, np.split(cut.held_out, np.cumsum([len(c.threads) for c in cases])), strict=False):
        kept = first_cut(chances)
        results, known = [every[case][at] for at in kept], [quick[case][at] for at in kept]
        pairs += [(case, result) for result in results]
        rows += read_closely(case.asked, results, known)
    folds = [fold_of(case) for case, _ in pairs]
    is_same = [result.thread.question_id in case.same for case, result in pairs]
    is_useful = [result.thread.question_id in case.useful for case, result in pairs]
    # Votes say nothing of what a thread is about, and a small site has few.
    same = fit(Table(rows, is_same, folds), [name for name in rows[0] if name != "thread_votes"], _ROUNDS, seed)
    useful = fit(Table(rows, is_useful, folds), list(rows[0]), _ROUNDS, seed)
    threshold = float(np.quantile(same.held_out[is_useful], 1 - _USEFUL_KEPT))
    log.info(
        "%s: the judge is right for %.3f of %d threads", kind, np.mean((same.held_out > 0.5) == is_same), len(rows)
    )

    matches: dict[Case, list[Match]] = {case: [] for case in cases}
    for at, (case, result) in enumerate(pairs):
        if same.held_out[at] >= threshold:
            verdicts = float(same.held_out[at]), float(useful.held_out[at])
            matches[case].append(Match(result.thread, *verdicts, rows[at], result.terms))
    files = {"same": as_file(same.trees, threshold), "useful": as_file(useful.trees), "cut": as_file(cut.trees)}
    return {f"{job}-{kind}.npz": file for job, file in files.items()}, {c: best_matches(m) for c, m in matches.items()}
