"""Removes what terminals, shells and CI systems add to a tool's output."""

import re

from stackhint.core import limits
from stackhint.core.text import printable

LINE_CHARACTERS = 700

_ESCAPE = re.compile(
    r"\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|(?:\x1b|␛|\^\[|\\u001b)\[[0-9;?]{0,30}[A-Za-z]|\x1b\(B"
)
_TIME = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d-\d\d[ ])?\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?:[ ][AP]M|Z|[+-]\d\d:?\d\d)?"
_LINE_PREFIX = re.compile(
    rf"""\n(?:
        (?:[^\t\n]{{1,60}}\t[^\t\n]{{1,80}}\t)?{_TIME}[ ]?    # a time, after gh's job and step
      | \[{_TIME}\][ ]?
      | [\w.-]{{1,60}}[-_]\d{{1,2}}[ ]{{1,30}}\|[ ]?                             # Docker Compose
      | \#\d{{1,3}}[ ]\d{{1,5}}\.\d{{1,3}}[ ]                                    # docker build
      | \#\#\[error\] | \d{{1,2}}> | >[ ](?![ \d])                               # Actions, MSBuild, a quoted message
      | [\w.-]{{1,30}}[ ]:[ ](?!(?:fatal[ ])?error[ ][A-Z])                      # PowerShell names the program
    ){{1,3}}""",
    re.VERBOSE,
)
_SHELL_LINE = re.compile(
    r"""\n(?:
        (?:\([\w.-]{1,40}\)[ ])?
        (?: \[?[\w.-]{1,40}@[\w.-]{1,60}[: ][^\n$#%]{0,200}[$#%](?=\s) | (?:PS[ ])?[A-Z]:\\[^\n>:]{0,200}>
          | PS[ ]/[^\n>]{0,200}> | [$%❯➜][ ])
      | At[ ](?:line:\d|[A-Z]:\\) | \+[ ] | [ ]{1,8}\+[ ](?:CategoryInfo|FullyQualifiedErrorId) | ```
    )[^\n]*""",
    re.VERBOSE,
)


def clean(text: str) -> str:
    limits.check_size("The error text", len(text), limits.ERROR_CHARACTERS)
    if text.count("\0", 0, 200) > min(len(text), 200) / 4:
        raise limits.InputError(
            "The text is UTF-16 or binary. In Windows PowerShell, save it with `Out-File -Encoding utf8`."
        )
    text = _ESCAPE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = printable(text).replace("\xa0", " ").replace("\u202f", " ").replace("\u200b", "")
    if not text.strip():
        raise limits.InputError("The text is empty. Give an error message or a tool's output.")
    return _SHELL_LINE.sub("", _LINE_PREFIX.sub("\n", "\n" + text)).strip("\n")
