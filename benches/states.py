"""Counts of tours, loops and one-line paths; dungeons and weighted grids."""

import heapq
import statistics
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from tools import Row, agree, duration, maze_text, solve_alone

Cell = tuple[int, int]

LOOP = ("visit all", "end start")
PATH = ("visit all", "start anywhere", "end anywhere")
KNIGHT = "moves knight"

DUNGEON_SIDE = 81
MIDDLE = (DUNGEON_SIDE // 2, DUNGEON_SIDE // 2)


def counted(work: str, text: str, published: int) -> Row:
    result, seconds = solve_alone(text, "--count")
    agree(result.get("count") in (None, str(published)), work)
    return work, duration(seconds) if result.get("count") else "undecided", "", ""


def floor(height: int, width: int, *statements: str) -> str:
    return maze_text(["." * width] * height, *statements)


def tour_counts() -> Iterator[Row]:
    # OEIS A003763.
    yield counted("Count the loops through 14×14", floor(14, 14, *LOOP), 56126499620491437281263608)
    # OEIS A120443.
    yield counted("Count the one-line paths through 10×10", floor(10, 10, *PATH), 730044829512632)
    # OEIS A165134, halved since it counts both directions.
    yield counted("Count the open knight's tours of 6×6", floor(6, 6, KNIGHT, *PATH), 3318960)
    # OEIS A079137.
    yield counted("Count the open knight's tours of 4×12", floor(4, 12, KNIGHT, *PATH), 36486328)
    edges = [f"n{node} -- n{node | 1 << bit}" for node in range(32) for bit in range(5) if not node >> bit & 1]
    # OEIS A066037.
    yield counted("Count the loops through the 5-cube", "\n".join(["maze {", *LOOP, *edges, "}", ""]), 906545760)


def around(cell: Cell, reach: int = 1) -> list[Cell]:
    row, column = cell
    return [(row - reach, column), (row + reach, column), (row, column - reach), (row, column + reach)]


def carve(gaps: float, rooms: int, random: Random) -> dict[Cell, str]:
    """The floor of a depth-first maze, with a share of its walls and some square rooms knocked out."""
    everywhere = [(row, column) for row in range(DUNGEON_SIDE) for column in range(DUNGEON_SIDE)]
    walls, trail = set(everywhere) - {MIDDLE}, [MIDDLE]
    while trail:
        if options := [cell for cell in around(trail[-1], 2) if cell in walls]:
            row, column = random.choice(options)
            walls -= {(row, column), ((row + trail[-1][0]) // 2, (column + trail[-1][1]) // 2)}
            trail.append((row, column))
        else:
            trail.pop()
    for _ in range(rooms):
        top, left = random.randrange(DUNGEON_SIDE - 9), random.randrange(DUNGEON_SIDE - 9)
        walls -= {(top + row, left + column) for row in range(9) for column in range(9)}
    return {cell: "." for cell in everywhere if cell not in walls or random.random() < gaps}


def reachable(cells: dict[Cell, str], keys: str) -> list[Cell]:
    found, passable = [MIDDLE], "." + ascii_lowercase + keys.upper()
    unseen = {cell for cell, mark in cells.items() if mark in passable} - {MIDDLE}
    for cell in found:
        fresh = [near for near in around(cell) if near in unseen]
        unseen.difference_update(fresh)
        found += fresh
    return found


def dungeon(gaps: float, rooms: int, locks: int, random: Random) -> str:
    """Each key lies where those before it in the alphabet give access, so there is a route."""
    cells = carve(gaps, rooms, random)
    far = reachable(cells, "")[2 * len(ascii_lowercase) :]
    cells.update(zip(random.sample(far, locks), random.sample(ascii_lowercase.upper(), locks)))
    for held, key in enumerate(ascii_lowercase):
        free = [cell for cell in reachable(cells, ascii_lowercase[:held])[1:] if cells[cell] == "."]
        cells[random.choice(free)] = key
    rows = ["".join(cells.get((row, column), "#") for column in range(DUNGEON_SIDE)) for row in range(DUNGEON_SIDE)]
    return maze_text(rows, "revisit yes", f"keys {ascii_lowercase}", "visit keys", f"start {MIDDLE}", "end anywhere")


def least_time(rows: list[str]) -> int:
    """Dijkstra's algorithm, from the first cell of a square to its last."""
    tolls = {(row, column): int(digit) for row, line in enumerate(rows) for column, digit in enumerate(line)}
    queue = [(0, (0, 0))]
    while queue[0][1] != (len(rows) - 1, len(rows) - 1):
        time, cell = heapq.heappop(queue)
        for near in around(cell):
            if near in tolls:
                heapq.heappush(queue, (time + tolls.pop(near), near))
    return queue[0][0]


def dungeons() -> Iterator[Row]:
    random = Random(1)
    for shape, gaps, rooms in (("perfect mazes", 0.0, 0), ("mazes with loops", 0.05, 0), ("mazes with rooms", 0.0, 14)):
        results = [solve_alone(dungeon(gaps, rooms, locks, random)) for locks in (0, 5, 13, 26) for _ in range(5)]
        agree(all(result["answer"] != "no" for result, _ in results), shape)
        seconds = [seconds for _, seconds in results]
        worst = duration(max(seconds)) if all(result["answer"] == "yes" for result, _ in results) else "undecided"
        work = f"26 keys on 81×81, {len(results)} {shape}: median; worst"
        yield work, f"{duration(statistics.median(seconds))}; {worst}", "", ""
    rows = ["".join(random.choices("123456789", k=1000)) for _ in range(1000)]
    result, ours = solve_alone(maze_text(rows, "numbers seconds", "time shortest", "start (0, 0)", "door (999, 999)"))
    agree(result.get("time") == least_time(rows), "a weighted grid")
    yield "The shortest route across 1000×1000 weights", duration(ours), "", ""
