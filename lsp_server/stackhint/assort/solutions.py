"""Whether two answers give the same solution, by what their code calls rather than by what it names."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from stackhint.core.text import letters, terms

Marks = frozenset[str]

_READ_CHARACTERS = 1500
_INLINE_CODE = re.compile(r"`([^`]+)`")
_PROMPTED = re.compile(r"(?m)^[ \t]*(?:>>>|\.\.\.|\$|In \[\d+\]:) (.*)")
_COMMENT_OR_STRING = re.compile(r"""(?<!\S)(?:#\s|//|--\s).*|/\*.*?\*/|"[^"\n]*"|'[^'\n]*'""")
_DEFINED = re.compile(r"\b(?:def|function|func|fn|class|void)\s+(\w+)")
_MARK = re.compile(
    r"""(?mx) \b[A-Za-z_]\w+(?=\()                   # a call
    | (?:(?<=\.)|(?<=::)|(?<=->))[A-Za-z_]\w+        # a member
    | (?<=\s)--?[A-Za-z][\w-]*                       # an option
    | \b[A-Z]{3,}\b                                  # SQL, or a constant
    | (?<![\w-])[a-z][a-z-]+(?=\ ?:\ ?[\w#-]|=\"\")  # a CSS property, or an attribute
    | \*\*|\.\.\.(?=\w)|\?\?|\?\.|::-|===|\ [|%^&]=?\ |\b(?:in|is|not|del|new|for|instanceof|typeof|lambda)\b"""
)
_COMMAND = re.compile(
    r"(?m)(?:^|\| )[ \t]*(?:sudo )?([a-z][\w-]+)(?: ([a-z][\w-]+))?(?(2)(?=$| [^=(){};\n]*$)|(?= [^=(){};\n]+$))"
)
_ANY_PROGRAM = frozenset(
    """
    print println printf log console out system writeline alert echo puts main if else while return function import
    from using var let const public private static class def end try catch
""".split()
)


def code_marks(code: str) -> Marks:
    code = code[:_READ_CHARACTERS]
    bare = _COMMENT_OR_STRING.sub(
        lambda found: '""' * (found[0][0] in "\"'"), "\n".join(_PROMPTED.findall(code)) or code
    )
    commands = [word for command in _COMMAND.findall(bare) if command[0] not in _ANY_PROGRAM for word in command]
    marks = {mark.strip().lower() for mark in [*_MARK.findall(bare), *commands]}
    return frozenset(marks - {"", *_ANY_PROGRAM, *map(str.lower, _DEFINED.findall(bare))})


def marks_of(text: str, code: str, question: str) -> Marks:
    """Those of the code, else of the inline code that the question lacks, else the terms of the prose."""
    if code:
        return code_marks(code) or frozenset(terms(code[:_READ_CHARACTERS]))
    inline = [span for span in _INLINE_CODE.findall(text) if len(key := letters(span)) < 3 or key not in question]
    names = {span.lower() for span in inline if span.isidentifier()}
    return code_marks("\n".join(inline)) | names or frozenset(terms(text))


class Likeness:
    """Within a thread, a mark that few answers have tells more."""

    def __init__(self, answers: Iterable[Marks]) -> None:
        counts = Counter(mark for marks in answers for mark in marks)
        most = max(counts.values(), default=1)
        weights = {mark: math.log(1 + most / max(2, count)) for mark, count in counts.items()}
        self._weight: Callable[[Marks], float] = cache(lambda marks: sum(map(weights.__getitem__, marks)))

    def between(self, one: Marks, other: Marks) -> float:
        """A cosine."""
        shared = one & other
        return self._weight(shared) / math.sqrt(self._weight(one) * self._weight(other)) if shared else 0

    def share_within(self, one: Marks, other: Marks) -> float:
        return self._weight(one & other) / self._weight(one) if one else 0
