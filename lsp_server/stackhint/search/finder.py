"""Searches one source from strict to loose, judges what comes back, and follows the post links."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from stackhint.core.sites import PostLink
from stackhint.core.threads import Thread
from stackhint.query.lookup import Lookup
from stackhint.search.judge import SURE, Match
from stackhint.sources.base import Source, SourceError

THREADS = 5
_LINKED = 8
Judge = Callable[[Sequence[Thread]], list[Match]]


@dataclass(slots=True)
class Findings:
    matches: list[Match] = field(default_factory=list)  # best first, with their answers
    complete: bool = True  # no search failed

    def __bool__(self) -> bool:
        return bool(self.matches)

    def distance(self, match: Match) -> int:
        """From the best thread, in the post-link graph; 2 stands for anything further."""
        best, other = self.matches[0].thread, match.thread
        if other.site != best.site:
            return 2
        if {best.question_id, *best.duplicate_of} & {other.question_id, *other.duplicate_of}:
            return 0
        return 1 if other.question_id in best.linked or best.question_id in other.linked else 2


def _best(matches: Sequence[Match]) -> list[Match]:
    ordered = sorted(matches, key=lambda match: -match.rank)
    return [m for at, m in enumerate(ordered) if all(m.thread.key != o.thread.key for o in ordered[:at])][:THREADS]


def _with_answers(source: Source, matches: list[Match], judge: Judge, *, follow_links: bool) -> list[Match]:
    """One fetch a site brings the matches, their originals, and the best one's other neighbours."""
    best = matches[0].thread
    linked = [(best.site, other) for other in (best.duplicates + best.linked)[: _LINKED * follow_links]]
    originals = [(m, (m.thread.site, other)) for m in matches for other in m.thread.duplicate_of[: 2 * follow_links]]
    keys = dict.fromkeys([*(m.thread.key for m in matches), *(key for _, key in originals), *linked])
    whole = {
        thread.key: thread
        for site in dict.fromkeys(site for site, _ in keys)
        for thread in source.fetch(site, [number for other, number in keys if other == site])
        if thread.answers
    }
    found = []
    for match in matches:
        if thread := whole.get(match.thread.key):
            thread.duplicate_of = match.thread.duplicate_of
            found.append(Match(thread, match.odds, match.rank))
    # The site sends a duplicate's readers to the original, where the answers are better kept.
    found += [Match(whole[key], copy.odds, copy.rank + 0.01) for copy, key in originals if key in whole]
    known = {match.thread.key for match in found}
    return _best(found + judge([whole[key] for key in linked if key in whole and key not in known]))


def find(lookup: Lookup, source: Source, judge: Judge, sent: list[str], *, follow_links: bool = True) -> Findings:
    """Adds each query that it tries to `sent`."""
    found, seen = Findings(), set[tuple[str, int]]()
    for done, search in enumerate(lookup.searches, 1):
        try:
            fresh = [thread for thread in source.search(search) if thread.key not in seen]
        except SourceError:
            if not found.matches:
                raise
            found.complete = False
            break
        sent += [] if str(search) in sent else [str(search)]
        seen.update(thread.key for thread in fresh)
        found.matches += judge(fresh)
        if done >= lookup.together and any(match.odds > SURE for match in found.matches):
            break
    if found.matches:
        found.matches = _with_answers(source, _best(found.matches), judge, follow_links=follow_links)
    return found


def follow(link: PostLink, source: Source) -> Thread | None:
    """The linked thread, or its original if it is a duplicate with no answers."""
    number = link.question_id or source.question_of(link.site, link.answer_id or 0)
    thread = next(iter(source.fetch(link.site, [number])), None) if number else None
    if thread and not thread.answers and thread.duplicate_of:
        return next(iter(source.fetch(link.site, thread.duplicate_of[:1])), thread)
    return thread
