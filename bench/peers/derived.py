"""Prints the test score of a scikit-learn forest on ready-made features, or writes the table of postcodes."""

import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import TargetEncoder


def postcodes(path, codes=4000, rows=32000):
    random = np.random.default_rng(0)
    code, x = random.integers(codes, size=rows), random.normal(size=rows)
    y = random.normal(size=codes)[code] + x / 2 + random.normal(scale=0.5, size=rows)
    pd.DataFrame({"postcode": [f"P{n:04}" for n in code], "x": x, "y": y}).round(4).to_csv(path, index=False)


def dates(data, test_size, forest):
    time = pd.to_datetime(data.Time).dt
    date = pd.to_datetime(data.Date).dt
    parts = [time.hour + time.minute / 60, time.weekday, time.day, time.dayofyear, date.weekday, date.day, date.dayofyear]
    x = np.column_stack([*parts, data.Temperature, data.Holiday])
    train, test, y_train, y_test = train_test_split(x, data.Demand, test_size=test_size, shuffle=False)
    return RandomForestRegressor(**forest).fit(train, y_train).score(test, y_test)


def text(data, test_size, forest):
    train, test = train_test_split(data, test_size=test_size, random_state=forest["random_state"], stratify=data.type)
    words = CountVectorizer(binary=True, max_features=500, token_pattern=r"[^\W_]+|[$£€]").fit(train.text)

    def features(rows):
        return np.column_stack([words.transform(rows.text).toarray(), rows.text.str.len()])

    model = RandomForestClassifier(**forest).fit(features(train), train.type)
    return roc_auc_score(test.type, model.predict_proba(features(test))[:, 1])


def means(data, test_size, forest):
    train, test = train_test_split(data, test_size=test_size, random_state=forest["random_state"])
    codes = data.columns.intersection(["postcode", "s", "d"])
    others = data.columns.difference([*codes, "y", "rownames"])
    np.random.seed(0)
    encoder = TargetEncoder(target_type="continuous", cv=10)
    x_train = np.column_stack([encoder.fit_transform(train[codes], train.y), train[others]])
    x_test = np.column_stack([encoder.transform(test[codes]), test[others]])
    return RandomForestRegressor(min_samples_leaf=20, **forest).fit(x_train, train.y).score(x_test, test.y)


name, path, *numbers = sys.argv[1:]
if name == "generate":
    postcodes(path)
else:
    test_size, seed, threads = map(int, numbers)
    score = {"vic_elec": dates, "sms_spam": text}.get(name, means)
    print(score(pd.read_csv(path), test_size, {"n_estimators": 300, "random_state": seed, "n_jobs": threads}))
