"""Usage: orders.py ROWS STEM, to make up a table of orders with every kind of column, and save it in each format."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

rows, stem = int(sys.argv[1]), sys.argv[2]
if not Path(f"{stem}.parquet").exists():
    random = np.random.default_rng(0)
    numbers = random.normal(size=(rows, 6)).round(3)
    placed = pd.Timestamp("2022-01-01") + pd.to_timedelta(random.integers(0, 10**6, rows), unit="min")
    postcode = random.integers(0, rows // 10, rows)
    words = np.array(["".join(letters) for letters in random.choice(list("aeioubdgklmnprst"), (2000, 6))])
    said = np.minimum(random.zipf(1.3, (rows, 8)), len(words)) - 1
    table = pd.DataFrame(numbers, columns=list("abcdef")).assign(
        placed=placed,
        postcode=[f"P{code}" for code in postcode],
        note=[" ".join(words[row]) for row in said],
        weight=random.uniform(0.5, 3, rows).round(2),
    )
    signal = numbers[:, 0] * numbers[:, 1] + np.sin(2 * numbers[:, 2]) + np.sin(placed.hour / 4) + (said == 3).any(axis=1)
    table["value"] = np.round(signal + random.normal(size=rows)[postcode] + random.normal(0, 0.5, rows), 3)
    table.to_csv(f"{stem}.csv", index=False)
    table.to_csv(f"{stem}.csv.gz", index=False)
    table.to_excel(f"{stem}.xlsx", index=False)
    table.to_parquet(f"{stem}.parquet")
print("null")
