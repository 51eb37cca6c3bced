"""Hover Markdown, built here for every editor. Posts and errors appear in it as text only."""

import json
import math
import re
import textwrap
from urllib.parse import quote

from stackhint.app.credits import author_of, licence_of, standing_of
from stackhint.core.report import Report, ShownThread
from stackhint.core.sites import site_name

# VS Code gives a hover 250 pixels, which it shares with the error and the language's own hover.
_LINES, _LINE_CHARACTERS, _CODE_CHARACTERS, _TITLE_CHARACTERS = 5, 85, 72, 62

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_INLINE_CODE = re.compile(r"`([^`]+)`")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#!$@]|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def prose(text: str) -> str:
    """Keeps inline code as code. The text must not begin a line, where `-` or `1.` would open a list."""
    parts = _INLINE_CODE.split(text.replace("``", "` `"))
    return "".join(f"`{part}`" if at % 2 else escaped(part) for at, part in enumerate(parts))


def code_block(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{_PUNCTUATION.sub('', language.split()[0]) if language.strip() else ''}\n{code}\n{fence}"


def link(label: str, url: str | None) -> str:
    # VS Code's renderer unescapes brackets in a link's label and reads it again, so there they become entities.
    text = escaped(label).replace("\\[", "&#91;").replace("\\]", "&#93;")
    return f"[{text}]({url})" if url else text


def command(label: str, name: str, argument: object) -> str:
    return f"[{label}](command:stackhint.{name}?{quote(json.dumps([argument]), safe='')})"


def _thread_line(thread: ShownThread, actions: list[str]) -> str:
    title = textwrap.shorten(thread.title, _TITLE_CHARACTERS, placeholder="…")
    return " · ".join([link(title, thread.link), *actions])


def hint_markdown(report: Report, language: str, actions: list[str]) -> str:
    """The first quoted answer, with as much of its code as fits. The panel has the rest."""
    if not (hint := report.hint):
        return f"**stackhint** found {_thread_line(report.threads[0], actions)}"
    thread, answer = report.quoted()[0]
    said = " ".join(span.text for span in hint.spans if span.answer_id == answer.answer_id)
    parts = [f"**Hint:** {prose(said)}"]
    notes = [f"**⚠ Caution:** {prose(hint.warning)}"] if hint.warning else []
    notes += [f"*{escaped(report.message)}*"] if report.stale and report.message else []
    if hint.code and hint.code_answer_id == answer.answer_id:
        room = max(1, _LINES - math.ceil((len(said) + 6) / _LINE_CHARACTERS) - len(notes))
        lines = [line for line in hint.code.split("\n") if line.strip()]
        shown = [line if len(line) <= _CODE_CHARACTERS else line[:_CODE_CHARACTERS] + "…" for line in lines[:room]]
        parts.append(code_block("\n".join(shown) + " …" * (hint.code_continues or len(lines) > room), language))
    by = f"{link('Answer', answer.link)} by {link(author_of(thread, answer), answer.author_link)}"
    details = [*standing_of(answer), site_name(thread.site), *licence_of(thread, answer)]
    credit = " · ".join([by, *map(escaped, details)])
    return "\n\n".join([*parts, "  \n".join([*notes, f"From {_thread_line(thread, actions)}", credit])])


def consent_markdown(queries: list[str], actions: list[str]) -> str:
    first, *looser = (f"`{query}`" for query in queries)
    lines = [
        f"**stackhint** can search for {first}",
        *([f"and if need be for {' or '.join(looser)}"] if looser else []),
    ]
    return "  \n".join([*lines, " · ".join(actions)])
