"""Usage: formats.py write CSV DELIMITER STEM (saves a table in each format), or formats.py read FILE (times pandas)."""

import json
import sys
from pathlib import Path
from time import perf_counter

import pandas as pd

if sys.argv[1] == "write":
    csv, delimiter, stem = sys.argv[2:]
    if not Path(f"{stem}.parquet").exists():
        table = pd.read_csv(csv, sep=delimiter, low_memory=False)
        table.to_csv(f"{stem}.csv", index=False)
        table.to_csv(f"{stem}.csv.gz", index=False)
        table.to_excel(f"{stem}.xlsx", index=False)
        table.to_parquet(f"{stem}.parquet")
    print("null")
else:
    path = sys.argv[2]
    read = {".xlsx": pd.read_excel, ".parquet": pd.read_parquet}.get(Path(path).suffix, pd.read_csv)
    started = perf_counter()
    read(path)
    print(json.dumps(perf_counter() - started))
