"""Errors with graded passages, as MiningNet learns from them."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from stackhint.core.text import letters
from stackhint.hintminer.quoting import quote
from stackhint.hintminer.reading import PassageReading, first_statement, read_answer
from stackhint.posts.sentences import parse_post
from stackhint.query.plan import error_lookup
from stackhint_export.cases import Case, Corpus, pasted_blocks
from stackhint_export.data import LABELS

_GRADED_ANSWERS = 5


class _GradedThread(msgspec.Struct):
    question_id: int
    grades: dict[str, int]  # by `passage_key`
    block: int | None = None  # which block of the question holds the error, unless the title does


@dataclass(frozen=True, eq=False)
class GradedError:
    origin: str
    question: str
    causes: tuple[str, ...]
    passages: list[PassageReading]
    grades: list[float]


def graded_error(case: Case) -> GradedError:
    """Threads on other errors are many and easy to tell, so one of them is enough."""
    others = [thread for thread in case.threads if thread.question_id not in case.same | case.useful]
    passages, grades = [], []
    for thread in (thread for thread in case.threads if thread not in others[1:]):
        for answer in thread.answers:
            post = parse_post(answer.body)
            for reading in read_answer(answer, post).passages:
                pointed = first_statement(post, reading.passage) or reading.spans
                hint = quote(post, reading.passage, pointed, answer.answer_id, thread.site)
                passages.append(reading)
                grades.append(case.grade(hint) if hint else 0)
    return GradedError(case.origin, case.asked.lookup.question, case.asked.lookup.causes, passages, grades)


def passage_key(answer_id: int, opening: str) -> str:
    """By its first sentence, so that a grade outlives most changes to the splitting."""
    return f"{zlib.crc32(f'{answer_id} {letters(opening)[:60]}'.encode()):08x}"[:5]


def graded_threads(corpus: Corpus) -> Iterator[GradedError]:
    """A thread's own passages, graded for someone else who has its error."""
    for line in msgspec.json.Decoder(_GradedThread).decode_lines((LABELS / "passages.jsonl").read_bytes()):
        thread, grades = corpus[line.question_id], {}
        lookup = error_lookup(thread.plain_title if line.block is None else pasted_blocks(thread)[line.block])
        for answer in thread.best_answers(_GRADED_ANSWERS):
            post = parse_post(answer.body)
            for reading in read_answer(answer, post).passages:
                opening = post.sentences[reading.spans[0]].text if reading.spans else reading.passage.code
                if (key := passage_key(answer.answer_id, opening)) in line.grades:
                    grades[reading] = float(line.grades[key])
        yield GradedError("threads", lookup.question, lookup.causes, [*grades], [*grades.values()])
