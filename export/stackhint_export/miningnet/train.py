"""The stages of MiningNet's training."""

import logging
import random
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from stackhint.hintminer.context import MOST_SPANS, Candidate, chooser_inputs, question_input
from stackhint.models.inputs import padded
from stackhint_export.encoder import Trainer
from stackhint_export.measures import bleu4
from stackhint_export.miningnet.examples import Example, Triple, clusters
from stackhint_export.miningnet.network import MiningNet

log = logging.getLogger(__name__)
Vectors = Mapping[int, Tensor]  # by id() of an Example (its question) or of a Candidate

_SHARE_WITH_VOTES = 0.15
_CHECKPOINT_STEPS = 200


def encode(net: MiningNet, examples: Sequence[Example]) -> dict[int, Tensor]:
    candidates = [candidate for example in examples for candidate in example.candidates]
    inputs = [*(question_input(e.thread.plain_title) for e in examples), *(s.encoder_input for s in candidates)]
    return dict(zip(map(id, [*examples, *candidates]), net.encoder(inputs), strict=True))


def _choice_loss(net: MiningNet, triple: Triple, vectors: Vectors) -> Tensor:
    given = chooser_inputs(
        triple.example.thread.plain_title, triple.groups, with_votes=random.random() < _SHARE_WITH_VOTES
    )
    answers = torch.stack([vectors[id(candidate)][0] for group in triple.groups for candidate in group])
    tensors = {name: torch.from_numpy(array) for name, array in given.items()}
    loss: Tensor = -net.chooser(vectors[id(triple.example)][0], answers, **tensors)[0]
    return loss


def _pointer(net: MiningNet, examples: Sequence[Example], vectors: Vectors) -> Callable[[Tensor], Tensor]:
    """The decoder over each example's best answer, as a function of the slots chosen so far."""
    features, mask = map(torch.from_numpy, padded([example.candidates[0].span_features for example in examples]))
    questions = torch.stack([vectors[id(example)][0] for example in examples])
    spans = pad_sequence([vectors[id(example.candidates[0])][1:] for example in examples], batch_first=True)
    return lambda chosen: net.decoder(questions, spans, features, mask, chosen)


def _teacher_forced_loss(net: MiningNet, triples: Sequence[Triple], vectors: Vectors) -> Tensor:
    examples = [triple.example for triple in triples]
    chosen = pad_sequence([torch.tensor([0, *e.target]) for e in examples], batch_first=True)
    wanted = pad_sequence([torch.tensor([*e.target, 0]) for e in examples], batch_first=True, padding_value=-100)
    copying = torch.nn.functional.nll_loss(_pointer(net, examples, vectors)(chosen).transpose(1, 2), wanted)
    return copying + torch.stack([_choice_loss(net, triple, vectors) for triple in triples]).mean()


def train_end_to_end(net: MiningNet, examples: Sequence[Example], checkpoint: Path) -> None:
    """One pass of teacher forcing through the whole network. Resumes from the checkpoint."""
    groups = clusters(examples, 5)
    steps = [[e for group in groups[at : at + 2] for e in group] for at in range(0, len(groups), 2)]
    trainer = Trainer({net.encoder: 4e-5, net.chooser: 2e-3, net.decoder: 2e-3}, len(steps))
    parts = {"net": net, "optimizer": trainer.optimizer, "schedule": trainer.schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)  # type: ignore[attr-defined]
    net.train()
    losses = []
    for done, batch in islice(enumerate(steps, 1), trainer.schedule.last_epoch, None):
        triples = [Triple(e, [e.candidates, *(o.candidates for o in batch if o is not e)]) for e in batch if e.target]
        if triples:
            loss = _teacher_forced_loss(net, triples, encode(net, batch))
            trainer.step(loss)
            losses.append(loss.item())
        if done % _CHECKPOINT_STEPS == 0 or done == len(steps):
            log.info("step %d of %d, loss %.3f", done, len(steps), sum(losses) / max(1, len(losses)))
            torch.save({name: part.state_dict() for name, part in parts.items()}, checkpoint)  # type: ignore[attr-defined]
            losses = []


def train_heads(net: MiningNet, triples: Sequence[Triple], vectors: Vectors, epochs: int) -> None:
    """Teacher forcing on harder contexts, with the encoder frozen."""
    order = [triple for _ in range(epochs) for triple in random.sample(triples, len(triples))]
    trainer = Trainer({net.chooser: 1e-3, net.decoder: 1e-3}, len(order) // 64 + 1)
    net.train()
    for at in range(0, len(order), 64):
        trainer.step(_teacher_forced_loss(net, order[at : at + 64], vectors))


def _copied(candidate: Candidate, slots: Sequence[int]) -> str:
    return " ".join(candidate.post.sentences[candidate.spans[slot - 1]].text for slot in slots if slot)


def _roll_out(point: Callable[[Tensor], Tensor], count: int, *, sample: bool) -> tuple[Tensor, Tensor]:
    """The slots pointed at, zero from "stop" on, and the log-probability of each sequence."""
    chosen, total, going = torch.zeros(count, 1, dtype=torch.long), torch.zeros(count), torch.ones(count).bool()
    while going.any() and chosen.shape[1] <= MOST_SPANS:
        scores = point(chosen)[:, -1]
        slot = torch.multinomial(scores.exp(), 1)[:, 0] if sample else scores.argmax(1)
        total = total + going * scores.gather(1, slot[:, None])[:, 0]
        going = going & (slot > 0)
        chosen = torch.cat([chosen, (slot * going)[:, None]], 1)
    return chosen, total


def train_policy(net: MiningNet, examples: Sequence[Example], vectors: Vectors) -> None:
    """Policy gradient on the decoder. The reward is BLEU-4, less that of the greedy hint."""
    order = [example for example in random.sample(examples, len(examples)) if example.target]
    trainer = Trainer({net.decoder: 1e-4}, len(order) // 64 + 1)
    net.eval()
    for at in range(0, len(order), 64):
        batch = order[at : at + 64]
        point = _pointer(net, batch, vectors)
        sampled, likelihood = _roll_out(point, len(batch), sample=True)
        with torch.no_grad():
            greedy, _ = _roll_out(point, len(batch), sample=False)
        rewards = torch.tensor(
            [
                [bleu4(_copied(e.candidates[0], slots), _copied(e.candidates[0], e.target)) for slots in pair]
                for e, *pair in zip(batch, sampled.tolist(), greedy.tolist(), strict=True)
            ]
        )
        trainer.step(-((rewards[:, 0] - rewards[:, 1]) * likelihood).mean())
