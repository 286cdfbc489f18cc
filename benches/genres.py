"""Routes that visit every cell, against CP-SAT: proofs of uniqueness, and knight's tours."""

import json
import statistics
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Any

from drawings import Cell
from tools import ROOT, Row, agree, duration, has_error, maze_text, python_peer, race_row, report_alone

# A puzzle in the form of hard.jsonl.
Case = dict[str, Any]

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KING = [*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]

# Each genre's statements, and a side that is usual in print.
GENRES: dict[str, tuple[Case, int]] = {
    "Zip": ({"numbers": "order"}, 7),
    "Hidato": ({"numbers": "steps", "moves": "king"}, 8),
    "Numbrix": ({"numbers": "steps"}, 9),
    "loop": ({"end": "start"}, 10),
}


def lined(case: Case) -> list[str]:
    """The rows, with a line for each thin wall."""
    table = [row.split() if " " in row else list(row) for row in case["rows"]]
    walls = {tuple(sorted(map(tuple, pair))) for pair in case["walls"]}
    height, width = len(table), len(table[0])
    lines = ["+" + "-----+" * width]
    for r, row in enumerate(table):
        rights = ("|" if c + 1 == width or ((r, c), (r, c + 1)) in walls else " " for c in range(width))
        belows = ("-" if r + 1 == height or ((r, c), (r + 1, c)) in walls else " " for c in range(width))
        lines.append("|" + "".join(f" {cell:3} {right}" for cell, right in zip(row, rights)))
        lines.append("+" + "".join(below * 5 + "+" for below in belows))
    return lines


def case_text(case: Case) -> str:
    statements = ["visit all", *(f"{key} {case[key]}" for key in ("end", "moves", "numbers") if key in case)]
    statements += [f"start {tuple(case['start'])}"] if "start" in case else []
    statements += ["expect unique"] if "unique" in case["wants"] else []
    if "size" in case:
        return "\n".join(["maze {", *statements, "size {}x{}".format(*case["size"]), "}", ""])
    return maze_text(lined(case) if case.get("walls") else case["rows"], *statements)


def outcome(case: Case) -> tuple[str, float]:
    """Our answer, and the seconds in the library. It is `unproved` if the case wants `unique` and that is not shown."""
    report, seconds = report_alone(case_text(case))
    result = report["puzzles"][0]
    has_doubt = result.get("undecided") or has_error(report)
    return "unproved" if "unique" in case["wants"] and has_doubt else result["answer"], seconds


def random_route(side: int, moves: list[Cell], is_loop: bool, random: Random) -> list[Cell]:
    """A zigzag, stirred by backbite moves."""
    route = [(r, side - 1 - c if r % 2 else c) for r in range(side) for c in range(side)]
    stirs = 0
    while stirs < 50 * len(route) or is_loop and (route[0][0] - route[-1][0], route[0][1] - route[-1][1]) not in moves:
        stirs += 1
        if random.random() < 0.1:
            route.reverse()
        down, right = random.choice(moves)
        if (pivot := (route[-1][0] + down, route[-1][1] + right)) in route:
            cut = route.index(pivot) + 1
            route[cut:] = route[cut:][::-1]
    return route


def planted(genre: str, random: Random, side: int = 0) -> Case:
    """Plants a route, and takes its numbers and walls away in a random order while it stays the only one."""
    statements, side = GENRES[genre][0], side or GENRES[genre][1]
    route = random_route(side, KING if genre == "Hidato" else SIDES, genre == "loop", random)
    crossed = {frozenset(pair) for pair in pairwise(route + route[:1] if genre == "loop" else route)}
    sides = [((r, c), (r + a, c + b)) for r, c in sorted(route) for a, b in SIDES[:2] if max(r + a, c + b) < side]
    clues: list[tuple[Cell, ...]] = [] if genre == "loop" else [(cell,) for cell in route[1:-1]]
    clues += [pair for pair in sides if genre in ("Zip", "loop") and frozenset(pair) not in crossed]
    random.shuffle(clues)

    def showing(kept: list[tuple[Cell, ...]]) -> Case:
        shown = [] if genre == "loop" else [at for at in route if (at,) in kept or at in (route[0], route[-1])]
        numbers = {at: (shown if genre == "Zip" else route).index(at) + 1 for at in shown}
        rows = [" ".join(str(numbers.get((r, c), ".")) for c in range(side)) for r in range(side)]
        walls = [clue for clue in kept if len(clue) == 2]
        return statements | {"name": genre, "rows": rows, "walls": walls, "wants": {"unique": True}}

    def is_enough(kept: list[tuple[Cell, ...]]) -> bool:
        return outcome(showing(kept))[0] == "yes"

    clues = clues[: bisect_left(range(len(clues)), True, key=lambda count: is_enough(clues[:count]))]
    for clue in clues[::-1]:
        if is_enough(fewer := [other for other in clues if other != clue]):
            clues = fewer
    return showing(clues)


def hard(family: str) -> list[Case]:
    cases = map(json.loads, (ROOT / "benches" / "hard.jsonl").read_text().splitlines())
    return [case for case in cases if case["family"] == family]


def ours(case: Case) -> float:
    """Our seconds, once the answer is checked."""
    answer, seconds = outcome(case)
    agree(answer == case["wants"].get("answer", "yes"), case["name"])
    return seconds


def theirs(case: Case) -> float | None:
    answer, seconds = python_peer("cpsat_rules", json.dumps(case))
    agree(answer in ("?", "0" if case["wants"].get("answer") == "no" else "1"), case["name"])
    return None if answer == "?" else seconds


def race(work: str, cases: list[Case]) -> Row:
    return race_row(work, [ours(case) for case in cases], [theirs(case) for case in cases])


def uniqueness() -> Iterator[Row]:
    for genre, (_, side) in GENRES.items():
        yield race(f"Prove a minimal {side}×{side} {genre} unique", [planted(genre, Random(seed)) for seed in range(7)])
    for family in ("large", "sparse"):
        yield race(f"Prove the `{family}` puzzles unique", hard(family))


def tour(height: int, width: int, start: Cell | None) -> Case:
    """A closed tour unless it has a start. The height must be from 3 to the width, and that at least 9."""
    if start is None:
        # This is Schwenk's theorem.
        ends: Case = {"end": "start"}
        exists = height * width % 2 == 0 and height != 4
    else:
        ends = {"start": start, "end": "anywhere"}
        exists = start[0] in (0, 3) if height == 4 else height * width % 2 == 0 or sum(start) % 2 == 0
    wants = {"answer": "yes" if exists else "no"}
    return ends | {"name": f"{height}x{width} from {start}", "size": [height, width], "moves": "knight", "wants": wants}


def tours() -> Iterator[Row]:
    yield race("Knight's tours to 50×50", hard("tours"))
    random = Random(1)
    for work, least, most in (("3 to 5 rows of up to 100", 3, 5), ("6×9 to 100×100", 6, 100), ("100×100", 100, 100)):
        heights = [random.randint(least, most) for _ in range(50)]
        boards = [(height, random.randint(max(height, 9), 100)) for height in heights]
        cases = [tour(h, w, start) for h, w in boards for start in (None, (random.randrange(h), random.randrange(w)))]
        times = [ours(case) for case in cases]
        figures = f"median {duration(statistics.median(times))}, worst {duration(max(times))}"
        yield f"Knight's tours, open and closed, {work} ({len(cases)})", figures, "", ""
