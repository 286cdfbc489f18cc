"""Genres that have rules about the drawing, against CP-SAT: proofs that a puzzle has one solution."""

import json
from collections.abc import Iterator
from random import Random

from planting import GENRES, Puzzle, drawing, pairs, planted
from tools import Row, agree, has_error, python_peer, race_row, report_alone


def ours(puzzle: Puzzle) -> float | None:
    report, seconds = report_alone(puzzle.text("expect unique"))
    result = report["puzzles"][0]
    if result.get("undecided"):
        return None
    agree(not has_error(report) and drawing(result) == puzzle.solution, f"ours, on\n{puzzle.text()}")
    return seconds


def theirs(puzzle: Puzzle) -> float | None:
    answer, seconds = python_peer("cpsat_clues", "\n".join([puzzle.genre, *puzzle.rows()]))
    if answer == "?":
        return None
    found = [{(tuple(a), tuple(b)) for a, b in links} for links in json.loads(answer)]
    agree(found == [puzzle.solution], f"CP-SAT's, on\n{puzzle.text()}")
    return seconds


def race(puzzles: list[Puzzle]) -> Row:
    least, most = puzzles[0].side, puzzles[-1].side
    work = f"Prove a {puzzles[0].genre} unique, {least}×{least} to {most}×{most}"
    return race_row(work, [ours(puzzle) for puzzle in puzzles], [theirs(puzzle) for puzzle in puzzles])


def loops() -> Iterator[Row]:
    for genre in GENRES:
        yield race([planted(genre, side, 25, Random(seed)) for seed, side in enumerate((10, 10, 10, 12, 14, 17, 17))])


def large_loops() -> Iterator[Row]:
    for genre in GENRES:
        yield race([planted(genre, side, 6, Random(side)) for side in (30, 50)])


def numberlink() -> Iterator[Row]:
    yield race([pairs(side, Random(seed)) for seed, side in enumerate((10, 10, 10, 12, 12, 15, 15))])
