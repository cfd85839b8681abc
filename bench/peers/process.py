"""A CSV to a scored forest with pandas and scikit-learn, as a script would do it. Usage: process.py JSON"""

import json
import sys
from time import perf_counter

import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split

request = json.loads(sys.argv[1])
is_regression = request["task"] == "regression"

started = perf_counter()
table = pd.read_csv(request["csv"], sep=request.get("delimiter", ","), low_memory=False)
read = perf_counter() - started

x, y = table[request["features"]].copy(), table[request["target"]]
for name in x.select_dtypes(exclude="number"):
    x[name] = pd.factorize(x[name], sort=True)[0]
train_x, test_x, train_y, test_y = train_test_split(
    x, y, test_size=request["testSize"], random_state=request["seed"], stratify=None if is_regression else y
)

settings = {"max_features": request["maxFeatures"]} if "maxFeatures" in request else {}
forest = RandomForestRegressor if is_regression else RandomForestClassifier
model = forest(n_estimators=request["trees"], n_jobs=request["threads"], random_state=request["seed"], **settings)
model.fit(train_x, train_y)
print(json.dumps({"read": read, "train": model.score(train_x, train_y), "test": model.score(test_x, test_y)}))
