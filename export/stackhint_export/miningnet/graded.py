"""Errors with graded passages, as MiningNet learns from them."""

from dataclasses import dataclass

from stackhint.hintminer.quoting import quote
from stackhint.hintminer.reading import PassageReading, first_statement, read_answer
from stackhint.posts.sentences import parse_post
from stackhint_export.cases import Case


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
