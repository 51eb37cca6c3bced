"""Finds the guide's entries that a text holds."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from stackhint.guide.entries import DATA, Entry, read_entries
from stackhint.guide.templates import Fit, WordedText, key_word

_ANY_LANGUAGE_WORDS = 6  # wording this long is one tool's, whichever file is open
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{4}|[A-Za-z][\d_]|[^\x00-\x7f]{4}")


class Languages(NamedTuple):
    """Those whose tools may have printed a text."""

    certain: Collection[str] = ()  # from a diagnostic's file, or from signs in a log; others' wording must be long
    likely: Collection[str] = ()  # from the file that is open while a log is read


_ANY = Languages()


class Known(NamedTuple):
    entry: Entry
    fit: Fit  # with no wording, if only the code was recognized


class _Guide(NamedTuple):
    by_word: dict[str, list[tuple[str, Entry]]]
    by_code: dict[str, Entry]


@cache
def entries() -> list[Entry]:
    return [entry for path in sorted(DATA.glob("*.toml")) for entry in read_entries(path)]


@cache
def _guide() -> _Guide:
    by_word = defaultdict(list)
    for entry in entries():
        for template in entry.templates:
            by_word[key_word(template)].append((template, entry))
    return _Guide(dict(by_word), {code: entry for entry in entries() for code in entry.code.split()})


def is_known_code(code: str) -> bool:
    return code in _guide().by_code


def _is_of(entry: Entry, languages: Collection[str]) -> bool:
    return any(name in languages for name in entry.tool.languages)


def _speaks(entry: Entry, languages: Languages) -> bool:
    return not languages.certain or not entry.tool.languages or _is_of(entry, languages.certain)


def _convinces(known: Known, languages: Languages, strictly: bool) -> bool:
    """A wrong note is worse than none, so the fewer its words, the more else must agree."""
    entry, fit = known
    if fit.size >= _ANY_LANGUAGE_WORDS:
        return fit.punctuated or not strictly
    if any(map(_COINED.search, fit.wording)) and (fit.size > 1 or not strictly):
        return _speaks(entry, languages) or not fit.is_short
    if strictly:
        has_marks = any(mark in piece for piece in fit.wording for mark in "'\"`:")
        is_whole = fit.punctuated and fit.opens_clause and fit.ends_clause
        return is_whole and _speaks(entry, languages) and (has_marks or not any(fit.slots))
    in_use = _is_of(entry, languages.certain) or (fit.opens_clause and _is_of(entry, languages.likely))
    return _speaks(entry, languages) and (in_use or (fit.as_printed if fit.is_short else fit.punctuated))


def known_errors(text: str, languages: Languages = _ANY, code: str = "", *, strictly: bool = False) -> list[Known]:
    """Every entry whose wording is in the text, the narrowest first. Text that may be the user's is read `strictly`."""
    worded, coded = WordedText(text), _guide().by_code.get(code)
    fitting = (
        Known(entry, fit)
        for word in dict.fromkeys(worded.words)
        for template, entry in _guide().by_word.get(word, ())
        if (fit := worded.fit(template))
    )

    def precedence(known: Known) -> tuple[object, ...]:
        entry, fit = known
        of_the_tool = not coded or entry.tool == coded.tool
        same_case = all(piece in text for piece in fit.wording)
        in_use = _is_of(entry, languages.likely), _is_of(entry, languages.certain), same_case
        return (
            not entry.wrapper,
            _speaks(entry, languages),
            of_the_tool,
            fit.size,
            entry is coded,
            fit.punctuated,
            in_use,
        )

    found = (known for known in fitting if known.entry is coded or _convinces(known, languages, strictly))
    return sorted(found, key=precedence, reverse=True)


def known_by_code(code: str, languages: Languages = _ANY) -> Known | None:
    """For a message in another human language, or in wording that has changed."""
    entry = _guide().by_code.get(code)
    return Known(entry, Fit(0, 0, (), ("",))) if entry and _speaks(entry, languages) else None
