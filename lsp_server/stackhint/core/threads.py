"""Threads as every source hands them over: shaped like Stack Exchange API questions."""

import html
from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct

from stackhint.core.sites import DEFAULT_SITE
from stackhint.core.text import one_line

LARGEST_ID = 2**53  # what JavaScript, and so also SQLite, holds exactly
_YEAR_3000 = 32_503_680_000
Number = Annotated[int, Meta(ge=-LARGEST_ID, le=LARGEST_ID)]


class Owner(Struct, omit_defaults=True):
    display_name: str | None = None  # entity-encoded
    link: str | None = None


class Answer(Struct, omit_defaults=True):
    answer_id: Number
    body: str
    score: Number = 0
    is_accepted: bool = False
    owner: Owner | None = None
    content_license: str | None = None
    creation_date: Number | None = None
    last_edit_date: Number | None = None

    @property
    def date(self) -> str | None:
        """The day when it was last edited, or else written, as in 2019-03-04."""
        seconds = self.last_edit_date or self.creation_date or 0
        return datetime.fromtimestamp(seconds, UTC).date().isoformat() if 0 < seconds < _YEAR_3000 else None


class Thread(Struct, omit_defaults=True):
    question_id: Number
    title: str  # entity-encoded
    body: str = ""
    tags: list[str] = []
    score: Number = 0
    link: str | None = None
    creation_date: Number | None = None
    answers: list[Answer] = []
    answer_count: int | None = None  # for a search result, which may come without its answers
    duplicate_of: list[Number] = []
    duplicates: list[Number] = []  # questions closed in favour of this one
    linked: list[int] = []
    site: str = DEFAULT_SITE

    def __post_init__(self) -> None:
        if self.linked:  # read out of posts' text, where people mistype them
            self.linked = [other for other in self.linked if 0 < other <= LARGEST_ID]

    @property
    def plain_title(self) -> str:
        return one_line(html.unescape(self.title))

    @property
    def key(self) -> tuple[str, int]:
        """Ids collide between sites."""
        return self.site, self.question_id

    def best_answers(self, count: int | None = None) -> list[Answer]:
        """The accepted answer, then the rest by votes."""
        return sorted(self.answers, key=lambda answer: (not answer.is_accepted, -answer.score))[:count]
