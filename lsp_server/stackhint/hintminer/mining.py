"""From threads to a hint: filter the sentences, build the context, decode, compose."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from stackhint.assort.supervised import Answered, score_sentences, select
from stackhint.core.report import Hint
from stackhint.core.threads import Answer, Thread
from stackhint.hintminer.advice import steer
from stackhint.hintminer.composing import as_hint, consensus
from stackhint.hintminer.context import ANSWERS_PER_THREAD, Candidate, leading_sentences, read_candidate
from stackhint.hintminer.decoding import decode
from stackhint.hintminer.filters import ensemble_sentences
from stackhint.models.runner import Runner
from stackhint.posts.harm import asks_for_harm, post_warning
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_content
from stackhint.query.lookup import Lookup
from stackhint.search.finder import Findings
from stackhint.search.judge import SURE
from stackhint.search.reranker import closeness

_OPENING_BLOCKS = 4
_PRIOR_BY_DISTANCE = (0.0, -0.25, -0.5)

Read = Callable[[Answer], Post]
Group = tuple[list[Candidate], float]  # a thread's context, and its log-odds


def kept_sentences(runner: Runner, sentence_filter: str, answered: Answered) -> list[int]:
    if sentence_filter == "assort":
        return [at for at, chosen in enumerate(select(score_sentences(runner, [answered])[0])) if chosen]
    return ensemble_sentences(answered.post) if sentence_filter == "ensemble" else leading_sentences(answered.post)


def context(runner: Runner, thread: Thread, read: Read, sentence_filter: str) -> list[Candidate]:
    """The thread's best answers that have something to quote. With no votes to go by, all are rivals."""
    voted = any(answer.score or answer.is_accepted for answer in thread.answers)
    candidates: list[Candidate] = []
    for answer in thread.best_answers():
        if len(candidates) == ANSWERS_PER_THREAD * (1 if voted else 2):
            break
        post = read(answer)
        if any(map(is_content, post.sentences)):
            kept = kept_sentences(runner, sentence_filter, Answered(thread.plain_title, thread.tags, post))
            candidates.append(read_candidate(answer, post, kept))
    return candidates


def mine(runner: Runner, question: str, groups: Sequence[Group]) -> Hint | None:
    """MiningNet alone, which also decides between the threads."""
    filled = [(candidates, prior) for candidates, prior in groups if candidates]
    if not filled:
        return None
    return as_hint(
        consensus(decode(runner, question, [candidates for candidates, _ in filled], [prior for _, prior in filled]))
    )


def mine_advice(runner: Runner, question: str, language: str, groups: Sequence[Group]) -> Hint | None:
    """For threads that are all known to be on the question: MiningNet reads each, and the best advice wins."""
    hypotheses = [
        replace(hypothesis, probability=hypothesis.probability * math.exp(prior))
        for candidates, prior in groups
        if candidates
        for hypothesis in decode(runner, question, [candidates], [0])
    ]
    steered = steer(runner, question, language, hypotheses)
    # Quotes from two threads would be about two different programs.
    thread = next((candidates for candidates, _ in groups if steered and steered[0].candidate in candidates), [])
    return as_hint(consensus([hypothesis for hypothesis in steered if hypothesis.candidate in thread]))


def plain_hint(
    runner: Runner, question: str, threads: Sequence[Thread], read: Read, sentence_filter: str
) -> Hint | None:
    """MiningNet alone. Titles, where all threads have one, say which is nearest."""
    titles = [thread.plain_title for thread in threads]
    priors = (
        (10 * closeness(runner, [question], titles)).tolist() if len(titles) > 1 and all(titles) else [0] * len(titles)
    )
    contexts = [context(runner, thread, read, sentence_filter) for thread in threads]
    return mine(runner, question, list(zip(contexts, priors, strict=True)))


def _harmless(thread: Thread, read: Read) -> Thread:
    safe = [a for a in thread.best_answers(5) if a.score >= 0 and not post_warning(read(a), _OPENING_BLOCKS)]
    return msgspec.structs.replace(thread, answers=safe) if safe else thread


def helpful_hint(runner: Runner, lookup: Lookup, findings: Findings, read: Read, sentence_filter: str) -> Hint | None:
    """Threads on an error share its cause. Threads on a question may not, unless they are linked."""
    asks_for_it = asks_for_harm(lookup.question)
    best, groups = findings.matches[0], list[Group]()
    for match in findings.matches:
        distance = findings.distance(match)
        trusted = distance < 2 or (lookup.phrasings and match.odds >= min(SURE, best.odds - 1))
        if trusted or not any(candidates for candidates, _ in groups):
            thread = match.thread if asks_for_it else _harmless(match.thread, read)
            prior = match.rank - best.rank + _PRIOR_BY_DISTANCE[distance]
            groups.append((context(runner, thread, read, sentence_filter), prior))
    return mine_advice(runner, lookup.question, lookup.language, groups)
