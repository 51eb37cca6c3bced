"""`python -m stackhint_export.linguistics`: what spaCy does for the server, which then needs no tagger of its own."""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import spacy

from stackhint.core.text import letters
from stackhint.posts.sentences import parse_post
from stackhint.posts.statements import WORD_CLASSES_FILE, opening_word
from stackhint_export.data import learnable_threads, split_of

_ANSWERS = 24_000
_LEAST_COUNT = 4
_DEGREES = {"comparatives": ("JJR", "RBR"), "superlatives": ("JJS", "RBS")}
_INLINE_CODE = re.compile(r"`[^`]+`")


def _share(tags: Counter[str], *wanted: str) -> float:
    count = sum(tags[tag] for tag in wanted)
    return count / tags.total() if count >= _LEAST_COUNT else 0


def _sample_sentences(data: Path) -> Iterator[str]:
    answers = [answer for thread in learnable_threads(data) for answer in thread.answers]
    for answer in random.Random(0).sample(answers, _ANSWERS):
        for sentence in parse_post(answer.body).sentences:
            # The tagger knows no code, and takes a capitalized verb for a name.
            text = _INLINE_CODE.sub("it", sentence.text[:200])
            yield text[0].lower() + text[1:]


def derive_word_classes(data: Path, model: str) -> None:
    anywhere: defaultdict[str, Counter[str]] = defaultdict(Counter)  # each word's tags
    opening: defaultdict[str, Counter[str]] = defaultdict(Counter)
    lemmas: dict[str, str] = {}
    for sentence in spacy.load(model, exclude=["parser", "ner"]).pipe(_sample_sentences(data)):
        tokens = [token for token in sentence if token.is_alpha and token.is_ascii]
        for token in tokens:
            anywhere[token.lower_][token.tag_] += 1
            if token.tag_[-1] in "RS":
                lemmas[token.lower_] = token.lemma_.lower()
        word = opening_word(sentence.text)
        first = next((token for token in tokens[:-3] if token.lower_ == word), None)
        if first and not first.nbor().is_punct:  # else it is a label, such as "Update:"
            opening[word][first.tag_] += 1

    def is_graded(word: str, *tags: str) -> bool:
        """`faster` is a degree of an adjective, and `qualifier` of none."""
        plain = anywhere.get(lemmas.get(word, ""), Counter())
        return _share(anywhere[word], *tags) >= 0.5 and (
            not word.endswith(("er", "est")) or _share(plain, "JJ", "RB") > 0.2
        )

    def is_command(word: str) -> bool:
        """The tagger misreads many imperatives, such as `set`, so a word's use as a bare verb elsewhere counts too."""
        least = 0.1 if _share(opening[word], "VB") >= 0.25 else 0.2
        return opening[word].total() >= _LEAST_COUNT and _share(anywhere[word], "VB") >= least

    classes = {name: [word for word in anywhere if is_graded(word, *tags)] for name, tags in _DEGREES.items()}
    classes["imperatives"] = [word for word in opening if is_command(word)]
    listed = {name: " ".join(sorted(found)) for name, found in classes.items()}
    WORD_CLASSES_FILE.write_text(json.dumps(listed, indent=1) + "\n")


def _ends(sentences: Iterable[str]) -> set[int]:
    """Counted in letters, so that spaces and markup do not matter."""
    return set(accumulate(len(letters(sentence)) for sentence in sentences)) - {0}


def score_splitter(data: Path, model: str) -> None:
    """Sentence ends inside paragraphs: ours, spaCy's, and those of the labelled answers that kept their HTML."""
    nlp = spacy.load(model, exclude=["ner"])
    ends: dict[str, set[tuple[int, int]]] = {"ours": set(), "spaCy": set(), "labels": set()}
    for number, line in enumerate(map(json.loads, (data / "summaries.jsonl").read_bytes().splitlines())):
        if not line["html"] or split_of(line["question_id"]) == "test":
            continue
        post = parse_post(line["html"])
        prose = [block.text for block in post.blocks if block.kind != "code"]
        split = {
            "ours": [sentence.text for sentence in post.sentences],
            "spaCy": [sentence.text for block in nlp.pipe(prose) for sentence in block.sents],
            "labels": [" ".join(b.text for b in parse_post(label["text"]).blocks) for label in line["sentences"]],
        }
        if len({letters(" ".join(texts)) for texts in split.values()}) == 1:
            for name, texts in split.items():
                ends[name] |= {(number, end) for end in _ends(texts) - _ends(prose)}
    for one, other in (("ours", "spaCy"), ("ours", "labels"), ("spaCy", "labels")):
        f1 = 2 * len(ends[one] & ends[other]) / (len(ends[one]) + len(ends[other]))
        print(f"{one} ({len(ends[one])} ends) against {other} ({len(ends[other])}): F1 {f1:.3f}")


if __name__ == "__main__":
    commands = {"word-classes": derive_word_classes, "score-splitter": score_splitter}
    parser = argparse.ArgumentParser("python -m stackhint_export.linguistics", description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--model", default="en_core_web_sm", help="an installed spaCy pipeline, or its folder")
    options = parser.parse_args()
    commands[options.command](options.data, options.model)
