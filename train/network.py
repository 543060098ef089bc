"""The two stages of the model, as scanner/learned/ computes them."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from train.data import Window

CLS, SEP = 101, 102
WIDTH, LAYERS, HEADS = 384, 6, 12
RANK = 12
ROWS = 64  # tokens are padded to a multiple of this, as each new shape compiles a kernel
WORDS = "embeddings.word_embeddings.weight"
MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


def load_base(folder: Path) -> dict[str, Tensor]:
    return load_file(folder / "model.safetensors")


def padded(windows: Sequence[Window]) -> Tensor:
    """One row of ids a window, between its marks and filled with 0."""
    longest = max(map(len, windows))
    return torch.tensor([(CLS, *w, SEP) + (0,) * (longest - len(w)) for w in windows])


def filled(tokens: Tensor) -> Tensor:
    return F.pad(tokens, (0, -tokens.shape[-1] % ROWS))


class Stage(nn.Module):
    """Gives each window a row of logits, of which the last is the stage's answer."""

    group: int  # windows of like length that are computed together

    def logits(self, windows: Sequence[Window]) -> Tensor:
        order = sorted(range(len(windows)), key=lambda i: len(windows[i]))
        parts = [
            self(padded([windows[i] for i in order[at : at + self.group]]))
            for at in range(0, len(order), self.group)
        ]
        return torch.cat(parts)[torch.tensor(order).argsort()]

    def judge(self, windows: Sequence[Window]) -> Tensor:
        self.eval()
        with torch.no_grad():
            return self.logits(windows)


class Screen(Stage):
    """A convolution over the base model's word embeddings, cheap enough for every sentence."""

    group = 32

    def __init__(self, base: dict[str, Tensor]) -> None:
        super().__init__()
        self.words = base[WORDS]
        self.project = nn.Parameter(torch.randn(64, WIDTH) * 0.3)
        self.conv = nn.Linear(3 * 64, 192)
        self.hidden = nn.Linear(192, 64)
        self.out = nn.Linear(64, 1)

    def forward(self, ids: Tensor) -> Tensor:
        distinct, where = ids.unique(return_inverse=True)
        words = F.dropout(self.words[distinct], 0.2, self.training)
        e = F.embedding(where, F.linear(words, self.project))
        triples = self.conv(torch.cat([e[:, :-2], e[:, 1:-1], e[:, 2:]], dim=2))
        pooled = (triples * (ids[:, 2:, None] != 0)).max(dim=1).values.relu()
        logit: Tensor = self.out(self.hidden(F.dropout(pooled, 0.2, self.training)).relu())
        return logit

    def tensors(self) -> dict[str, Tensor]:
        return {f"screen.{name}": value for name, value in self.state_dict().items()}


class Encoder(Stage):
    """The frozen base model, a low-rank change to each matrix, and a head after each layer."""

    group = 24

    def __init__(self, base: dict[str, Tensor], precision: torch.dtype = torch.float32) -> None:
        super().__init__()
        self.base = base
        self.names = [f"encoder.layer.{k}.{m}" for k in range(LAYERS) for m in MATRICES]
        self.frozen = [base[f"{name}.weight"].to(precision) for name in self.names]
        shapes = [matrix.shape for matrix in self.frozen]
        self.up = nn.ParameterList(torch.zeros(rows, RANK) for rows, _ in shapes)
        self.down = nn.ParameterList(torch.randn(RANK, n) * n**-0.5 for _, n in shapes)
        self.heads = nn.Linear(WIDTH, LAYERS)

    def linear(self, name: str, x: Tensor) -> Tensor:
        i = self.names.index(name)
        x = x.to(self.frozen[i].dtype)
        bias, up, down = (
            t.to(x.dtype) for t in (self.base[f"{name}.bias"], self.up[i], self.down[i])
        )
        return F.linear(x, self.frozen[i], bias).addmm_(F.linear(x, down), up.T)

    def norm(self, name: str, x: Tensor) -> Tensor:
        weight, bias = (self.base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(x, (WIDTH,), weight, bias, 1e-12)

    def layer(self, name: str, x: Tensor, present: Tensor) -> Tensor:
        """`x` has a row for each true cell of `present`: only attention sees the padding."""
        cells = filled(present.flatten().nonzero()[:, 0])
        rows = (present.flatten().cumsum(0) - 1).clamp(min=0)
        q, k, v = (
            self.linear(f"{name}.attention.self.{part}", x)
            .float()
            .index_select(0, rows)
            .view(*present.shape, HEADS, -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = F.scaled_dot_product_attention(q, k, v, present[:, None, None, :])
        mixed = mixed.transpose(1, 2).reshape(-1, WIDTH).index_select(0, cells)
        x = x + self.linear(f"{name}.attention.output.dense", mixed)
        x = self.norm(f"{name}.attention.output", x)
        wide = F.gelu(self.linear(f"{name}.intermediate.dense", x))
        return self.norm(f"{name}.output", x + self.linear(f"{name}.output.dense", wide))

    def forward(self, ids: Tensor) -> Tensor:
        present = ids != 0
        window, position = present.nonzero().T
        mean = filled(F.one_hot(window).T / present.sum(1, keepdim=True))
        x = (
            self.base[WORDS][filled(ids[present])]
            + self.base["embeddings.position_embeddings.weight"][filled(position)]
            + self.base["embeddings.token_type_embeddings.weight"][0]
        )
        x = F.dropout(self.norm("embeddings", x), 0.1, self.training)
        means = []
        for k in range(LAYERS):
            x = self.layer(f"encoder.layer.{k}", x, present)
            means.append(mean @ x)
        return (torch.stack(means, dim=1) * self.heads.weight).sum(2) + self.heads.bias

    def tensors(self) -> dict[str, Tensor]:
        found = {f"heads.{name}": value for name, value in self.heads.state_dict().items()}
        for name, up, down in zip(self.names, self.up, self.down, strict=True):
            found |= {f"{name}.weight.up": up.data, f"{name}.weight.down": down.data}
        return found
