"""Benign against malignant: the whole network, or only a linear head on its cached features."""

import zlib
from functools import cached_property
from pathlib import Path

import timm
import torch

from .backbone import DEVICE, create_network
from .grid_search import Learner, search
from .pictures import batch_of
from .protocol import Manifest, Result, Run, report

#: Of each image, beside the plain one. The head draws one of them for each step.
AUGMENTED_VIEWS = 4


class Classifier:
    def __init__(self, manifest: Manifest, weights_folder: Path) -> None:
        self.manifest, self.settings, self.weights_folder = manifest, manifest.settings, weights_folder
        self.labels = torch.tensor([float(image["label"]) for image in manifest.images])
        self.features: dict[int, torch.Tensor] = {}

    def train(self, run: Run) -> Result:
        learner = self.head_learner(run) if self.settings["mode"] == "head" else self.network_learner()
        result = search(learner, run, self.labels, self.settings)
        software = f"PyTorch {torch.__version__} and timm {timm.__version__}, on {DEVICE.type}"
        return Result(result.outputs, {**result.details, "software": software})

    def pixels(self, images: list[int], augmented: bool) -> torch.Tensor:
        return batch_of(map(self.manifest.path_of, images), self.settings["imageSize"], augmented).to(DEVICE)

    def network_learner(self) -> Learner:
        return Learner(lambda: create_network(self.settings, self.weights_folder, 1), self.pixels)

    @cached_property
    def backbone(self) -> torch.nn.Module:
        torch.manual_seed(0)
        return create_network(self.settings, self.weights_folder, 0).eval()

    def views_of(self, image: int) -> torch.Tensor:
        """They follow from the image's key alone, so that a resumed experiment gives the same scores."""
        backbone = self.backbone
        torch.manual_seed(zlib.crc32(self.manifest.images[image]["key"].encode()))
        with torch.no_grad():
            views = torch.cat([self.pixels([image], False), self.pixels([image] * AUGMENTED_VIEWS, True)])
            return backbone(views).cpu()

    def head_learner(self, run: Run) -> Learner:
        images = run["train"] + run["validation"] + run["test"]
        new = [image for image in images if image not in self.features]
        for done, image in enumerate(new):
            report("Computing features", done / len(new))
            self.features[image] = self.views_of(image)
        row_of = {image: row for row, image in enumerate(images)}
        features = torch.stack([self.features[image] for image in images])
        # The paper's learning rates are too low for features of an arbitrary scale.
        spread, mean = torch.std_mean(features[: len(run["train"])], dim=(0, 1))
        features = (features - mean) / (spread + 0.1 * spread.mean() + 1e-12)

        def inputs(batch: list[int], augmented: bool) -> torch.Tensor:
            views = torch.randint(AUGMENTED_VIEWS + 1, (len(batch),)) if augmented else 0
            return features[[row_of[image] for image in batch], views]

        def create() -> torch.nn.Module:
            head = torch.nn.Linear(features.shape[-1], 1)
            torch.nn.init.zeros_(head.weight)
            return head

        return Learner(create, inputs)
