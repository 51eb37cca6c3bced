"""Counts how posts use words and names. Each count is of threads, so that one asker's names never add up."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from stackhint.core.text import terms
from stackhint.core.threads import Thread

_ANSWERS = 2
_BLOCK = re.compile(r"<pre.*?</pre>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_WHOLE = re.compile(r"\w(?:[\w+#]|(?:[.'/-]|::)(?=\w))*")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{1,50}")
_PROSE_PART = re.compile(r"[a-z]+(?:['-][a-z]+)*|[^a-z ]+")
_PATTERNS = {
    "defined": r"\b(?:class|struct|interface|enum|def|function|func|fn|void|TABLE|namespace) +([A-Za-z_]\w+)",
    "assigned": r"(?m)(?:^ *|self\.|this\.|(?:var|let|const|int|String) )([A-Za-z]\w+) = (?!require)",
    "installed": r"(?:site-packages[/\\]|node_modules[/\\]|(?:pip3?|npm|gem) install (?:-[\w-]+ )*)([A-Za-z][\w-]+)",
    "thrown": r"\b([a-zSM]\w+(?:\.\w+){0,8}\.\w+(?:Error|Exception))\b",
}


@dataclass
class Usage:
    threads: int = 0
    title_terms: Counter[str] = field(default_factory=Counter)
    tags: Counter[str] = field(default_factory=Counter)
    in_titles: Counter[str] = field(default_factory=Counter)  # whole words and names, in lower case
    in_prose: Counter[str] = field(default_factory=Counter)  # likewise, outside code blocks
    written: Counter[str] = field(default_factory=Counter)  # anywhere: whole names, and the identifiers in them
    pairs: Counter[str] = field(default_factory=Counter)  # adjacent words in questions' prose
    matches: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))  # by _PATTERNS' keys

    def own(self, name: str) -> int:
        """How many threads give this name to something of their own."""
        return self.matches["defined"][name] + self.matches["assigned"][name]


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def _pairs(prose: str) -> Iterable[str]:
    return (f"{a} {b}" for a, b in pairwise(_PROSE_PART.findall(prose.lower())) if "a" <= a < "{" and "a" <= b < "{")


def count_usage(threads: Sequence[Thread]) -> Usage:
    usage = Usage(len(threads))
    for thread in threads:
        title, posts = thread.plain_title, [thread.body, *(answer.body for answer in thread.best_answers(_ANSWERS))]
        prose = [title, *(_plain(_BLOCK.sub("\n", post)) for post in posts)]
        text = "\n".join([title, *map(_plain, posts)])
        wholes = set(_WHOLE.findall(text))
        usage.title_terms.update(set(terms(title)))
        usage.tags.update(thread.tags)
        usage.in_titles.update(set(_WHOLE.findall(title.lower())))
        usage.in_prose.update(set(_WHOLE.findall("\n".join(prose).lower())))
        usage.written.update(wholes | set(_IDENTIFIER.findall(" ".join(wholes))))
        usage.pairs.update(set(_pairs("\n".join(prose[:2]))))
        for kind, pattern in _PATTERNS.items():
            searched = "\n".join(map(_plain, _BLOCK.findall("".join(posts)))) if kind == "defined" else text
            usage.matches[kind].update(set(re.findall(pattern, searched)))
    for counts in (usage.in_prose, usage.written, usage.pairs):
        for once in [key for key, count in counts.items() if count == 1]:
            del counts[once]
    return usage
