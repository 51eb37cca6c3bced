"""Which sentences can be quoted alone."""

import re

from stackhint.posts.sentences import Sentence

_CHATTER = re.compile(
    r"""(?ix)^\W{0,3}(?: (?:hi|hello|hey|thanks|thank\ you|cheers|good\ luck|welcome\ to|sorry)\b(?![ ]to\b)
      | (?:i\ )?hope\ (?:this|that|it)\b | (?:good|great|nice|interesting)\ question
      | i\ (?:know|reali[sz]e)\b.{0,40}\b(?:old|late|answered)
      | (?:i\ (?:\w+\ )?(?:had|have|got|faced|ran\ into|encountered)|had)\ (?:\w+\ ){0,3}(?:problem|issue|error)\b.{0,20}$
      | (?:edit|update|note|tl;?dr|short\ answer|answer|solution)\W{0,3}\d?\W{0,3}$ )"""
)
_LOOKS_BACK = re.compile(
    r"(?i)^\W{0,3}(?:(?:this|that|these|those|it|they|which|so|also|or|and|but|however|otherwise|then|instead|"
    r"therefore|thus|hence|alternatively)\b(?!\ (?:error|exception|message|warning|problem|issue|depends|seems|looks|"
    r"means|happens|is\ (?:because|caused)|is\ (?:not\ )?possible)\b)|.{0,60}\b(?:the\ above|as\ above|shown\ above)\b)"
)
_LOOKS_AHEAD = re.compile(r"(?i)(?::|\b(?:below|the following|as follows|like (?:this|so))\b.{0,25})$")


def is_content(sentence: Sentence) -> bool:
    """Not a greeting, a bare label, or text that its author struck out."""
    return "struck" not in sentence.styles and not _CHATTER.match(sentence.text) and any(map(str.isalpha, sentence.text))


def looks_back(sentence: Sentence) -> bool:
    return bool(_LOOKS_BACK.match(sentence.text))


def looks_ahead(sentence: Sentence) -> bool:
    return sentence.closes_block and bool(_LOOKS_AHEAD.search(sentence.text[-60:]))
