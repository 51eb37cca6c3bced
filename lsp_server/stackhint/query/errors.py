"""Plans the look-up of an error: a log, or an editor's diagnostic."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from stackhint.core.searches import Search
from stackhint.core.text import FILLER, one_line, terms
from stackhint.guide.matcher import Known
from stackhint.query import headline as headlines
from stackhint.query.cleaning import clean
from stackhint.query.headline import Headline
from stackhint.query.known import recognize, with_guide
from stackhint.query.lookup import Lookup
from stackhint.query.offer import offer_for
from stackhint.query.origin import find_language, find_library, full_code
from stackhint.query.phrasing import Phrasing, phrase
from stackhint.query.vocabulary import rarest

_SURROUNDINGS = 8000
_CONTEXT_CHARACTERS = 4000
_LOOSE_WORDS = 4

_NAME = re.compile(r"[\w.@/\\:-]+")
_COMPOUND = re.compile(r"[a-z][A-Z]|\w[_./\\@]\w")
_PUBLIC_PLACE = re.compile(r"Error|Exception|^java|-packages|^node:|/usr/")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")


class _Fault(NamedTuple):
    headline: Headline
    phrasing: Phrasing
    known: Known | None


def _suspect_words(text: str) -> frozenset[str]:
    """The words that the user's names and paths in the text are made of."""
    names = {name for name in _NAME.findall(text) if _COMPOUND.search(name) and not _PUBLIC_PLACE.search(name)}
    return frozenset(part.lower() for name in names for part in _NAME_PART.findall(name)) - FILLER


def _faults(groups: Sequence[tuple[list[Headline], int]], language: str, suspect: frozenset[str]) -> list[_Fault]:
    """The first headlines that have something public to say."""
    faults: list[_Fault] = []
    for group, count in groups:
        for headline in group:
            phrasing, known = phrase(headline, language, suspect), recognize(headline, language)
            if known or phrasing.is_specific:
                faults.append(_Fault(headline, with_guide(phrasing, known, language) if known else phrasing, known))
                if len(faults) >= (count if faults[-1].phrasing.words else 2):  # a bare exception name wants company
                    break
        if faults:
            break
    return sorted(faults, key=lambda fault: bool(fault.known and fault.known.entry.wrapper))


def _exact(phrasings: list[Phrasing], language: str, library: str) -> list[Search]:
    first, *others = (str(p) if len(p.clause) > 1 and "_" not in p.code else f"{p} {p.code}" for p in phrasings)
    # Without an exception's name, the same few words are an error in many languages.
    tag = language if not phrasings[0].exception and len(terms(first)) < 5 else ""
    return [Search(first if library in first.lower() else f"{library} {first}", tag), *map(Search, others)]


def _loose(phrasing: Phrasing) -> list[Search]:
    core = rarest(phrasing.clause, _LOOSE_WORDS) if len(phrasing.clause) > 7 else phrasing.clause
    return [
        Search(phrasing.exception if phrasing.names_the_fault and len(core) < 3 else " ".join(core)),
        Search(" ".join([phrasing.code, phrasing.exception, *phrasing.clause, *phrasing.names[:1]]), match="any"),
    ]


def plan_error(text: str, language_id: str = "", source: str = "", code: str = "", context: str = "") -> Lookup:
    text, context = clean(text), context[:_CONTEXT_CHARACTERS]
    is_diagnostic = bool(source or code)
    groups = (
        [([replace(headlines.diagnostic(text), code=full_code(code, source))], 1)]
        if is_diagnostic
        else list(headlines.candidates(text))
    )
    first = next((group[0] for group, _ in groups if group), Headline(""))
    # In a long log, only the part around the fault says where it came from.
    log = text[max(0, first.position - _SURROUNDINGS) : first.position + _SURROUNDINGS]
    language, suspect = find_language("" if is_diagnostic else log, language_id), _suspect_words(log)
    local = Lookup(question=one_line(str(first)), language=language, log=log, context=context)
    if not (faults := _faults(groups, language, suspect)):
        return replace(local, offer=offer_for(first, "", suspect), phrasings=(Phrasing((), ()),))
    main, phrasings, library = faults[0], [fault.phrasing for fault in faults], find_library(log, language)
    entry = next((fault.known.entry for fault in faults if fault.known), None)
    exact, loose = _exact(phrasings, language, library), _loose(main.phrasing)
    # Of the thousands of threads on a common error, everyone is sent to the one or two with the most votes.
    well_known = [Search(entry.search, match="title", by_votes=True)] if entry else []
    return replace(
        local,
        searches=(*exact, *well_known, *loose[bool(entry) :]),
        together=len(exact) + len(well_known),
        offer=offer_for(main.headline, exact[0].text, suspect),
        question=one_line(str(main.headline)),
        phrasings=tuple(phrasings),
        library=library,
        causes=tuple(entry.causes_for(f"{log}\n{context}")) if entry else (),
        obvious=bool(entry and entry.obvious),
    )
