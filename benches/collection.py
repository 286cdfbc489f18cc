"""Checking and generating many puzzles."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from editing import small_puzzle
from tools import Finished, Row, agree, built, duration, middle_of, run, tenfold


def checked(files: int) -> Finished:
    random = Random(1)
    with tempfile.TemporaryDirectory(prefix="maze") as name:
        for number in range(files):
            path = Path(name, str(number // 500), f"{number}.maze")
            path.parent.mkdir(exist_ok=True)
            path.write_text(small_puzzle(random))
        done = middle_of(3, [built("maze"), "check"], folder=Path(name))
    agree(f"{files:,} puzzles in" in done.out[-200:], "the number of puzzles checked")
    return done


def check() -> Iterator[Row]:
    """Most random puzzles have no route, so this includes explaining and printing a warning for most."""
    yield tenfold("`check`, 10,000 and 100,000 files", checked(10_000), checked(100_000))


def generate() -> Iterator[Row]:
    for size in ("8x8", "12x12"):
        done = run([built("maze"), "generate", "maze", "--unique", "--number", "20", "--size", size])
        agree(done.out.count("expect unique") == 20, f"the number of {size} mazes")
        yield f"Generate 20 unique {size.replace('x', '×')} mazes", duration(done.seconds), "", ""
