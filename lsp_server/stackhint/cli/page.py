"""Lines for the terminal. Everything is a rich Text, so no post is ever read as markup."""

from rich.console import Console
from rich.text import Text

from stackhint.core.text import printable

_WIDTH = 100


def prose(text: str, style: str = "") -> Text:
    shown = Text(printable(text), style)
    shown.highlight_regex(r"`[^`]+`", "cyan")
    return shown


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which means "no thread"


class Screen:
    def __init__(self) -> None:
        self.console = _Console(highlight=False, soft_wrap=True)
        self.lines: list[Text] = []

    def put(self, text: Text, indent: int = 0, lead: str = "") -> None:
        """Wraps the text, with later lines hanging under the first."""
        width = max(20, min(_WIDTH, self.console.width) - indent - len(lead))
        for number, line in enumerate(text.wrap(self.console, width, overflow="fold")):
            line.rstrip()
            self.lines.append(Text(" " * indent + (" " * len(lead) if number else lead)) + line)

    def verbatim(self, text: str, indent: int, style: str) -> None:
        """Links and code must survive copying, so they are never wrapped."""
        self.lines += [Text((" " * indent + line).rstrip(), style) for line in printable(text).split("\n")]

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append(Text())

    def heading(self, text: str, remark: str = "") -> None:
        self.gap()
        self.put(Text.assemble((text, "bold magenta"), (remark and f" ({remark})", "dim")))

    def show(self) -> None:
        for line in self.lines:
            self.console.print(line)
