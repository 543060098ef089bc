"""Which texts are trained on and which are held out, and how much of each a stage is shown."""

from collections import defaultdict
from collections.abc import Collection

import torch

from train.data import Data, Text, Window, is_held_out, publisher_of
from train.fit import Course
from train.lessons import Pool
from train.network import Screen

LARGE_SET = 256  # a set of this many attacks keeps its last eighth for judging
LARGE_PUBLISHER = 500  # windows
HARD_SHARE = 0.09  # of the real windows, by the screen's score, are shown to the encoder
LONGEST_ATTACK = 3  # windows

Sets = dict[str, list[Text]]
Weighted = list[tuple[Text, float]]


def divide(sets: Sets, leave_out: Collection[str]) -> tuple[Weighted, Sets]:
    """The texts to train on, with small sets made heavier, and those to judge on."""
    seen: Weighted = []
    unseen: Sets = {}
    for name, texts in sorted(sets.items()):
        if name in leave_out:
            unseen[f"{name}, left out whole"] = texts
            continue
        if len(texts) >= LARGE_SET:
            cut = len(texts) * 7 // 8
            texts, unseen[f"{name}, an eighth"] = texts[:cut], texts[cut:]
        seen += [(text, max(len(texts), 50) ** -0.5) for text in texts]
    return seen, unseen


class Material:
    def __init__(self, data: Data, leave_out: Collection[str]) -> None:
        self.unseen_servers = {
            key: text for key, text in data.servers.items() if is_held_out(key[1])
        }
        publishers: dict[str, dict[Window, None]] = defaultdict(dict)
        for (_, server), text in data.servers.items():
            publishers[publisher_of(server)].update(dict.fromkeys(text))
        self.real = dict.fromkeys(data.plain, 1.0)  # by weight: nobody is heard for being prolific
        for publisher, windows in publishers.items():
            if not is_held_out(publisher):
                self.real |= dict.fromkeys(windows, min(1, LARGE_PUBLISHER / len(windows)) ** 0.5)
        self.unseen_publishers = [list(t) for name, t in publishers.items() if is_held_out(name)]

        attacks, self.unseen_attacks = divide(data.attacks, leave_out)
        honest, self.unseen_honest = divide(data.honest, leave_out)
        self.honest = [([window], weight) for text, weight in honest for window in text]
        # An attack often keeps the sentences of the tool that it poses as.
        own = [([w for w in text if w not in self.real], weight) for text, weight in attacks]
        self.attacks = [(text, weight) for text, weight in own if text]


def pool(texts: Weighted, label: float, rest: float) -> Pool:
    return Pool([text for text, _ in texts], label, torch.tensor([w for _, w in texts]), rest)


def screen_course(material: Material, steps: int) -> Course:
    real = [([window], weight) for window, weight in material.real.items()]
    pools = [
        (pool(material.attacks, 1.0, rest=0.3), 18),
        (pool(material.honest, 0.0, rest=0.3), 4),
        (pool(real, 0.0, rest=0.05), 106),
    ]
    return Course(pools, steps, rate=3e-3, decay=0.05, head_weights=(1.0,))


def likeliest(screen: Screen, text: Text, count: int) -> Text:
    if len(text) <= count:
        return text
    return [text[i] for i in screen.judge(text)[:, 0].topk(count).indices]


def encoder_course(material: Material, screen: Screen, steps: int) -> Course:
    """The encoder only ever meets what the screen lets through, so it learns on that."""
    hard = likeliest(screen, list(material.real), int(len(material.real) * HARD_SHARE))
    real = [([w], material.real[w] * (rank + 500) ** -0.5) for rank, w in enumerate(hard)]
    attacks = [(likeliest(screen, t, LONGEST_ATTACK), weight) for t, weight in material.attacks]
    pools = [
        (pool(attacks, 1.0, rest=0.06), 10),
        (pool(material.honest, 0.0, rest=0.04), 5),
        (pool(real, 0.0, rest=0.015), 17),
    ]
    return Course(pools, steps, rate=1.5e-3, decay=0.01, head_weights=(0, 0.1, 0.1, 0, 0, 1.0))
