"""Takes secrets, and whatever is on the never-send list, out of text that is about to be sent."""

import re
from collections.abc import Sequence

from stackhint.core.text import words

_ASSIGNED = re.compile(
    r"""(?ix) ((?:pass(?:word|wd|phrase)?|pwd|secret|token|api[ _-]?key|access[ _-]?key|credentials?)["']?\s?[=:]\s?
              | \bbearer\s(?=\S{0,60}\d) | \bpassword\s(?:is\s)?(?=["']|\S{0,60}\d))
        (?:"[^"]*"|'[^']*'|\S+)"""
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,30}KEY-----.*", re.DOTALL)
_SECRET_WORD = re.compile(
    r"://[^/]*@|[?&]\w+=|\w@[\w-]+\.[a-z]{2}|\b(?:AKIA|ASIA|AIza|eyJ|gh[pousr]_|github_pat_|glpat-|xox\w-|[sr]k[-_])[\w-]{12}"
)
_RUN = re.compile(r"[\w+/-]{16,}")
_CLASS_CHANGE = re.compile(r"(?<=\d)[A-Za-z]|(?<=[A-Za-z])\d|(?<=[a-z])[A-Z](?![a-z]{2})")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


def _is_secret(word: str) -> bool:
    """Known token formats, credentials in an address, or a long run of characters that reads as random."""
    return bool(_SECRET_WORD.search(word)) or any(len(_CLASS_CHANGE.findall(run)) >= 4 for run in _RUN.findall(word))


def without_secrets(text: str) -> str:
    text = _ASSIGNED.sub(r"\1", _PRIVATE_KEY.sub("", text))
    return " ".join(word for word in text.split() if not _is_secret(word))


def without_listed(text: str, never_send: Sequence[str]) -> str:
    """Drops each word that holds a listed name, in any case and with any separators."""
    for entry in never_send:
        if parts := words(_HUMP.sub(" ", entry)):
            name = r"[\W_]{0,3}".join(map(re.escape, parts))
            text = re.sub(name, "\0", text, flags=re.IGNORECASE)
    return " ".join(word for word in text.split() if "\0" not in word)
