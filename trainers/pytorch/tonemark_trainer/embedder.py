"""Embeddings of finger veins, learnt from the hardest triplets of each batch (Hermans, Beyer and Leibe, "In Defense of
the Triplet Loss for Person Re-Identification")."""

import random
from collections import defaultdict
from math import ceil

import torch
from torchvision.transforms import v2

from .backbone import DEVICE
from .light_cnn import SIDE, LightCnn
from .pictures import batch_of
from .protocol import Manifest, Refusal, Result, Run, report

FINGERS_A_BATCH = 16
CAPTURES_A_FINGER = 4
MARGIN = 0.3
LEARNING_RATE = 0.0005
EVALUATION_BATCH = 32

# A finger is laid down a little differently each time, but never mirrored.
misplace = v2.RandomAffine(degrees=3, translate=(0.05, 0.05), interpolation=v2.InterpolationMode.BILINEAR, fill=0.5)


def hard_triplet_loss(embeddings: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each capture's furthest mate should be nearer, by the margin, than the nearest capture of another finger."""
    distances = (2 - 2 * embeddings @ embeddings.T).clamp(min=1e-12).sqrt()
    mated = labels[:, None] == labels
    furthest_mate = distances.masked_fill(~mated, 0).amax(dim=1)
    nearest_other = distances.masked_fill(mated, torch.inf).amin(dim=1)
    return (furthest_mate - nearest_other + MARGIN).relu().mean()


class Embedder:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest

    def pixels(self, images: list[int]) -> torch.Tensor:
        return batch_of(map(self.manifest.path_of, images), SIDE)[:, :1]

    def fit(self, run: Run) -> LightCnn:
        captures: dict[int, list[int]] = defaultdict(list)
        for image in run["train"]:
            captures[self.manifest.images[image]["label"]].append(image)
        fingers = [own for own in captures.values() if len(own) > 1]
        if len(fingers) < 2:
            raise Refusal("A triplet loss needs two fingers with two captures or more.")
        torch.manual_seed(run["seed"])
        draw, network = random.Random(run["seed"]), LightCnn().to(DEVICE)
        optimiser = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
        width = min(FINGERS_A_BATCH, len(fingers))
        steps = self.manifest.settings["epochs"] * ceil(sum(map(len, fingers)) / (width * CAPTURES_A_FINGER))
        for step in range(steps):
            report("Training", step / steps)
            chosen = [draw.sample(own, min(CAPTURES_A_FINGER, len(own))) for own in draw.sample(fingers, width)]
            pictures = torch.stack([misplace(picture) for own in chosen for picture in self.pixels(own)])
            labels = torch.tensor([finger for finger, own in enumerate(chosen) for _ in own])
            optimiser.zero_grad()
            hard_triplet_loss(network(pictures.to(DEVICE)), labels.to(DEVICE)).backward()
            optimiser.step()
        return network.eval()

    def train(self, run: Run) -> Result:
        network, test = self.fit(run), run["test"]
        embeddings: list[list[float]] = []
        with torch.no_grad():
            for start in range(0, len(test), EVALUATION_BATCH):
                report("Embedding", start / len(test))
                embeddings += network(self.pixels(test[start : start + EVALUATION_BATCH]).to(DEVICE)).tolist()
        return Result(embeddings, {"software": f"PyTorch {torch.__version__}, on {DEVICE.type}"})
