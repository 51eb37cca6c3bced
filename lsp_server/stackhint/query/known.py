"""What the guide knows of a headline, and the phrasing that follows from that."""

from dataclasses import replace
from difflib import SequenceMatcher

from stackhint.core.text import words
from stackhint.guide.matcher import Known, known_by_code, known_errors
from stackhint.query.gate import SEARCH_WORD
from stackhint.query.headline import Headline
from stackhint.query.origin import related_languages
from stackhint.query.phrasing import Phrasing
from stackhint.query.public_names import public_names
from stackhint.query.tokens import BOUNDARY, tokenize

_VALUE_WORDS = 3  # a longer slot may hold another tool's message, which the vocabulary can tell


def recognize(headline: Headline, language: str) -> Known | None:
    """The wording must start on the headline's own line: the lines after it only say more of the same fault."""
    if headline.own_wording:
        return None
    text, languages = headline.printed or str(headline), related_languages(language)
    first_line = len(text.partition("\n")[0])
    on_it = (known for known in known_errors(text, languages, headline.code) if known.fit.start < first_line)
    return next(on_it, None) or known_by_code(headline.code, languages)


def _merged(ours: list[str], theirs: list[str]) -> list[str]:
    """The words of both, in an order that keeps each one's."""
    have = set(words(" ".join(ours)))
    merged: list[str] = []
    matcher = SequenceMatcher(None, [word.lower() for word in ours], [word.lower() for word in theirs], autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        merged += [*(word for word in theirs[other_start:other_end] if not set(words(word)) <= have), *ours[start:end]]
    return merged


def with_guide(phrasing: Phrasing, known: Known, language: str) -> Phrasing:
    """The template's wording is public, and its slots are the user's, whatever the vocabulary made of them."""
    entry, fit = known
    if not fit.wording:
        searched = tuple(SEARCH_WORD.findall(entry.search))
        return replace(phrasing, words=tuple(_merged(list(searched), list(phrasing.words))), clause=searched)
    message, pieces = " ".join(fit.wording), [SEARCH_WORD.findall(piece) for piece in fit.wording]
    ordered, names, values = list[str](), list(phrasing.names), set[str]()
    for at, (piece, slot) in enumerate(zip(pieces, fit.slots[1:], strict=True), 1):
        tokens = [token.text for token in tokenize(slot) if token.key != BOUNDARY] if at < len(pieces) else []
        public = [name for text in tokens for name in public_names(text, message, "".join(piece[-1:]), language)]
        is_value = len(tokens) <= _VALUE_WORDS
        ordered += [*piece, *(public if is_value else [])]
        names += public if is_value else []
        values.update(tokens if is_value else [])
    beside = [word for word in phrasing.words if word not in values or word in names]
    exception = phrasing.exception.lower()
    return replace(
        phrasing,
        words=tuple(word for word in _merged(ordered, beside) if word.lower() != exception),
        clause=tuple(word for piece in pieces for word in piece if word.lower() != exception),
        names=tuple(dict.fromkeys(names)),
    )
