"""The stages of MiningNet's training."""

import logging
import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from stackhint.hintminer.reading import MOST_SPANS, chooser_inputs, question_input, span_features
from stackhint.models.inputs import padded
from stackhint_export.encoder import Trainer
from stackhint_export.measures import bleu4
from stackhint_export.miningnet.examples import Example, Triple, clusters
from stackhint_export.miningnet.graded import GradedPassages
from stackhint_export.miningnet.network import MiningNet

log = logging.getLogger(__name__)
Vectors = Mapping[object, Tensor]  # by Example (for its question) and by PassageReading
Step = Callable[[], Tensor]

_SHARE_WITH_VOTES = 0.2
_WORTH = (0.0, 0.75, 1.0)  # of each grade
_RIVALS = 5
_CHECKPOINT_STEPS = 100


class Lessons(NamedTuple):
    examples: Sequence[Example]
    cases: Sequence[GradedPassages]  # errors, each with several threads
    threads: Sequence[GradedPassages]  # on errors
    questions: Sequence[Sequence[GradedPassages]]  # in groups that share their passages


def encode(net: MiningNet, examples: Sequence[Example]) -> dict[object, Tensor]:
    passages = [passage for example in examples for answer in example.answers for passage in answer.passages]
    texts = [*(question_input(example.question) for example in examples), *(p.encoder_input for p in passages)]
    return dict(zip([*examples, *passages], net.encoder(texts), strict=True))


def answer_odds(net: MiningNet, triple: Triple, vectors: Vectors, *, with_votes: bool) -> Tensor:
    given = chooser_inputs(triple.example.question, triple.groups, with_votes=with_votes)
    openings = (torch.stack([vectors[p][0] for p in answer.passages]) for group in triple.groups for answer in group)
    answers = torch.stack([opening.mean(0) for opening in openings])
    tensors = {name: torch.from_numpy(array) for name, array in given.items()}
    odds: Tensor = net.chooser(vectors[triple.example][0], answers, **tensors)
    return odds


def _choice_loss(net: MiningNet, triple: Triple, vectors: Vectors) -> Tensor:
    return -answer_odds(net, triple, vectors, with_votes=random.random() < _SHARE_WITH_VOTES)[0]


def _pointer(net: MiningNet, examples: Sequence[Example], vectors: Vectors) -> Callable[[Tensor], Tensor]:
    """The decoder over each example's passage, as a function of the slots chosen so far."""
    features, mask = map(torch.from_numpy, padded([span_features(e.answers[0].post, e.passage) for e in examples]))
    questions = torch.stack([vectors[example][0] for example in examples])
    spans = pad_sequence([vectors[example.passage][1:] for example in examples], batch_first=True)
    return lambda chosen: net.decoder(questions, spans, features, mask, chosen)


def _teacher_forced_loss(net: MiningNet, triples: Sequence[Triple], vectors: Vectors) -> Tensor:
    examples = [triple.example for triple in triples]
    chosen = pad_sequence([torch.tensor([0, *e.target]) for e in examples], batch_first=True)
    wanted = pad_sequence([torch.tensor([*e.target, 0]) for e in examples], batch_first=True, padding_value=-100)
    copying = functional.nll_loss(_pointer(net, examples, vectors)(chosen).transpose(1, 2), wanted)
    return copying + torch.stack([_choice_loss(net, triple, vectors) for triple in triples]).mean()


def _self_supervised_loss(net: MiningNet, batch: Sequence[Example]) -> Tensor:
    triples = [Triple(e, [e.answers, *(other.answers for other in batch if other is not e)]) for e in batch]
    return _teacher_forced_loss(net, triples, encode(net, batch))


def _graded_loss(net: MiningNet, leniency: nn.ParameterDict, contests: Sequence[Sequence[GradedPassages]]) -> Tensor:
    """Each passage on its own, and against the others of its contest."""
    errors = [*chain(*contests)]
    texts = dict.fromkeys(text for error in errors for text in (error.question, *error.causes))
    passages = dict.fromkeys(passage for error in errors for passage in error.passages)
    encoded = net.encoder([*map(question_input, texts), *(passage.encoder_input for passage in passages)])
    vectors = {read: rows[0] for read, rows in zip([*texts, *passages], encoded, strict=True)}

    def odds_of(error: GradedPassages) -> Tensor:
        causes = torch.stack([vectors[cause] for cause in error.causes or [error.question]])
        odds: Tensor = net.grader(vectors[error.question], causes, torch.stack([vectors[p] for p in error.passages]))
        return odds.add(leniency[error.origin])

    losses = []
    for contest in contests:
        odds = torch.cat(list(map(odds_of, contest)))
        wanted = torch.tensor([_WORTH[int(grade)] for error in contest for grade in error.grades])
        losses.append(functional.binary_cross_entropy_with_logits(odds, wanted, reduction="sum") / 10)
        if wanted.any():
            losses.append(-0.5 * (odds.log_softmax(0) @ wanted) / wanted.sum())
    return torch.stack(losses).sum() / len(contests)


def _contests(cases: Sequence[GradedPassages], threads: Sequence[GradedPassages]) -> list[list[GradedPassages]]:
    """A case's passages compete, and so do those of a few threads on one error, as they do after a search."""
    alike = sorted(threads, key=lambda thread: (sorted(thread.causes), random.random()))
    contests = [[case] for case in cases] + [alike[at : at + _RIVALS] for at in range(0, len(alike), _RIVALS)]
    return random.sample(contests, len(contests))


def _self_supervised_steps(net: MiningNet, examples: Sequence[Example]) -> list[Step]:
    groups = [[examples[at] for at in group] for group in clusters([example.thread for example in examples], 5)]
    return [partial(_self_supervised_loss, net, [*chain(*groups[at : at + 2])]) for at in range(0, len(groups), 2)]


def _error_steps(
    net: MiningNet, leniency: nn.ParameterDict, cases: Sequence[GradedPassages], threads: Sequence[GradedPassages]
) -> list[Step]:
    order = _contests(cases, threads)
    return [partial(_graded_loss, net, leniency, order[at : at + 3]) for at in range(0, len(order), 3)]


def train_end_to_end(net: MiningNet, lessons: Lessons, checkpoints: Path) -> None:
    """A pass over the examples with two over the errors; then one over the questions, with some of the rest again."""
    # Each set of labels has its own strictness.
    errors = [*lessons.cases, *lessons.threads]
    leniency = nn.ParameterDict({error.origin: nn.Parameter(torch.zeros(())) for error in errors})
    on_examples = _self_supervised_steps(net, lessons.examples)
    on_errors = [step for _ in range(2) for step in _error_steps(net, leniency, lessons.cases, lessons.threads)]
    _train_stage(net, leniency, [*on_examples, *on_errors], checkpoints / "errors.pt")
    leniency["questions"] = nn.Parameter(torch.zeros(()))
    on_questions = [partial(_graded_loss, net, leniency, [[each] for each in group]) for group in lessons.questions]
    _train_stage(net, leniency, [*on_questions, *on_examples[::3], *on_errors[::3]], checkpoints / "questions.pt")


def _train_stage(net: MiningNet, leniency: nn.ParameterDict, steps: list[Step], checkpoint: Path) -> None:
    """Resumes from the checkpoint."""
    random.shuffle(steps)
    rates = {net.encoder: 8e-5, net.chooser: 2e-3, net.decoder: 2e-3, net.grader: 2e-3, leniency: 1e-2}
    trainer = Trainer(rates, len(steps))
    parts = {"net": net, "leniency": leniency, "optimizer": trainer.optimizer, "schedule": trainer.schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)  # type: ignore[attr-defined]
    net.train()
    losses = []
    for done, step in islice(enumerate(steps, 1), trainer.schedule.last_epoch, None):
        trainer.step(loss := step())
        losses.append(loss.item())
        if done % _CHECKPOINT_STEPS == 0 or done == len(steps):
            log.info("step %d of %d, loss %.3f", done, len(steps), sum(losses) / len(losses))
            torch.save({name: part.state_dict() for name, part in parts.items()}, checkpoint)  # type: ignore[attr-defined]
            losses = []


def train_heads(net: MiningNet, triples: Sequence[Triple], vectors: Vectors, epochs: int) -> None:
    """Teacher forcing on harder contexts, with the encoder frozen."""
    order = [triple for _ in range(epochs) for triple in random.sample(triples, len(triples))]
    trainer = Trainer({net.chooser: 1e-3, net.decoder: 1e-3}, len(order) // 64 + 1)
    net.train()
    for at in range(0, len(order), 64):
        trainer.step(_teacher_forced_loss(net, order[at : at + 64], vectors))


def _copied(example: Example, slots: Sequence[int]) -> str:
    sentences = example.answers[0].post.sentences
    return " ".join(sentences[example.passage.spans[slot - 1]].text for slot in slots if slot)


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
    order = random.sample(examples, len(examples))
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
                [bleu4(_copied(e, slots), _copied(e, e.target)) for slots in pair]
                for e, *pair in zip(batch, sampled.tolist(), greedy.tolist(), strict=True)
            ]
        )
        trainer.step(-((rewards[:, 0] - rewards[:, 1]) * likelihood).mean())
