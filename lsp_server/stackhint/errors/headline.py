"""Finds the lines that matter in a tool's output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from stackhint.errors.cleaning import LINE_CHARACTERS

_CANDIDATES = 12
_MARKED_LINES = 3000

_EXCEPTION = r"(?:[\w$]{1,60}\.){0,9}(?:[A-Z][\w$]{0,80})?(?:Error|Exception|Warning|Interrupt|Fault)"
_RAISED = re.compile(r"(?P<exception>[A-Za-z_][\w.<>]{0,200})(?:: ?(?P<message>.*))?$")
_THROWN = re.compile(
    rf"(?:^|[\s:\]>])(?P<exception>{_EXCEPTION})(?: \[(?P<code>\w+)\]| \(\w+\))?(?::(?!:) ?(?P<message>.*)|$)"
)
_COMPILED = [
    re.compile(pattern)
    for pattern in (
        r"^error\[(?P<code>E\d+)\]: (?P<message>.*)",
        r"(?:^|\s)[Ee]rror (?P<code>[A-Z]{1,6}\d{3,5}) ?: (?P<message>.*)",
        r"[\d)](?::| -) (?:fatal )?error: (?P<message>.*)",
        r"(?P<message>(?:undefined reference to|multiple definition of|undefined symbol|cannot find -l).*)",
        r"\.(?:go:\d+:\d+:|java:\[\d+,\d+\]) (?P<message>.*)",
        r"^\d+:\d+ +error +(?P<message>\S.*?)(?:  +(?P<code>[@\w/-]+))?$",
        r"\.py:\d+:\d+: (?P<code>[A-Z]{1,3}\d{3,4}):? (?:\[\*\] )?(?P<message>.*)",
        r"^(?:panic|fatal error): (?P<message>.*)",
        r"^thread '.*' (?:\(\d+\) )?(?:panicked at (?P<message>'.*'), \S+$|(?P<overflow>has overflowed its stack))",
        r"^what\(\): +(?P<message>.*)",
    )
]
_REPORTED = re.compile(
    r"^(?:npm (?:error|ERR!) |==\d+==ERROR: |(?=CONFLICT \()|E: |× |\S+ \*\*\* |"
    r"(?:[\w./-]{1,60}: ){0,2}\[?(?i:fatal error|error|fatal)\]?(?: \d+ \(\w+\))?[:\]] ?)(?P<message>.*)"
)
_WARNED = re.compile(r"\b(?i:warning)(?:\[\w+\]| (?P<code>[A-Z]{1,6}\d{3,5}))?: (?P<message>.*)")
_TROUBLE = (
    "error|exception|fatal|fail|denied|cannot|can't|could not|couldn't|unable|not found|no such|undefined|invalid|"
    "panic|refused|rejected|conflict|fault|abort|err!|warning|multiple def|what\\(\\)|\\.go:|\\.py:|overflow|"
    "caused by|traceback|not recognized|\ne: |× |\\*\\*\\* "
)
_MARK = re.compile(_TROUBLE)
# Lines that only say that something else went wrong.
_AFTERMATH = re.compile(
    r"ld returned \d|linker command failed|^g?make(?:\[\d+\])?: \*\*\* \[|aborting due to|could not compile|"
    r"subprocess-exited-with-error|did not run successfully|complete log of|exit(?:ed)? (?:with )?(?:code|status)|"
    r"^npm (?:error|ERR!) (?:code|errno|syscall|path|While|Found|node_modules|command|To see|Did you|) |^\d+ errors?\b|"
    r"(?i:build fail|compilation (?:error|fail|term))|^Traceback|^hint:|^\d* *\||^at \S|^File \"|^(?:throw|raise) "
)
_TRAILING_CODE = re.compile(r"\s[\[(](?P<code>-[Wf][\w=+-]+|report[A-Z]\w+|[a-z]+(?:-[a-z]+)*(?=\]))[\])]$")
_PROJECT_SUFFIX = re.compile(r" \[[^\[\]]+proj\]$")
_RAISING = re.compile(r"\b(?:raise|assert) ")
_HAND_THROWN = re.compile(r"(?:java\.lang|System)\.(?:Illegal(?:State|Argument)|Runtime|InvalidOperation|Argument|Application|)Exception")
_PLATFORM_FRAME = re.compile(r"\s*at (?:javax?|jdk|sun|android|org|io|System|Microsoft|com\.(?:sun|google|android|fasterxml))[./]")
_PUSH_REJECTED = re.compile(r"^! \[([a-z ]+)\] .* \((.*)\)$")
_LIBRARY_FRAME = re.compile(r"(?:site|dist)-packages[/\\]|[/\\][Ll]ib[/\\](?:python3|[a-z_/\\]+\.py)")


@dataclass(frozen=True, slots=True)
class Headline:
    message: str
    exception: str = ""
    code: str = ""
    own_wording: bool = False  # the user's code raised it, so the user wrote the message

    def __str__(self) -> str:
        return ": ".join(part for part in (self.exception, self.message) if part)


def _marked_lines(text: str) -> Iterator[tuple[str, int]]:
    """Each line that has a word of trouble, and where it ends. Long logs are mostly other lines."""
    lower, at = "\n" + text.encode("ascii", "replace").decode().lower().replace("\n? ", "\n× "), 0
    while found := _MARK.search(lower, at):
        start = lower.rfind("\n", 0, found.end() - 1)
        at = lower.find("\n", found.end())
        at = len(lower) if at < 0 else at
        line = text[start : min(at - 1, start + LINE_CHARACTERS)].strip()
        if not _AFTERMATH.search(line):
            yield _PUSH_REJECTED.sub(r"error: \1 \2", line), at


def _headline(found: re.Match[str], *, own_wording: bool = False) -> Headline:
    parts = found.groupdict()
    message = _PROJECT_SUFFIX.sub("", (parts.get("message") or parts.get("overflow") or "").strip())
    code = parts.get("code") or ""
    if trailing := _TRAILING_CODE.search(message):
        message, code = message[: trailing.start()].rstrip(), trailing["code"]
    return Headline(message, parts.get("exception") or "", code, own_wording)


def _python_chain(text: str) -> list[Headline]:
    """The root of the last chain of tracebacks, and its outermost exception."""
    chain: list[tuple[Headline, bool]] = []
    parts = text.split("Traceback (most recent call last):")
    for before, part in zip(parts[-9:], parts[-9:][1:], strict=False):
        if "above exception" not in before[-200:]:
            chain.clear()
        lines = [line[:LINE_CHARACTERS].strip(" |") for line in part.split("\n", 4000)[1:4000]]
        frame, source = "", ""
        for line in filter(None, lines):
            found = _RAISED.match(line)
            # An editor or a chat may have stripped the indentation, so the source line is told by its place.
            if found and (_THROWN.match(line) or (source and line.split(":")[0].rpartition(".")[2][:1].isupper())):
                in_library = bool(_LIBRARY_FRAME.search(frame))
                chain.append((_headline(found, own_wording=bool(_RAISING.search(source)) and not in_library), in_library))
                break
            if found and source and ": " in line and "." in found["exception"]:  # socket.gaierror, re.error
                chain.append((_headline(found), True))
                break
            frame, source = (line, "") if line.startswith('File "') else (frame, source or line)
    if not chain:
        return []
    (root, _), (outer, from_library) = chain[0], chain[-1]
    # When a library wraps its own internals, people quote the wrapper.
    return list(dict.fromkeys([outer, root] if from_library else [root, outer]))


def _thrown_by_user(exception: str, text: str, end: int) -> bool:
    """Node prints the throwing line above the error. Java and C# print the throwing frame below it."""
    place, source, caret, *_ = ["", "", "", *text[max(0, end - 1500) : end].strip().split("\n")][-5:]
    if "throw new " in source and "^" in caret:
        return not re.search(r"^node:|node_modules", place)
    below = text[end : end + 200]
    return bool(_HAND_THROWN.fullmatch(exception)) and below.lstrip().startswith("at ") and not _PLATFORM_FRAME.match(below)


def _thrown(lines: list[tuple[str, int]], text: str) -> list[Headline]:
    """Root causes first, then the exceptions in their order."""
    causes = [(line.rpartition("---> ")[2], end) for line, end in lines if re.search(r"Caused by: |---> |\[cause\]", line)]
    thrown = ((found, end) for line, end in causes[::-1] + lines if (found := _THROWN.search(line)))
    return [
        _headline(found, own_wording=_thrown_by_user(found["exception"], text, end))
        for found, end in islice(thrown, 4 * _CANDIDATES)
        if not found["exception"].endswith("Warning")
    ]


def _compiled(lines: list[tuple[str, int]], text: str) -> Iterator[Headline]:
    for line, end in lines:
        if found := next(filter(None, (pattern.search(line) for pattern in _COMPILED)), None):
            yield _headline(found)
        elif " panicked at " in line:
            yield Headline(text[end : end + LINE_CHARACTERS].partition("\n")[0].strip())


def _matching(pattern: re.Pattern[str], lines: list[tuple[str, int]]) -> Iterator[Headline]:
    return (_headline(found) for line, _ in lines if (found := pattern.search(line)))


def candidates(text: str) -> Iterator[tuple[list[Headline], int]]:
    """Groups of headlines, the likeliest kind first, with how many of a group describe one fault."""
    if chain := _python_chain(text):
        yield chain, 2
        return
    lines = list(islice(_marked_lines(text), _MARKED_LINES))
    kinds = (
        (_compiled(lines, text), 1),
        (_thrown(lines, text), 1),
        (_matching(_REPORTED, lines), 2),  # git, pip and npm say what failed, then why
        ((Headline(line) for line, _ in lines if not _WARNED.search(line) and not _THROWN.search(line)), 1),
        (_matching(_THROWN, lines), 1),
        (_matching(_WARNED, lines), 1),
    )
    marked = False
    for rank, (found, count) in enumerate(kinds):
        if group := list(islice(dict.fromkeys(islice(found, 200)), _CANDIDATES)):
            marked = True
            yield group, count
            if rank < 2:  # the fault is known; the other lines are its surroundings
                return
    if not marked:
        yield [diagnostic(line) for line in text.split("\n", _CANDIDATES)[:_CANDIDATES] if line.strip()], 1


def diagnostic(text: str) -> Headline:
    """An editor's message: the first line says what is wrong."""
    line = text.strip()[:LINE_CHARACTERS].partition("\n")[0].strip()
    found = _THROWN.match(line)
    return _headline(found) if found else Headline(line)


def looks_like_output(text: str) -> bool:
    """Whether the text holds an error as a tool printed it, or code, rather than a person's words."""
    lines = [line for line, _ in islice(_marked_lines(text), _CANDIDATES)]
    printed = any(pattern.search(line) for pattern in (*_COMPILED, _THROWN, _REPORTED) for line in lines)
    return printed or bool(re.search(r"(?m)[;{}:]\s?$|^(?:    |\t)\S|\w = \S|\w\([^()\n]{1,200}\)", text[:5000]))
