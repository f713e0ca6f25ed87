"""Trains the letter model: `python -m training`, in `service/`. See docs/pictures.md."""

import argparse
import time
import warnings
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn

from training.fonts import HANDWRITING_PACKAGES, HELD_OUT_PACKAGES, TRAINING_PACKAGES, load_fonts
from training.muon import Muon
from training.samples import IGNORED, SampleMaker, Samples
from wordsearch.pictures.alphabets import MARKS, POSE_COUNT, SHAPES
from wordsearch.pictures.cells import CELL_SIZE

BATCH_SIZE = 320
BATCHES_PER_ROUND = 50
HEAD_SIZES = [len(SHAPES), len(MARKS), POSE_COUNT]
HEAD_WEIGHTS = (1.0, 0.7, 0.4)
MODEL = Path(__file__).parents[1] / "wordsearch" / "pictures" / "letters.onnx"


class LetterModel(nn.Module):
    """From cut cells to the log-probabilities of their shapes, marks and poses."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *_convolution(1, 32, size=5, stride=2),
            *_convolution(32, 48, stride=2),
            *_convolution(48, 64),
            *_convolution(64, 96, stride=2),
            *_convolution(96, 64),
            nn.Flatten(),
            nn.Linear(64 * (CELL_SIZE // 8) ** 2, 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(inplace=True),
            nn.Linear(256, sum(HEAD_SIZES)),
        )

    def forward(self, cells: Tensor) -> tuple[Tensor, ...]:
        scores = self.layers(cells.unsqueeze(1))
        return tuple(head.log_softmax(1) for head in scores.split(HEAD_SIZES, 1))


def _convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def train(model: LetterModel, maker: SampleMaker, check: Samples, rounds: int) -> None:
    """Every sample is new, so there is nothing to learn by heart."""
    hidden = [weight for weight in model.layers[:-1].parameters() if weight.ndim > 1]
    others = [weight for weight in model.parameters() if all(weight is not each for each in hidden)]
    optimizers = [Muon(hidden, lr=0.015), torch.optim.AdamW(others, lr=0.004)]
    schedules = [
        torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, rounds * BATCHES_PER_ROUND)
        for optimizer in optimizers
    ]
    for number in range(1, rounds + 1):
        model.train()
        cells, labels = map(torch.from_numpy, maker.make(BATCH_SIZE * BATCHES_PER_ROUND))
        for batch, truth in zip(cells.split(BATCH_SIZE), labels.split(BATCH_SIZE), strict=True):
            losses = map(nn.functional.nll_loss, model(batch), truth.T)
            model.zero_grad()
            torch.stack(list(losses)).dot(torch.tensor(HEAD_WEIGHTS)).backward()
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                schedule.step()
        if number % 5 == 0 or number == rounds:
            right = ", ".join(f"{share:.1%}" for share in accuracy(model, check))
            print(
                f"Round {number} of {rounds}, {time.process_time():.0f} s of CPU. "
                f"Shapes, marks and poses right on held-out fonts: {right}",
                flush=True,
            )


@torch.no_grad()
def accuracy(model: LetterModel, samples: Samples) -> list[float]:
    model.eval()
    cells, labels = map(torch.from_numpy, samples)
    return [
        float((head.argmax(1) == truth)[truth != IGNORED].float().mean())
        for head, truth in zip(model(cells), labels.T, strict=True)
    ]


def export(model: LetterModel, path: Path) -> None:
    names = ["cells", "shapes", "marks", "poses"]
    # The newer exporter needs one more library, and stores source paths in the file.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            model.eval(),
            (torch.zeros(2, CELL_SIZE, CELL_SIZE),),
            path,
            input_names=names[:1],
            output_names=names[1:],
            dynamic_axes={name: {0: "count"} for name in names},
            opset_version=17,
            dynamo=False,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, required=True, help="a folder to keep the fonts in")
    parser.add_argument("--output", type=Path, default=MODEL)
    parser.add_argument("--rounds", type=int, default=240, help="of 16,000 samples each")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    # With one thread, sums are always taken in the same order, so a seed gives the same weights.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    printed, hands, held_out = (
        load_fonts(packages, arguments.fonts)
        for packages in (TRAINING_PACKAGES, HANDWRITING_PACKAGES, HELD_OUT_PACKAGES)
    )
    maker = SampleMaker(printed, hands, arguments.seed)
    check = SampleMaker(held_out, held_out, seed=0).make(4000)
    model = LetterModel().to(memory_format=torch.channels_last)  # which trains a fifth faster
    train(model, maker, check, arguments.rounds)
    export(model, arguments.output)


if __name__ == "__main__":
    main()
