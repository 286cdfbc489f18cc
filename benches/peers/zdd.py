#!/usr/bin/env python3
"""Counts routes with Graphillion (pip install graphillion).

Reads one judge case (time 0 for any length) and prints: count seconds.
"""

import sys
import time

from graphillion import GraphSet

height, _, steps, *rows = sys.stdin.read().split()
rows = rows[: int(height)]
began = time.perf_counter()
cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "X"}
GraphSet.set_universe(
    [((r, c), near) for r, c in cells for near in ((r, c + 1), (r + 1, c)) if near in cells], traversal="as-is"
)
routes = GraphSet.paths(*(next(at for at in cells if cells[at] == mark) for mark in "SD"))
print((routes.graph_size(int(steps)) if int(steps) else routes).len(), f"{time.perf_counter() - began:.4f}")
