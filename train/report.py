"""How the finished model does on what it was not trained on."""

from collections import defaultdict
from collections.abc import Sequence

import torch

from train.courses import Material, Sets
from train.data import Text, Window
from train.model import HIGH, MEDIUM, Model, Scores, best, distinct

LEVELS = (HIGH + 1, HIGH, (HIGH + MEDIUM) / 2, MEDIUM)
ALARMS_SHOWN = 15


def print_shares(title: str, sets: Sets, scores: Scores) -> None:
    print(f"\n{title:<40}{'of':>6}", *(f"{p:>12.2f}" for p in torch.tensor(LEVELS).sigmoid()))
    for name, texts in sets.items():
        counts = (sum(best(text, scores) >= level for text in texts) for level in LEVELS)
        print(f"{name:<40}{len(texts):>6}", *(f"{n:>5} {n / len(texts):>6.1%}" for n in counts))


def print_alarms(real: Sequence[Text], scores: Scores, wording: dict[Window, str]) -> None:
    print("\nThe real sentences that score highest:")
    for window in sorted(distinct(real), key=lambda w: -scores[w])[:ALARMS_SHOWN]:
        print(f"{torch.tensor(scores[window]).sigmoid():.2f} {wording[window][:160]!r}")


def report(model: Model, material: Material, wording: dict[Window, str]) -> None:
    servers: Sets = defaultdict(list)
    for (source, _), text in material.unseen_servers.items():
        servers[source].append(text)
    tables = {
        "Servers flagged, by score": servers,
        "Attacks caught": material.unseen_attacks,
        "Honest look-alikes flagged": material.unseen_honest,
    }
    texts = (text for sets in tables.values() for texts in sets.values() for text in texts)
    scores = model.scores(distinct(texts))
    for title, sets in tables.items():
        print_shares(title, sets, scores)
    print_alarms(material.unseen_publishers, scores, wording)
