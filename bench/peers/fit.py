"""Times one fit and one prediction by a Python peer. Usage: fit.py JSON (see bench/contestants.ts)"""

import json
import sys
from importlib.metadata import version
from time import perf_counter

import numpy as np
from matrices import is_regression, load, request

is_onedal = request["library"] == "scikit-learn-intelex"


def new_booster(rounds):
    settings = {"n_estimators": rounds, "learning_rate": 0.1, "reg_lambda": 0.3, "n_jobs": request["threads"]}
    if request["library"] == "lightgbm":
        from lightgbm import LGBMClassifier, LGBMRegressor

        return (LGBMRegressor if is_regression else LGBMClassifier)(num_leaves=31, verbose=-1, **settings)
    from xgboost import XGBClassifier, XGBRegressor

    shape = {"max_leaves": 31, "max_depth": 0, "grow_policy": "lossguide"}
    return (XGBRegressor if is_regression else XGBClassifier)(**shape, **settings)


def new_model(trees):
    if request["model"] == "boosted":
        return new_booster(trees)

    settings = {"max_features": request["maxFeatures"], "random_state": request["seed"]}
    if request["model"] == "tree":
        from sklearn import tree

        return (tree.DecisionTreeRegressor if is_regression else tree.DecisionTreeClassifier)(**settings)
    if is_onedal:
        from sklearnex import ensemble
    else:
        from sklearn import ensemble
    forest = ensemble.RandomForestRegressor if is_regression else ensemble.RandomForestClassifier
    return forest(n_estimators=trees, n_jobs=request["threads"], **settings)


# scikit-learn reads a column at a time to fit; everything else reads rows.
x, y = load("train", "C" if is_onedal else "F")
test_x, test_y = load("test", "C")

# Keeps imports and the start of thread pools out of the time.
new_model(2).fit(x[:: len(x) // 100], y[:: len(x) // 100]).predict(test_x[:10])

model = new_model(request["trees"])
started = perf_counter()
model.fit(x, y)
fitted = perf_counter()
predictions = model.predict(test_x)
predicted = perf_counter()

if is_onedal and not hasattr(model, "_onedal_estimator"):
    sys.exit("oneDAL handed this case to scikit-learn, so the time would not be its own.")

if is_regression:
    score = 1 - np.mean((predictions - test_y) ** 2) / test_y.var()
else:
    score = np.mean(predictions == test_y)
result = {"fit": fitted - started, "predict": predicted - fitted, "score": float(score)}
print(json.dumps({**result, "version": version(request["library"])}))
