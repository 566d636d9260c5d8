"""Defines the two networks. Each takes a picture of any size, and gives half-size planes."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.samples import IGNORED, STRIDE


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def _local_mean(planes: Tensor) -> Tensor:
    coarse = functional.avg_pool2d(planes, 4)
    coarse = functional.avg_pool2d(coarse, 3, 1, 1, count_include_pad=False)
    return functional.interpolate(coarse, scale_factor=4, mode="bilinear")


class Network(nn.Module):
    """A small U-Net. `stages` has the width and depth at a quarter size, an eighth, and so on."""

    def __init__(self, stem: int, stages: list[tuple[int, int]], planes: int) -> None:
        super().__init__()
        widths = [stem] + [width for width, _ in stages]
        self.stem = _layer(4, stem, 2, 4)
        self.halvings = nn.ModuleList(map(_layer, widths, widths[1:], [2] * len(stages)))
        self.stages = nn.ModuleList(
            nn.ModuleList(_layer(width, width) for _ in range(depth)) for width, depth in stages
        )
        self.narrowings = nn.ModuleList(
            _layer(wide, narrow, size=1) for narrow, wide in pairwise(widths[1:])
        )
        self.merges = nn.ModuleList(_layer(width, width) for width in widths[1:-1])
        self.head = nn.Sequential(
            _layer(widths[1], 2 * widths[1], size=1), nn.Conv2d(2 * widths[1], 4 * planes, 1)
        )

    def forward(self, pixels: Tensor) -> Tensor:
        """Takes bytes by picture, row, column and channel. The sides are multiples of 16."""
        colors = pixels.permute(0, 3, 1, 2).float() / 255
        # Contrast is normalised locally, so that a faint clue or a shaded corner looks like any
        # other.
        detail = colors - _local_mean(colors)
        spread = _local_mean((detail * detail).mean(1, keepdim=True)).sqrt() + 0.02
        inputs = torch.cat([detail / spread, 2 * colors.mean(1, keepdim=True) - 1], 1)
        features, kept = self.stem(inputs.contiguous(memory_format=torch.channels_last)), []
        for halving, stage in zip(self.halvings, self.stages, strict=True):
            features = halving(features)
            for layer in stage:
                features = features + layer(features)
            kept.append(features)
        for finer, narrowing, merge in list(zip(kept, self.narrowings, self.merges, strict=False))[
            ::-1
        ]:
            features = merge(finer + functional.interpolate(narrowing(features), scale_factor=2))
        return functional.pixel_shuffle(self.head(features), 4 // STRIDE)


def finder() -> Network:
    """Its planes are a cell's middle, a number's middle, its log height, and three cell states."""
    return Network(16, [(32, 1), (48, 2), (64, 2)], 6)


def reader() -> Network:
    """Its planes are a digit's middle, whether it joins the next, 0 to 9, and no digit."""
    return Network(16, [(48, 1), (96, 3)], 13)


def finder_losses(outputs: Tensor, truth: Tensor) -> list[Tensor]:
    known = truth[:, 3] != IGNORED
    heights = ((outputs[:, 2] + 2 - truth[:, 3]).abs() * known).sum()
    return [
        _binary_cross_entropy(outputs[:, 0], truth[:, 0]),
        2 * _binary_cross_entropy(outputs[:, 1], truth[:, 1]),
        heights,
        0.3 * _cross_entropy(outputs[:, 3:], truth[:, 2]),
    ]


def reader_losses(outputs: Tensor, truth: Tensor) -> list[Tensor]:
    values = torch.where((truth[:, 0] >= 0) & (truth[:, 0] < 0.02), 10, truth[:, 1])
    return [
        _binary_cross_entropy(outputs[:, 0], truth[:, 0]),
        _binary_cross_entropy(outputs[:, 1], truth[:, 2]),
        _cross_entropy(outputs[:, 2:], values),
    ]


def _binary_cross_entropy(logits: Tensor, truth: Tensor) -> Tensor:
    known = (truth != IGNORED).float()
    return functional.binary_cross_entropy_with_logits(
        logits, truth.clamp(0), known, reduction="sum"
    )


def _cross_entropy(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth.long(), ignore_index=IGNORED, reduction="sum")
