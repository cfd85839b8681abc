"""Runs a command that prints JSON, and adds its time and peak memory. Usage: measure.py COMMAND [ARGUMENT...]

Node cannot ask for a child's resource usage, and a child's peak starts from that of its parent, which here is small.
"""

import json
import resource
import subprocess
import sys
from time import perf_counter

started = perf_counter()
child = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = perf_counter() - started
if child.returncode != 0:
    sys.exit(f"{child.stderr}{' '.join(sys.argv[1:3])} ended with status {child.returncode}.")

peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"output": json.loads(child.stdout), "seconds": seconds, "peakBytes": peak}))
