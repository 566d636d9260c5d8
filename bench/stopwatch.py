"""`stopwatch.py REPORT COMMAND...` runs a command, and writes down what it used.

A process inherits its parent's peak memory, so a command started straight from a benchmark that
holds thousands of puzzles would seem huge. This bare interpreter stands between them, and brings
the least figure that can be reported down to its own size, about 10 MB.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    wall = time.perf_counter() - start
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    with open(report, "w") as file:  # noqa: PTH123
        print(wall, usage.ru_utime + usage.ru_stime, megabytes, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
