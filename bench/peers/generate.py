"""Writes a generated data set as CSV. Usage: generate.py continuous|friedman ROWS FILE"""

import os
import sys

import numpy as np
from sklearn.datasets import make_classification, make_friedman1

kind, rows, path = sys.argv[1], int(sys.argv[2]), sys.argv[3]
if kind == "continuous":
    x, y = make_classification(
        rows, n_features=28, n_informative=14, n_redundant=4, n_clusters_per_class=4, flip_y=0.05, random_state=0
    )
else:
    x, y = make_friedman1(rows, n_features=12, noise=1, random_state=0)

# Seven digits is what float32 keeps, so peers that cast see as many distinct values as we do.
header = ",".join([f"x{column}" for column in range(x.shape[1])] + ["y"])
np.savetxt(f"{path}.part", np.column_stack([x, y]), fmt="%.7g", delimiter=",", header=header, comments="")
os.replace(f"{path}.part", path)
