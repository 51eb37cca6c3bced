"""A headline, reduced to the words of it that are public."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from http import HTTPStatus

from stackhint.core.text import terms
from stackhint.query.headline import Headline
from stackhint.query.likely_wording import wording_places
from stackhint.query.public_names import is_coined, is_rule, public_exception, public_names
from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, Token, tokenize
from stackhint.query.vocabulary import rarity

_SPECIFIC = 5.0  # summed rarity: one uncommon word, or two common ones
_MOST_WORDS = 28
# Raised for all sorts of faults, so the name alone identifies none.
_GENERIC = re.compile(
    r"(?:Type|Value|Attribute|Runtime|OS|IO|Syntax|Reference|Range|Name|Import|Assertion|Operational|Programming|"
    r"Illegal(?:State|Argument)|InvalidOperation|Argument|SQL|User|Deprecation|Future|Index|Internal)?"
    r"(?:Error|Exception|Warning)|error"
)
_ASIDE = re.compile(r"(?i)[.;,]? \(?(?:did you mean|do you need|have you)\b.*|   .*")
_LABEL = re.compile(r"^(?:runtime error|error|fatal|\S+: line \d+): (?:\d+ )?")
_QUOTED_WHOLE = re.compile(r'"([^"]*(?i:error|unable|cannot|could not|failed)[^"]*)"\.?')
_ERRNO = re.compile(r"\[(Errno|WinError) (-?\d{1,5})\]")
_HTTP_REASONS = {str(status.value): status.phrase.split()[0] for status in HTTPStatus if status.value >= 400}
_BEFORE_STATUS = re.compile(
    r"(?i)(?:HTTP\S*(?: error| status| response code)?|status(?: code| of)?|response code)(?: :)?$"
)


@dataclass(frozen=True, slots=True)
class Phrasing:
    """One way to say the fault."""

    words: tuple[str, ...]  # fixed wording and public names, in the message's order
    clause: tuple[str, ...]  # the fixed wording of its first specific clause: the part that titles quote
    names: tuple[str, ...] = ()
    exception: str = ""
    code: str = ""

    @property
    def names_the_fault(self) -> bool:
        """Whether the exception's name says what happened, as NullPointerException does."""
        return bool(self.exception) and not _GENERIC.fullmatch(self.exception)

    @property
    def is_specific(self) -> bool:
        return self.names_the_fault or bool(self.code) or _is_specific([self.exception, *self.words])

    def without(self, private: Collection[str]) -> "Phrasing":
        words, clause, names = (
            tuple(word for word in part if word not in private) for part in (self.words, self.clause, self.names)
        )
        return replace(self, words=words, clause=clause, names=names)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.exception, *self.words]))


def _is_specific(words: list[str]) -> bool:
    return sum(map(rarity, set(terms(" ".join(words))))) >= _SPECIFIC


def _with_inner_messages(message: str) -> list[Token]:
    """Libraries quote the error that they wrap, as `OSError("...")`. Any other quoted sentence may be data."""
    tokens: list[Token] = []
    for token in tokenize(message):
        wrapped = token.quoted and tokens[-1].text.endswith(("Error", "Exception"))
        tokens += tokenize(token.text) if wrapped else [token]
    return tokens


def _is_public_code(tokens: list[Token], at: int) -> bool:
    """A rule's code or an HTTP status, told from an id by the words around it."""
    before, text, after = (token.text for token in tokens[at - 1 : at + 2])
    if tokens[at].quoted:
        return False
    if text == _HTTP_REASONS.get(before):
        return True
    if text in _HTTP_REASONS:
        announced = " ".join(token.text for token in tokens[max(0, at - 3) : at])
        return bool(_BEFORE_STATUS.search(announced)) or after == _HTTP_REASONS[text]
    is_labelled = before.lower() in ("error", "warning")
    # An id is often one letter and a number, so such a code needs the colon that tools put after it.
    is_placed = (is_labelled or at == 1) if after == ":" else (is_labelled and text[:2].isalpha())
    return text.isupper() and is_placed and is_rule(text)


def phrase(headline: Headline, language: str, suspect: frozenset[str]) -> Phrasing:
    exception, code = public_exception(headline.exception), headline.code if is_rule(headline.code) else ""
    if headline.own_wording:
        return Phrasing((), ())
    message = _LABEL.sub("", _ASIDE.sub("", headline.message))
    if not headline.exception and (pasted_in_quotes := _QUOTED_WHOLE.fullmatch(message)):
        message = pasted_in_quotes[1]
    errno = _ERRNO.search(message)
    tokens = _with_inner_messages(_ERRNO.sub(": ", message))
    fixed = wording_places(tokens, suspect, from_library=headline.from_library or bool(code))
    plain = [at for at, token in enumerate(tokens) if not token.quoted and PLAIN_WORD.fullmatch(token.text)]
    unknown = [at for at in plain if at not in fixed and not is_coined(tokens[at].text)]
    if len(fixed) < min(4, 2 * len(unknown) - 1):  # scraps of a message that no public tool prints
        return Phrasing((), (), exception="" if _GENERIC.fullmatch(exception) else exception, code=code)

    words: list[str] = [errno[1], errno[2]] if errno and errno.start() == 0 else []
    clauses: list[list[str]] = [[]]
    filled_in: list[str] = []
    for at, token in enumerate(tokens):
        if token.key == BOUNDARY:
            clauses.append([])
        elif at in fixed or _is_public_code(tokens, at):
            words.append(token.text)
            filled_in += [token.text] * (at not in fixed)
            clauses[-1].append(token.text)
        else:
            public = public_names(token.text, message, tokens[at - 1].text, language)
            # A bare ordinary word beside other unknown words is prose, even if it spells a keyword.
            in_prose = at in plain and any(near in unknown for near in (at - 1, at + 1))
            fresh = [name for name in public if not in_prose and name != exception]
            words += fresh
            filled_in += fresh
    clause: list[str] = []
    for part in clauses:
        clause += part if not _is_specific([exception, *clause]) or len(clause) < 2 else []
    return Phrasing(tuple(words[:_MOST_WORDS]), tuple(clause[:_MOST_WORDS]), tuple(filled_in), exception, code)
