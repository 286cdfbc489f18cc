"""Each reader at two sizes, ten times apart, and past its limit."""

import math
from collections.abc import Callable, Iterator
from random import Random

import shapes
from editing import small_puzzle
from tools import Row, agree, built, cost, judge_text, maze_text, middle_of, tenfold


def open_rows(cells: int) -> list[str]:
    return shapes.empty(math.isqrt(cells))


def puzzles(number: int) -> str:
    random = Random(1)
    return "".join(small_puzzle(random) for _ in range(number))


def cases(number: int) -> str:
    random = Random(1)
    return "".join(judge_text(shapes.judge_size(0.2, random)[0], random.randint(1, 49)) for _ in range(number))


def edges(number: int) -> str:
    """The mouse is next to the hole, so that the cost is the reading and not the chase."""
    lines = (f"{edge % 1000 + 1} -- {edge // 1000 + 1001}\n" for edge in range(number - 1))
    return f"graph {{\n0 -- 1\n{''.join(lines)}}}\n"


def chain(nodes: int) -> str:
    return "graph {\n" + "".join(f"{node} -- {node + 1}\n" for node in range(nodes)) + "}\n"


def growth() -> Iterator[Row]:
    jobs: list[tuple[str, str, int, Callable[[int], str], str]] = [
        ("check -", "puzzles in one file", 10_000, puzzles, "puzzles in 1 file"),
        ("fmt -", "puzzles in one file", 10_000, puzzles, "  grid {"),
        ("solve -", "cells", 1_600_000, lambda cells: maze_text(open_rows(cells)), "the shortest route takes"),
        ("solve -", "edges", 100_000, edges, "  mouse · "),
        ("judge hdu1010", "cases", 20_000, cases, "YES"),
        ("import", "cases", 20_000, cases, "  grid {"),
        ("import", "drawn cells", 1_600_000, lambda cells: "\n".join(open_rows(cells)), "  grid {"),
    ]
    for command, unit, size, make, sign in jobs:
        few, many = (middle_of(3, [built("maze"), *command.split()], make(amount)) for amount in (size, 10 * size))
        agree(sign in few.out and sign in many.out, f"the output of {command}")
        yield tenfold(f"`{command.split()[0]}`, {size:,} and {10 * size:,} {unit}", few, many)


def refusals() -> Iterator[Row]:
    for work, text in (
        ("200 MB on standard input", "// more\n" * 25_000_000),
        ("a grid of 8,000×8,000", maze_text(open_rows(8000 * 8000))),
        ("a graph of 3,000,000 nodes", chain(3_000_000)),
        ("a graph of 4,000,000 edges", edges(4_000_000)),
    ):
        done = middle_of(3, [built("maze"), "check", "-"], text)
        agree("too-large" in done.out, f"the refusal of {work}")
        yield f"Refuse {work}", cost(done), "", ""
