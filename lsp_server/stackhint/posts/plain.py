"""A question's text for searching, where speed matters and structure does not."""

import html
import re

_TAG = re.compile(r"<[^<>]*>")
_EDGE = 2000


def searchable_text(body: str) -> str:
    """Of a long post, the start and the end: that is where askers put the error."""
    text = html.unescape(_TAG.sub("", body))
    return text if len(text) <= 2 * _EDGE + 1 else f"{text[:_EDGE]} {text[-_EDGE:]}"
