"""Which sentences of a passage MiningNet may point at: the setting `hintFilter`."""

import math

import numpy as np

from stackhint.assort.supervised import Answered, score_sentences, select
from stackhint.core.arrays import Floats
from stackhint.core.threads import Thread
from stackhint.models.runner import Runner
from stackhint.posts.centrality import lexrank, similarities, term_counts
from stackhint.posts.sentences import Post

_MOST_SENTENCES = 80


def _by_divergence(counts: Floats, count: int) -> list[int]:
    """Greedily, the sentences whose words together are distributed most like the whole post's."""
    whole = (counts.sum(0) + 0.01) / (counts.sum(0) + 0.01).sum()
    chosen: list[int] = []
    for _ in range(count):
        trial = counts + counts[chosen].sum(0) + 0.01
        divergence = (whole * np.log(whole * trial.sum(1, keepdims=True) / trial)).sum(1)
        divergence[chosen] = np.inf
        chosen.append(int(divergence.argmin()))
    return chosen


def _topic_weights(counts: Floats, count: int) -> Floats:
    sentences, strengths, _ = np.linalg.svd(counts, full_matrices=False)
    weights: Floats = np.linalg.norm(sentences[:, :count] * strengths[:count], axis=1)
    return weights


def ensemble_sentences(post: Post) -> list[int]:
    """The paper's filter: the union of what LexRank, KL and LSA each find important."""
    counts = term_counts([sentence.text for sentence in post.sentences[:_MOST_SENTENCES]])
    count = min(4, math.ceil(len(counts) / 2))
    rankings = (lexrank(similarities(counts)), _topic_weights(counts, count))
    best = {int(at) for ranking in rankings for at in np.argsort(-ranking, kind="stable")[:count]}
    return sorted(best | set(_by_divergence(counts, count)))


def kept_sentences(runner: Runner, name: str, thread: Thread, post: Post) -> list[int] | None:
    """None keeps them all."""
    if name == "opening" or not post.sentences:
        return None
    if name == "ensemble":
        return ensemble_sentences(post)
    (scores,) = score_sentences(runner, [Answered(thread.plain_title, thread.tags, post)])
    return [at for at, chosen in enumerate(select(scores)) if chosen]
