"""Trains the learned detector, sets its thresholds, and reports on what was held out."""

import argparse
import random
import subprocess
from pathlib import Path

import torch

from train.courses import Material, encoder_course, screen_course
from train.data import Data, add_examples, add_store
from train.fit import fit
from train.lessons import Disguiser
from train.model import Model
from train.network import Encoder, Screen, load_base
from train.report import report

HERE = Path(__file__).parent
GOING_ON = 0.15  # of the learning rate, so that trained weights are not shaken loose


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 -m train",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("examples", nargs="*", type=Path, help="your own labels, as in train/examples/")
    add("--db", type=Path, default="toolcensus.db", help="real servers and attack sets")
    add("--program", type=Path, default="build/toolcensus", help="the built program")
    add("--base", type=Path, default="vendor/model", help="the folder of the base model")
    add("--out", type=Path, default="data/model/tuned.safetensors", help="where the weights go")
    add("--start", type=Path, help="weights to go on from, in place of the base model alone")
    add("--steps", type=int, default=6000, help="of the encoder; the screen takes a third")
    add("--bfloat16", action="store_true", help="faster on processors that have it")
    add("--seed", type=int, default=0, help="seeds every random choice")
    add(
        "--leave-out",
        nargs="*",
        default=["voices", "attacks-mcpproxy"],
        metavar="SET",
        help="writers and attack sets that are kept for judging alone",
    )
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)  # sums, and so the weights, would vary with the number of cores
    torch.set_flush_denormal(True)

    base = load_base(args.base)
    data = Data()
    add_examples(data, args.program, [*sorted(HERE.glob("examples/*.jsonl")), *args.examples])
    add_store(data, args.program, args.db)
    material = Material(data, args.leave_out)
    disguise = Disguiser(args.base / "vocab.txt", list(material.real))

    precision = torch.bfloat16 if args.bfloat16 else torch.float32
    model = Model(Screen(base), Encoder(base, precision))
    if args.start:
        Model.load(model.screen, model.encoder, args.start)
    pace = GOING_ON if args.start else 1.0
    fit(model.screen, screen_course(material, args.steps // 3), disguise, pace)
    fit(model.encoder, encoder_course(material, model.screen, args.steps), disguise, pace)
    model.calibrate(material.unseen_publishers)
    model.save(args.out)
    report(model, material, data.wording)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"train: {error}") from None
