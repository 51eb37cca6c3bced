"""Trains the reranker, which compares titles with the error or question."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from stackhint.core.text import terms
from stackhint.core.threads import Thread
from stackhint.models.records import RERANKER
from stackhint.search.reranker import title_input
from stackhint_export import package
from stackhint_export.cases import Corpus
from stackhint_export.data import learnable_threads
from stackhint_export.encoder import Encoder, Trainer, seed_everything, tokenizer_json
from stackhint_export.graphs import encoder_files
from stackhint_export.miningnet.examples import clusters, quoted_error
from stackhint_export.rewording import rewordings

log = logging.getLogger(__name__)
Pair = tuple[str, Thread]  # what is asked, and the thread that it wants
_EPOCHS, _ALIKE, _GROUPS = 3, 4, 12
_RATE = 6e-5
_SHARPNESS = 20


def pairs_in(corpus: Corpus) -> list[Pair]:
    """Titles in other words: a model's, a duplicate's, and the error that the question quotes."""
    duplicates = [
        (t.plain_title, corpus[other]) for t in corpus.values() for other in t.duplicate_of if other in corpus
    ]
    errors = [
        (error, t) for t in corpus.values() if len({*terms(error := quoted_error(t))} & {*terms(t.plain_title)}) > 1
    ]
    return [*rewordings(corpus), *duplicates, *errors]


def _loss(encoder: Encoder, batch: Sequence[Pair]) -> torch.Tensor:
    """Each text must pick its title from the batch's, and each title its text."""
    texts = [*(text for text, _ in batch), *(thread.plain_title for _, thread in batch)]
    asked, titles = functional.normalize(torch.cat(encoder(list(map(title_input, texts))))).chunk(2)
    odds, own = _SHARPNESS * asked @ titles.T, torch.arange(len(batch))
    return functional.cross_entropy(odds, own) + functional.cross_entropy(odds.T, own)


def train(pairs: Sequence[Pair]) -> Encoder:
    """A batch holds groups of similar titles, as a search's results do."""
    encoder, threads = Encoder(dropout=0.1).on_best_device(), [thread for _, thread in pairs]
    encoder.bert.embeddings.requires_grad_(False)
    groups = [group for _ in range(_EPOCHS) for group in clusters(threads, _ALIKE)]
    trainer = Trainer({encoder.train(): _RATE}, len(groups) // _GROUPS + 1)
    for at in range(0, len(groups), _GROUPS):
        batch = {pairs[index][1].question_id: pairs[index] for group in groups[at : at + _GROUPS] for index in group}
        trainer.step(_loss(encoder, list(batch.values())))
    return encoder.eval()


def build(data: Path, seed: int) -> None:
    """Also writes the tokenizer and the embedding table that all three encoders share."""
    seed_everything(seed)
    package.write({"tokenizer.json": tokenizer_json().encode()})
    pairs = pairs_in({thread.question_id: thread for thread in learnable_threads(data)})
    log.info("%d pairs", len(pairs))
    package.write(encoder_files(RERANKER, train(pairs)))
