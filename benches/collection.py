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


def generated(genre: str, size: str, number: int, *flags: str) -> str:
    request = [genre, "--size", size, "--number", str(number), "--seed", "1", *flags]
    done = run([built("maze"), "generate", *request, "--timeout", "300"])
    agree(done.out.count("grid {") == number, f"the number of {size} puzzles of `{genre}`")
    return duration(done.seconds)


def generate() -> Iterator[Row]:
    for genre, size in (("zip", "7x7"), ("hidato", "9x9"), ("loop", "12x12"), ("pencil", "40x40")):
        times = [generated(genre, size, 20, "--difficulty", grade) for grade in ("easy", "medium", "hard")]
        yield f"Generate 20 of `{genre}`, {size.replace('x', '×')}: easy, medium, hard", ", ".join(times), "", ""
    for size in ("8x8", "12x12"):
        yield f"Generate 20 unique {size.replace('x', '×')} mazes", generated("maze", size, 20, "--unique"), "", ""
    yield "Generate one unique 30×30 maze", generated("maze", "30x30", 1, "--unique"), "", ""
    yield "Generate one easy 15×15 maze", generated("maze", "15x15", 1, "--unique", "--difficulty", "easy"), "", ""
