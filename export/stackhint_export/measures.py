"""Quality measures, each on a scale of 0 to 1."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stackhint.core.text import grams, overlap, words


def rouge2(guess: str, gold: str) -> float:
    return overlap(grams(guess, 2), grams(gold, 2))


def bleu4(guess: str, gold: str) -> float:
    """Sentence BLEU, with add-one smoothing above unigrams."""
    precision = 1.0
    for size in range(1, 5):
        ours, smoothing = grams(guess, size), size > 1
        precision *= ((ours & grams(gold, size)).total() + smoothing) / max(1, ours.total() + smoothing)
    return math.pow(precision, 0.25) * math.exp(min(0, 1 - len(words(gold)) / max(1, len(words(guess)))))


def with_interval(rows: NDArray[Any], measure: Callable[[NDArray[Any]], float] = np.mean) -> str:
    """The measure and its 95% bootstrap interval, resampling rows."""
    draw = np.random.default_rng(0)
    samples = [measure(rows[draw.integers(len(rows), size=len(rows))]) for _ in range(1000)]
    low, high = np.percentile(samples, [2.5, 97.5])
    return f"{measure(rows):.3f} [{low:.3f}, {high:.3f}]"
