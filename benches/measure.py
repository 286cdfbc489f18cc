"""Runs a command, and prints on standard error its seconds and its peak megabytes.

A child's peak is never less than its parent's size, so this small process stands between it and the benchmark.
"""

import os
import sys
import time

began = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)[2]
print(time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), file=sys.stderr)
