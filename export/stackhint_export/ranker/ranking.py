"""Fits the ranker, and measures it by cross-validation."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.report import Hint
from stackhint.hintminer.candidates import Candidate, read_candidates
from stackhint.hintminer.evidence import passage_evidence, scene_of
from stackhint.hintminer.mining import choose, quoted
from stackhint.hintminer.miningnet import Encoded
from stackhint.models.runner import Runner
from stackhint.posts.reader import PostReader
from stackhint.search.judge import Match
from stackhint_export.cases import FIXES, HELPS, Case
from stackhint_export.ranker.boosting import Fitted, Table, fit
from stackhint_export.ranker.judging import fold_of

_ROUNDS = 350


@dataclass(frozen=True, eq=False)
class Graded:
    """A case as the ranker meets it."""

    case: Case
    candidates: list[Candidate]
    encoded: Encoded
    hints: list[Hint | None]
    grades: list[float]


def graded(runner: Runner, case: Case, matches: Sequence[Match]) -> Graded:
    candidates, encoded = read_candidates(runner, case.asked, matches, PostReader(), lambda *_: None)
    hints = [quoted(runner, candidate, encoded) for candidate in candidates]
    return Graded(case, candidates, encoded, hints, [case.grade(hint) if hint else 0 for hint in hints])


def table_of(examples: Sequence[Graded]) -> Table:
    scenes = (scene_of(e.case.asked, e.candidates, e.encoded) for e in examples if e.candidates)
    rows = [row for scene in scenes for row in passage_evidence(scene)]
    return Table(
        rows,
        [grade / FIXES for example in examples for grade in example.grades],
        [fold_of(e.case) for e in examples for _ in e.candidates],
    )


def fit_ranker(table: Table, seed: int, left_out: Collection[str] = ()) -> Fitted:
    names = [name for name in table.rows[0] if name.removesuffix("_from_best") not in left_out]
    return fit(table, names, _ROUNDS, seed)


def by_example(examples: Sequence[Graded], chances: Floats) -> dict[Graded, Floats]:
    return dict(zip(examples, np.split(chances, np.cumsum([len(e.candidates) for e in examples])), strict=False))


def shown_grades(example: Graded, chances: Floats, thresholds: Sequence[float], *, abstain: bool = True) -> list[float]:
    """The grades of the hint and its alternatives."""
    hint_of = dict(zip(example.candidates, example.hints, strict=True))
    hints = choose(example.case.asked, example.candidates, chances, thresholds, hint_of.__getitem__, abstain=abstain)
    return [example.case.grade(hint) for hint in hints]


def figures(chances: Mapping[Graded, Floats], thresholds: Sequence[float]) -> dict[str, float]:
    """As `acceptance.py advice` defines them."""
    shown = [(example.case.best, shown_grades(example, row, thresholds)) for example, row in chances.items()]
    shares = {
        "shown": [bool(grades) for _, grades in shown],
        "precision": [grades[0] >= HELPS for _, grades in shown if grades],
        "helps": [sum(grades[:1]) >= HELPS for best, grades in shown if best],
        "fixes": [FIXES in grades[:1] for best, grades in shown if best == FIXES],
        "fixes_in_3": [FIXES in grades for best, grades in shown if best == FIXES],
        "alternatives_precision": [grade >= HELPS for _, grades in shown for grade in grades[1:]],
    }
    return {name: round(sum(rows) / max(1, len(rows)), 3) for name, rows in shares.items()}
