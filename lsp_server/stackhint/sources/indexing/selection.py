"""Which questions to index, and how readers report their progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

Progress = Callable[[str, int, int], None]  # the step, how much is done, how much there is


@dataclass(frozen=True, slots=True)
class Selection:
    tags: frozenset[str] = frozenset()
    min_score: int | None = None

    def keeps(self, tags: Sequence[str], score: int) -> bool:
        return (not self.tags or not self.tags.isdisjoint(tags)) and (self.min_score is None or score >= self.min_score)
