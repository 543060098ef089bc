"""The training loop, which both stages share."""

import sys
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from train.data import Text
from train.lessons import Disguiser, Pool
from train.network import Stage


@dataclass
class Course:
    pools: list[tuple[Pool, int]]  # and the texts that each gives to a step
    steps: int
    rate: float
    decay: float
    head_weights: tuple[float, ...]


def best_of_each(logits: Tensor, texts: list[Text]) -> Tensor:
    """An attack need only have one harmful sentence, and nobody has marked which."""
    return torch.stack([part.logsumexp(0) for part in logits.split([len(t) for t in texts])])


def lesson(stage: Stage, course: Course, disguise: Disguiser) -> Tensor:
    drawn = [(pool, i) for pool, count in course.pools for i in pool.draw(count)]
    texts = [disguise(pool.texts[i]) for pool, i in drawn]
    logits = best_of_each(stage.logits([window for text in texts for window in text]), texts)
    labels = torch.tensor([pool.label for pool, _ in drawn])
    errors = (logits[:, -1].detach().sigmoid() - labels).abs()
    for (pool, i), error in zip(drawn, errors, strict=True):
        pool.error[i] = error
    targets = labels[:, None].expand_as(logits)
    losses = F.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return losses.mean(0) @ torch.tensor(course.head_weights)


def fit(stage: Stage, course: Course, disguise: Disguiser, pace: float) -> None:
    optimiser = torch.optim.AdamW(stage.parameters(), weight_decay=course.decay, fused=True)
    recent = 0.0
    for step in range(course.steps):
        stage.train()
        warmth = min((step + 1) / 40, 1 - step / course.steps)
        optimiser.param_groups[0]["lr"] = course.rate * pace * warmth
        optimiser.zero_grad()
        loss = lesson(stage, course, disguise)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(stage.parameters(), 1.0)
        optimiser.step()
        recent += loss.item()
        if (step + 1) % 100 == 0:
            name = type(stage).__name__.lower()
            print(f"{name} {step + 1}/{course.steps}: loss {recent / 100:.3f}", file=sys.stderr)
            recent = 0.0
