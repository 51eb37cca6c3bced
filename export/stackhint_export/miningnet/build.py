"""Builds MiningNet stage by stage, and measures it."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from stackhint.assort.supervised import Answered
from stackhint.core.arrays import Floats
from stackhint.hintminer.context import question_input, read_candidate
from stackhint.hintminer.mining import kept_sentences
from stackhint.models.inputs import EncoderInput
from stackhint.models.records import Record
from stackhint.models.runtime import OnnxRunner
from stackhint_export import package
from stackhint_export.encoder import seed_everything
from stackhint_export.miningnet import evaluate as scoring
from stackhint_export.miningnet import export, train
from stackhint_export.miningnet.examples import (
    Example,
    Triple,
    link_graph_triples,
    read_examples,
    similar_thread_triples,
)
from stackhint_export.miningnet.network import MiningNet
from stackhint_export.torch_runner import TorchRunner

log = logging.getLogger(__name__)


class _Frozen(TorchRunner):
    """Looks up what the frozen encoder has already read."""

    def __init__(self, net: MiningNet, examples: Sequence[Example], vectors: train.Vectors) -> None:
        super().__init__(export.torch_runner(net).modules)
        self.read = {tuple(s.encoder_input.ids): vectors[id(s)] for example in examples for s in example.candidates}
        self.read |= {tuple(question_input(e.thread.plain_title).ids): vectors[id(e)] for e in examples}

    def encode(self, record: Record, texts: Sequence[EncoderInput]) -> list[Floats]:
        return [np.asarray(self.read[tuple(text.ids)]) for text in texts]


def later_stages(
    net: MiningNet, learn: list[Example], asked: list[Example], others: list[Example], vectors: train.Vectors
) -> None:
    """The stages after the first, each followed by its validation figures."""
    cases, runner = scoring.cases(asked, learn + others, 1000), _Frozen(net, learn + asked + others, vectors)
    log.info(
        "%d validation questions; the longest answer: %s", len(cases), scoring.scores(scoring.longest_answer, cases)
    )

    def report(stage: str, width: int = 1, by_consensus: bool = False) -> None:
        log.info("%s: %s", stage, scoring.scores(scoring.mining(runner, width, by_consensus=by_consensus), cases))

    report("teacher forcing")
    train.train_heads(net, link_graph_triples(learn), vectors, 1)
    report("+ link-graph triples")
    train.train_heads(net, similar_thread_triples(learn), vectors, 2)
    report("+ similar-thread triples")
    train.train_policy(net, learn, vectors)
    report("+ policy gradient")
    report("+ beam search", 5)
    report("+ consensus", 5, by_consensus=True)


def build(data: Path, checkpoints: Path, seed: int) -> None:
    (rated, unrated), (asked, others) = read_examples(data, "train"), read_examples(data, "validation")
    seed_everything(seed)
    net = MiningNet()
    net.encoder.on_best_device()
    # Half of the unrated threads are kept back, so that the later stages see some that the encoder has not.
    train.train_end_to_end(net, rated + unrated[::2], checkpoints / f"miningnet-{seed}-end-to-end.pt")
    everything, vectors = rated + unrated + asked + others, dict[int, torch.Tensor]()
    with torch.no_grad():
        for at in range(0, len(everything), 200):
            vectors |= train.encode(net.eval(), everything[at : at + 200])
    seed_everything(seed)
    later_stages(net, rated + unrated, asked, others, vectors)
    torch.save(net.state_dict(), checkpoints / f"miningnet-{seed}.pt")
    package.write(export.model_files(net))


def _filtered(runner: OnnxRunner, triple: Triple, name: str) -> Triple:
    thread = triple.example.thread
    own = [
        read_candidate(
            s.answer, s.post, kept_sentences(runner, name, Answered(thread.plain_title, thread.tags, s.post))
        )
        for s in triple.groups[0]
    ]
    return Triple(triple.example, [own])


def evaluate(data: Path, checkpoints: Path, seed: int) -> None:
    runner = OnnxRunner()
    cases = scoring.cases(*read_examples(data, "validation"), 400)
    for name in ("opening", "assort", "ensemble"):
        filtered = [_filtered(runner, triple, name) for triple in cases]
        log.info("validation, filter %s: %s", name, scoring.scores(scoring.mining(runner), filtered, pooled=False))
    cases = scoring.cases(*read_examples(data, "test"), 400)
    log.info("test, the longest answer: %s", scoring.scores(scoring.longest_answer, cases))
    log.info("test, int8: %s", scoring.scores(scoring.mining(runner), cases))
    if (path := checkpoints / f"miningnet-{seed}.pt").exists():
        (net := MiningNet()).load_state_dict(torch.load(path))
        net.encoder.fast = False
        log.info("test, float32: %s", scoring.scores(scoring.mining(export.torch_runner(net)), cases))
