"""Prints the seconds of CatBoost's default fit. Usage: catboost_default.py JSON (see bench/suites/boosted-skill.ts)"""

import json
import sys
from time import perf_counter

import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor

request = json.loads(sys.argv[1])
rows = pd.read_csv(request["csv"]).query("held_out == 'train'")
x = rows.drop(columns=["held_out", request["target"], *request["exclude"]])
categories = list(x.select_dtypes(exclude="number"))
x[categories] = x[categories].fillna("").astype(str)
kind = CatBoostRegressor if request["task"] == "regression" else CatBoostClassifier
model = kind(cat_features=categories, thread_count=request["threads"], verbose=False, allow_writing_files=False)
started = perf_counter()
model.fit(x, rows[request["target"]])
print(perf_counter() - started)
