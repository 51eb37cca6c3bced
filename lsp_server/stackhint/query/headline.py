"""Finds the lines that matter in a tool's output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from stackhint.query.cleaning import LINE_CHARACTERS

_CANDIDATES = 12
_MARKED_LINES = 1000  # for each sign
_EDGE = 30_000

_TRACEBACK = "Traceback (most recent call last):"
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
        r"^(?P<message>terminate called after .*)",
    )
]
_REPORTED = re.compile(
    r"^(?:npm (?:error|ERR!) |==\d+==ERROR: |(?=CONFLICT \()|E: |\S+ \*\*\* |"
    r"(?:[\w./-]{1,60}: ){0,2}\[?(?i:fatal error|error|fatal)\]?(?: \d+ \(\w+\))?[:\]] ?)(?P<message>.*)"
)
_WARNED = re.compile(r"\b(?i:warning)(?:\[\w+\]| (?P<code>[A-Z]{1,6}\d{3,5}))?: (?P<message>.*)")
# Each starts with a literal, which Python finds in megabytes of text at the speed of a plain search.
_SURE_SIGNS = [
    re.compile(pattern)
    for pattern in (
        r"error(?:[:\[\]\n]| [a-z]{1,6}\d| [ \[(])",
        r"exception[:\n]",
        r"panic(?::|ked)",
        r"undefined (?:ref|sym)",
        r"multiple def",
        r"fatal:",
        r"\.go:\d+:",
        r"npm err",
    )
]
_TROUBLE = re.compile(
    r"error(?!\w)(?<!-werror)|exception|fatal|fail|denied|cannot|can't|could not|couldn't|unable|"
    r"not found|no such|undefined|invalid|refused|rejected|conflict|fault|abort|warning|"
    r"terminate called|double free|corrupt|\.py:|overflow|not recognized|\ne: |\*\*\* "
)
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
_HAND_THROWN = re.compile(
    r"(?:java\.lang|System)\.(?:Illegal(?:State|Argument)|Runtime|InvalidOperation|Argument|Application|)Exception"
)
_PLATFORM_FRAME = re.compile(
    r"\s*at (?:javax?|jdk|sun|android|org|io|System|Microsoft|com\.(?:sun|google|android|fasterxml))[./]"
)
_PUSH_REJECTED = re.compile(r"^! \[([a-z ]+)\] .* \((.*)\)$")
_LIBRARY_FRAME = re.compile(r"(?:site|dist)-packages[/\\]|[/\\][Ll]ib[/\\](?:python3|[a-z_/\\]+\.py)")


@dataclass(frozen=True, slots=True)
class Headline:
    message: str
    exception: str = ""
    code: str = ""
    own_wording: bool = False  # the user's code raised it, so the user wrote the message
    position: int = field(default=0, compare=False)  # in the text
    printed: str = field(default="", compare=False)  # its whole line and the next few, for the guide

    def __str__(self) -> str:
        return ": ".join(part for part in (self.exception, self.message) if part)


def _line_starts(sign: re.Pattern[str], lower: str, at: int, end: int) -> Iterator[int]:
    while found := sign.search(lower, at, end):
        yield lower.rfind("\n", 0, found.start() + 1)
        at = lower.find("\n", found.end() - 1 if found[0][-1] == "\n" else found.end())


def _marked_lines(text: str) -> list[tuple[str, int]]:
    """Each line that has a sign of trouble, and where it ends. In a long log, weak signs count only near its ends."""
    lower = f"\n{text.encode('ascii', 'replace').decode().lower()}\n"  # the same length as the text, shifted by one
    size = len(lower)
    scans = [(sign, 0, size) for sign in _SURE_SIGNS] + [
        (_TROUBLE, 0, _EDGE),
        (_TROUBLE, max(_EDGE, size - _EDGE), size),
    ]
    starts = {start for sign, at, end in scans for start in islice(_line_starts(sign, lower, at, end), _MARKED_LINES)}
    lines = []
    for start in sorted(starts):
        end = lower.find("\n", start + 1)
        line = text[start : min(end - 1, start + LINE_CHARACTERS)].strip()
        if not _AFTERMATH.search(line):
            lines.append((_PUSH_REJECTED.sub(r"error: \1 \2", line), end))
    return lines


def _headline(found: re.Match[str], position: int, *, own_wording: bool = False) -> Headline:
    parts = found.groupdict()
    message = _PROJECT_SUFFIX.sub("", (parts.get("message") or parts.get("overflow") or "").strip())
    code = parts.get("code") or ""
    if trailing := _TRAILING_CODE.search(message):
        message, code = message[: trailing.start()].rstrip(), trailing["code"]
    return Headline(message, parts.get("exception") or "", code, own_wording, position, found.string)


def _raised(traceback: str, position: int) -> tuple[Headline, bool] | None:
    """The exception that ends a traceback, and whether a library raised it."""
    frame, source = "", ""
    # An editor or a chat may have stripped the indentation, so a frame's source line is told by its place.
    for line in filter(None, (line[:LINE_CHARACTERS].strip(" |") for line in traceback.split("\n", 4000)[1:4000])):
        if found := _RAISED.match(line):
            module, _, name = found["exception"].rpartition(".")
            if _THROWN.match(line) or (source and (name[:1].isupper() or (module and found["message"]))):
                in_library = bool(_LIBRARY_FRAME.search(frame))
                own = bool(_RAISING.search(source)) and not in_library
                return _headline(found, position, own_wording=own), in_library
        frame, source = (line, "") if line.startswith('File "') else (frame, source or line)
    return None


def _python_chain(text: str) -> list[Headline]:
    """The root of the last chain of tracebacks, and its outermost exception."""
    chain: list[tuple[Headline, bool]] = []
    position = text.rfind(_TRACEBACK)
    for before, part in pairwise(text.rsplit(_TRACEBACK, _CANDIDATES)):
        if "above exception" not in before[-200:]:
            chain.clear()
        chain += filter(None, [_raised(part, position)])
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
    return (
        bool(_HAND_THROWN.fullmatch(exception))
        and below.lstrip().startswith("at ")
        and not _PLATFORM_FRAME.match(below)
    )


def _thrown(lines: list[tuple[str, int]], text: str) -> list[Headline]:
    """Root causes first, then the exceptions in their order."""
    causes = [
        (line.rpartition("---> ")[2], end) for line, end in lines if re.search(r"Caused by: |---> |\[cause\]", line)
    ]
    thrown = ((found, end) for line, end in causes[::-1] + lines if (found := _THROWN.search(line)))
    return [
        _headline(found, end, own_wording=_thrown_by_user(found["exception"], text, end))
        for found, end in islice(thrown, 4 * _CANDIDATES)
        if not found["exception"].endswith("Warning")
    ]


def _line_after(text: str, end: int) -> str:
    return text[end : end + LINE_CHARACTERS].partition("\n")[0].strip()


def _compiled(lines: list[tuple[str, int]], text: str) -> Iterator[Headline]:
    for line, end in lines:
        if found := next(filter(None, (pattern.search(line) for pattern in _COMPILED)), None):
            yield _headline(found, end)
        elif " panicked at " in line:
            yield Headline(_line_after(text, end), position=end)


def _matching(pattern: re.Pattern[str], lines: list[tuple[str, int]]) -> Iterator[Headline]:
    return (_headline(found, end) for line, end in lines if (found := pattern.search(line)))


def _reported(lines: list[tuple[str, int]]) -> list[Headline]:
    """With the line above the first, where ssh or a server says why the tool failed."""
    found = list(islice(_matching(_REPORTED, lines), 200))
    above = [(line, end) for line, end in lines if found and 0 < found[0].position - end < 200]
    return [*_unlabelled(above[-1:]), *found]


def _warned(lines: list[tuple[str, int]], text: str) -> Iterator[Headline]:
    """Python's warnings, whose text may start on the next line."""
    for found in _matching(_THROWN, lines):
        yield replace(found, message=found.message or _line_after(text, found.position))


def _unlabelled(lines: list[tuple[str, int]]) -> Iterator[Headline]:
    """The last few, since a command that fails with no label says so at its end."""
    plain = [(line, end) for line, end in lines[-200:] if not _WARNED.search(line) and not _THROWN.search(line)]
    return (Headline(line, position=end) for line, end in plain[-_CANDIDATES:])


def candidates(text: str) -> Iterator[tuple[list[Headline], int]]:
    """Groups of headlines, the likeliest kind first, with how many of a group describe one fault."""
    if chain := _python_chain(text):
        yield chain, 2
        return
    lines = _marked_lines(text)
    kinds = (
        (_compiled(lines, text), 1),
        (_thrown(lines, text), 1),
        (_reported(lines), 2),  # git, pip and npm say what failed, then why
        (_unlabelled(lines), 1),
        (_warned(lines, text), 1),
        (_matching(_WARNED, lines), 1),
    )
    for rank, (found, count) in enumerate(kinds):
        if group := list(islice(dict.fromkeys(islice(found, 200)), _CANDIDATES)):
            yield group, count
            if rank < 2:  # the fault is known; the other lines are its surroundings
                return
    yield [diagnostic(line) for line in text.split("\n", _CANDIDATES)[:_CANDIDATES] if line.strip()], 1


def diagnostic(text: str) -> Headline:
    """An editor's message: the first line says what is wrong."""
    line = text.strip()[:LINE_CHARACTERS].partition("\n")[0].strip()
    found = _THROWN.match(line)
    return replace(_headline(found, 0) if found else Headline(line), printed=text.strip()[: 4 * LINE_CHARACTERS])


def has_trouble(text: str) -> bool:
    return bool(_TROUBLE.search(text.lower()))


def is_printed(text: str) -> bool:
    """Whether the text holds an error as a tool prints it. A person may name an exception, but gives it no message."""
    lines = [line for line, _ in _marked_lines(text)[:_CANDIDATES]]
    matches = (pattern.search(line) for pattern in (*_COMPILED, _THROWN, _REPORTED) for line in lines)
    return _TRACEBACK in text or any(found and found.groupdict().get("message") for found in matches)
