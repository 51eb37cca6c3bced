"""Finds the guide's entries that a text holds."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from stackhint.guide.entries import DATA, Entry, read_entries
from stackhint.guide.templates import Fit, WordedText, key_word

_ANY_LANGUAGE_WORDS = 6  # wording this long is one tool's, whichever file is open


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


def _speaks(entry: Entry, languages: Collection[str]) -> bool:
    return not languages or not entry.tool.languages or any(name in languages for name in entry.tool.languages)


def known_errors(text: str, languages: Collection[str] = (), code: str = "") -> list[Known]:
    """Every entry whose wording is in the text, the narrowest first. With no `languages`, any tool's may be."""
    worded, coded = WordedText(text), _guide().by_code.get(code)
    fitting = [
        Known(entry, fit)
        for word in dict.fromkeys(worded.words)
        for template, entry in _guide().by_word.get(word, ())
        if (fit := worded.fit(template))
        and (entry is coded or _speaks(entry, languages) or fit.size >= _ANY_LANGUAGE_WORDS)
    ]

    def precedence(known: Known) -> tuple[object, ...]:
        entry = known.entry
        of_the_tool = not coded or entry.tool == coded.tool
        own_language = bool(languages and entry.tool.languages)
        return not entry.wrapper, _speaks(entry, languages), of_the_tool, known.fit.size, entry is coded, own_language

    return sorted(fitting, key=precedence, reverse=True)


def known_by_code(code: str, languages: Collection[str] = ()) -> Known | None:
    """For a message in another human language, or in wording that has changed."""
    entry = _guide().by_code.get(code)
    return Known(entry, Fit(0, (), ("",))) if entry and _speaks(entry, languages) else None
