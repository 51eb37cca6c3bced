"""The one gate: every search is made here, whichever box, command or request its text came by."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from stackhint.core import limits
from stackhint.core.searches import Search
from stackhint.core.text import composed, one_line, words
from stackhint.query.lookup import Lookup

MOST_SEARCHES = 3

# No colons, quotes, brackets, asterisks or leading minus: the site reads those as operators.
SEARCH_WORD = re.compile(r"\w(?:[\w+#]|[.'/-](?=\w))*|(?<!\S)[=!<>&|?+%^]{2,3}(?!\S)")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


def without_listed(text: str, never_send: Sequence[str]) -> str:
    """Drops each word that holds a listed name, in any case and with any separators."""
    for entry in never_send:
        if parts := words(_HUMP.sub(" ", composed(entry))):
            name = r"[\W_]{0,3}".join(map(re.escape, parts))
            text = re.sub(name, "\0", text, flags=re.IGNORECASE)
    return " ".join(word for word in text.split() if "\0" not in word)


def _passed(text: str, never_send: Sequence[str]) -> str:
    return " ".join(SEARCH_WORD.findall(without_listed(text, never_send)))


def _searches(wanted: Iterable[Search], never_send: Sequence[str]) -> tuple[Search, ...]:
    passed = (replace(s, text=_passed(s.text, never_send), tag=without_listed(s.tag, never_send)) for s in wanted)
    return tuple(dict.fromkeys(search for search in passed if words(search.text)))


def gated(lookup: Lookup, never_send: Sequence[str], approved: str = "") -> Lookup:
    """An `approved` query is one that the user has seen. It goes first, as it is, less the never-send list."""
    limits.check_size("The approved query", len(approved), limits.QUESTION_CHARACTERS)
    seen = _searches([Search(one_line(composed(approved)))], never_send)
    first = _searches([*seen, *lookup.searches[: lookup.together]], never_send)
    searches = _searches([*first, *lookup.searches], never_send)[:MOST_SEARCHES]
    offer = "" if seen else _passed(lookup.offer, never_send)
    adds_words = not any(set(words(offer)) <= set(words(search.text)) for search in searches)
    return replace(lookup, searches=searches, together=min(len(first), len(searches)), offer=offer * adds_words)
