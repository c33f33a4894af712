"""scikit-learn's DET curve, and the EER on it. Prints JSON. Reading the files is not timed.

The first file holds pairs of doubles: a score, and 1 if it is mated. The second argument lists thresholds to report.
"""

import json
import sys
import time

import numpy as np
from sklearn.metrics import det_curve


def main(path: str, wanted: str) -> None:
    rows = np.fromfile(path).reshape(-1, 2)
    score, mated = rows[:, 0].copy(), rows[:, 1] == 1
    start = time.perf_counter()
    fmr, fnmr, thresholds = det_curve(mated, score)
    closest = np.abs(fmr - fnmr).argmin()
    seconds = time.perf_counter() - start
    shared = np.flatnonzero(np.isin(thresholds, json.loads(wanted)))
    curve = [{"threshold": thresholds[at], "fmr": fmr[at], "fnmr": fnmr[at]} for at in shared]
    print(json.dumps({"seconds": seconds, "eer": (fmr[closest] + fnmr[closest]) / 2, "curve": curve}))


if __name__ == "__main__":
    main(*sys.argv[1:])
