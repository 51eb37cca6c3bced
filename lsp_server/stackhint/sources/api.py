"""The Stack Exchange API as a source."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

from stackhint.errors.lookup import Search
from stackhint.sources.api_client import ApiClient, Page
from stackhint.sources.base import PAGE_SIZE, SourceError
from stackhint.threads import Answer, Thread

T = TypeVar("T")

# Filters are issued by the API and never change. Each is `withbody` and one more field.
WITH_ANSWERS = "!2vHqlW)1idY*y*4O4HFN67xU7kblcTDBiswJllF7ae"
WITH_CLOSED_DETAILS = "!2vHqlW)1idY*y*4O4HFN67yFvg7vfdDXn)ZlC0*rKy"


class _Original(msgspec.Struct):
    question_id: int


class _ClosedDetails(msgspec.Struct):
    original_questions: list[_Original] = []


class _Question(Thread):
    answer_count: int | None = None
    accepted_answer_id: int | None = None
    closed_details: _ClosedDetails | None = None


class _LooseAnswer(Answer):
    question_id: int = 0


def _usable(items: Sequence[object], kind: type[T]) -> list[T]:
    """One item with missing fields is passed over. If all are like that, the reply is at fault."""
    found = []
    for item in items:
        try:
            found.append(msgspec.convert(item, kind))
        except msgspec.ValidationError:
            continue
    if items and not found:
        raise SourceError("The Stack Exchange API sent posts with fields missing. Try again later, or update stackhint.")
    return found


def _questions(page: Page, site: str) -> list[_Question]:
    questions = _usable([item | {"site": site} for item in page.items or []], _Question)
    for question in questions:
        if question.closed_details:
            question.duplicate_of = [original.question_id for original in question.closed_details.original_questions]
    return questions


def _joined(ids: Sequence[int]) -> str:
    return ";".join(map(str, sorted(set(ids))))


class ApiSource:
    def __init__(self, client: ApiClient) -> None:
        self.client, self.site = client, client.settings.site

    def search(self, search: Search) -> list[Thread]:
        path, field = ("/search/advanced", "q") if search.match == "all" else ("/similar", "title")
        params = {field: search.text, "sort": "relevance", "pagesize": str(PAGE_SIZE)}
        params |= {"tagged": search.tag} if search.tag else {}
        page, _ = self.client.get(path, self.site, WITH_CLOSED_DETAILS, **params)
        questions = _questions(page, self.site)
        # An unanswered duplicate still points to its original.
        return [question for question in questions if question.answer_count != 0 or question.duplicate_of]

    def fetch(self, site: str, question_ids: Sequence[int]) -> list[Thread]:
        page, embedded = self.client.get(f"/questions/{_joined(question_ids)}", site, WITH_ANSWERS, pagesize="100")
        questions = _questions(page, site)
        lacking = [question for question in questions if not question.answers and (question.answer_count or not embedded)]
        if lacking:
            self._add_answers(site, {question.question_id: question for question in lacking})
        return list(questions)

    def _add_answers(self, site: str, questions: dict[int, _Question]) -> None:
        def add(page: Page) -> None:
            for answer in _usable(page.items or [], _LooseAnswer):
                if answer.question_id in questions:
                    questions[answer.question_id].answers.append(answer)

        page, _ = self.client.get(f"/questions/{_joined(list(questions))}/answers", site, sort="votes", pagesize="100")
        add(page)
        # The page size limits all the questions' answers together, so an accepted one may be cut off.
        missing = [
            question.accepted_answer_id
            for question in questions.values()
            if question.accepted_answer_id and not any(answer.is_accepted for answer in question.answers)
        ]
        if missing and page.has_more and self.client.requests_left:
            add(self.client.get(f"/answers/{_joined(missing)}", site, pagesize="100")[0])

    def question_of(self, site: str, answer_id: int) -> int | None:
        page, _ = self.client.get(f"/answers/{answer_id}", site)
        return next((answer.question_id for answer in _usable(page.items or [], _Original)), None)
