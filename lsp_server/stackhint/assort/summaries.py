"""Threads to their summaries: each answer's key sentences, and the thread's digest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from stackhint.assort.digest import digest
from stackhint.assort.supervised import Answered, select
from stackhint.core.arrays import Floats
from stackhint.core.job import Job
from stackhint.core.report import Point, ScoredSentence
from stackhint.core.threads import Thread
from stackhint.posts.harm import post_warning
from stackhint.posts.reader import PostReader
from stackhint.posts.sentences import Post


class Scorer(Protocol):
    threshold: float

    def scores(self, answers: Sequence[Answered]) -> list[Floats]:
        """For each answer, a score for each sentence."""


class AnswerSummary(NamedTuple):
    sentences: list[ScoredSentence]
    warning: str | None


class ThreadSummary(NamedTuple):
    digest: list[Point]
    answers: list[AnswerSummary]


@dataclass(frozen=True, slots=True)
class Summarizer:
    scorer: Scorer
    read: PostReader
    job: Job

    def summarize(self, threads: Sequence[Thread]) -> list[ThreadSummary]:
        self.job.check()
        answered = [Answered(t.plain_title, t.tags, self.read(answer)) for t in threads for answer in t.answers]
        scores = iter(self.scorer.scores(answered))
        return [self._of_thread(thread, [next(scores) for _ in thread.answers]) for thread in threads]

    def _of_thread(self, thread: Thread, scores: list[Floats]) -> ThreadSummary:
        scored = [(answer, self.read(answer), row) for answer, row in zip(thread.answers, scores, strict=True)]
        return ThreadSummary(
            digest(thread.plain_title, scored), [self._of_answer(post, row) for _, post, row in scored]
        )

    def _of_answer(self, post: Post, scores: Floats) -> AnswerSummary:
        rows = zip(post.sentences, scores.tolist(), select(scores, self.scorer.threshold), strict=True)
        sentences = [ScoredSentence(sentence.text, round(score, 4), selected) for sentence, score, selected in rows]
        return AnswerSummary(sentences, post_warning(post))
