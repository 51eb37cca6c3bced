"""Plans the look-up of a typed question. Its plain words are sent; names that are not known to be public are not."""

import re
from collections.abc import Sequence

from stackhint.core import limits
from stackhint.core.searches import Search
from stackhint.core.text import FILLER, one_line, terms, words
from stackhint.guide.matcher import known_errors
from stackhint.query.gate import SEARCH_WORD, without_listed
from stackhint.query.headline import has_trouble
from stackhint.query.lookup import Lookup
from stackhint.query.origin import language_named_in, stated_language
from stackhint.query.pasted import is_code
from stackhint.query.public_names import public_names
from stackhint.query.rewording import expected_words, likely_words, telling_words
from stackhint.query.secrets import COMMON_PLACE, without_places, without_secrets
from stackhint.query.vocabulary import is_public_word, rarity

# The site's search drops symbols, so titles spell them out.
_OPERATORS = {
    "===": "equals operator",
    "==": "equals",
    "!==": "not equal operator",
    "!=": "not equal",
    "**": "double asterisk",
    "*": "asterisk",
    "//": "double slash",
    "!!": "double exclamation",
    "??": "double question mark",
    "?.": "optional chaining",
    "?:": "ternary operator",
    "=>": "arrow",
    "->": "arrow",
    "::": "double colon",
    ":=": "colon equals",
    "...": "three dots",
    "&&": "double ampersand",
    "&": "ampersand",
    "||": "or operator",
    "|": "pipe",
    "++": "increment",
    "+=": "plus equals",
    "<<": "shift",
    ">>": "shift",
    "%": "percent",
    "^": "caret",
    "~": "tilde",
    "@": "at symbol",
    "$": "dollar sign",
}
_VERSION = re.compile(r"(?i)\d{1,4}(?:\.\d{1,2}){0,2}|[cf]#|c\+\+\d{0,2}")
_VERSIONED = re.compile(r"([A-Za-z]{2,})[1-9]\d?")
_AFFIXED = re.compile(r"(?i)(?:non|re|auto|sub|multi|pre|post|cross|self|semi|un)-(\w+)|(\w+)-(?:based|like|only|safe)")
_SLASHED = re.compile(r"(?<!\S)[A-Za-z]+(?:/[A-Za-z]+){1,2}(?=[?,.]?(?:\s|$))")
_COMMON = 7.0  # rarity: in one title of a thousand
# An ordinary word is a name of the user's where it is assigned to, passed or used as a key.
_USED_AS_NAME = re.compile(r"""(?<![\w(])\w+(?= ?=(?!=))|(?<=\w[(\[])(?:\w+=(?!=))?([^()\[\]]{1,200})""")
_QUOTED_NAME = re.compile(r"""(?<!\w)['"`‘“](\w+)['"`’”]""")


def operators_in(text: str) -> set[str]:
    """Those that stand as words, perhaps in quotes or brackets."""
    return {found for word in text.split() for found in (word, word.strip("`()'\"“”,")) if found in _OPERATORS}


def _spelled_out(text: str) -> str:
    return " ".join(
        f"{word} {_OPERATORS.get(word.strip('`()') if word != '?:' else word, '')}" for word in text.split()
    )


def _as_name(name: str, language: str) -> list[str]:
    return public_names(name, "module", "method", language)


def _is_common(text: str) -> bool:
    """Whether many titles have each of its words, as with `async/await`. A path or a name seldom has only those."""
    return all(rarity(term) < _COMMON for term in terms(text))


def _public_parts(word: str, language: str) -> list[str]:
    word = word.removesuffix("'s")
    if (
        not words(word)
        or len(word) == 1
        or _VERSION.fullmatch(word)
        or COMMON_PLACE.fullmatch(word)
        or is_public_word(word)
    ):
        return [word]
    if versioned := _VERSIONED.fullmatch(word):  # HTML5 and Java8, but not a host such as web1
        return [word] if versioned[1].isupper() or _as_name(versioned[1].lower(), language) else []
    if affixed := _AFFIXED.fullmatch(word):
        return [word] if is_public_word(affixed[1] or affixed[2]) else []
    owner, *members = word.split(".")
    is_library = _as_name(owner, language) or (owner.istitle() and _is_common(owner))
    if members and is_library and all(_as_name(member, language) or _is_common(member) for member in members):
        return [word]
    return _as_name(word, language)


def _names_in(typed: str) -> set[str]:
    """A quoted word is one too, if the question is about an error."""
    used = [found[1] or found[0] for found in _USED_AS_NAME.finditer(typed)]
    quoted = _QUOTED_NAME.findall(typed) if has_trouble(typed) else []
    in_slots = [slot for _, fit in known_errors(typed) for slot in fit.slots]
    return set(SEARCH_WORD.findall(" ".join([*used, *quoted, *in_slots]))) - FILLER


def _with_choices_apart(text: str) -> str:
    return _SLASHED.sub(lambda found: found[0].replace("/", " ") if _is_common(found[0]) else found[0], text)


def _meaningful(text: str) -> list[str]:
    return [word for word in text.split() if word.lower() not in FILLER]


def plan_question(text: str, language_id: str = "", never_send: Sequence[str] = ()) -> Lookup:
    limits.check_size("The question", len(text), limits.QUESTION_CHARACTERS)
    if not (question := one_line(text)):
        raise limits.InputError("The question is empty.")
    first, *rest = text.strip().splitlines()
    prose = " ".join([first, *(line for line in rest if not is_code(line))])
    typed = _spelled_out(without_places(_with_choices_apart(without_secrets(prose))))
    language, names = language_named_in(question) or stated_language(language_id), _names_in(typed)
    public = [
        part
        for word in SEARCH_WORD.findall(typed)
        for part in (_as_name if word in names and len(word) > 1 and word[0].isalpha() else _public_parts)(
            word, language
        )
    ]
    # A listed word must not come back as its synonym.
    meaningful = _meaningful(without_listed(" ".join(public), never_send))
    expected = expected_words(meaningful, language)
    # The well-known thread seldom has all of someone else's words, but it has a telling one, and the most votes.
    searches = (
        Search(" ".join(dict.fromkeys([*meaningful, *likely_words(expected)])), match="any", size=100),
        Search(" ".join(telling_words(expected)), match="any", by_votes=True, size=100),
        Search(" ".join(meaningful), by_votes=True, size=10),
    )
    offer = " ".join(_meaningful(" ".join(SEARCH_WORD.findall(typed))))
    return Lookup(searches, 2, offer=offer, question=question, expected=expected, language=language)
