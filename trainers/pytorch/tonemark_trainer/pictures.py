from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from pathlib import Path

import torch
from PIL import Image, ImageOps
from torchvision.transforms import v2

from .protocol import Refusal

# Section 2.2 of "The Impact of Skin Tone Label Granularity on the Performance and Fairness of AI Based Dermatology
# Image Classification Models".
augment = v2.Compose(
    [
        v2.RandomAffine(degrees=90, translate=(0.15, 0.15), interpolation=v2.InterpolationMode.BILINEAR),
        v2.RandomHorizontalFlip(),
        v2.RandomVerticalFlip(),
        v2.ColorJitter(brightness=(0.8, 1.1)),
    ]
)

#: For decoded pictures, which every epoch reads again.
CACHE_BYTES = 2**29


def read_picture(path: Path, side: int) -> torch.Tensor:
    try:
        with Image.open(path) as image:
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except OSError as error:
        raise Refusal(f"The photo {path.name} cannot be read: {error.strerror or 'it is damaged'}.") from error
    return v2.functional.pil_to_tensor(upright.resize((side, side)))


@cache
def reader_of(side: int) -> Callable[[Path], torch.Tensor]:
    return lru_cache(maxsize=CACHE_BYTES // (3 * side * side))(partial(read_picture, side=side))


def batch_of(paths: Iterable[Path], side: int, augmented: bool = False) -> torch.Tensor:
    """Pixels from 0 to 1. Each picture is augmented by a draw of its own."""
    pictures = (reader_of(side)(path) / 255 for path in paths)
    return torch.stack([augment(picture) if augmented else picture for picture in pictures])
