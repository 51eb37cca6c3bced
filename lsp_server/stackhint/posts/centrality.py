"""Sentences as bags of terms, and how central each is among the others."""

from collections.abc import Sequence

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.text import terms


def term_counts(texts: Sequence[str]) -> Floats:
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(term, len(columns)) for term in terms(text)] for text in texts]
    return np.array([np.bincount(np.array(row, int), minlength=len(columns) + 1) for row in rows], np.float32)


def similarities(counts: Floats) -> Floats:
    """TF-IDF cosines between the rows."""
    weighted = counts * np.log(1 + len(counts) / np.maximum(1, (counts > 0).sum(0)), dtype=np.float32)
    weighted /= np.maximum(1e-6, np.linalg.norm(weighted, axis=1, keepdims=True))
    cosines: Floats = weighted @ weighted.T
    return cosines


def lexrank(cosines: Floats) -> Floats:
    """PageRank over the similarity graph, scaled to a mean of 1."""
    links = (cosines > 0.1) + np.eye(len(cosines)) * 1e-6
    walk = links / links.sum(1, keepdims=True)
    return np.linalg.solve(np.eye(len(links)) - 0.85 * walk.T, np.full(len(links), 0.15)).astype(np.float32)
