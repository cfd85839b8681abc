"""Runs the scripts that standard input names, one a line, in one local Spark, and answers each with a line of JSON."""

import contextlib
import io
import json
import runpy
import sys
import traceback

from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", False)
    .config("spark.ui.showConsoleProgress", False)
    .config("spark.sql.shuffle.partitions", 2)
    # On so few rows, compiling costs more than it saves.
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.sql.codegen.wholeStage", False)
    .getOrCreate()
)
spark.sparkContext.setLogLevel("OFF")

for line in sys.stdin:
    status, stdout, stderr = 0, io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(stdout):
            runpy.run_path(line.strip(), run_name="__main__")
    except Exception:
        status, stderr = 1, traceback.format_exc()[:3000]
    spark.catalog.clearCache()
    print(json.dumps({"status": status, "stdout": stdout.getvalue(), "stderr": stderr}), flush=True)
