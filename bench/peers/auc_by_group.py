"""AUC by group with Fairlearn's MetricFrame and its bootstrap. Prints JSON. Reading the file is not timed."""

import json
import sys
import time

import pandas as pd
from fairlearn.metrics import MetricFrame
from sklearn.metrics import roc_auc_score


def main(path: str, resamples: str) -> None:
    table = pd.read_csv(path)
    start = time.perf_counter()
    frame = MetricFrame(
        metrics=roc_auc_score,
        y_true=table.truth,
        y_pred=table.score,
        sensitive_features=table.type,
        n_boot=int(resamples),
        ci_quantiles=[0.025, 0.975],
        random_state=0,
    )
    low, high = frame.by_group_ci
    estimates = {name: {"value": value, "low": low[name], "high": high[name]} for name, value in frame.by_group.items()}
    estimates["all"] = {"value": frame.overall, "low": frame.overall_ci[0], "high": frame.overall_ci[1]}
    print(json.dumps({"seconds": time.perf_counter() - start, "estimates": estimates, "gap": frame.difference()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
