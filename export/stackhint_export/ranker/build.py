"""Fits all that chooses a hint, and prints how well it does on cases that it has not met."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.hintminer.evidence import SIGNALS, scene_of
from stackhint.hintminer.mining import ranker_kind
from stackhint.models.runner import Runner
from stackhint.models.runtime import OnnxRunner
from stackhint.search.judge import Match, judge_all
from stackhint_export import cases, package
from stackhint_export.data import learnable_threads, read_corpus
from stackhint_export.ranker.boosting import as_file
from stackhint_export.ranker.judging import fit_judge
from stackhint_export.ranker.ranking import (
    Graded,
    by_example,
    figures,
    fit_ranker,
    graded,
    shown_grades,
    table_of,
)

log = logging.getLogger(__name__)
KINDS = ("errors", "questions", "untitled")
# The least share of hints, and of alternatives, that must help; each threshold is the lowest that gives it.
_THRESHOLD_ORIGINS = ("log", "everyday", "the guide's examples", "typed")
_PRECISION = {"errors": (0.72, 0.53), "questions": (0.62, 0.6)}


def _thresholds(chances: Mapping[Graded, Floats], kind: str) -> tuple[float, float]:
    steps = np.arange(0.1, 0.9, 0.01).tolist()
    of_hints, of_alternatives = _PRECISION[kind]
    for_hint = next(step for step in steps if figures(chances, (step, 1))["precision"] >= of_hints)
    alternative = (s for s in steps if figures(chances, (for_hint, s))["alternatives_precision"] >= of_alternatives)
    return for_hint, next(alternative, 1)


def _report(chances: Mapping[Graded, Floats], thresholds: Sequence[float]) -> None:
    for origin in sorted({example.case.origin for example in chances}):
        part = {example: row for example, row in chances.items() if example.case.origin == origin}
        if origin.startswith("untitled"):
            rouge = np.mean(
                [
                    sum(shown_grades(example, row, thresholds, abstain=False)[:1]) / cases.FIXES
                    for example, row in part.items()
                ]
            )
            log.info("  %d cases, %s: ROUGE-2 %.3f", len(part), origin, rouge)
        else:
            log.info("  %d cases, %s: %s", len(part), origin, figures(part, thresholds))


def judged(runner: Runner, data: Path, kind: str, seed: int) -> dict[cases.Case, list[Match]]:
    """Fits the judge, which the ranker stands on. Untitled threads have none of their own."""
    if kind == "errors":
        given = list(cases.error_cases(data, read_corpus(data)))
    else:
        learnable = {thread.question_id: thread for thread in learnable_threads(data)}
        if kind == "untitled":
            return {case: judge_all(runner, case.asked, case.threads) for case in cases.untitled_cases(learnable)}
        given = cases.question_cases(learnable)
    files, matches = fit_judge(runner, given, kind, seed)
    package.write(files)
    return matches


def _for_thresholds(chances: Mapping[Graded, Floats]) -> dict[Graded, Floats]:
    return {e: row for e, row in chances.items() if e.case.origin in _THRESHOLD_ORIGINS}


def _ablate(errors: Sequence[Graded], seed: int) -> None:
    """Each shows a hint as often as the whole ranker does."""
    table, first = table_of(errors), next(example for example in errors if example.candidates)
    scene = scene_of(first.case.asked, first.candidates, first.encoded)
    groups = {"nothing": set[str]()} | {name: {*signal(scene, first.candidates[0])} for name, signal in SIGNALS.items()}
    by_vectors = {name for name in table.rows[0] if name.startswith(("closeness_to", "agreement", "closest_rival"))}
    groups["anything from MiningNet"] = groups["MiningNet's chooser and grader"] | by_vectors
    groups["the guide's causes, or the grader that reads them"] = groups["the guide's causes"] | {"grade"}
    shown = 0.0
    for group, left_out in groups.items():
        chances = by_example(errors, fit_ranker(table, seed, left_out).held_out)
        shown = shown or figures(chances, _thresholds(_for_thresholds(chances), "errors"))["shown"]
        threshold = float(np.quantile([row.max(initial=0) for row in chances.values()], 1 - shown))
        log.info("without %s: %s", group, figures(chances, (threshold, 1)))


def _fit(runner: Runner, matches: Mapping[cases.Case, Sequence[Match]], kind: str, seed: int) -> list[Graded]:
    unmet = (case for case in matches if not case.for_miningnet and ranker_kind(case.asked, case.threads) == kind)
    examples = [graded(runner, case, matches[case]) for case in unmet]
    ranker = fit_ranker(table_of(examples), seed)
    chances = by_example(examples, ranker.held_out)
    thresholds = _thresholds(_for_thresholds(chances), kind) if kind in _PRECISION else (0.5, 0.5)
    package.write({f"ranker-{kind}.npz": as_file(ranker.trees, *thresholds)})
    log.info("%s, at thresholds of %.2f and %.2f:", kind, *thresholds)
    _report(chances, thresholds)
    return examples


def build(data: Path, seed: int, kinds: Sequence[str]) -> None:
    runner = OnnxRunner()
    for kind in kinds:
        _fit(runner, judged(runner, data, kind, seed), kind, seed)


def ablate(data: Path, seed: int) -> None:
    runner = OnnxRunner()
    _ablate(_fit(runner, judged(runner, data, "errors", seed), "errors", seed), seed)
