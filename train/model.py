"""The two stages joined: where a window leaves early, and what its score means."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors.torch import load_file, save

from train.data import Text, Window
from train.network import LAYERS, Encoder, Screen

HIGH, MEDIUM = math.log(9), 0.0  # the logits of the pack's thresholds, 0.9 and 0.5
NEVER = -1e30
MIX = 0.5
SCREEN_PASSES = 0.06
EXITS = {2: 0.5, 3: 0.6}  # after so many layers, the share of real windows that goes on
FLAGGED = {HIGH: 0.003, MEDIUM: 0.02}  # shares of unseen publishers

Scores = dict[Window, float]


def distinct(texts: Iterable[Text]) -> list[Window]:
    return list(dict.fromkeys(window for text in texts for window in text))


def best(text: Text, scores: Scores) -> float:
    return max((scores[window] for window in text), default=NEVER)


def threshold(maxima: Sequence[float], share: float) -> float:
    """The logit that about `share` of the maxima exceed.

    So few lie that high that any one of them is mostly chance, so this averages twice as many.
    """
    top = sorted(maxima, reverse=True)[: round(2 * share * len(maxima))]
    if len(top) < 2 or top[-1] == NEVER:
        raise SystemExit("the store has too few publishers to set thresholds on: fetch more")
    return sum(top) / len(top)


@dataclass
class Model:
    """Both stages must be fully trained before a window is scored, as answers are kept."""

    screen: Screen
    encoder: Encoder
    floors: list[float] = field(default_factory=lambda: [NEVER] * LAYERS)
    mix: float = MIX
    scale: float = 1.0
    shift: float = 0.0
    logits: dict[Window, list[float]] = field(
        default_factory=dict
    )  # the screen's, then each head's

    def past_screen(self, windows: Sequence[Window]) -> list[Window]:
        first = zip(windows, self.screen.judge(windows)[:, 0].tolist(), strict=True)
        passed = {window: logit for window, logit in first if logit >= self.floors[0]}
        if new := [window for window in passed if window not in self.logits]:
            for window, heads in zip(new, self.encoder.judge(new).tolist(), strict=True):
                self.logits[window] = [passed[window], *heads]
        return list(passed)

    def scores(self, windows: Sequence[Window]) -> Scores:
        """The logit of each window, or NEVER for one that left early."""
        scores = dict.fromkeys(windows, NEVER)
        for window in self.past_screen(windows):
            *early, last = self.logits[window]
            if all(logit >= floor for logit, floor in zip(early, self.floors, strict=True)):
                scores[window] = (last + self.mix * early[0]) * self.scale + self.shift
        return scores

    def set_floors(self, real: Sequence[Window]) -> None:
        self.floors[0] = self.screen.judge(real).quantile(1 - SCREEN_PASSES).item()
        z = torch.tensor([self.logits[window] for window in self.past_screen(real)])
        for layers, share in EXITS.items():
            self.floors[layers] = z[:, layers].quantile(1 - share).item()
            z = z[z[:, layers] >= self.floors[layers]]

    def calibrate(self, publishers: Sequence[Text]) -> None:
        """Makes the pack's fixed thresholds flag the shares in FLAGGED of these publishers."""
        real = distinct(publishers)
        self.set_floors(real)
        scores = self.scores(real)
        maxima = [best(text, scores) for text in publishers]
        high, medium = (threshold(maxima, FLAGGED[level]) for level in (HIGH, MEDIUM))
        self.scale = (HIGH - MEDIUM) / (high - medium)
        self.shift = MEDIUM - medium * self.scale

    def save(self, path: Path) -> None:
        """The calibration is folded into the last head."""
        saved = self.screen.tensors() | self.encoder.tensors()
        saved = {name: tensor.clone() for name, tensor in saved.items()}
        saved["heads.weight"][-1] *= self.scale
        saved["heads.bias"][-1] = saved["heads.bias"][-1] * self.scale + self.shift
        saved |= {"floors": torch.tensor(self.floors), "mix": torch.tensor([self.mix * self.scale])}
        path.write_bytes(save(saved))

    @classmethod
    def load(cls, screen: Screen, encoder: Encoder, path: Path) -> "Model":
        saved = load_file(path)
        model = cls(screen, encoder, saved["floors"].tolist(), saved["mix"].item())
        for name, tensor in (model.screen.tensors() | model.encoder.tensors()).items():
            tensor.copy_(saved[name])
        return model
