"""A report for the terminal. Everything is a rich Text, so no post is ever read as markup."""

import sys

from rich.console import Console
from rich.text import Text

from stackhint.app.credits import author_of, licence_of, standing_of
from stackhint.cli import common
from stackhint.core.report import Hint, Report, ShownAnswer, ShownThread
from stackhint.core.sites import site_name
from stackhint.core.text import printable

_WIDTH = 100
_EXIT = {"ok": 0, "noMatch": 1, "unavailable": common.UNAVAILABLE, "throttled": common.UNAVAILABLE}


def prose(text: str, style: str = "") -> Text:
    shown = Text(printable(text), style)
    shown.highlight_regex(r"`[^`]+`", "cyan")
    return shown


class _Page:
    def __init__(self) -> None:
        self.console = Console(highlight=False, soft_wrap=True)

    def put(self, text: Text, indent: int = 0, lead: str = "") -> None:
        """Wraps the text, with later lines hanging under the first."""
        width = max(20, min(_WIDTH, self.console.width) - indent - len(lead))
        for number, line in enumerate(text.wrap(self.console, width, overflow="fold")):
            line.rstrip()
            self.console.print(Text(" " * indent + (" " * len(lead) if number else lead)) + line)

    def verbatim(self, text: str, indent: int, style: str) -> None:
        """Links and code must survive copying, so they are never wrapped."""
        for line in printable(text).split("\n"):
            self.console.print(Text((" " * indent + line).rstrip(), style))

    def credit(
        self, thread: ShownThread, answer: ShownAnswer, indent: int, lead: str, fallback_link: str | None = None
    ) -> None:
        details = " · ".join([*standing_of(answer), *licence_of(thread, answer), site_name(thread.site)])
        self.put(Text.assemble((author_of(thread, answer), "green"), (f" · {details}", "dim")), indent, lead)
        if links := "  ".join(filter(None, [answer.link or fallback_link, answer.author_link])):
            self.verbatim(links, indent + len(lead), "dim")

    def warning(self, warning: str | None, indent: int) -> None:
        if warning:
            self.put(prose(f"Caution: {warning}", "yellow"), indent)

    def hint(self, report: Report, hint: Hint) -> None:
        for label, (thread, answer) in zip(("Hint", "Another answer"), report.quoted(), strict=False):
            self.put(Text(label, "bold magenta"))
            self.put(prose(" ".join(span.text for span in hint.spans if span.answer_id == answer.answer_id), "bold"), 2)
            if hint.code and hint.code_answer_id == answer.answer_id:
                self.verbatim(f"\n{hint.code}" + "\n…" * hint.code_continues + "\n", 6, "cyan")
            self.credit(thread, answer, 2, "— ", thread.link)
            self.warning(hint.warning if answer.answer_id == hint.sources[-1] else None, 2)
            self.console.line()

    def thread(self, number: int, thread: ShownThread) -> None:
        self.put(Text(thread.title or "(no title)", "bold"), 0, f"{number}. ")
        self.verbatim("  ".join(filter(None, [thread.link, ", ".join(thread.tags[:4])])), 3, "dim")
        # The digest comes first, and each answer then adds only the key sentences that it left out.
        digest = thread.digest if len(thread.answers) > 1 else []
        labels = {answer.answer_id: f"[{place}] " for place, answer in enumerate(thread.answers, 1)}
        if digest:
            self.console.line()
            self.put(Text("In short", "italic"), 3)
        for span in digest:
            self.put(prose(span.text) + Text(f" {labels[span.answer_id]}", "dim"), 3, "• ")
        for answer in thread.answers:
            self.console.line()
            self.credit(thread, answer, 3, labels[answer.answer_id])
            for sentence in answer.sentences:
                if sentence.selected and sentence.text not in [point.text for point in digest]:
                    self.put(prose(sentence.text), 7, "• ")
            self.warning(answer.warning, 7)
        self.console.line()


def print_report(report: Report) -> None:
    page = _Page()
    if report.message:
        page.put(prose(report.message, "yellow"))
    if report.message and report.threads:
        page.console.line()
    if report.hint:
        page.hint(report, report.hint)
    for number, thread in enumerate(report.threads, 1):
        page.thread(number, thread)
    if report.queries and report.status in ("ok", "noMatch"):
        page.put(Text("Searched for: " + "  |  ".join(report.queries), "dim"))


def finish(report: Report, as_json: bool) -> None:
    if as_json:
        common.print_json(report)
    elif _EXIT[report.status] == common.UNAVAILABLE:
        common.print_problem(report.message or report.status)
    else:
        print_report(report)
    sys.exit(_EXIT[report.status])
