"""What is known to be public. `python -m stackhint_export vocabulary` builds the two data files."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from stackhint.core.text import terms

DATA = Path(__file__).parent / "data"
WORDING_FILE = DATA / "wording.bin"  # sorted 32-bit hashes of the words and word windows of public messages
NAMES_FILE = DATA / "names.json"


class Names(msgspec.Struct):
    core: dict[str, frozenset[str]]  # by language: keywords, built-in types and functions
    members: dict[str, frozenset[str]]  # by language: methods of built-in types
    coined: frozenset[str]  # libraries' names that are no dictionary word
    packages: frozenset[str]
    exceptions: frozenset[str]
    rules: frozenset[str]
    titles: int
    title_counts: dict[str, int]  # by stem


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


@cache
def _wording() -> memoryview:
    return memoryview(WORDING_FILE.read_bytes()).cast("I")


def is_wording(text: str) -> bool:
    table, value = _wording(), fingerprint(text)
    at = bisect_left(table, value)
    return at < len(table) and table[at] == value


@cache
def names() -> Names:
    return msgspec.json.decode(NAMES_FILE.read_bytes(), type=Names)


def rarity(term: str) -> float:
    """Inverse document frequency over post titles."""
    return math.log(names().titles / (names().title_counts.get(term, 0) + 3))


def rarest(words: Sequence[str], count: int) -> list[str]:
    """In their own order."""
    meaningful = [word for word in dict.fromkeys(words) if terms(word)]
    kept = sorted(meaningful, key=lambda word: -max(map(rarity, terms(word))))[:count]
    return [word for word in meaningful if word in kept]


def is_public_word(word: str) -> bool:
    """Whether many people write this word or name, whole."""
    known = names()
    common = word.isalpha() and all(term in known.title_counts for term in terms(word))
    return common or is_wording(word.lower()) or word in known.coined or word in known.exceptions
