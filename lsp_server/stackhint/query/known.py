"""What the guide knows of a headline, and the phrasing that follows from that."""

from dataclasses import replace
from difflib import SequenceMatcher

from stackhint.core.text import words
from stackhint.guide.matcher import Known, Languages, known_by_code, known_errors
from stackhint.query.gate import SEARCH_WORD
from stackhint.query.headline import Headline
from stackhint.query.phrasing import Phrasing
from stackhint.query.public_names import public_names
from stackhint.query.tokens import BOUNDARY, tokenize

_VALUE_WORDS = 3  # a longer slot may hold another tool's message, which the vocabulary can tell


def recognize(headline: Headline, languages: Languages) -> Known | None:
    """The wording must start on the headline's own line: the lines after it only say more of the same fault."""
    text = headline.printed or str(headline)
    first_line = len(text.partition("\n")[0])
    found = known_errors(text, languages, headline.code, strictly=headline.own_wording)
    return next((known for known in found if known.fit.start < first_line), known_by_code(headline.code, languages))


def _merged(ours: list[str], theirs: list[str]) -> list[str]:
    """The words of both, in an order that keeps each one's."""
    have = set(words(" ".join(ours)))
    merged: list[str] = []
    matcher = SequenceMatcher(None, [word.lower() for word in ours], [word.lower() for word in theirs], autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        merged += [*(word for word in theirs[other_start:other_end] if not set(words(word)) <= have), *ours[start:end]]
    return merged


def _values(slot: str) -> list[str]:
    tokens = [token.text for token in tokenize(slot) if token.key != BOUNDARY]
    return tokens if len(tokens) <= _VALUE_WORDS else []


def with_guide(phrasing: Phrasing, known: Known, language: str, *, with_names: bool) -> Phrasing:
    """The template's wording is public, and its slots are the user's, whatever the vocabulary made of them."""
    entry, fit = known
    if not fit.wording:
        searched = tuple(SEARCH_WORD.findall(entry.search))
        return replace(phrasing, words=tuple(_merged(list(searched), list(phrasing.words))), clause=searched)
    message, pieces = " ".join(fit.wording), [SEARCH_WORD.findall(piece) for piece in fit.wording]
    ordered, names = list[str](), list(phrasing.names)
    for piece, slot in zip([[], *pieces], fit.slots, strict=True):
        values = _values(slot) if with_names else []
        public = [name for value in values for name in public_names(value, message, "".join(piece[-1:]), language)]
        ordered += [*piece, *public]
        names += public
    first, *inner, last = map(_values, fit.slots)
    # A slot at either end may go on as another message, whose words the vocabulary then kept in a row.
    at_ends = {*first} & {*phrasing.words[:1]} | {*last} & {*phrasing.words[-1:]}
    private = at_ends.union(*inner).difference(names)
    exception = phrasing.exception.lower()
    merged = _merged(ordered, [word for word in phrasing.words if word not in private])
    return replace(
        phrasing,
        words=tuple(word for word in merged if word.lower() != exception),
        clause=tuple(word for piece in pieces for word in piece if word.lower() != exception),
        names=tuple(dict.fromkeys(names)),
    )
