"""Times shap and scikit-learn's permutation importance on one forest. Usage: explain.py JSON (see suites/explain.ts)"""

import json
from importlib.metadata import version
from time import perf_counter

import shap
from matrices import is_regression, load, request
from sklearn import ensemble
from sklearn.inspection import permutation_importance


def seconds(work):
    started = perf_counter()
    work()
    return perf_counter() - started


x, y = load("train", "F")
test_x, test_y = load("test", "C")
forest = ensemble.RandomForestRegressor if is_regression else ensemble.RandomForestClassifier
model = forest(
    n_estimators=request["trees"],
    max_features=request["maxFeatures"],
    n_jobs=request["threads"],
    random_state=request["seed"],
).fit(x, y)

explainer = shap.TreeExplainer(model, feature_perturbation="tree_path_dependent")
result = {
    "leaves": sum(int(tree.get_n_leaves()) for tree in model.estimators_),
    "shap": seconds(lambda: explainer.shap_values(test_x[: request["shapRows"]], check_additivity=False)),
    # The forest predicts on all the threads, so more jobs here would only compete with it.
    "permutation": seconds(lambda: permutation_importance(model, test_x, test_y, n_repeats=5, random_state=0)),
    "versions": f"shap {version('shap')}, scikit-learn {version('scikit-learn')}",
}
print(json.dumps(result))
