"""A search: the only text of the user's that a source is ever given."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Search:
    text: str
    tag: str = ""
    match: Literal["all", "any", "title"] = "all"  # all of the words, any in the title, or all in the title
    by_votes: bool = False
    size: int = 30  # results, for each site
    with_answers: bool = False  # where that spares a round trip

    def __str__(self) -> str:
        return f"[{self.tag}] {self.text}" if self.tag else self.text
