"""Times a regression forest's sweep of depths as a loop over scikit-learn. Usage: sweep.py JSON

Each depth gets what coppice sweep reports: the training, out-of-bag, test and cross-validated RMSE.
"""

import json
from importlib.metadata import version
from time import perf_counter

from matrices import load, request
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import KFold

x, y = load("train", "F")
test_x, test_y = load("test", "C")
folds = list(KFold(request["folds"], shuffle=True, random_state=request["seed"]).split(x))


def forest(depth, **more):
    settings = {"max_features": request["maxFeatures"], "random_state": request["seed"], "n_jobs": request["threads"]}
    return RandomForestRegressor(request["trees"], max_depth=depth, **settings, **more)


def scores_at(depth):
    model = forest(depth, oob_score=rmse).fit(x, y)
    held_out = [rmse(y[held], forest(depth).fit(x[kept], y[kept]).predict(x[held])) for kept, held in folds]
    return {
        "train": rmse(y, model.predict(x)),
        "outOfBag": model.oob_score_,
        "test": rmse(test_y, model.predict(test_x)),
        "cv": sum(held_out) / len(held_out),
    }


# Keeps the start of thread pools out of the time.
forest(1).fit(x[:100], y[:100]).predict(test_x[:10])

started = perf_counter()
scores = [scores_at(depth)["cv"] for depth in request["depths"]]
print(json.dumps({"seconds": perf_counter() - started, "scores": scores, "version": version("scikit-learn")}))
