"""Writes the pieces and scores that the C code is tested against.

python3 -m train.reference BASE WEIGHTS FILE    renews each line of FILE from its `text`
"""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer

from train.data import windows_of
from train.model import NEVER, Model, best
from train.network import Encoder, Screen, load_base

MASKS = (
    (r"(?ai)https?://[a-z0-9.:@-]*", " http "),
    (r"[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+", " @ mail "),
    (r"[0-9]+", "0"),
)


def pieces_of(tokenizer: BertWordPieceTokenizer, text: str) -> list[int]:
    for pattern, mask in MASKS:
        text = re.sub(pattern, mask, text)
    return [piece for piece, _ in groupby(tokenizer.encode(text, add_special_tokens=False).ids)]


def main(base: Path, weights: Path, reference: Path) -> None:
    tokenizer = BertWordPieceTokenizer(str(base / "vocab.txt"))
    tensors = load_base(base)
    model = Model.load(Screen(tensors), Encoder(tensors), weights)
    lines = []
    for line in reference.read_text("utf-8").splitlines():
        text = json.loads(line)["text"]
        pieces = pieces_of(tokenizer, text)
        windows = windows_of(pieces)
        logit = best(windows, model.scores(windows)) if windows else NEVER
        row = {
            "text": text,
            "pieces": pieces,
            "screen": round(model.screen.judge(windows).max().item(), 4) if windows else None,
            "score": round(torch.tensor(logit).sigmoid().item(), 5),
        }
        lines.append(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n")
    reference.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        raise SystemExit(__doc__)
    main(*map(Path, sys.argv[1:]))
