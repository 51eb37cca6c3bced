"""Plans a look-up: everything that may be sent for an error or a question, and what stays here to judge by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from stackhint import limits
from stackhint.errors import headline as headlines
from stackhint.errors.askers_wording import askers_wording, full_code, has_rule
from stackhint.errors.cleaning import clean
from stackhint.errors.headline import Headline
from stackhint.errors.origin import find_language, find_library
from stackhint.errors.phrasing import Phrasing, phrase, reworded
from stackhint.errors.secrets import without_listed, without_secrets
from stackhint.errors.vocabulary import rarity
from stackhint.text import FILLER, one_line, terms, words

MOST_SEARCHES = 3
_SURROUNDINGS = 12_000
_LOOSE_WORDS = 4

# No colons, quotes, brackets or leading minus: the site reads those as operators.
_SEARCH_WORD = re.compile(r"\w(?:[\w+#]|[.'-](?=\w))*")
_LONG_NAME = re.compile(r"[\w.@/\\-]*(?:[a-z][A-Z]|\w[_./\\@]\w)[\w.@/\\-]*")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")


@dataclass(frozen=True, slots=True)
class Search:
    text: str
    tag: str = ""
    match: Literal["all", "any"] = "all"

    def __str__(self) -> str:
        return f"[{self.tag}] {self.text}" if self.tag else self.text


@dataclass(frozen=True, slots=True)
class Lookup:
    searches: tuple[Search, ...]  # strict to loose; the only part that leaves the machine
    required: int  # this many are tried even when the first finds a thread
    question: str  # for the local models
    phrasings: tuple[Phrasing, ...] = ()  # none for a typed question
    language: str = ""
    library: str = ""

    @property
    def queries(self) -> list[str]:
        return list(dict.fromkeys(map(str, self.searches)))


def _searches(wanted: Sequence[Search], never_send: Sequence[str]) -> tuple[Search, ...]:
    safe = (
        Search(" ".join(_SEARCH_WORD.findall(without_listed(s.text, never_send))), without_listed(s.tag, never_send), s.match)
        for s in wanted
    )
    return tuple(dict.fromkeys(search for search in safe if search.text))[:MOST_SEARCHES]


def _rarest(words: Sequence[str], count: int) -> list[str]:
    telling = [word for word in dict.fromkeys(words) if terms(word)]
    kept = sorted(telling, key=lambda word: -max(map(rarity, terms(word))))[:count]
    return [word for word in telling if word in kept]


def _suspect_words(text: str) -> frozenset[str]:
    """The words that names and paths in the text are made of."""
    names = (chunk for chunk in set(text.split()) if len(chunk) < 300 and not chunk.isalpha() or not chunk.islower())
    return frozenset(
        part.lower()
        for chunk in names
        for name in _LONG_NAME.findall(chunk[:300])
        if not re.search(r"Error|Exception|^java|-packages|^node:|/usr/", name)
        for part in _NAME_PART.findall(name)
    ) - FILLER


def _telling(text: str, code: str, language: str, suspect: frozenset[str], *, diagnostic: bool) -> list[tuple[Headline, Phrasing]]:
    groups = [([replace(headlines.diagnostic(text), code=code)], 1)] if diagnostic else headlines.candidates(text)
    for group, count in groups:
        found = []
        for headline in group:
            phrasing = phrase(headline, language, suspect)
            if phrasing.is_telling or has_rule(headline.code):
                found.append((headline, phrasing))
                if len(found) >= (count if phrasing.words else 2):  # a bare exception name wants company
                    break
        if found:
            return found
    return []


def error_lookup(text: str, language_id: str = "", source: str = "", code: str = "", never_send: Sequence[str] = ()) -> Lookup:
    text = clean(text)
    # In a long log, only the part around the fault says where it came from.
    first = next((group[0] for group, _ in headlines.candidates(text) if group), None) if len(text) > _SURROUNDINGS else None
    at = max(0, text.find(first.message or first.exception)) if first else 0
    near = text[max(0, at - _SURROUNDINGS // 2) : at + _SURROUNDINGS]
    language = find_language("" if source or code else near, language_id)
    found = _telling(text, full_code(code, source), language, _suspect_words(near), diagnostic=bool(source or code))
    if not found:
        return Lookup((), 0, "")
    headline, main = found[0]
    phrasings = [phrasing for _, phrasing in found if phrasing.is_telling]
    if wording := askers_wording(headline.code, headline.message):
        asked = reworded(wording, main)
        if not set(words(" ".join(asked.clause))) <= set(words(str(main))):
            phrasings = [*phrasings[:1], asked]
    main, library = phrasings[0], find_library(near, language)

    # Without an exception's name or a code, the same words are an error in many languages.
    tag = language if not main.exception and len(terms(str(main))) < 5 else ""
    exact = [Search(str(phrasing) if len(phrasing.clause) > 1 or not phrasing.code else f"{phrasing} {phrasing.code}") for phrasing in phrasings]
    exact[0] = Search(f"{library} {exact[0].text}" if library not in exact[0].text.lower() else exact[0].text, tag)
    last = phrasings[-1] if wording else main
    core = last.exception if last.names_the_fault and len(last.clause) < 3 else " ".join(_rarest(last.clause, _LOOSE_WORDS) if len(last.clause) > 7 else last.clause)
    loose = [Search(core), Search(" ".join([main.code, last.exception, *last.clause, *last.names[:1]]), match="any")]
    searches = _searches([*exact, *loose], never_send)
    return Lookup(searches, min(len(exact), len(searches)), one_line(str(headline)), tuple(phrasings), language, library)


def is_output_or_code(text: str) -> bool:
    return headlines.looks_like_output(clean(text))


def question_lookup(text: str, language_id: str = "", never_send: Sequence[str] = ()) -> Lookup:
    limits.check_size("The question", len(text), limits.QUESTION_CHARACTERS)
    question = one_line(text)
    if not question:
        raise limits.InputError("The question is empty.")
    typed = without_listed(without_secrets(question), never_send)
    telling = " ".join(_rarest(_SEARCH_WORD.findall(typed), _LOOSE_WORDS))
    searches = _searches([Search(typed), Search(typed, match="any"), Search(telling)], never_send)
    return Lookup(searches, 1, question, language=find_language("", language_id))
