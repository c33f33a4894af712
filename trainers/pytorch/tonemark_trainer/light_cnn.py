"""A small network of max-feature-map layers (Wu and others, "A Light CNN for Deep Face Representation with Noisy
Labels")."""

from itertools import pairwise

import torch
from torch import nn

SIDE = 256
DIMENSIONS = 128
#: After each halving of the picture.
CHANNELS = (16, 32, 48, 64, 64)
#: The last map is pooled to so many cells a side, which keeps where a vein lies and forgives a small shift.
CELLS = 4


class MaxFeatureMap(nn.Module):
    """Of each two channels, the greater."""

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.maximum(*features.chunk(2, dim=1))


def convolution(inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, 2 * outputs, size, stride, size // 2), MaxFeatureMap())


class LightCnn(nn.Module):
    """From grey pictures of SIDE pixels to embeddings of length 1."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = [nn.InstanceNorm2d(1), convolution(1, CHANNELS[0], 5, stride=2)]
        for inputs, outputs in pairwise(CHANNELS):
            layers += [nn.MaxPool2d(2), convolution(inputs, inputs, 1), convolution(inputs, outputs, 3)]
        layers += [nn.AdaptiveAvgPool2d(CELLS), nn.Flatten(), nn.Linear(CHANNELS[-1] * CELLS**2, 2 * DIMENSIONS)]
        # Without the last step, all embeddings start nearly alike, and hard triplets then collapse them.
        self.layers = nn.Sequential(*layers, MaxFeatureMap(), nn.BatchNorm1d(DIMENSIONS, affine=False))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return nn.functional.normalize(self.layers(pictures))
