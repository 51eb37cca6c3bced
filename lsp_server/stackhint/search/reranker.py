"""How close titles are in meaning to the error or question, which stays on this machine."""

from collections.abc import Sequence

import numpy as np

from stackhint.models.passages import Floats, whole_text
from stackhint.models.records import RERANKER
from stackhint.models.runner import Runner

_QUESTION_TOKENS, _TITLE_TOKENS = 64, 40


def closeness(runner: Runner, questions: Sequence[str], titles: Sequence[str]) -> Floats:
    """Each title's highest cosine with any wording of the question."""
    passages = [*(whole_text(q, _QUESTION_TOKENS) for q in questions), *(whole_text(t, _TITLE_TOKENS) for t in titles)]
    vectors = np.concatenate(runner.encode(RERANKER, passages))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines: Floats = (vectors[len(questions) :] @ vectors[: len(questions)].T).max(1)
    return cosines
