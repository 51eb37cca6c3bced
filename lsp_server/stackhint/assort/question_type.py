"""Conceptual, how-to or bug-fixing: a calibrated linear SVM over a title's hashed n-grams."""

import zlib
from functools import cache
from itertools import pairwise

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.text import stem, words
from stackhint.models.files import checked_path

TYPES = ("bug-fixing", "conceptual", "how-to")
WEIGHTS_FILE = "question-type.npy"
_BUCKETS = 4096


def title_vector(title: str) -> Floats:
    """Its last element is always 1, for the intercept."""
    tokens = ["^", *map(stem, words(title)), "?" if title.endswith("?") else "$"]
    faults = ["!" for token in tokens if token.endswith(("error", "exception"))]
    vector = np.zeros(_BUCKETS + 1, np.float32)
    for gram in [*tokens, *faults, *map(" ".join, pairwise(tokens))]:
        vector[zlib.crc32(gram.encode()) % _BUCKETS] = 1
    vector /= np.linalg.norm(vector)
    vector[-1] = 1
    return vector


@cache
def _weights() -> Floats:
    weights: Floats = np.load(checked_path(WEIGHTS_FILE))
    return weights


def type_probabilities(title: str, weights: Floats | None = None) -> Floats:
    """Training gives its own `weights`."""
    odds = np.exp((_weights() if weights is None else weights) @ title_vector(title))
    probabilities: Floats = odds / odds.sum()
    return probabilities
