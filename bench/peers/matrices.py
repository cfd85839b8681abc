"""The request on the command line, and the matrices that prepare.py wrote for it."""

import json
import sys
from pathlib import Path

import numpy as np

request = json.loads(sys.argv[1])
is_regression = request["task"] == "regression"


def load(name, order):
    """Reads a column at a time, so that no second copy counts towards the peak memory."""
    rows = request["rows"][name]
    x = np.empty((rows, request["columns"]), np.float32, order=order)
    with Path(request["folder"], f"{name}.f64").open("rb") as file:
        for column in range(request["columns"]):
            x[:, column] = np.fromfile(file, np.float64, rows)
        y = np.fromfile(file, np.float64, rows)
    return x, y if is_regression else y.astype(np.int32)
