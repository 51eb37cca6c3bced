"""Tells a message's fixed wording from what was filled into it, by each word's place.

In `user is not defined`, public messages know the place of "user" as a slot far better than they know the word
in that place, so it is a slot, however ordinary the word is.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from stackhint.errors.tokens import BOUNDARY, SLOT, WINDOW_SIZES, Token, collapse

Known = Callable[[str], bool]
_REACH = max(WINDOW_SIZES) - 1


class _Support(NamedTuple):
    windows: int  # known windows that hold the place
    anchored: bool  # they tie it to both neighbours
    phrase: bool  # one of them is four words of plain wording


def _support(keys: list[str], at: int, key: str, known: Known) -> _Support:
    left = collapse([*keys[:at], key])[-_REACH - 1 : -1]
    right = collapse([key, *keys[at + 1 :]])[1 : _REACH + 1]
    around, place = [*left, key, *right], len(left)
    count, before, after, phrase = 0, False, False, False
    for size in WINDOW_SIZES:
        for start in range(max(0, place - size + 1), min(place, len(around) - size) + 1):
            window = around[start : start + size]
            if known(" ".join(window)):
                count += 1
                plain = sum(part not in (SLOT, BOUNDARY) for part in window)
                if plain > 1 or size > min(WINDOW_SIZES):
                    before |= start < place
                    after |= start + size - 1 > place
                    phrase |= plain == max(WINDOW_SIZES)
    return _Support(count, before and after, phrase)


def _open_places(keys: list[str]) -> list[int]:
    return [at for at, key in enumerate(keys) if key not in (SLOT, BOUNDARY)]


def mark_known_slots(keys: list[str], known: Known) -> None:
    """Turns into slots the words that stand where public messages have one, the clearest first."""

    def margin(at: int) -> int:
        # Beside a slot, a second slot merges with it and so proves nothing.
        if SLOT in (keys[at - 1], keys[at + 1]):
            return 0
        return _support(keys, at, SLOT, known).windows - _support(keys, at, keys[at], known).windows

    margins = {at: margin(at) for at in _open_places(keys)}
    while margins and margins[clearest := max(margins, key=margins.__getitem__)] > 0:
        keys[clearest] = SLOT
        del margins[clearest]
        margins |= {at: margin(at) for at in margins if abs(at - clearest) <= 2 * _REACH}


def fixed_places(tokens: list[Token], known: Known, suspect: Collection[str]) -> set[int]:
    """Indices of the tokens that are fixed wording. `suspect` words are parts of the user's own names."""
    keys = [token.key if token.key == BOUNDARY or known(token.key) else SLOT for token in tokens]
    mark_known_slots(keys, known)

    def holds(at: int) -> bool:
        support = _support(keys, at, keys[at], known)
        if keys[at].lower() in suspect:
            return support.anchored and support.windows >= 3
        return support.anchored or support.phrase

    while loose := [at for at in _open_places(keys) if not holds(at)]:
        keys[min(loose, key=lambda at: _support(keys, at, keys[at], known).windows)] = SLOT
    return set(_open_places(keys))
