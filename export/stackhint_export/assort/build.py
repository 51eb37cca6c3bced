"""Builds ASSORT_S, and measures it."""

import dataclasses
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from stackhint.assort.features import FEATURE_GROUPS
from stackhint.assort.question_type import TYPES
from stackhint.assort.supervised import THRESHOLD, Answered, score_sentences
from stackhint.core.arrays import Floats
from stackhint.models.runtime import OnnxRunner
from stackhint_export import package
from stackhint_export.assort import export, question_type, train
from stackhint_export.assort.examples import Example, read_examples
from stackhint_export.assort.network import Assort, Classifiers
from stackhint_export.data import split_of
from stackhint_export.encoder import seed_everything
from stackhint_export.measures import with_interval

log = logging.getLogger(__name__)
_THRESHOLDS = (0.3, 0.35, THRESHOLD, 0.5)


def figures(examples: Sequence[Example], scores: Sequence[Floats], threshold: float = THRESHOLD) -> str:
    rows = train.tallies(examples, scores, threshold)
    return f"F1 {with_interval(rows, train.f1)}, kept {train.kept(rows):.3f}, top sentence {with_interval(rows[:, 4])}"


def _learnable(data: Path) -> tuple[list[Example], Floats, dict[str, Floats]]:
    examples = [example for example in read_examples(data) if split_of(example.question_id) != "test"]
    return examples, *question_type.fit({example.title: example.question_type for example in examples})


def build(data: Path, checkpoints: Path, seed: int) -> None:
    """Labels are few, so the shipped model also learns from the validation answers, once the choices are made."""
    examples, type_weights, types = _learnable(data)
    seed_everything(seed)
    net = train.train(examples, types)
    torch.save(net.state_dict(), checkpoints / f"assort-{seed}.pt")
    package.write(export.model_files(net, type_weights))


def evaluate(data: Path, checkpoints: Path, seed: int) -> None:
    test = [example for example in read_examples(data) if split_of(example.question_id) == "test"]
    answers = [Answered(example.title, example.tags, example.post) for example in test]
    log.info("%d test answers", len(test))
    log.info(
        "first three: %s",
        figures(
            test, [np.float32(1) / np.arange(1, len(a.post.sentences) + 1, dtype=np.float32) for a in answers], 0.3
        ),
    )
    log.info("int8: %s", figures(test, score_sentences(OnnxRunner(), answers)))
    if (path := checkpoints / f"assort-{seed}.pt").exists():
        (net := Assort()).load_state_dict(torch.load(path))
        net.encoder.fast = False
        log.info("float32: %s", figures(test, score_sentences(export.torch_runner(net), answers)))


def _without(examples: Sequence[Example], groups: Sequence[str]) -> list[Example]:
    kept = np.repeat([name not in groups for name in FEATURE_GROUPS], list(FEATURE_GROUPS.values()))
    return [
        dataclasses.replace(e, reading=dataclasses.replace(e.reading, features=e.reading.features * kept))
        for e in examples
    ]


def ablate(data: Path, seed: int) -> None:
    """On a validation part twice the usual size, since the differences are small."""
    examples, _, types = _learnable(data)
    learn, held = ([e for e in examples if (e.question_id % 10 <= 2) == wanted] for wanted in (False, True))
    log.info(
        "question type: accuracy %.3f", np.mean([TYPES[types[e.title].argmax()] == e.question_type for e in examples])
    )
    seed_everything(seed)
    net = train.train(learn, types)
    with torch.no_grad():
        vectors = dict(zip((id(e.post) for e in held), train.encoded_by(net)(held), strict=True))

    def report(name: str, given: Sequence[Example], mix: train.Types, threshold: float = THRESHOLD) -> None:
        scores = train.predict(net.heads, lambda batch: [vectors[id(e.post)] for e in batch], given, mix)
        log.info("%s: %s", name, figures(given, scores, threshold))

    for threshold in _THRESHOLDS:
        report(f"whole model at {threshold}", held, types, threshold)
    report("no ensemble", held, {title: (mix == mix.max()).astype(np.float32) for title, mix in types.items()})
    report("no question classifier", held, {title: np.full_like(mix, 1 / len(TYPES)) for title, mix in types.items()})
    log.info("no encoder: %s", figures(held, train.predict(net.heads.form_only, train.no_vectors, held, types)))
    for group in FEATURE_GROUPS:
        head = Classifiers(reads_text=False)
        train.fit({head: 2e-3}, train.no_vectors, _without(learn, [group]), types, 8)
        log.info(
            "no encoder, no %s: %s",
            group,
            figures(held, train.predict(head, train.no_vectors, _without(held, [group]), types)),
        )
    net = train.train(_without(learn, list(FEATURE_GROUPS)), types)
    scores = train.predict(net.heads.with_text, train.encoded_by(net), _without(held, list(FEATURE_GROUPS)), types)
    log.info("no features: %s", figures(held, scores))
