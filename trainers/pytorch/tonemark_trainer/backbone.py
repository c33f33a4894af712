from pathlib import Path
from typing import Any, cast

import timm
import torch
from torchvision.transforms import v2

from .protocol import Refusal

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def create_network(settings: dict[str, Any], weights_folder: Path, outputs: int) -> torch.nn.Sequential:
    """A timm model that takes pixels from 0 to 1. With no outputs, it gives its pooled features."""
    name, weights = settings["model"], settings["weights"]
    # timm also takes a path or any repository of a hub for a name, which a user's text must not reach.
    if not timm.is_model(name):
        raise Refusal(f"timm has no model {name!r}.")
    local = {"file": str(weights_folder / weights)} if weights else None
    if weights and not (weights_folder / weights).is_file():
        raise Refusal(f"The folder of weights has no file {weights!r}.")
    try:
        model = timm.create_model(
            name, pretrained=settings["pretrained"], pretrained_cfg_overlay=local, num_classes=outputs
        )
    except Exception as error:
        source = f"the weights {weights!r}" if weights else "its pretrained weights"
        raise Refusal(f"{name} could not be loaded with {source}: {str(error)[:300]}") from error
    config = cast("dict[str, Any]", model.pretrained_cfg)
    if config.get("fixed_input_size") and config["input_size"][-1] != settings["imageSize"]:
        raise Refusal(f"{name} takes only images of {config['input_size'][-1]} pixels. Set the image size to that.")
    return torch.nn.Sequential(v2.Normalize(config["mean"], config["std"]), model).to(DEVICE)
