"""The order of the steps: text, query, threads, sentences, summaries and hint, report.

Models and sources are imported where they are first needed, so that a cached result costs none of them.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

import msgspec

from stackhint import __version__
from stackhint.core import limits
from stackhint.core.job import Job
from stackhint.core.report import Report
from stackhint.core.settings import Settings
from stackhint.core.sites import PostLink, parse_link, site_name
from stackhint.core.store import Store, content_key
from stackhint.core.threads import Thread
from stackhint.models.files import ModelError, models_version
from stackhint.models.records import RECORDS
from stackhint.query.lookup import Lookup, error_lookup, is_output_or_code, question_lookup
from stackhint.sources.base import NeedsNetworkError, Source, SourceError
from stackhint.sources.local_index import LocalSource, index_files, index_folder, index_stamp

if TYPE_CHECKING:
    from stackhint.app.reporting import Reporter
    from stackhint.models.runtime import OnnxRunner

T = TypeVar("T")
Method = Literal["supervised", "indirect"]

_FRESH_SECONDS = {"ok": 7 * 86_400, "noMatch": 86_400}
_ANSWERS_SHOWN = (3, 2, 1, 1, 1)  # by the thread's rank
_NOTHING_PUBLIC = (
    "Nothing was searched for: the text has no public error wording. To search in your own words, ask a question."
)


def _failure(
    status: Literal["noMatch", "unavailable", "throttled"], message: str, queries: Sequence[str] = ()
) -> Report:
    return Report(status, list(queries), None, [], message)


def _with_answers(thread: Thread, count: int, wanted: Sequence[int]) -> Thread:
    """The best answers, and those that are wanted besides."""
    ranked = enumerate(thread.best_answers())
    answers = [answer for rank, answer in ranked if rank < count or answer.answer_id in wanted]
    return msgspec.structs.replace(thread, answers=answers)


class Pipeline:
    def __init__(self, settings: Settings, *, index: Path | None = None, store: Store | None = None) -> None:
        self.settings, self.index, self.store = settings, index or index_folder(), store or Store()
        self.loaded_runner: OnnxRunner | None = None
        self._loading = threading.Lock()

    def runner(self) -> "OnnxRunner":
        with self._loading:
            from stackhint.models.runtime import OnnxRunner

            self.loaded_runner = self.loaded_runner or OnnxRunner(allow_cuda=self.settings.device == "auto")
            return self.loaded_runner

    def warm_up(self) -> None:
        """Loads all that the first look-up would wait for."""
        self.error_lookup("NameError: name 'x' is not defined")
        self._reporter()
        list(self.sources(Job(network=False)))
        for record in RECORDS:
            self.runner().load(record)

    def error_lookup(
        self, text: str, language_id: str | None = None, source: str | None = None, code: str | int | None = None
    ) -> Lookup:
        return error_lookup(text, language_id or "", source or "", str(code or ""), self.settings.never_send)

    def question_lookup(self, text: str, language_id: str = "") -> Lookup:
        if "\n" in text.strip() and is_output_or_code(text):  # pasted, not typed
            return self.error_lookup(text, language_id)
        return question_lookup(text, language_id, self.settings.never_send)

    def look_up(self, lookup: Lookup, job: Job, *, summaries: bool = True) -> Report:
        if not lookup.searches:
            return _failure("noMatch", _NOTHING_PUBLIC)
        return self._cached((lookup, summaries), job, lookup.queries, lambda: self._look_up(lookup, job, summaries))

    def link_in(self, text: str) -> PostLink | None:
        return parse_link(text, self.settings.site)

    def summarize_link(self, text: str, job: Job, method: Method = "supervised") -> Report:
        if not (link := self.link_in(text)):
            raise limits.InputError(
                "That is neither a link to a Stack Exchange question or answer, nor a question's id."
            )
        return self._cached((link, method), job, [], lambda: (self._summarize_link(link, job, method), True))

    def summarize(self, threads: Sequence[Thread], method: Method = "supervised") -> Report:
        return self._on_given(threads, lambda reporter: self._summarize(reporter, threads, method))

    def hint(self, text: str, threads: Sequence[Thread]) -> Report:
        question = question_lookup(text[: limits.QUESTION_CHARACTERS]).question

        def compose(reporter: "Reporter") -> Report:
            if hint := reporter.plain_hint(question, threads):
                return Report("ok", [], hint, reporter.threads(threads, None))
            return _failure("noMatch", "These answers have no sentence to quote.")

        return self._on_given(threads, compose)

    def _reporter(self, *, given: bool = False) -> "Reporter":
        runner = self.runner()
        from stackhint.app.reporting import Reporter

        return Reporter(runner, self.settings.hint_filter, given)

    def _on_given(self, threads: Sequence[Thread], work: Callable[["Reporter"], Report]) -> Report:
        answers = [answer for thread in threads for answer in thread.answers]
        limits.check_size("The call", len(answers), limits.ANSWERS_PER_CALL, "answers")
        limits.check_size("The call", sum(len(answer.body) for answer in answers), limits.CHARACTERS_PER_CALL)
        try:
            return work(self._reporter(given=True))
        except ModelError as error:
            return _failure("unavailable", str(error))

    def _cached(self, what: object, job: Job, queries: list[str], work: Callable[[], tuple[Report, bool]]) -> Report:
        """`work` also says whether its report is worth keeping."""
        old = None
        try:
            s = self.settings
            sources = (s.source, s.site, s.api_url, s.opensearch_url, s.opensearch_index, index_stamp(self.index))
            key = content_key("report", __version__, models_version(), s.hint_filter, sources, what)
            # A caller that forbids the network never waits behind one that is using it.
            with self.store.turn(f"{key} {job.network}"):
                old, age = self.store.get(key, Report) or (None, 0)
                if old and age < _FRESH_SECONDS[old.status]:
                    return old
                job.check()
                report, keep = work()
                if keep:
                    self.store.put(key, report)
                return report
        except ModelError as error:
            return _failure("unavailable", str(error), queries)
        except SourceError as error:
            if old and old.status == "ok":
                why = "" if isinstance(error, NeedsNetworkError) else f" {error}"
                return msgspec.structs.replace(
                    old, stale=True, message=f"This result is {age / 86_400:.0f} days old.{why}"
                )
            failure = _failure(error.status, str(error), queries)
            failure.needs_network = isinstance(error, NeedsNetworkError)
            return failure

    def sources(self, job: Job) -> Iterator[Source]:
        chosen = self.settings.source
        if chosen == "local" or (chosen == "auto" and index_files(self.index)):
            yield LocalSource(self.index)
        if chosen == "opensearch" or (chosen == "auto" and self.settings.opensearch_url):
            from stackhint.sources.opensearch import OpenSearchSource

            yield OpenSearchSource(self.settings, job)
        if chosen in ("auto", "api"):
            from stackhint.sources.api import ApiSource
            from stackhint.sources.api_client import ApiClient

            yield ApiSource(ApiClient(self.settings, self.store, job))

    def _first(self, job: Job, attempt: Callable[[Source], T | None]) -> T | None:
        """From the first source that has it. One that fails is passed over, but then its absence is not known."""
        failure = None
        for source in self.sources(job):
            try:
                if found := attempt(source):
                    return found
            except SourceError as error:
                failure = error
        if failure:
            raise failure
        return None

    def _look_up(self, lookup: Lookup, job: Job, summaries: bool) -> tuple[Report, bool]:
        from stackhint.search.finder import find
        from stackhint.search.judge import Match, judge

        def judged(threads: Sequence[Thread]) -> list[Match]:
            job.check()
            return judge(self.runner(), lookup, threads) if threads else []

        sent: list[str] = []
        if not (found := self._first(job, lambda source: find(lookup, source, judged, sent))):
            what = "error" if lookup.phrasings else "question"
            return _failure("noMatch", f"No thread is about this {what}.", sent), True
        job.check()
        reporter = self._reporter()
        hint = reporter.helpful_hint(lookup, found)
        quoted = hint.sources if hint else []
        ranked = sorted(
            (match.thread for match in found.matches), key=lambda t: not any(a.answer_id in quoted for a in t.answers)
        )
        threads = [_with_answers(thread, count, quoted) for thread, count in zip(ranked, _ANSWERS_SHOWN, strict=False)]
        job.check()
        scores = reporter.scores(threads) if summaries else None
        return Report("ok", sent, hint, reporter.threads(threads, scores)), found.complete

    def _summarize_link(self, link: PostLink, job: Job, method: Method) -> Report:
        from stackhint.search.finder import follow

        if not (thread := self._first(job, lambda source: follow(link, source))):
            what = f"question {link.question_id}" if link.question_id else f"answer {link.answer_id}"
            cause = "The id is wrong, or the post was deleted."
            return _failure("noMatch", f"No {what} was found on {site_name(link.site)}. {cause}")
        if not thread.answers:
            return _failure("noMatch", "That question has no answers yet.")
        thread.answers = sorted(thread.best_answers(), key=lambda answer: answer.answer_id != link.answer_id)
        job.check()
        return self._summarize(self._reporter(), [thread], method)

    def _summarize(self, reporter: "Reporter", threads: Sequence[Thread], method: Method) -> Report:
        if method == "supervised":
            return Report("ok", [], None, reporter.threads(threads, reporter.scores(threads)))
        from stackhint.assort import indirect

        scores = indirect.score_sentences([reporter.read(answer) for thread in threads for answer in thread.answers])
        return Report("ok", [], None, reporter.threads(threads, scores, indirect.THRESHOLD))
