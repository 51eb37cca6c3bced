"""Tells a message's fixed wording from what was filled into it, by each word's place.

In `user is not defined`, public messages know the place of "user" as a slot far better than they know the word
in that place, so it is a slot, however ordinary the word is.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, SLOT, WINDOW_SIZES, Token, collapse

Known = Callable[[str], bool]
_REACH = max(WINDOW_SIZES) - 1
_MID_CLAUSE = 3  # a word at the edge of its clause has only two windows, which proves too little


class _Support(NamedTuple):
    windows: int  # known windows that hold the place
    anchored: bool  # they tie it to both neighbours
    phrase: bool  # one of them is four words of plain wording
    verbatim: int  # the number of windows within its clause if all are known, else 0


def _support(keys: list[str], at: int, key: str, known: Known) -> _Support:
    left = collapse([*keys[:at], key])[-_REACH - 1 : -1]
    right = collapse([key, *keys[at + 1 :]])[1 : _REACH + 1]
    around, place = [*left, key, *right], len(left)
    count, before, after, phrase = 0, False, False, False
    in_clause = []
    for size in WINDOW_SIZES:
        for start in range(max(0, place - size + 1), min(place, len(around) - size) + 1):
            window = around[start : start + size]
            found, plain = known(" ".join(window)), sum(part not in (SLOT, BOUNDARY) for part in window)
            if BOUNDARY not in window[1:-1]:
                in_clause.append(found)
            count += found
            if found and (plain > 1 or size > min(WINDOW_SIZES)):
                before |= start < place
                after |= start + size - 1 > place
                phrase |= plain == max(WINDOW_SIZES)
    return _Support(count, before and after, phrase, len(in_clause) * all(in_clause))


def _open_places(keys: list[str]) -> list[int]:
    return [at for at, key in enumerate(keys) if key not in (SLOT, BOUNDARY)]


def _verbatim_beside_filler(keys: list[str], at: int, known: Known) -> int:
    """A tool may fill a slot with wording of its own, as in `non-static {method} {name}`."""
    fillers = (
        other
        for other in _open_places(keys)
        if 0 < abs(other - at) <= _REACH and SLOT in (keys[other - 1], keys[other + 1])
    )
    return max(
        (_support([*keys[:other], SLOT, *keys[other + 1 :]], at, keys[at], known).verbatim for other in fillers),
        default=0,
    )


def mark_known_slots(keys: list[str], known: Known) -> None:
    """Turns into slots the words that stand where public messages have one, the clearest first."""

    def margin(at: int) -> int:
        # Beside a slot, a second slot merges with it and so proves nothing.
        if SLOT in (keys[at - 1], keys[at + 1]):
            return 0
        as_word = _support(keys, at, keys[at], known)
        lead = 0 if as_word.verbatim >= _MID_CLAUSE else _support(keys, at, SLOT, known).windows - as_word.windows
        return 0 if lead > 0 and _verbatim_beside_filler(keys, at, known) > 2 * _REACH else lead

    margins = {at: margin(at) for at in _open_places(keys)}
    while margins and margins[clearest := max(margins, key=margins.__getitem__)] > 0:
        keys[clearest] = SLOT
        del margins[clearest]
        margins |= {at: margin(at) for at in margins if abs(at - clearest) <= 2 * _REACH}


def _fixed(tokens: list[Token], known: Known, suspect: Collection[str]) -> set[int]:
    keys = [token.key if token.key == BOUNDARY or known(token.key) else SLOT for token in tokens]
    for at in _open_places(keys):
        if (
            tokens[at - 1].text in (":", ",") and keys[at + 1] == BOUNDARY
        ):  # one word after a colon or a pause is a value
            keys[at] = SLOT
    mark_known_slots(keys, known)

    def unknown_word(at: int) -> bool:
        return keys[at] == SLOT and not tokens[at].quoted and bool(PLAIN_WORD.fullmatch(tokens[at].text))

    def holds(at: int) -> bool:
        support = _support(keys, at, keys[at], known)
        if keys[at].lower() in suspect or unknown_word(at - 1) or unknown_word(at + 1):
            return support.verbatim >= _MID_CLAUSE or (support.anchored and support.windows > _MID_CLAUSE)
        return support.anchored or support.phrase or _verbatim_beside_filler(keys, at, known) > 1

    while loose := [at for at in _open_places(keys) if not holds(at)]:
        keys[min(loose, key=lambda at: _support(keys, at, keys[at], known).windows)] = SLOT
    return set(_open_places(keys))


def fixed_places(tokens: list[Token], known: Known, suspect: Collection[str]) -> set[int]:
    """Indices of the tokens that are fixed wording. `suspect` words are parts of the user's own names."""
    # A comma or a bracket may be within one message, or may join two, so it is read both ways.
    parted = [
        (at, part)
        for at, token in enumerate(tokens)
        for part in ([Token(",", BOUNDARY), token] if token.after_pause else [token])
    ]
    in_parts = _fixed([token for _, token in parted], known, suspect) if len(parted) > len(tokens) else set()
    return _fixed(tokens, known, suspect) | {parted[at][0] for at in in_parts}
