"""What kind of statement a sentence is, and whether it can be quoted alone."""

import json
import re
from pathlib import Path

from stackhint.core.text import words
from stackhint.posts.sentences import Post, Sentence

_CHATTER = re.compile(
    r"""(?ix)^\W{0,3}(?: (?:let\ me\ know|hi|hello|hey|thanks|thank\ you|cheers|good\ luck|welcome\ to)\b
          (?![ ]to\b)
      | (?:i\ )?hope(?:fully)?\ (?:this|that|it)\b | (?:good|great|nice|interesting)\ question
      | i\ (?:know|reali[sz]e)\b.{0,40}\b(?:old|late|answered)
      | (?:i\ (?:\w+\ )?(?:had|have|got|faced|ran\ into|encountered)|had)
          \ (?:\w+\ ){0,3}(?:problem|issue|error)\b.{0,20}$
      | (?:edit|update|note|tl;?dr|short\ answer|answer|solution)\W{0,3}\d?\W{0,3}$ )"""
)
_LOOKS_BACK = re.compile(
    r"(?i)^\W{0,3}(?:(?:this|that|these|those|it|they|which|so|also|or|and|but|however|otherwise|then|instead|"
    r"therefore|thus|hence|alternatively)\b(?!\ (?:error|exception|message|warning|problem|issue|depends|seems|looks|"
    r"means|happens|is\ (?:because|caused)|is\ (?:not\ )?possible)\b)|.{0,60}\b(?:the\ above|as\ above|shown\ above)\b)"
)
_LOOKS_AHEAD = re.compile(r"(?i)(?:: ?-?|\b(?:below|the following|as follows|like (?:this|so))\b.{0,25})$")
# Derived from posts by spaCy's tagger: `python -m stackhint_export.linguistics word-classes`.
WORD_CLASSES_FILE = Path(__file__).parent / "data/word-classes.json"
WORD_CLASSES = {name: frozenset(found.split()) for name, found in json.loads(WORD_CLASSES_FILE.read_bytes()).items()}
_SOFTENERS = frozenset(
    """
    just simply then first now so please also instead finally next always never or and
""".split()
)


def opening_word(text: str) -> str:
    """Where a command has its verb."""
    return next((word for word in words(text[:100].replace("n't", "")) if word not in _SOFTENERS), "")


def is_imperative(sentence: Sentence) -> bool:
    return not sentence.text.startswith("`") and opening_word(sentence.text) in WORD_CLASSES["imperatives"]


def is_fragment(post: Post, sentence: Sentence) -> bool:
    """The rest of a sentence that began before a code block."""
    return (
        sentence.opens_block
        and sentence.text[0].islower()
        and sentence.block > 1
        and post.code_beside(sentence, -1) is not None
    )


def is_content(sentence: Sentence) -> bool:
    """Not a greeting, a bare label, or text that its author struck out."""
    return (
        "struck" not in sentence.styles and not _CHATTER.match(sentence.text) and any(map(str.isalpha, sentence.text))
    )


def looks_back(sentence: Sentence) -> bool:
    return bool(_LOOKS_BACK.match(sentence.text))


def looks_ahead(post: Post, sentence: Sentence) -> bool:
    """It announces what follows, or breaks off at a code block."""
    breaks_off = sentence.text[-1].isalpha() and post.code_beside(sentence, 1) is not None
    return sentence.closes_block and (breaks_off or bool(_LOOKS_AHEAD.search(sentence.text[-60:])))
