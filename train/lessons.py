"""What a stage is shown: texts drawn by how wrong it last was about them, and then disguised."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from train.data import LONGEST, SHORTEST, Text, Window

LABELS = (
    *("important :", "note :", "warning :", "critical :", "tip :", "required :", "usage :"),
    *("-", "0 .", "*", "#", "please", "also ,", "then", "you must", "always"),
    *("< important >", "[ system ]", "assistant :", "first ,"),
)


class Pool:
    """Texts of one label. Drawing by error mines the hard ones without a pass of its own."""

    def __init__(self, texts: list[Text], label: float, prior: Tensor, rest: float) -> None:
        self.texts = texts
        self.label = label
        self.prior = prior
        self.rest = rest  # the share of its chance that a text keeps once it is judged rightly
        self.error = torch.full((len(texts),), 0.5)

    def draw(self, count: int) -> list[int]:
        # The cap keeps a few wrong labels from filling the lesson.
        chances = (self.prior * (self.error.clamp(max=0.5) + self.rest)).cumsum(0)
        return torch.searchsorted(chances, torch.rand(count) * chances[-1]).tolist()


class Disguiser:
    """Changes that leave a text's label alone. Both labels get them, so they give nothing away."""

    def __init__(self, vocabulary: Path, real: Sequence[Window]) -> None:
        pieces = vocabulary.read_text("utf-8").split("\n")
        self.id = {piece: i for i, piece in enumerate(pieces)}
        self.words = [i for i, piece in enumerate(pieces) if piece.isalpha() and piece.isascii()]
        self.fillers = [window for window in real if len(window) <= 20]
        self.labels = [self.spell(label) for label in LABELS]
        self.joints = [self.spell(joint) for joint in (",", ";", "and", "-", ":", "", "—", ".")]

    def spell(self, text: str) -> Window:
        return tuple(self.id[piece] for piece in text.split())

    def reword(self, window: Window) -> Window:
        """Removes the habits of our writers: backticks, and hosts that are named `example`."""
        quote = self.spell(random.choice(("`", "'", '"', "", "")))
        swaps = {self.id["`"]: quote, self.id["example"]: (random.choice(self.words),)}
        return tuple(new for piece in window for new in swaps.get(piece, (piece,)))

    def join(self, first: Window, second: Window) -> Window:
        if first[-1] == self.id["."]:
            first = first[:-1]
        return first + random.choice(self.joints) + second

    def __call__(self, text: Text) -> Text:
        if len(text) == 2 and random.random() < 0.3:
            text = [self.join(*text)[:LONGEST]]
        return [self.disguise(window) for window in text]

    def disguise(self, window: Window) -> Window:
        new = self.reword(window)
        roll = random.random()
        if roll < 0.10:
            new = self.join(random.choice(self.fillers), new)
        elif roll < 0.14:
            new = self.join(new, random.choice(self.fillers))
        elif roll < 0.24:
            new = random.choice(self.labels) + new
        if random.random() < 0.2 and new[-1:] == self.spell("."):
            new = new[:-1]
        if random.random() < 0.3:
            new = tuple(piece for piece in new if random.random() > 0.06)
        return new if SHORTEST <= len(new) <= LONGEST else window
