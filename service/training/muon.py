"""The Muon optimiser (Keller Jordan and others, 2024), for convolutions and in single precision.

PyTorch's own takes only matrices, and computes in bfloat16, which most processors lack.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.03


class Muon(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal, so that rare features are learned as fast as any."""

    def __init__(self, weights: Iterable[Tensor], lr: float) -> None:
        super().__init__(weights, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.mul_(_MOMENTUM).add_(weight.grad)
                direction = _orthogonal((weight.grad + _MOMENTUM * momentum).flatten(1))
                weight.mul_(1 - group["lr"] * _WEIGHT_DECAY)
                weight.sub_(direction.reshape(weight.shape), alpha=group["lr"])


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near to 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
