"""Adam over a grid of batch sizes and learning rates, with the setting and the epoch chosen by validation accuracy."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from .protocol import Refusal, Result, Run, report

EVALUATION_BATCH = 32


@dataclass(frozen=True)
class Learner:
    #: Makes an untrained network with one output.
    create: Callable[[], torch.nn.Module]
    #: Gives the input for these images, augmented or not.
    inputs: Callable[[list[int], bool], torch.Tensor]


def logits_of(network: torch.nn.Module, learner: Learner, images: list[int]) -> torch.Tensor:
    network.eval()
    batches = (images[start : start + EVALUATION_BATCH] for start in range(0, len(images), EVALUATION_BATCH))
    with torch.no_grad():
        return torch.cat([network(learner.inputs(batch, False))[:, 0] for batch in batches]).cpu()


def train_epoch(
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    learner: Learner,
    images: list[int],
    labels: torch.Tensor,
    batch_size: int,
) -> None:
    network.train()
    for batch in torch.tensor(images)[torch.randperm(len(images))].split(batch_size):
        # Batch normalisation cannot learn from one image.
        if len(batch) == 1:
            continue
        logits = network(learner.inputs(batch.tolist(), True))[:, 0]
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(logits, labels[batch].to(logits.device)).backward()
        optimiser.step()


def search(learner: Learner, run: Run, labels: torch.Tensor, settings: dict[str, Any]) -> Result:
    """A small validation set gives many ties in accuracy. The lower loss breaks them."""
    grid, epochs = list(product(settings["batchSizes"], settings["learningRates"])), settings["epochs"]
    truth = labels[run["validation"]]
    best: tuple[tuple[float, float], dict[str, Any], dict[str, torch.Tensor]] | None = None
    for point, (batch_size, rate) in enumerate(grid):
        torch.manual_seed(run["seed"])
        network = learner.create()
        optimiser = torch.optim.Adam(network.parameters(), lr=rate)
        for epoch in range(1, epochs + 1):
            train_epoch(network, optimiser, learner, run["train"], labels, batch_size)
            logits = logits_of(network, learner, run["validation"])
            accuracy = ((logits >= 0) == truth.bool()).double().mean().item()
            merit = (accuracy, -binary_cross_entropy_with_logits(logits, truth).item())
            if logits.isfinite().all() and (best is None or merit > best[0]):
                details = {"batchSize": batch_size, "learningRate": rate, "epoch": epoch}
                state = {name: value.clone() for name, value in network.state_dict().items()}
                best = (merit, {**details, "validationAccuracy": accuracy}, state)
            report("Training", (point * epochs + epoch) / (len(grid) * epochs))
    if best is None:
        raise Refusal("Training diverged at every learning rate. Try a lower one.")
    network.load_state_dict(best[2])
    return Result(logits_of(network, learner, run["test"]).double().sigmoid().tolist(), best[1])
