"""Steers MiningNet's hypotheses towards the sentences that state a cause or a fix.

MiningNet learns to copy an answer's first full paragraph. That is usually the point, but may be only a preamble,
or be about the asker's own program. What several answers say in general words is likelier to fit the user's.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from stackhint.core.text import terms
from stackhint.hintminer.decoding import Hypothesis
from stackhint.hintminer.quoting import Quote, fits, quote
from stackhint.models.runner import Runner
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_content, is_fragment, is_imperative, looks_ahead, looks_back
from stackhint.query.public_names import public_names
from stackhint.search.reranker import meanings

_SEARCHED_SENTENCES = 14
_COMPARED = 16

_CAUSE = re.compile(
    r"(?i)\b(?:because|means|meaning|caused?|causes|due to|reason|"
    r"(?:happens?|occurs?|thrown|raised|arises?) (?:when|if|as)|"
    r"(?:problem|issue|error|mistake) (?:here )?(?:is|was|comes|lies)|telling you|"
    r"you(?:'re|'ve| are| have| were)n?'?t? "
    r"(?:not |probably |\w+ing\b|\w+ed\b)|"
    r"you (?:forgot|missed|don't|didn't|can't|cannot|can not|probably)|"
    r"(?:returns?|is) `?(?:None|null|undefined)|looks like you|there might be)"
)
_FIX = re.compile(
    r"(?i)\b(?:you(?:'ll| will| may| might| just| also| simply)? "
    r"(?:need|must|should|have to|want|can (?:use|fix|do|just))|"
    r"(?:should|must|needs? to|has to) be|instead|solution|to (?:fix|solve|avoid|resolve)|"
    r"(?:fixed|solved) (?:it|this|by))\b"
)
_PREAMBLE = re.compile(
    r"(?i)^\(|\b(?:must|should|need to|important to) (?:first )?(?:understand|read|know)\b|^in other words"
)
_ANECDOTE = re.compile(r"\bI(?:'ve| was| had| ran| have been)\b|\b(?:[Mm]y|me|line \d+|[Yy]ou (?:may|might) want)\b")
_OWN_NAME = re.compile(r"`([^`]+)`|\b([A-Za-z]+[_.][a-z]\w+|[A-Za-z][a-z]+[A-Z]\w+)")


def _states_fix(post: Post, at: int) -> bool:
    return is_imperative(post.sentences[at]) or bool(_FIX.search(post.sentences[at].text))


def _is_advice(post: Post, at: int) -> bool:
    sentence = post.sentences[at]
    usable = is_content(sentence) and not is_fragment(post, sentence) and not sentence.text.endswith("?")
    return (
        usable
        and post.blocks[sentence.block].kind != "heading"
        and (_states_fix(post, at) or bool(_CAUSE.search(sentence.text)))
    )


def _with_fix(post: Post, kept: list[int], advice: list[int]) -> list[int]:
    """A short fix often stands just before the paragraph, or after it, with its code."""
    if any(_states_fix(post, at) or looks_ahead(post, post.sentences[at]) for at in kept):
        return kept
    fix = next((at for at in advice if _states_fix(post, at) and kept[0] - 2 <= at <= kept[-1] + 3), None)
    return sorted([*kept, fix]) if fix is not None and fits(post, [*kept, fix]) else kept


def _readings(hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """The hypothesis itself, and less likely, the answer's other paragraphs of advice."""
    post = hypothesis.candidate.post
    advice = [at for at in range(min(len(post.sentences), _SEARCHED_SENTENCES)) if _is_advice(post, at)]
    yield replace(hypothesis, sentences=_with_fix(post, hypothesis.sentences, advice))
    starts = {post.sentences[at].block: at for at in reversed(advice) if at != hypothesis.sentences[0]}
    for start in sorted(starts.values())[:3]:
        rest = [
            at
            for at in range(start, min(start + 4, len(post.sentences)))
            if post.sentences[at].block == post.sentences[start].block
        ]
        yield Hypothesis(hypothesis.candidate, _with_fix(post, rest, advice), hypothesis.probability / 4)


def _plain_merit(hypothesis: Hypothesis, quoted: Quote, question: str, language: str) -> float:
    """Log-odds, from the wording alone."""
    post, text = hypothesis.candidate.post, " ".join(quoted.texts)
    kept = [at for at in hypothesis.sentences if post.sentences[at].text in quoted.texts]
    first = post.sentences[hypothesis.sentences[0]]
    names = {inline or bare for inline, bare in _OWN_NAME.findall(text)}
    own_names = sum(not public_names(name, "module", "method", language) for name in names)
    new_terms = set(terms(text)) - {*terms(question), "error", "messag"}
    return (
        0.6 * math.log(hypothesis.probability + 1e-9)
        + (0, 1.5, 2.2)[bool(_CAUSE.search(text)) + any(_states_fix(post, at) for at in kept)]
        - 1.5 * bool(_PREAMBLE.search(text))
        - 0.3 * min(4, own_names)
        - 0.7 * bool(_ANECDOTE.search(text))
        - 1.5 * (len(new_terms) < 5)
        - 2.5 * is_fragment(post, first)
        - 0.5 * (looks_back(first) and hypothesis.sentences[0] > 0)
    )


def steer(runner: Runner, question: str, language: str, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    quoted = {
        found.texts: (_plain_merit(reading, found, question, language), reading)
        for hypothesis in sorted(hypotheses, key=lambda hypothesis: hypothesis.probability)
        for reading in reversed(list(_readings(hypothesis)))
        if (found := quote(reading.candidate, reading.sentences))
    }
    texts = sorted(quoted, key=lambda said: -quoted[said][0])[:_COMPARED]
    if not texts:
        return []
    merits, readings = zip(*(quoted[said] for said in texts), strict=True)
    vectors = meanings(runner, [question, *(" ".join(said) for said in texts)])
    cosines = vectors[1:] @ vectors.T
    others = np.array([[ours.candidate is not theirs.candidate for theirs in readings] for ours in readings])
    agreement = (cosines[:, 1:] * others).sum(1) / np.maximum(1, others.sum(1))
    odds = np.exp(3 * (np.array(merits) + 5 * cosines[:, 0] + 7 * agreement))
    return [replace(readings[at], probability=odds[at] / odds.sum()) for at in np.argsort(-odds)[:3]]
