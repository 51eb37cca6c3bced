"""Runs the models over threads, and credits what they quote."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from stackhint.assort.digest import digest
from stackhint.assort.supervised import THRESHOLD, Answered, score_sentences, select
from stackhint.core import report
from stackhint.core.limits import InputError
from stackhint.core.sites import post_link, site_in
from stackhint.core.text import one_line
from stackhint.core.threads import Answer, Owner, Thread
from stackhint.hintminer.mining import Group, context, mine, mine_advice
from stackhint.models.inputs import Floats
from stackhint.models.runner import Runner
from stackhint.posts.harm import post_warning, warning_for
from stackhint.posts.sentences import Post, parse_post
from stackhint.query.lookup import Lookup
from stackhint.search.finder import Found
from stackhint.search.judge import SURE
from stackhint.search.reranker import closeness

_OPENING_BLOCKS = 4
_PRIOR_BY_DISTANCE = (0.0, -0.25, -0.5)
_WEB_LINK = re.compile(r"https?://[\w.-]+(?:/[\w%./~+-]*)?")


def _web_link(link: str | None) -> str | None:
    return link if link and _WEB_LINK.fullmatch(link) else None


@dataclass(slots=True)
class Reporter:
    """Made for one report, so that each post is parsed once."""

    runner: Runner
    sentence_filter: str
    given: bool = False  # the threads came from the caller, so their ids may be made up
    posts: dict[str, Post] = field(default_factory=dict)

    def read(self, answer: Answer) -> Post:
        if answer.body not in self.posts:
            try:
                self.posts[answer.body] = parse_post(answer.body)
            except InputError:
                if self.given:
                    raise
                self.posts[answer.body] = Post([], [])  # one post past a limit does not cost the user the others
        return self.posts[answer.body]

    def plain_hint(self, question: str, threads: Sequence[Thread]) -> report.Hint | None:
        """MiningNet alone. Titles, where all threads have one, say which is nearest."""
        titles = [thread.plain_title for thread in threads]
        priors = (
            (10 * closeness(self.runner, [question], titles)).tolist()
            if len(titles) > 1 and all(titles)
            else [0] * len(titles)
        )
        contexts = [context(self.runner, thread, self.read, self.sentence_filter) for thread in threads]
        return mine(self.runner, question, list(zip(contexts, priors, strict=True)))

    def _harmless(self, thread: Thread) -> Thread:
        safe = [a for a in thread.best_answers(5) if a.score >= 0 and not post_warning(self.read(a), _OPENING_BLOCKS)]
        return msgspec.structs.replace(thread, answers=safe) if safe else thread

    def helpful_hint(self, lookup: Lookup, found: Found) -> report.Hint | None:
        """Threads on an error share its cause. Threads on a question may not, unless they are linked."""
        asks_for_it = warning_for([lookup.question]) is not None or "force" in lookup.question.lower()
        best, groups = found.matches[0], list[Group]()
        for match in found.matches:
            distance = found.distance(match)
            trusted = distance < 2 or (lookup.phrasings and match.odds >= min(SURE, best.odds - 1))
            if trusted or not any(sources for sources, _ in groups):
                thread = match.thread if asks_for_it else self._harmless(match.thread)
                prior = match.rank - best.rank + _PRIOR_BY_DISTANCE[distance]
                groups.append((context(self.runner, thread, self.read, self.sentence_filter), prior))
        return mine_advice(self.runner, lookup.question, lookup.language, groups)

    def scores(self, threads: Sequence[Thread]) -> list[Floats]:
        answers = [Answered(t.plain_title, t.tags, self.read(answer)) for t in threads for answer in t.answers]
        return score_sentences(self.runner, answers)

    def _answer(self, site: str | None, answer: Answer, scores: Floats | None, threshold: float) -> report.Answer:
        owner, sentences = answer.owner or Owner(), []
        if scores is not None:
            rows = zip(self.read(answer).sentences, scores.tolist(), select(scores, threshold), strict=True)
            sentences = [
                report.Sentence(sentence.text, round(score, 4), selected) for sentence, score, selected in rows
            ]
        return report.Answer(
            answer_id=answer.answer_id,
            link=post_link(site, "a", answer.answer_id) if site else None,
            author=one_line(html.unescape(owner.display_name or "")) or None,
            author_link=_web_link(owner.link),
            license=one_line(answer.content_license or "") or None,
            score=answer.score,
            accepted=answer.is_accepted,
            sentences=sentences,
            body=None if scores is None else answer.body,
            warning=None if scores is None else post_warning(self.read(answer)),
        )

    def threads(
        self, threads: Sequence[Thread], scores: Sequence[Floats] | None, threshold: float = THRESHOLD
    ) -> list[report.Thread]:
        """With no scores, the credits alone."""
        rows, reported = iter(scores or []), []
        for thread in threads:
            site = site_in(thread.link or "") if self.given else thread.site
            answers = [(answer, next(rows, None)) for answer in thread.answers]
            scored = [(answer, self.read(answer), row) for answer, row in answers if row is not None]
            reported.append(
                report.Thread(
                    question_id=thread.question_id,
                    title=thread.plain_title,
                    link=_web_link(thread.link) or (post_link(site, "q", thread.question_id) if site else None),
                    site=site or thread.site,
                    tags=[one_line(tag) for tag in thread.tags],
                    score=thread.score,
                    digest=digest(thread.plain_title, scored),
                    answers=[self._answer(site, a, row, threshold) for a, row in answers],
                )
            )
        return reported
