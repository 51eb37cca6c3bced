"""The result types. All text is plain, with inline code in backticks, except `Answer.body`."""

from typing import Literal

from msgspec import Struct

Status = Literal["ok", "noMatch", "unavailable", "throttled"]


class Span(Struct, rename="camel"):
    answer_id: int
    text: str


class Hint(Struct, rename="camel", omit_defaults=True):
    text: str
    spans: list[Span]
    sources: list[int]
    code: str | None = None
    code_answer_id: int | None = None
    code_continues: bool = False
    warning: str | None = None


class Sentence(Struct):
    text: str
    score: float
    selected: bool


class Answer(Struct, rename="camel"):
    answer_id: int
    link: str | None
    author: str | None
    author_link: str | None
    license: str | None
    score: int
    accepted: bool
    sentences: list[Sentence]
    body: str | None  # the post's HTML, untrusted
    warning: str | None


class Thread(Struct, rename="camel"):
    question_id: int
    title: str
    link: str | None
    site: str
    tags: list[str]
    score: int
    digest: list[Span]
    answers: list[Answer]


class Report(Struct, rename="camel", omit_defaults=True):
    status: Status
    queries: list[str]
    hint: Hint | None
    threads: list[Thread]
    message: str | None = None
    stale: bool = False  # an expired result, served because no fresh one could be had
    needs_network: bool = False  # nothing is known yet, and the caller forbade a search

    def quoted(self) -> list[tuple[Thread, Answer]]:
        """The answers that the hint quotes, for its credits."""
        posts = [(thread, answer) for thread in self.threads for answer in thread.answers]
        sources = self.hint.sources if self.hint else []
        return [next(post for post in posts if post[1].answer_id == source) for source in sources]
