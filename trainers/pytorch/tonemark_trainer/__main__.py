import argparse
import csv
import sys
from collections.abc import Callable
from pathlib import Path

from .protocol import Manifest, Refusal, Result, Run, read_manifest, say


def trainer_for(manifest: Manifest, weights: Path) -> Callable[[Run], Result]:
    try:
        from .classifier import Classifier
        from .embedder import Embedder
    except ModuleNotFoundError as error:
        raise Refusal(f"The trainer's Python has no {error.name}. Run `tonemark trainer install`.") from error
    if manifest.task == "classify":
        return Classifier(manifest, weights).train
    if manifest.task == "embed":
        return Embedder(manifest).train
    raise Refusal(f"This trainer has no task {manifest.task!r}.")


def finished_runs(out: Path, manifest: Manifest) -> set[tuple[str, str]]:
    """Every experiment has the same seeds and arms, so another's file would pass for finished work."""
    if not out.parent.is_dir():
        raise Refusal(f"There is no folder {out.parent} to write {out.name} into.")
    if not out.exists():
        return set()
    with out.open(newline="", encoding="utf-8", errors="replace") as file:
        rows = list(csv.DictReader(file))
    if {row.get("manifest") for row in rows} != {manifest.digest}:
        raise Refusal(
            f"{out.name} exists, and does not hold this manifest's predictions. Name another file with --out."
        )
    return {(row["seed"], row["arm"]) for row in rows}


def append_run(out: Path, manifest: Manifest, run: Run, result: Result) -> None:
    """Through a copy, so that a kill never leaves half a run."""
    draft = out.with_name(f"{out.name}.partial")
    draft.write_bytes(out.read_bytes() if out.exists() else b"seed,arm,key,score,manifest\r\n")
    keys = [manifest.images[image]["key"] for image in run["test"]]
    scores, digest = zip(keys, result.outputs, strict=True), manifest.digest
    with draft.open("a", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows((run["seed"], run["arm"], key, score, digest) for key, score in scores)
    draft.replace(out)


def train_all(path: Path, weights: Path, out: Path | None) -> None:
    manifest = read_manifest(path)
    finished = finished_runs(out, manifest) if out else set()
    train = trainer_for(manifest, weights)
    for position, run in enumerate(manifest.runs):
        if (str(run["seed"]), run["arm"]) in finished:
            continue
        result = train(run)
        if out:
            append_run(out, manifest, run, result)
        else:
            say("result", run=position, outputs=result.outputs, details=result.details)


def main() -> None:
    parser = argparse.ArgumentParser("tonemark-trainer", description="Trains the runs of a Tonemark manifest.")
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--out", type=Path, help="add predictions to this CSV file, and skip the runs that it has")
    parser.add_argument("--weights", type=Path, default=Path(), help="the folder of local weights")
    arguments = parser.parse_args()
    try:
        train_all(arguments.manifest, arguments.weights, arguments.out)
    except Refusal as refusal:
        say("error", message=str(refusal))
        sys.exit(1)


if __name__ == "__main__":
    main()
