"""Tells a person's question from a tool's output or code. It goes by content, since boxes drop newlines."""

import re

from stackhint.core.text import words
from stackhint.guide.matcher import known_errors
from stackhint.query.headline import has_trouble, is_printed

_SCANNED = 5000
_SURE_WORDING = 6
_CODE_LINE = re.compile(r"[;{}]\s?$|\):$|^(?:    |\t)\S|^(?:from \S+ )?import \S+$|^[\w.\[\] ]{1,60} = \S")
_CALL = re.compile(r"\w\(")
_PROSE_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z']*[,.?]?(?!\S)")
_ASKS = re.compile(
    r"(?i)\?$|^\W{0,3}(?:how|why|what|when|where|which|is|are|does|do|can|should|difference|i)\b(?! not\b)"
)
_LABEL_OR_VALUE = re.compile(r"""\S: \S|(?<!\w)['"`‘]\S""")


def is_code(line: str) -> bool:
    mostly_symbols = 2 * len(_PROSE_WORD.findall(line)) < len(line.split())
    return not _ASKS.search(line) and bool(_CODE_LINE.search(line) or (mostly_symbols and _CALL.search(line)))


def _has_known_wording(text: str) -> bool:
    """A short template may be an ordinary phrase, unless it is most of the text."""
    count = len(words(text))
    return any(fit.size >= _SURE_WORDING or 2 * fit.size >= count >= fit.size > 2 for _, fit in known_errors(text))


def is_pasted(text: str) -> bool:
    """`text` is clean."""
    start = text[:_SCANNED]
    complains = has_trouble(start) and bool(_LABEL_OR_VALUE.search(start)) and not _ASKS.search(start)
    return complains or is_printed(text) or _has_known_wording(start) or is_code(start.strip().partition("\n")[0])
