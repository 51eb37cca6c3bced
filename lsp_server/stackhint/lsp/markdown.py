"""Hover Markdown, built here for every editor. Posts and errors appear in it as text only."""

import json
import re
from urllib.parse import quote

from stackhint.credits import author_of, licence_of, standing_of
from stackhint.report import Report, Thread
from stackhint.sites import site_name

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
    return f"[{escaped(label)}]({url})" if url else escaped(label)


def command(label: str, name: str, argument: object) -> str:
    return f"[{label}](command:stackhint.{name}?{quote(json.dumps([argument]), safe='')})"


def _thread_line(thread: Thread) -> str:
    return f"{link(thread.title, thread.link)} on {escaped(site_name(thread.site))}"


def hint_markdown(report: Report, language: str, actions: list[str]) -> str:
    if not (hint := report.hint):
        return "  \n".join([f"**stackhint** found {_thread_line(report.threads[0])}", " · ".join(actions)])
    quotes = [" ".join(span.text for span in hint.spans if span.answer_id == source) for source in hint.sources]
    parts = [f"**{label}** {prose(text)}" for label, text in zip(("Hint:", "Another answer:"), quotes, strict=False)]
    if hint.code:
        parts.append(code_block(hint.code + "\n…" * hint.code_continues, language))
    if hint.warning:
        parts.append(f"**⚠ Caution:** {prose(hint.warning)}")
    lines, previous = [], None
    for thread, answer in report.quoted():
        lines += [f"From {_thread_line(thread)}"] if thread is not previous else []
        previous = thread
        by = f"{link('Answer', answer.link)} by {link(author_of(thread, answer), answer.author_link)}"
        lines.append(" · ".join([by, *standing_of(answer), *map(escaped, licence_of(thread, answer))]))
    lines += [f"*{escaped(report.message)}*"] if report.stale and report.message else []
    return "\n\n".join([*parts, "  \n".join([*lines, " · ".join(actions)]).rstrip()])


def consent_markdown(queries: list[str], actions: list[str]) -> str:
    first, *looser = (f"`{query}`" for query in queries)
    lines = [
        f"**stackhint** can search for {first}",
        *([f"and if need be for {' or '.join(looser)}"] if looser else []),
    ]
    return "  \n".join([*lines, " · ".join(actions)])
