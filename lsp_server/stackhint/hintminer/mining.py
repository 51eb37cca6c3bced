"""From threads to a hint: filter the sentences, build the context, decode, compose."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from stackhint.assort.supervised import Answered, score_sentences, select
from stackhint.core.report import Hint
from stackhint.core.threads import Answer, Thread
from stackhint.hintminer.advice import steer
from stackhint.hintminer.composing import as_hint, consensus
from stackhint.hintminer.context import ANSWERS_PER_THREAD, Source, leading_sentences, read_source
from stackhint.hintminer.decoding import decode
from stackhint.hintminer.filters import ensemble_sentences
from stackhint.models.runner import Runner
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_content

Read = Callable[[Answer], Post]
Group = tuple[list[Source], float]  # a thread's context, and its log-odds


def kept_sentences(runner: Runner, sentence_filter: str, answered: Answered) -> list[int]:
    if sentence_filter == "assort":
        return [at for at, chosen in enumerate(select(score_sentences(runner, [answered])[0])) if chosen]
    return ensemble_sentences(answered.post) if sentence_filter == "ensemble" else leading_sentences(answered.post)


def context(runner: Runner, thread: Thread, read: Read, sentence_filter: str) -> list[Source]:
    """The thread's best answers that have something to quote. With no votes to go by, all are rivals."""
    voted = any(answer.score or answer.is_accepted for answer in thread.answers)
    sources: list[Source] = []
    for answer in thread.best_answers():
        if len(sources) == ANSWERS_PER_THREAD * (1 if voted else 2):
            break
        post = read(answer)
        if any(map(is_content, post.sentences)):
            kept = kept_sentences(runner, sentence_filter, Answered(thread.plain_title, thread.tags, post))
            sources.append(read_source(answer, post, kept))
    return sources


def mine(runner: Runner, question: str, groups: Sequence[Group]) -> Hint | None:
    """MiningNet alone, which also decides between the threads."""
    filled = [(sources, prior) for sources, prior in groups if sources]
    if not filled:
        return None
    return as_hint(
        consensus(decode(runner, question, [sources for sources, _ in filled], [prior for _, prior in filled]))
    )


def mine_advice(runner: Runner, question: str, language: str, groups: Sequence[Group]) -> Hint | None:
    """For threads that are all known to be on the question: MiningNet reads each, and the best advice wins."""
    hypotheses = [
        replace(hypothesis, probability=hypothesis.probability * math.exp(prior))
        for sources, prior in groups
        if sources
        for hypothesis in decode(runner, question, [sources], [0])
    ]
    steered = steer(runner, question, language, hypotheses)
    # Quotes from two threads would be about two different programs.
    thread = next((sources for sources, _ in groups if steered and steered[0].source in sources), [])
    return as_hint(consensus([hypothesis for hypothesis in steered if hypothesis.source in thread]))
