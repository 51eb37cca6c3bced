"""MiningNet in torch: the encoder, a chooser among answers, a grader of passages, and the span-copying decoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from stackhint.hintminer.reading import ANSWER_FEATURES, MOST_SPANS, SPAN_FEATURES
from stackhint_export.encoder import WIDTH, Encoder

_HIDDEN = 96
_HEADS = 4
_NEVER = -1e4


class Chooser(nn.Module):
    """log P(thread | question) + log P(answer | thread, question), for each answer."""

    def __init__(self) -> None:
        super().__init__()
        self.style = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * WIDTH, 1))
        self.linear = nn.Linear(ANSWER_FEATURES + 2, 1)
        self.deep = nn.Sequential(nn.Linear(ANSWER_FEATURES + 2, 64), nn.GELU(), nn.Dropout(0.2), nn.Linear(64, 1))
        self.relevance = nn.Parameter(torch.tensor([1.0, 0.5, 0.5, 0.1, 0.1]))

    def forward(self, question: Tensor, answers: Tensor, features: Tensor, same_thread: Tensor) -> Tensor:
        size = same_thread.sum(1)
        asked, said = functional.normalize(question, dim=0), functional.normalize(answers, dim=1)
        centre = functional.normalize(same_thread @ said, dim=1)
        match = (said * asked).sum(1)
        mean_match = (same_thread * match).sum(1) / size
        evidence = [(centre * asked).sum(1), mean_match, (same_thread * match).amax(1), *features[:, -2:].unbind(1)]
        thread = 10 * (torch.stack(evidence, 1) * self.relevance).sum(1)
        thread = thread - torch.logsumexp(thread - size.log(), 0)

        central = (said * centre).sum(1)
        central = central - (same_thread * central).sum(1) / size
        known = torch.cat([features, 10 * torch.stack([match - mean_match, central], 1)], 1)
        answer = self.style(torch.cat([answers, answers * question], 1)) + self.linear(known) + self.deep(known)
        rivals = answer.T + _NEVER * (1 - same_thread)
        result: Tensor = thread + answer[:, 0] - torch.logsumexp(rivals, 1)
        return result


class Grader(nn.Module):
    """Log-odds that each passage helps: from what it is like, and how near it is to the error and its usual causes."""

    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Linear(WIDTH, 1)
        nn.init.zeros_(self.own.weight)
        self.nearness = nn.Parameter(torch.tensor([0.3, 0.3, 0.4]))

    def forward(self, question: Tensor, causes: Tensor, passages: Tensor) -> Tensor:
        cosines = (
            functional.normalize(passages, dim=1) @ functional.normalize(torch.cat([question[None], causes]), dim=1).T
        )
        near = torch.stack([cosines[:, 0], cosines[:, 1], cosines[:, 1:].amax(1)], 1)
        result: Tensor = self.own(passages)[:, 0] + 10 * ((near - 0.6) * self.nearness).sum(1)
        return result


class _Attention(nn.Module):
    """Written out because torch's own layer exports with its sequence lengths fixed."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.out = (nn.Linear(_HIDDEN, _HIDDEN) for _ in range(4))
        self.norm = nn.LayerNorm(_HIDDEN)

    def forward(self, state: Tensor, memory: Tensor, visible: Tensor) -> Tensor:
        query, key, value = (
            x.reshape(x.shape[0], x.shape[1], _HEADS, _HIDDEN // _HEADS).transpose(1, 2)
            for x in (self.query(state), self.key(memory), self.value(memory))
        )
        scores = query @ key.transpose(2, 3) / (_HIDDEN // _HEADS) ** 0.5 + _NEVER * (1 - visible[:, None])
        result: Tensor = self.norm(state + self.out((scores.softmax(-1) @ value).transpose(1, 2).flatten(2)))
        return result


class Decoder(nn.Module):
    """Points at one span of a passage after another, then at "stop".

    Slot 0 is "start" in `chosen` and "stop" in the output; slot n is the passage's nth span.
    """

    def __init__(self) -> None:
        super().__init__()
        self.text = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * WIDTH, _HIDDEN))
        self.form = nn.Sequential(nn.Linear(SPAN_FEATURES, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, _HIDDEN))
        self.edge = nn.Parameter(torch.randn(1, 1, _HIDDEN) * 0.1)
        self.step = nn.Embedding(MOST_SPANS + 1, _HIDDEN)
        self.jump = nn.Embedding(MOST_SPANS + 1, 1)
        self.own, self.cross = _Attention(), _Attention()
        self.mix = nn.Sequential(nn.Linear(_HIDDEN, 2 * _HIDDEN), nn.GELU(), nn.Linear(2 * _HIDDEN, _HIDDEN))
        self.key = nn.Linear(_HIDDEN, _HIDDEN)
        nn.init.normal_(self.step.weight, std=0.1)
        nn.init.zeros_(self.jump.weight)

    def forward(self, question: Tensor, spans: Tensor, features: Tensor, mask: Tensor, chosen: Tensor) -> Tensor:
        """Log-probabilities shaped (passages, steps, 1 + spans)."""
        memory = self.text(torch.cat([spans, spans * question[:, None]], 2)) + 3 * self.form(features)
        memory = torch.cat([self.edge.expand(spans.shape[0], -1, -1), memory], 1)
        present = functional.pad(mask, (1, 0), value=1.0)[:, None]
        steps, slots = torch.arange(chosen.shape[1]), torch.arange(memory.shape[1])
        state = (chosen[:, :, None] == slots).float() @ memory + self.step(steps)
        state = self.own(state, state, (steps[:, None] >= steps).float()[None])
        state = self.cross(state, memory, present)
        state = state + self.mix(state)
        jump = slots - chosen[:, :, None]
        logits = state @ self.key(memory).transpose(1, 2) / _HIDDEN**0.5 + 5 * self.jump(jump.clamp(min=0))[..., 0]
        allowed = present * ((jump > 0) | ((slots == 0) & (chosen[:, :, None] > 0))).float()
        result: Tensor = (logits + _NEVER * (1 - allowed)).log_softmax(2)
        return result


class MiningNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.chooser, self.grader, self.decoder = Encoder(), Chooser(), Grader(), Decoder()
        # The lowest layers stay as they are, which spares a quarter of the training time.
        self.encoder.bert.embeddings.requires_grad_(False)
        self.encoder.bert.encoder.layer[:2].requires_grad_(False)
