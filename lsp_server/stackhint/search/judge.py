"""Decides which of a search's threads are about this error or question, and which is best."""

import json
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from stackhint.errors.lookup import Lookup
from stackhint.errors.origin import language_fit
from stackhint.models.files import checked_path
from stackhint.models.runner import Runner
from stackhint.search.evidence import Evidence, evidence, share
from stackhint.search.reranker import closeness
from stackhint.text import terms, words
from stackhint.threads import Thread

WEIGHTS_FILE = "judge.json"
SURE = 2.0  # log-odds at which no further search is made
_RERANKED = 12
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
    return 0.3 * math.log1p(max(0, thread.score)) - 0.02 * age - (thread.score < 0)


def _judge_error(runner: Runner, lookup: Lookup, threads: Sequence[Thread]) -> list[Match]:
    weights = _weights()
    by_words = [(weights["bias"] + max(map(_weigh, evidence(lookup, thread))), thread) for thread in threads]
    # The model reads only the threads that it could still lift over the line.
    hopeful = [(odds, thread) for odds, thread in by_words if odds + 0.85 * weights["closeness"] > 0]
    hopeful = sorted(hopeful, key=lambda pair: -pair[0] - _standing(pair[1]))[:_RERANKED]
    cosines = closeness(runner, wordings(lookup), [thread.plain_title for _, thread in hopeful]).tolist() if hopeful else []
    judged = [(odds + weights["closeness"] * cosine, thread) for (odds, thread), cosine in zip(hopeful, cosines, strict=True)]
    return [Match(thread, odds, odds + _standing(thread)) for odds, thread in judged]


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
