"""Decides which of a search's threads are about this error or question, and which is best."""

import json
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from stackhint.core.text import terms, words
from stackhint.core.threads import Thread
from stackhint.models.files import checked_path
from stackhint.models.runner import Runner
from stackhint.query.lookup import Lookup
from stackhint.query.origin import language_fit
from stackhint.search.evidence import Evidence, evidence, share
from stackhint.search.reranker import closeness

WEIGHTS_FILE = "judge.json"
SURE = 2.0  # log-odds at which no further search is made
_RERANKED = 12
_LENIENCE = 0.7  # the fit counts each right thread for less when an error has many, which lowers its odds
_YEAR = 365.25 * 86_400


@dataclass(frozen=True, slots=True)
class Match:
    thread: Thread
    odds: float  # log-odds that it is about the same fault; above 0 it may be shown
    rank: float  # also weighs what makes it a good thread to read


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(checked_path(WEIGHTS_FILE).read_bytes()))


def _weigh(found: Evidence) -> float:
    return sum(_weights()[name] * value for name, value in found._asdict().items())


def wordings(lookup: Lookup) -> list[str]:
    return list(dict.fromkeys([lookup.question, *map(str, lookup.phrasings)]))


def _standing(thread: Thread) -> float:
    age = (time.time() - thread.creation_date) / _YEAR if thread.creation_date else 10
    answers = thread.answer_count or len(thread.answers)
    return (
        0.3 * math.log1p(max(0, thread.score))
        + 0.4 * math.log(min(10, max(1, answers)))
        - 0.02 * age
        - (thread.score < 0)
    )


def _generality(found: Evidence) -> float:
    """A title that says the error and little else heads a thread about its usual causes."""
    return 2 * found.title_explained + 1.5 * found.names_in_title + 2 * found.order_in_title + 0.5 * found.same_language


def _judge_error(runner: Runner, lookup: Lookup, threads: Sequence[Thread]) -> list[Match]:
    weights = _weights()

    def match(thread: Thread, found: Evidence, cosine: float) -> Match:
        odds = weights["bias"] + _LENIENCE + _weigh(found) + weights["closeness"] * cosine
        return Match(thread, odds, min(odds, SURE) + 0.2 * odds + _generality(found) + _standing(thread))

    # The model reads only the threads that it could still lift over the line.
    by_words = [(thread, max(evidence(lookup, thread), key=_weigh)) for thread in threads]
    hopeful = [pair for pair in by_words if match(*pair, 0.85).odds > 0]
    hopeful = sorted(hopeful, key=lambda pair: -match(pair[0], pair[1], 0.7).rank)[:_RERANKED]
    cosines = (
        closeness(runner, wordings(lookup), [thread.plain_title for thread, _ in hopeful]).tolist() if hopeful else []
    )
    return [match(thread, found, cosine) for (thread, found), cosine in zip(hopeful, cosines, strict=True)]


def _judge_question(runner: Runner, lookup: Lookup, threads: Sequence[Thread]) -> list[Match]:
    cosines = closeness(runner, [lookup.question], [thread.plain_title for thread in threads]).tolist()
    matches = []
    for thread, cosine in zip(threads, cosines, strict=True):
        covered = share(terms(lookup.question), {*terms(" ".join([thread.plain_title, *thread.tags]))})
        odds = 12 * (cosine + 0.15 * covered - 0.66)
        same_title = words(thread.plain_title) == words(lookup.question)
        fit = language_fit(lookup.language, thread.tags)
        matches.append(Match(thread, odds, odds + 0.6 * _standing(thread) + 0.7 * fit + 5 * same_title))
    return matches


def judge(runner: Runner, lookup: Lookup, threads: Sequence[Thread]) -> list[Match]:
    """The threads that may be shown."""
    if not threads:
        return []
    return [m for m in (_judge_error if lookup.phrasings else _judge_question)(runner, lookup, threads) if m.odds > 0]
