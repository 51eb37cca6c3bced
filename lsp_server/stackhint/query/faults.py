"""Chooses the one or two headlines to search for. A line that the guide knows beats one that only looks grave."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from stackhint.core.text import terms
from stackhint.guide.entries import Entry
from stackhint.guide.matcher import Known, Languages, known_errors
from stackhint.query.headline import Group, Headline, groups, has_trouble, headline_at
from stackhint.query.known import recognize, with_guide
from stackhint.query.lines import Line
from stackhint.query.phrasing import Phrasing, phrase

_SCANNED_LINES = 150  # before and after the likeliest headline
_MOST_KNOWN = 8
_TELLING_WORDS = 5  # of a template, on a line that has no sign of trouble


class Fault(NamedTuple):
    headline: Headline
    phrasing: Phrasing
    known: Known | None

    @property
    def entry(self) -> Entry | None:
        return self.known.entry if self.known else None

    @property
    def is_wrapper(self) -> bool:
        return bool(self.entry and self.entry.wrapper)

    @property
    def is_explained(self) -> bool:
        return bool(self.entry) and not self.is_wrapper

    @property
    def is_telling(self) -> bool:
        return bool(self.known) or self.phrasing.is_specific

    def wraps(self, other: "Fault") -> bool:
        """Whether one tool prints both: this one to say that it failed, and the other to say why."""
        return self.is_wrapper and other.is_explained and _tool(self) == _tool(other)


@dataclass(frozen=True, slots=True)
class Reader:
    """Reads headlines in the light of the log around them."""

    language: str
    languages: Languages
    suspect: frozenset[str]  # the words that the user's names in the log are made of
    defined: frozenset[str]  # the names that the user's own code defines

    def fault(self, headline: Headline) -> Fault:
        phrasing, known = phrase(headline, self.language, self.suspect), recognize(headline, self.languages)
        phrasing = with_guide(phrasing, known, headline, self.language) if known else phrasing
        wording = " ".join(known.fit.wording) if known else ""
        return Fault(headline, phrasing.without({name for name in self.defined if name not in wording}), known)

    def of_diagnostic(self, headlines: Sequence[Headline]) -> list[Fault]:
        """All its lines are about one fault, so the narrowest entry for any of them explains the first."""
        first, *rest = map(self.fault, headlines)
        # After a line that the guide explains, one that it lacks is mostly the tool's advice.
        telling = (fault for fault in rest if (fault.known if first.is_explained else fault.is_telling))
        further = sorted(telling, key=_narrowness, reverse=True)[:1]
        faults = _distinct(fault for fault in [first, *further] if fault.is_telling)
        return [faults[0]._replace(known=max(faults, key=_narrowness).known), *faults[1:]] if faults else []

    def of_log(self, lines: Sequence[Line]) -> list[Fault]:
        wrappers: list[Fault] = []
        chosen: list[Fault] = []
        for group in groups(lines):
            if group.last_resort and wrappers:
                break
            chosen = self._telling(group, wrappers)
            if (group.sure and chosen) or (not chosen and any(headline.surely_own for headline in group.headlines)):
                return _distinct([*chosen, *wrappers])[:2]
            if chosen or (not wrappers and any(headline.own_wording for headline in group.headlines)):
                break
        known = self._known_in(lines, chosen, wrappers)
        explained = [fault for fault in [*known, *chosen] if fault.is_explained][:1]
        # People often quote the wrapper that the same tool prints with it: `failed to push some refs`.
        quoted = [wrapper for wrapper in wrappers for fault in explained if wrapper.wraps(fault)]
        return _distinct([*explained, *quoted, *chosen, *wrappers, *known])[:2]

    def _telling(self, group: Group, wrappers: list[Fault]) -> list[Fault]:
        """The first that has something to say. Its company is one that the guide explains, or else the next."""
        telling: list[Fault] = []
        for fault in filter(lambda fault: fault.is_telling, map(self.fault, group.headlines)):
            (wrappers if fault.is_wrapper else telling).append(fault)
            telling = _distinct(telling)
            is_enough = len(telling) > 1 and any(_size(fault) > 1 for fault in telling)
            if is_enough or (telling and group.count == 1 and telling[0].phrasing.words):  # a bare name wants company
                break
        chosen = [*telling[:1], *sorted(telling[1:], key=lambda fault: not fault.is_explained)[:1]]
        # A sentence that the guide knows says more than an exception's name that it knows.
        return chosen[::-1] if chosen and _size(chosen[0]) == 1 and _size(chosen[-1]) >= _TELLING_WORDS else chosen

    def _known_in(self, lines: Sequence[Line], chosen: Sequence[Fault], wrappers: Sequence[Fault]) -> list[Fault]:
        """The lines whose wording the guide knows, whatever their labels."""
        middle = next((fault.headline.position for fault in (*chosen, *wrappers)), len(lines))
        only_warned = not chosen or lines[middle].kind == "warning"
        kinds = (None, "reported", "aftermath", *["warning", "progress"] * only_warned)
        near = range(max(0, middle - _SCANNED_LINES), min(len(lines), middle + _SCANNED_LINES))
        places = [at for at in near if lines[at].kind in kinds]
        starts = list(accumulate((len(lines[at].text) + 1 for at in places), initial=0))
        fits = known_errors("\n".join(lines[at].text for at in places), self.languages)
        known = sorted({places[bisect_right(starts, fit.start) - 1] for _, fit in fits})
        faults = [self.fault(headline_at(lines, at)) for at in known[:_MOST_KNOWN]]

        def stands_out(fault: Fault) -> bool:
            line = lines[fault.headline.position]
            return bool(line.kind) or has_trouble(line.text) or line is lines[0] or _size(fault) >= _TELLING_WORDS

        return [fault for fault in faults if fault.known and stands_out(fault)]


def _size(fault: Fault) -> int:
    return fault.known.fit.size if fault.known else 0


def _tool(fault: Fault) -> str:
    return fault.entry.tool.name if fault.entry else ""


def _narrowness(fault: Fault) -> tuple[bool, int]:
    return fault.is_explained, _size(fault)


def _repeats(fault: Fault, earlier: Fault) -> bool:
    adds_no_word = set(terms(str(fault.phrasing))) <= set(terms(str(earlier.phrasing)))
    return adds_no_word and bool(earlier.known or not fault.known)


def _distinct(faults: Iterable[Fault]) -> list[Fault]:
    kept: list[Fault] = []
    for fault in faults:
        if not any(_repeats(fault, earlier) for earlier in kept):
            kept.append(fault)
    return kept
