"""Plans a look-up: everything that may be sent for an error or a question, and what stays here to judge by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stackhint.core import limits
from stackhint.core.searches import Search
from stackhint.core.text import FILLER, one_line, terms, words
from stackhint.query import headline as headlines
from stackhint.query.askers_wording import askers_wording, full_code, has_rule
from stackhint.query.cleaning import clean
from stackhint.query.headline import Headline
from stackhint.query.origin import find_language, find_library
from stackhint.query.phrasing import Phrasing, phrase, reworded
from stackhint.query.secrets import without_listed, without_secrets
from stackhint.query.vocabulary import rarity

Groups = list[tuple[list[Headline], int]]

MOST_SEARCHES = 3
_SURROUNDINGS = 8000
_LOOSE_WORDS = 4

# No colons, quotes, brackets or leading minus: the site reads those as operators.
_SEARCH_WORD = re.compile(r"\w(?:[\w+#]|[.'-](?=\w))*")
_NAME = re.compile(r"[\w.@/\\:-]+")
_COMPOUND = re.compile(r"[a-z][A-Z]|\w[_./\\@]\w")
_PUBLIC_PLACE = re.compile(r"Error|Exception|^java|-packages|^node:|/usr/")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")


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
        Search(
            " ".join(_SEARCH_WORD.findall(without_listed(s.text, never_send))),
            without_listed(s.tag, never_send),
            s.match,
        )
        for s in wanted
    )
    return tuple(dict.fromkeys(search for search in safe if search.text))[:MOST_SEARCHES]


def _rarest(words: Sequence[str], count: int) -> list[str]:
    telling = [word for word in dict.fromkeys(words) if terms(word)]
    kept = sorted(telling, key=lambda word: -max(map(rarity, terms(word))))[:count]
    return [word for word in telling if word in kept]


def _suspect_words(text: str) -> frozenset[str]:
    """The words that the user's names and paths in the text are made of."""
    names = {name for name in _NAME.findall(text) if _COMPOUND.search(name) and not _PUBLIC_PLACE.search(name)}
    return frozenset(part.lower() for name in names for part in _NAME_PART.findall(name)) - FILLER


def _telling(groups: Groups, language: str, suspect: frozenset[str]) -> list[tuple[Headline, Phrasing]]:
    """The first headlines that have something public to say."""
    found: list[tuple[Headline, Phrasing]] = []
    for group, count in groups:
        for headline in group:
            phrasing = phrase(headline, language, suspect)
            if phrasing.is_telling or has_rule(headline.code):
                found.append((headline, phrasing))
                if len(found) >= (count if phrasing.words else 2):  # a bare exception name wants company
                    break
        if found:
            break
    return found


def _exact(phrasings: list[Phrasing], language: str, library: str) -> list[Search]:
    first, *others = (str(p) if len(p.clause) > 1 and "_" not in p.code else f"{p} {p.code}" for p in phrasings)
    # Without an exception's name, the same few words are an error in many languages.
    tag = language if not phrasings[0].exception and len(terms(first)) < 5 else ""
    return [Search(first if library in first.lower() else f"{library} {first}", tag), *map(Search, others)]


def _loose(phrasing: Phrasing, code: str) -> list[Search]:
    core = _rarest(phrasing.clause, _LOOSE_WORDS) if len(phrasing.clause) > 7 else phrasing.clause
    return [
        Search(phrasing.exception if phrasing.names_the_fault and len(core) < 3 else " ".join(core)),
        Search(" ".join([code, phrasing.exception, *phrasing.clause, *phrasing.names[:1]]), match="any"),
    ]


def error_lookup(
    text: str, language_id: str = "", source: str = "", code: str = "", never_send: Sequence[str] = ()
) -> Lookup:
    text = clean(text)
    is_diagnostic = bool(source or code)
    groups: Groups = (
        [([replace(headlines.diagnostic(text), code=full_code(code, source))], 1)]
        if is_diagnostic
        else list(headlines.candidates(text))
    )
    # In a long log, only the part around the fault says where it came from.
    at = next((group[0].position for group, _ in groups if group), 0)
    near = text[max(0, at - _SURROUNDINGS) : at + _SURROUNDINGS]
    language = find_language("" if is_diagnostic else near, language_id)
    if not (found := _telling(groups, language, _suspect_words(near))):
        return Lookup((), 0, "")
    headline, main = found[0]
    phrasings, usual = [phrasing for _, phrasing in found if phrasing.is_telling], main
    if wording := askers_wording(headline.code, headline.message):
        usual = reworded(wording, main)
        phrasings = (
            [main, usual]
            if main.is_telling and words(wording) != words(" ".join(main.clause))
            else [main if main.is_telling else usual]
        )
    library = find_library(near, language)
    exact = _exact(phrasings, language, library)
    searches = _searches([*exact, *_loose(usual, main.code)], never_send)
    return Lookup(
        searches, min(len(exact), len(searches)), one_line(str(headline)), tuple(phrasings), language, library
    )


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
