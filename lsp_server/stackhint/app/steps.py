"""The order of the steps: threads, hint, summaries, report."""

from collections.abc import Sequence
from dataclasses import dataclass

from stackhint.app import deferred
from stackhint.app.showing import chosen_for_showing, shown_threads
from stackhint.app.source_choice import SourceChoice
from stackhint.assort.summaries import Summarizer
from stackhint.assort.supervised import SupervisedScorer
from stackhint.core.job import Job
from stackhint.core.report import Method, Report, failure
from stackhint.core.sites import PostLink, site_name
from stackhint.core.threads import Thread
from stackhint.hintminer.mining import helpful_hint, plain_hint
from stackhint.models.runner import Runner
from stackhint.posts.reader import PostReader
from stackhint.query.lookup import Lookup
from stackhint.search.finder import find, follow
from stackhint.search.judge import Match, judge


@dataclass(frozen=True, slots=True)
class Steps:
    runner: Runner
    sources: SourceChoice
    job: Job

    def look_up(self, lookup: Lookup, summaries: bool) -> Report:
        def judged(threads: Sequence[Thread]) -> list[Match]:
            self.job.check()
            return judge(self.runner, lookup, threads)

        sent: list[str] = []
        if not (findings := self.sources.first(self.job, lambda source: find(lookup, source, judged, sent))):
            return failure("noMatch", f"No thread is about this {'error' if lookup.phrasings else 'question'}.", sent)
        self.job.cut_short = not findings.complete
        self.job.check()
        read = PostReader()
        hint = helpful_hint(self.runner, lookup, findings, read, self.sources.settings.hint_filter)
        threads = chosen_for_showing([match.thread for match in findings.matches], hint)
        summarizer = self._summarizer("supervised", read) if summaries else None
        return Report("ok", sent, hint, shown_threads(threads, summarizer))

    def hint(self, lookup: Lookup, threads: Sequence[Thread]) -> Report:
        read = PostReader(strict=True)
        if not (hint := plain_hint(self.runner, lookup.question, threads, read, self.sources.settings.hint_filter)):
            return failure("noMatch", "These answers have no sentence to quote.")
        return Report("ok", [], hint, shown_threads(threads, None, given=True))

    def summarize(self, threads: Sequence[Thread], method: Method) -> Report:
        summarizer = self._summarizer(method, PostReader(strict=True))
        return Report("ok", [], None, shown_threads(threads, summarizer, given=True))

    def summarize_link(self, link: PostLink, method: Method) -> Report:
        if not (thread := self.sources.first(self.job, lambda source: follow(link, source))):
            post = f"question {link.question_id}" if link.question_id else f"answer {link.answer_id}"
            cause = "The id is wrong, or the post was deleted."
            return failure("noMatch", f"No {post} was found on {site_name(link.site)}. {cause}")
        if not thread.answers:
            return failure("noMatch", "That question has no answers yet.")
        thread.answers = sorted(thread.best_answers(), key=lambda answer: answer.answer_id != link.answer_id)
        return Report("ok", [], None, shown_threads([thread], self._summarizer(method, PostReader())))

    def _summarizer(self, method: Method, read: PostReader) -> Summarizer:
        scorer = SupervisedScorer(self.runner) if method == "supervised" else deferred.indirect_scorer()()
        return Summarizer(scorer, read, self.job)
