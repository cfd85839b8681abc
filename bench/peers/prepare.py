"""Turns a CSV into the matrices that the peers load, split into the rows that coppice picks.

Usage: prepare.py JSON, with csv, target, task, exclude, testSize, seed and folder. Each matrix is float64, column after
column, with the target last. Categories become integer codes, a missing one included. Prints the matrices' shape.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

request = json.loads(sys.argv[1])
separator = request.get("delimiter", ",")
table = pd.read_csv(request["csv"], sep=separator, low_memory=False, keep_default_na=False, na_values=[""])
if "complete" in request:
    table = pd.read_csv(request["csv"], usecols=[*request["complete"], request["target"]]).dropna()
features = [name for name in table.columns if name not in [request["target"], *request["exclude"]]]
for name in table.columns:
    if not pd.api.types.is_numeric_dtype(table[name]):
        table[name] = pd.factorize(table[name], sort=True)[0]

strata = table[request["target"]] if request["task"] == "classification" else None
split = train_test_split(
    np.arange(len(table)), test_size=request["testSize"], random_state=request["seed"], stratify=strata
)
matrix = table[[*features, request["target"]]].to_numpy(np.float64)
for name, rows in zip(["train", "test"], split):
    matrix[np.sort(rows)].T.tofile(Path(request["folder"], f"{name}.f64"))

print(json.dumps({"features": features, "rows": {"train": len(split[0]), "test": len(split[1])}}))
