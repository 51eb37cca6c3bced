"""Tells the names that people give their own things from those that only libraries have."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from stackhint_export.vocabulary.usage import Usage

_DICTIONARY = Path("/usr/share/dict/words")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PLACEHOLDERS = frozenset("my our your foo bar baz some example sample demo hello dummy test abc xyz acme".split())
_OWN_SHARE = 0.05  # of the threads that write a name
_THREADS_PER_GUESS, _FOR_A_PLATFORM = 40, 8  # everyone knows the names of a platform, and so avoids them
_TOPIC = 10  # threads that have a word as their tag
_LIBRARIES = 4  # sources that must use a word in their names, for it to be a technical one
_DOMAIN_LEAD = 5  # how many times more often people use a word in their own names than libraries do


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _PART.findall(name)]


def _part_counts(names: Iterable[str]) -> Counter[str]:
    return Counter(part for name in names for part in set(parts_of(name)))


class Habits:
    def __init__(self, usage: Usage, declared: Mapping[str, set[str]]) -> None:
        self.usage = usage
        entries = {word for word in _DICTIONARY.read_text().split() if "'" not in word}
        self.english = {word for word in entries if word.islower()}
        self.proper = {word.lower() for word in entries if word.istitle()}  # people, places and firms
        self.dictionary = self.english | self.proper
        own_names = {*usage.matches["defined"], *usage.matches["assigned"]}
        self._own_names, self._in_own = len(own_names), _part_counts(own_names)
        self._in_libraries = _part_counts(set().union(*declared.values()))
        self._sources = Counter(part for names in declared.values() for part in _part_counts(names))
        self._scale = self._in_own.total() / self._in_libraries.total()

    def is_own(self, name: str) -> bool:
        return self.usage.own(name) >= max(2, _OWN_SHARE * self.usage.written[name])

    def _people_prefer(self, word: str) -> bool:
        lead = self._in_own[word] / (self._scale * (self._in_libraries[word] + 5))
        return word in _PLACEHOLDERS or (lead > _DOMAIN_LEAD and word in self.dictionary)

    def is_domain_word(self, word: str) -> bool:
        """`invoice`, `patient` and `customer` are; `event`, `stream` and `pthread` are not."""
        is_technical = self._sources[word] >= _LIBRARIES or self.usage.tags[word] >= _TOPIC or len(word) < 4
        return self._people_prefer(word) or (word in self.dictionary and not is_technical)

    def likeliness(self, name: str) -> float:
        """How many people would think of it, if they joined their favourite words at random: high for `ApiResponse`."""
        first, *others = parts_of(name)
        return self._in_own[first] * math.prod(self._in_own[part] / self._own_names for part in others)

    def is_distinctive(self, name: str, *, of_platform: bool = False) -> bool:
        """Whether a user is unlikely to have thought of the same name."""
        parts = parts_of(name)
        ordinary = name.lower().strip("_") in self.dictionary or len(name) < 3 or name.lower().startswith("my")
        if not parts or ordinary or self.is_own(name):
            return False
        if any(map(self._people_prefer if len(parts) > 2 else self.is_domain_word, parts)):
            return False
        # An obvious name needs many posts that use it without defining it. An obvious accessor is always someone's.
        threads_needed = (
            (_FOR_A_PLATFORM if of_platform else _THREADS_PER_GUESS) * self.likeliness(name) * (len(parts) > 1)
        )
        return threads_needed < 1 or (self.usage.written[name] > threads_needed and parts[0] not in ("get", "set"))

    def own_words(self) -> dict[str, float]:
        """Each word's share of the one-word names that people choose. Any word may be chosen, if seldom."""
        chosen: Counter[str] = Counter()
        for kind in ("defined", "assigned"):
            for name, count in self.usage.matches[kind].items():
                if parts := parts_of(name):  # the last part says what the thing is, so it could stand alone
                    chosen[parts[-1]] += 3 * count if len(parts) == 1 else 1
        weights = {word: (chosen[word] + 0.3) ** 0.8 for word in sorted(self.dictionary) if len(word) > 2}
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}
