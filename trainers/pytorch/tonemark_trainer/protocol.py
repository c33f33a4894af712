"""What a trainer reads and says. It imports no PyTorch, so that a missing one can be reported."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

PROTOCOL = 1


class Refusal(Exception):
    """A fault that the user can mend. Its text is shown to them."""


class Image(TypedDict):
    key: str
    file: str | None
    label: int


class Run(TypedDict):
    """Its three lists hold positions among the manifest's images."""

    seed: int
    arm: str
    train: list[int]
    validation: list[int]
    test: list[int]


@dataclass(frozen=True)
class Manifest:
    folder: Path
    task: str
    settings: dict[str, Any]
    images: list[Image]
    runs: list[Run]

    @property
    def digest(self) -> str:
        """Tells its predictions from those of other splits or settings."""
        content = json.dumps([self.task, self.settings, self.images, self.runs], sort_keys=True)
        return f"m{hashlib.sha256(content.encode()).hexdigest()[:12]}"

    def path_of(self, image: int) -> Path:
        key, file = self.images[image]["key"], self.images[image]["file"]
        if file is None:
            raise Refusal(f"The manifest has no photo of {key!r}. Set its `file` to your own copy.")
        return self.folder / file


@dataclass(frozen=True)
class Result:
    #: One for each test image.
    outputs: list[Any]
    details: dict[str, Any]


def read_manifest(path: Path) -> Manifest:
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        if content["protocol"] != PROTOCOL:
            raise Refusal(f"The manifest has protocol {content['protocol']}, and this trainer knows {PROTOCOL}.")
        return Manifest(path.parent, content["task"], content["settings"], content["images"], content["runs"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Refusal(f"{path.name} cannot be read as a manifest: {error!r}") from error


def say(event: str, **fields: object) -> None:
    """If Tonemark has died, the pipe is broken, and that ends the trainer."""
    print(json.dumps({"event": event, **fields}, allow_nan=False), flush=True)


def report(stage: str, share: float) -> None:
    say("progress", stage=stage, share=round(share, 4))
