"""Builds the public vocabulary from tools' own catalogues and from errors that several posts quote."""

import logging
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from stackhint.core.threads import Thread
from stackhint.posts.blocks import parse_blocks
from stackhint.query import headline, vocabulary
from stackhint.query.fixed_wording import mark_known_slots
from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, SLOT, tokenize, windows
from stackhint_export.data import learnable_threads
from stackhint_export.vocabulary import catalogues, names

log = logging.getLogger(__name__)
_QUOTING_THREADS = 2
_ABOUT_AN_ERROR = re.compile(r"(?i)error|exception|warning|fatal|cannot|could not|unable to|failed")


def _entries(keys: Sequence[str]) -> set[str]:
    return {*keys, *windows(keys)}


def _quoted_messages(thread: Thread) -> Iterator[str]:
    quoted = [block.text for block in parse_blocks(thread.body) if block.kind == "code" or block.quoted]
    for text in filter(_ABOUT_AN_ERROR.search, [thread.plain_title, *quoted]):
        if headline.is_printed(text) or len(text) < 300:
            group, _ = next(headline.candidates(text), ([], 0))
            yield from (found.message for found in group[:3] if not found.own_wording)


def _post_entries(threads: Sequence[Thread], catalogued: set[str]) -> set[str]:
    """Posts fill their slots with the askers' own names; the catalogues say which places those are."""

    def as_keys(message: str) -> tuple[str, ...]:
        keys = (token.key for token in tokenize(message))
        return tuple(
            k if k == BOUNDARY or k in catalogued or k.isupper() or PLAIN_WORD.fullmatch(k) else SLOT for k in keys
        )

    def place(keys: Sequence[str], at: int) -> str:
        return " ".join([*keys[max(0, at - 2) : at], "_", *keys[at + 1 : at + 3]])

    quoted = [set(map(as_keys, _quoted_messages(thread))) for thread in threads]
    fillers: dict[str, Counter[str]] = defaultdict(Counter)
    for messages in quoted:
        for where, key in {(place(keys, at), key) for keys in messages for at, key in enumerate(keys)}:
            fillers[where][key] += 1
    counts: Counter[str] = Counter()
    for messages in quoted:
        entries: set[str] = set()
        for keys in messages:
            marked = list(keys)
            mark_known_slots(marked, catalogued.__contains__)
            for at, key in enumerate(keys):
                # A word that is the same in nearly every post is wording after all.
                seen = fillers[place(keys, at)]
                marked[at] = key if seen[key] >= max(3, 0.8 * seen.total()) else marked[at]
            entries |= _entries(marked)
        counts.update(entries)
    return {entry for entry, count in counts.items() if count >= _QUOTING_THREADS}


def build(data: Path, tools: Path) -> None:
    threads = learnable_threads(data)
    vocabulary.NAMES_FILE.write_bytes(msgspec.json.encode(names.collect(tools, threads), order="sorted"))
    templates = catalogues.templates(tools)
    entries: set[str] = set()
    for template in templates:
        entries |= _entries([token.key for token in tokenize(template)])
    from_posts = _post_entries(threads, entries) - entries
    log.info("%d templates give %d entries; posts add %d", len(templates), len(entries), len(from_posts))
    vocabulary.WORDING_FILE.write_bytes(
        array("I", sorted(set(map(vocabulary.fingerprint, entries | from_posts)))).tobytes()
    )
