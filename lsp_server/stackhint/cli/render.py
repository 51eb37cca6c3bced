"""A report for the terminal. Everything is a rich Text, so no post is ever read as markup."""

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from stackhint.credits import author_of, licence_of, standing_of
from stackhint.report import Answer, Hint, Report, Thread
from stackhint.sites import site_name
from stackhint.text import printable

_WIDTH = 100


def prose(text: str, style: str = "") -> Text:
    shown = Text(printable(text), style)
    shown.highlight_regex(r"`[^`]+`", "cyan")
    return shown


def _bullets(texts: list[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for text in texts:
        table.add_row("•", prose(text))
    return table


class _Page:
    def __init__(self) -> None:
        self.console = Console(highlight=False)
        self.console.width = min(_WIDTH, self.console.width)

    def put(self, what: RenderableType = "", indent: int = 0) -> None:
        self.console.print(Padding(what, (0, 0, 0, indent), expand=False))

    def verbatim(self, text: str, indent: int, style: str) -> None:
        """Links and code must survive copying, so they are never wrapped."""
        for line in printable(text).split("\n"):
            self.console.print(Text(" " * indent + line, style), soft_wrap=True)

    def credit(self, thread: Thread, answer: Answer, indent: int) -> None:
        details = " · ".join([*standing_of(answer), *licence_of(thread, answer), site_name(thread.site)])
        self.put(Text.assemble((f"— {author_of(thread, answer)}", "green"), (f" · {details}", "dim")), indent)
        if links := "  ".join(filter(None, [answer.link, answer.author_link])):
            self.verbatim(links, indent + 2, "dim")

    def warning(self, warning: str | None, indent: int) -> None:
        if warning:
            self.put(prose(f"Caution: {warning}", "yellow"), indent)

    def hint(self, report: Report, hint: Hint) -> None:
        for label, (thread, answer) in zip(("Hint", "Another answer"), report.quoted(), strict=False):
            self.put(Text(label, "bold magenta"))
            self.put(prose(" ".join(span.text for span in hint.spans if span.answer_id == answer.answer_id), "bold"), 2)
            if hint.code and hint.code_answer_id == answer.answer_id:
                self.verbatim(f"\n{hint.code}" + "\n…" * hint.code_continues + "\n", 6, "cyan")
            self.credit(thread, answer, 2)
            self.put()
        self.warning(hint.warning, 2)

    def thread(self, number: int, thread: Thread) -> None:
        self.put(Text.assemble((f"{number}. ", "bold magenta"), (thread.title or "(no title)", "bold")))
        self.verbatim("  ".join(filter(None, [thread.link, " ".join(f"[{tag}]" for tag in thread.tags[:4])])), 3, "dim")
        if len(thread.answers) > 1 and thread.digest:
            authors = {answer.answer_id: author_of(thread, answer) for answer in thread.answers}
            named = {answer.answer_id for answer in thread.answers if answer.author}
            self.put(Text("In short", "italic"), 3)
            self.put(_bullets([s.text + f" ({authors[s.answer_id]})" * (s.answer_id in named) for s in thread.digest]), 3)
        for answer in thread.answers:
            self.put()
            self.put(_bullets([s.text for s in answer.sentences if s.selected] or ["(code only)"]), 3)
            self.warning(answer.warning, 5)
            self.credit(thread, answer, 5)
        self.put()


def print_report(report: Report) -> None:
    page = _Page()
    if report.message:
        page.put(prose(report.message, "yellow"))
    if report.hint:
        page.hint(report, report.hint)
    for number, thread in enumerate(report.threads, 1):
        page.thread(number, thread)
    if report.queries and report.status in ("ok", "noMatch"):
        page.put(Text("Searched for: " + "  |  ".join(report.queries), "dim"))
