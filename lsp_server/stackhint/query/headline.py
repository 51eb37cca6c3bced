"""Finds the lines that matter in a tool's output."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

from stackhint.query.authorship import Author, author_of, is_installed, of_class
from stackhint.query.cleaning import clean
from stackhint.query.formats import Kind
from stackhint.query.lines import LINE_CHARACTERS, Line, is_source, read_lines

_CANDIDATES = 12
_PRINTED_LINES = 4

_RAISED = re.compile(r"(?:\| )?(?P<exception>[A-Za-z_][\w.<>]{0,200})(?::(?!\\) ?(?P<message>.*))?$")
_NAMED = re.compile(r"(?P<exception>[\w.]{0,200}(?:Error|Exception|Warning)): (?P<message>.*)")
_CAUSE = re.compile(r"Caused by: |---> |\[cause\]")
_TROUBLE = re.compile(
    r"error(?!\w)(?<!-werror)|exception|fatal|fail|denied|cannot|can't|could not|couldn't|unable|not found|no such|"
    r"undefined|invalid|refused|rejected|conflict|(?<!de)fault|abort|double free|corrupt|overflow|not recognized|"
    r"missing|unexpected|unknown|unsupported|incompatible|timed out|does not|doesn't|not allowed"
)


@dataclass(frozen=True, slots=True)
class Headline:
    message: str
    exception: str = ""
    code: str = ""
    own_wording: bool = False  # the user's code may have raised it, in the user's words
    surely_own: bool = False  # the frames or its class show that it did
    from_library: bool = False  # the frames show that a public library or the runtime raised it
    position: int = field(default=0, compare=False)  # among the log's lines
    printed: str = field(default="", compare=False)  # its whole line and the next few, for the guide

    def __str__(self) -> str:
        return ": ".join(part for part in (self.exception, self.message) if part)


@dataclass(frozen=True, slots=True)
class Group:
    """Headlines of one kind, the likeliest first."""

    headlines: list[Headline]
    count: int = 1  # how many of them may describe one fault
    sure: bool = False  # the fault is among them, and the other lines are its surroundings
    last_resort: bool = False  # no line of it says that anything failed


def headline_at(lines: Sequence[Line], at: int, parts: dict[str, str] | None = None) -> Headline:
    parts = parts or lines[at].parts
    exception, code = parts.get("exception", ""), parts.get("code", "")
    message = parts.get("message", lines[at].text).strip()
    author = author_of(lines, at, exception, message)
    # A line with a caret under it is the user's code.
    following = pairwise([*lines[at + 1 : at + _PRINTED_LINES], Line("")])
    after = [line.text for line, below in following if line.kind != "frame" and below.text != "^"]
    return Headline(
        message,
        exception,
        code,
        own_wording=author in (Author.USER, Author.PERHAPS_USER),
        surely_own=author is Author.USER,
        from_library=author is Author.LIBRARY,
        position=at,
        printed="\n".join([lines[at].text, *after]),
    )


def _without_echoes(headlines: Sequence[Headline]) -> list[Headline]:
    """A library's wrapper or a summary may repeat the user's message, without the frames that show whose it is."""
    own = [headline.message for headline in headlines if headline.own_wording]

    def cut(text: str) -> str:
        return reduce(lambda text, message: text.replace(message, ""), own, text)

    kept = (h if h.own_wording else replace(h, message=cut(h.message), printed=cut(h.printed)) for h in headlines)
    return list(dict.fromkeys(kept))


def _raised(line: Line, after_source: bool) -> dict[str, str] | None:
    """Python's exceptions have any name, so one is also told by its place: after the last frame's source line."""
    if not (found := _RAISED.match(line.text)):
        return None
    module, _, name = found["exception"].rpartition(".")
    is_named = name.endswith(("Error", "Exception", "Warning", "Interrupt"))
    fits = is_named or (after_source and (name[:1].isupper() or bool(module and found["message"])))
    return found.groupdict("") if fits else None


def _python_chain(lines: Sequence[Line]) -> list[Headline]:
    """The root of the last chain of tracebacks, and its outermost exception."""
    chain: list[tuple[int, dict[str, str]]] = []
    frame, linked = None, False
    for at, line in enumerate(lines):
        linked |= "above exception" in line.text
        if "Traceback (most" in line.text or (line.kind == "frame" and line.text.startswith(("File ", "Cell In"))):
            frame = at
        elif frame is not None and (parts := _raised(line, at > frame + 1)):
            chain, frame, linked = [*chain[: int(linked)], (at, parts)], None, False
    ends = _without_echoes([headline_at(lines, at, parts) for at, parts in chain])
    # When a library wraps its own internals, people quote the wrapper.
    return ends[::-1] if ends and not ends[-1].own_wording and _in_package(lines, ends[-1].position) else ends


def _in_package(lines: Sequence[Line], at: int) -> bool:
    return is_installed(next((line.parts["place"] for line in reversed(lines[:at]) if line.kind == "frame"), ""))


def _headlines(lines: Sequence[Line], places: Sequence[int]) -> list[Headline]:
    return _without_echoes([headline_at(lines, at) for at in dict.fromkeys(places[: 4 * _CANDIDATES])])[:_CANDIDATES]


def _is_cause(lines: Sequence[Line]) -> bool:
    return any(_CAUSE.search(line.text) for line in lines)


def _groups(lines: Sequence[Line]) -> Iterator[Group]:
    def of_kind(kind: Kind) -> list[int]:
        return [at for at, line in enumerate(lines) if line.kind == kind]

    yield Group(_python_chain(lines), 2, sure=True)
    yield Group(_headlines(lines, of_kind("fault")), sure=True)
    # An exception with no message of its own only carries the next one.
    thrown = [at for at in of_kind("thrown") if lines[at].parts["message"] or not _is_cause(lines[at + 1 : at + 2])]
    causes = [at for at in thrown if _is_cause(lines[at : at + 1])][::-1]
    reported = of_kind("reported")
    effect = [at for at in reported if at + 1 in causes]
    yield Group(_headlines(lines, [*causes[:1], *thrown[:1], *causes, *thrown, *effect]), 2, sure=True)
    unlabelled = [
        at for at, line in enumerate(lines) if not line.kind and (len(lines) == 1 or not is_source(line.text))
    ]
    troubled = [at for at in unlabelled if has_trouble(lines[at].text)]
    # On the line above the first, ssh or a server may say why the tool failed. Git, pip and npm say it on the next.
    yield Group(_headlines(lines, [*(at for at in troubled if at + 1 in reported[:1]), *reported]), 2)
    yield Group(_headlines(lines, troubled[-_CANDIDATES:]), 2)  # a command that fails with no label says so at its end
    yield Group(_headlines(lines, of_kind("warning")), last_resort=True)
    if len(lines) <= _CANDIDATES:  # a message that someone picked out, not a log
        yield Group(_headlines(lines, unlabelled), last_resort=True)


def groups(lines: Sequence[Line]) -> Iterator[Group]:
    """The likeliest kind first."""
    return (group for group in _groups(lines) if group.headlines)


def candidates(text: str) -> Iterator[tuple[list[Headline], int]]:
    return ((group.headlines, group.count) for group in groups(read_lines(clean(text))))


def diagnostic(text: str, code: str = "") -> list[Headline]:
    """An editor's message: the first line says what is wrong, and the next few say more of it."""
    lines = [line.strip()[:LINE_CHARACTERS] for line in text.split("\n") if line.strip()][:_CANDIDATES]
    found = []
    for at, line in enumerate(lines):
        exception, message = named.groups() if (named := _NAMED.match(line)) else ("", line)
        own, printed = of_class(exception) is not Author.UNKNOWN, "\n".join(lines[at : at + _PRINTED_LINES])
        found.append(Headline(message, exception, "" if at else code, own_wording=own, printed=printed))
    return found


def has_trouble(text: str) -> bool:
    return bool(_TROUBLE.search(text.lower()))


def is_printed(text: str) -> bool:
    """Whether the text holds an error as a tool prints it. A person may name an exception, but gives it no message."""
    return bool(text.strip()) and any(
        line.kind == "frame" or line.parts.get("message") or "Traceback (most" in line.text
        for line in read_lines(clean(text))
    )
