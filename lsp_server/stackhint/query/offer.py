"""The fuller query that the user may approve: an error's withheld words that may well be public."""

import re
from collections.abc import Collection

from stackhint.core.text import words
from stackhint.query.headline import Headline
from stackhint.query.secrets import without_secrets_and_places
from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, Token, tokenize
from stackhint.query.vocabulary import is_public_word

_MOST_WORDS = 32
_CODE_SHAPED = re.compile(r"[A-Z][A-Z_-]+\d*|\w*(?:Error|Exception)")


def _may_be_public(token: Token, sent: Collection[str], suspect: Collection[str]) -> bool:
    if all(word in sent for word in words(token.text)):
        return True
    if PLAIN_WORD.fullmatch(token.text) and not token.quoted:
        return token.text.lower() not in suspect
    return bool(_CODE_SHAPED.fullmatch(token.text)) or (is_public_word(token.text) and not token.text.isdigit())


def offer_for(headline: Headline, sent: str, suspect: Collection[str]) -> str:
    """`suspect` words are parts of the user's own names."""
    if headline.own_wording:
        return ""
    line = without_secrets_and_places(f"{headline.exception.rpartition('.')[2]} {headline.message}")
    tokens = [token for token in tokenize(line) if token.key != BOUNDARY]
    kept = [token.text for token in tokens if _may_be_public(token, words(sent), suspect)][:_MOST_WORDS]
    missing = [word for word in sent.split() if not set(words(word)) <= set(words(" ".join(kept)))]
    return " ".join([*kept, *missing])
