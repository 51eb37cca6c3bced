"""What a thread's words say about whether it is about an error."""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from stackhint.core.text import stem, terms, words
from stackhint.core.threads import Thread
from stackhint.posts.plain import searchable_text
from stackhint.query.lookup import Lookup
from stackhint.query.origin import language_fit
from stackhint.query.phrasing import Phrasing
from stackhint.query.vocabulary import rarity

_EXCEPTION = re.compile(r"\b[a-z]{2,40}(?:error|exception)\b")


class Evidence(NamedTuple):
    wording_in_title: float  # the share of the fixed wording, weighed by rarity
    whole_wording_in_title: float
    rarity_in_title: float  # a title may quote only the telling end of a long message
    order_in_title: float  # the share of its word pairs
    sequence_in_title: float  # the share of its words that come in order, with anything between
    title_explained: float  # the share of the title that the error accounts for
    fault_named: float  # the title has the rule code, or an exception whose name says it all
    exception_in_title: float
    other_exception: float
    names_in_title: float
    names_missing: float
    order_in_body: float
    same_language: float
    other_language: float


def share(wanted: Iterable[str], present: Collection[str]) -> float:
    weights = {term: rarity(term) for term in wanted}
    return sum(weight for term, weight in weights.items() if term in present) / (sum(weights.values()) or 1)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(map(stem, words(text))))


def _in_order(wanted: list[str], found: list[str]) -> int:
    return sum(block.size for block in SequenceMatcher(None, wanted, found).get_matching_blocks())


def _of_phrasing(phrasing: Phrasing, lookup: Lookup, thread: Thread, body: set[tuple[str, str]]) -> Evidence:
    title, clause = thread.plain_title, " ".join(phrasing.clause)
    said, letters = set(terms(title)), "".join(words(title))
    # Titles leave out the names that stand between the fixed words, or put in their own.
    pairs = _pairs(clause) | _pairs(" ".join(phrasing.words[: len(phrasing.clause) + len(phrasing.names)]))
    stems = [stem(word) for word in words(clause)]
    count = max(1, len(stems) - 1)
    exception, code = phrasing.exception.lower(), "".join(words(phrasing.code))
    has_exception = exception not in ("", "error", "exception") and exception in letters
    names = terms(" ".join(phrasing.names))
    wording, named, fit = share(terms(clause), said), share(names, said), language_fit(lookup.language, thread.tags)
    return Evidence(
        wording_in_title=wording,
        whole_wording_in_title=wording > 0.99,
        rarity_in_title=min(1, sum(map(rarity, said.intersection(terms(" ".join(phrasing.words))))) / 20),
        sequence_in_title=_in_order(stems, [stem(word) for word in words(title)]) / max(1, len(stems)),
        order_in_title=min(1, len(pairs & _pairs(title)) / count),
        title_explained=share(said, {*terms(f"{phrasing} {lookup.language} {lookup.library} error exception")}),
        fault_named=(has_exception and phrasing.names_the_fault) or (bool(code) and code in letters),
        exception_in_title=has_exception,
        other_exception=not has_exception and bool(_EXCEPTION.search(title.lower())),
        names_in_title=named,
        names_missing=bool(names) and not named,
        order_in_body=min(1, len(pairs & body) / count),
        same_language=fit > 0,
        other_language=fit < 0,
    )


def evidence(lookup: Lookup, thread: Thread) -> list[Evidence]:
    """For each phrasing of the error."""
    body = _pairs(searchable_text(thread.body))
    return [_of_phrasing(phrasing, lookup, thread, body) for phrasing in lookup.phrasings]
