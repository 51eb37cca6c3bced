"""The fuller query that the user may approve: an error's withheld words that may well be public."""

import re
from dataclasses import dataclass
from itertools import pairwise

from stackhint.core.text import words
from stackhint.guide.templates import Fit
from stackhint.query.authorship import in_public_package, is_installed
from stackhint.query.headline import Headline, has_trouble
from stackhint.query.public_names import is_coined, is_rule
from stackhint.query.secrets import without_places, without_secrets
from stackhint.query.standard_names import is_ordinary_package, lists, standard
from stackhint.query.tokens import BOUNDARY, PLAIN_WORD, Token, tokenize
from stackhint.query.vocabulary import is_public_word

_MOST_WORDS = 32
_FEW_WORDS = 10  # a message this short may give its reason on the next line
_NAME = re.compile(r"[A-Za-z_$][\w$]*(?:(?:\.|::|-)[\w$]+)*")
_SENTENCE = re.compile(r"[\w'.,-]+(?: [\w'.,!?-]+)+")
_SEPARATOR = re.compile(r"\.|::")
_PATH = re.compile(r"\S*[/\\]\S*|\S+\.\w{1,5}(?=[:(]\d)")
_FRAME = re.compile(r"^at (\S+)", re.MULTILINE)
_DECLARES = "class|struct|interface|trait|enum|type|record|def|fn|func|function|let|var|const|val|mut"
_DECLARED = re.compile(rf"\b(?:{_DECLARES}) +(\w+)|(\w+) *:?=(?!=)")
_ASKED_OF_LIBRARY = (
    re.compile(r"import name '(?P<name>\w+)' from '(?P<owner>[\w.]+)'"),
    re.compile(r"module '(?P<owner>[\w.]+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"Property '(?P<name>\w+)' does not exist on type '(?P<owner>\w+)"),
    re.compile(r"(?P<owner>\w+)(?:\.\w+)?\(\) got an unexpected keyword argument '(?P<name>\w+)'"),
)
_IN_STD = re.compile(r"(\w+)['’] (?:in namespace|is not a member of) ['‘]std['’]")
_EXPLAINS = re.compile(r"(?i)(?:hint|reason): ")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_MEMBER = re.compile(r"(?:(?i:attribute|property|reading|setting|method) ['\"]?|\.(?=\w+ is not a function))(\w+)")
_ERROR_NUMBER = re.compile(r"\d{1,4}(?:\.\d\d?)?")
_BEFORE_NUMBER = re.compile(r"(?i)err|code|status|http|encoding|version|signal|state")


def _own_names(log: str, context: str) -> set[str]:
    """What the user's code declares, and the parts of the user's paths and frames, in lower case."""
    paths = [path for path in _PATH.findall(log) if not is_installed(path)]
    frames = [frame for frame in _FRAME.findall(log) if not in_public_package(frame) and not is_installed(frame)]
    declared = [name for found in _DECLARED.findall(context) for name in found]
    return set(re.findall(r"[\w-]+", " ".join([*paths, *frames, *declared]).lower()))


def _likely_standard(message: str, language: str) -> list[str]:
    """A name that is asked of a well-known library, or that is spelled like a standard type's member."""
    asked = filter(None, (pattern.search(message) for pattern in _ASKED_OF_LIBRARY))
    in_std = _IN_STD.findall(message)
    members = (name for name in _MEMBER.findall(message) if lists(standard().shared_members, language, name))
    packages = (name for name in _UNDEFINED.findall(message) if is_ordinary_package(name, language))
    of_library = (found["name"] for found in asked if in_public_package(found["owner"]) or is_coined(found["owner"]))
    return [*members, *in_std, *packages, *of_library]


@dataclass(frozen=True, slots=True)
class _Doubts:
    public: set[str]  # the words that are sent anyway, or are likely standard
    own: set[str]
    values: set[str]  # what stands in the slots of the guide's template
    context: set[str]

    def _may_be_public(self, name: str, *, is_value: bool) -> bool:
        root, *rest = _SEPARATOR.split(name)
        if set(words(name)) <= self.public or (rest and (in_public_package(name) or root in ("std", "React"))):
            return True
        if any(part.lower() in self.own for part in (root, *rest)):
            return False
        if not is_value:
            return not rest or is_public_word(root)
        # In a value's place, an ordinary word is the user's, and so is a name that looks like a variable's.
        if name.isalpha() and name[1:].islower():
            return name.islower() and not is_public_word(name) and name not in self.context
        return (
            is_public_word(name) or name.isupper() or (name not in self.context and bool(re.match(r"_|I?[A-Z]", name)))
        )

    def offered(self, before: Token, token: Token) -> list[str]:
        is_value = token.quoted or token.text in self.values
        if PLAIN_WORD.fullmatch(token.text) and not is_value:
            return [token.text]
        if _ERROR_NUMBER.fullmatch(token.text):
            return (
                [token.text] if not token.quoted and (token.after_pause or _BEFORE_NUMBER.search(before.text)) else []
            )
        if token.quoted and _SENTENCE.fullmatch(token.text):  # data
            return []
        return [name for name in _NAME.findall(token.text) if self._may_be_public(name, is_value=is_value)]


def _tokens(text: str) -> list[Token]:
    return [token for token in tokenize(without_places(without_secrets(text))) if token.key != BOUNDARY]


def offer_for(headline: Headline, fit: Fit | None, sent: str, language: str, log: str, context: str) -> str:
    if headline.surely_own:
        return ""
    code = headline.code if is_rule(headline.code) else ""
    tokens = _tokens(f"{code} {headline.exception.rpartition('.')[2]} {headline.message}")
    reason = "".join(headline.printed.split("\n")[1:2])
    if len(tokens) < _FEW_WORDS and not fit and (has_trouble(reason) or _EXPLAINS.match(reason)):
        tokens += _tokens(reason)
    slots = [_tokens(slot) for slot in fit.slots] if fit else []
    values = {token.text for slot in slots if len(slot) <= 3 for token in slot}
    public = set(words(" ".join([sent, *_likely_standard(headline.message, language)])))
    doubts = _Doubts(public, _own_names(log, context), values, set(re.findall(r"\w+", context)))
    kept = [word for pair in pairwise([Token("", BOUNDARY), *tokens]) for word in doubts.offered(*pair)][:_MOST_WORDS]
    missing = [word for word in sent.split() if not set(words(word)) <= set(words(" ".join(kept)))]
    return " ".join([*kept, *missing])
