"""A headline, reduced to the words of it that are public."""

import re
from dataclasses import dataclass
from functools import cache

from stackhint.core.text import terms
from stackhint.query import vocabulary
from stackhint.query.fixed_wording import fixed_places
from stackhint.query.headline import Headline
from stackhint.query.public_names import is_rule, public_exception, public_names
from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, Token, tokenize
from stackhint.query.vocabulary import is_wording, rarity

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
_ERRNO = re.compile(r"\[(Errno|WinError) (-?\d{1,5})\]")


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


def phrase(headline: Headline, language: str, suspect: frozenset[str]) -> Phrasing:
    exception, code = public_exception(headline.exception), headline.code if is_rule(headline.code) else ""
    if headline.own_wording:
        return Phrasing((), ())
    message = _LABEL.sub("", _ASIDE.sub("", headline.message))
    errno = _ERRNO.search(message)
    tokens = _with_inner_messages(_ERRNO.sub(": ", message))
    fixed = fixed_places(tokens, cache(is_wording), suspect)
    plain = [at for at, token in enumerate(tokens) if not token.quoted and PLAIN_WORD.fullmatch(token.text)]
    unknown = [at for at in plain if at not in fixed and tokens[at].text not in vocabulary.names().coined]
    if len(fixed) < min(4, len(unknown)):  # scraps of a message that no public tool prints
        return Phrasing((), (), exception="" if _GENERIC.fullmatch(exception) else exception, code=code)

    words: list[str] = [errno[1], errno[2]] if errno and errno.start() == 0 else []
    clauses: list[list[str]] = [[]]
    found: list[str] = []
    for at, token in enumerate(tokens):
        if token.key == BOUNDARY:
            clauses.append([])
        elif at in fixed:
            words.append(token.text)
            clauses[-1].append(token.text)
        else:
            public = public_names(token.text, message, tokens[at - 1].text, language)
            # A bare ordinary word beside other unknown words is prose, even if it spells a keyword.
            in_prose = at in plain and any(near in plain and near not in fixed for near in (at - 1, at + 1))
            fresh = [name for name in public if not in_prose and name != exception]
            words += fresh
            found += fresh
    clause: list[str] = []
    for part in clauses:
        clause += part if not _is_specific([exception, *clause]) or len(clause) < 2 else []
    return Phrasing(tuple(words[:_MOST_WORDS]), tuple(clause[:_MOST_WORDS]), tuple(found), exception, code)
