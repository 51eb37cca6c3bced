"""Plans the look-up of a typed question. Its plain words are sent; names that are not known to be public are not."""

import re

from stackhint.core import limits
from stackhint.core.searches import Search
from stackhint.core.text import FILLER, one_line, words
from stackhint.query.gate import SEARCH_WORD
from stackhint.query.lookup import Lookup
from stackhint.query.origin import language_named_in, stated_language
from stackhint.query.pasted import is_code
from stackhint.query.public_names import public_names
from stackhint.query.secrets import without_secrets_and_places
from stackhint.query.vocabulary import is_public_word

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
_SMALL_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,2}){0,2}")
# An ordinary word is a name of the user's where it is assigned to, passed or used as a key.
_USED_AS_NAME = re.compile(r"""\w+(?= ?=(?!=))|(?<=\w[(\[])[^()\[\]]{1,200}""")


def _spelled_out(text: str) -> str:
    return " ".join(
        f"{word} {_OPERATORS.get(word.strip('`()') if word != '?:' else word, '')}" for word in text.split()
    )


def _public_parts(word: str, as_name: bool, language: str) -> list[str]:
    if not words(word) or len(word) == 1 or _SMALL_NUMBER.fullmatch(word) or (not as_name and is_public_word(word)):
        return [word]
    return public_names(word, "module", "method", language)


def plan_question(text: str, language_id: str = "") -> Lookup:
    limits.check_size("The question", len(text), limits.QUESTION_CHARACTERS)
    if not (question := one_line(text)):
        raise limits.InputError("The question is empty.")
    first, *rest = text.strip().splitlines()
    typed = _spelled_out(without_secrets_and_places(" ".join([first, *(line for line in rest if not is_code(line))])))
    language = language_named_in(question) or stated_language(language_id)
    as_names = set(SEARCH_WORD.findall(" ".join(_USED_AS_NAME.findall(typed))))
    public = [part for word in SEARCH_WORD.findall(typed) for part in _public_parts(word, word in as_names, language)]
    meaningful = " ".join(word for word in public if word.lower() not in FILLER)
    searches = (Search(" ".join(public), match="any"), Search(meaningful, by_votes=True)) if words(meaningful) else ()
    return Lookup(searches, len(searches), offer=typed, question=question, language=language)
