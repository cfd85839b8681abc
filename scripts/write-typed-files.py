"""Writes one table of typed cells as workbooks and Parquet files in the current folder, for check-scripts.ts."""

import numpy as np
import openpyxl
import pandas as pd


def visits(seed, count=400):
    random = np.random.default_rng(seed)
    size = random.uniform(0, 10, count).round(6)
    hours = random.integers(0, 24 * 365, count)
    member = random.random(count) < 0.5
    dose = random.integers(0, 4, count) * 2.25
    signal = size / 5 + hours / 4000 + member + dose / 5 + random.random(count)
    return pd.DataFrame({
        "size.cm": size,
        "seen\nat": (pd.Timestamp("2024-01-01") + pd.to_timedelta(hours, unit="h")).astype("datetime64[ns]"),
        "`member`": member,
        "dose": dose,
        "kind": random.choice(["NA", "big", "small", None], count),
        "cost": (10 * signal).round(1),
        "returned": signal > 4,
    })


def write_workbook(table, path):
    """A second sheet that starts at B2, with a title, a gap, a total and some numbers stored as text."""
    book = openpyxl.Workbook()
    book.active.append(["Made for a test"])
    sheet = book.create_sheet('Visits "24"')
    rows = table.astype(object).where(table.notna(), None).values.tolist()
    for row in rows[::3]:
        row[3] = f"{row[3]:.2f}".replace(".", ",")
    total = ["Total", None, None, None, None, table["cost"].sum(), None]
    for row in [[], ["Visits by day"], [], list(table), *rows[:50], [], *rows[50:], total]:
        sheet.append([None, *row])
    book.save(path)


for seed, name in enumerate(["visits", "later"]):
    table = visits(seed)
    write_workbook(table, f"{name}.xlsx")
    table.insert(0, "tags", [[1, 2]] * len(table))
    table.set_index("dose").to_parquet(f"{name}.parquet")
