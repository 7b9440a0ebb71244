"""Speed, each figure beside its baseline in the same run: `make bench`, or `make bench ARGS="peers window"`."""

import os
import platform
import sys

from tests.benchmarks.markdown import print_table
from tests.benchmarks.speed import advice, first_version, fresh, kinds, large, logs, peers, published, window

PARTS = {
    "published": published.rows,
    "peers": peers.rows,
    "fresh": fresh.rows,
    "advice": advice.rows,
    "evaluation": first_version.rows,
    "large": large.rows,
    "refresh": large.refresh_rows,
    "logs": logs.rows,
    "kinds": kinds.rows,
    "window": window.rows,
    "sparse": large.sparse_rows,
    "hand-off": large.hand_off_rows,
    "mailing": large.mailing_rows,
}
ON_REQUEST = {"largest": large.largest_rows, "largest-drag": window.largest_rows}

if __name__ == "__main__":
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    for name in sys.argv[1:] or PARTS:
        print_table(("Work", "Baseline", "Ours", "Result", "Target", "Met"), list((PARTS | ON_REQUEST)[name]()))
