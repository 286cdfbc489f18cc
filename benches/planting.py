"""Seeded puzzles of the genres that have rules about the drawing.

The solver's rivals steer the making of a loop's puzzle, so a change to its search can change what a seed gives.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any

from drawings import STEPS, Cell, Link, Loop, beside, links_along, paths, square, touching
from tools import built, has_error, maze_text

Clues = dict[Cell, str]

ARROWS = dict(zip("^>v<", STEPS.values()))

# This genre is not built in. The loop turns on a tower, whose number is the length of the two stretches that leave it.
# It does not turn on any other number, which counts its turns in the eight cells around.
LOOKOUT = (
    "end start",
    "numbers clues",
    "mark tower t",
    "each tower: turn and sum(run(d) for d in directions) == number",
    "each numbered and not tower: not turn and count(c.turn for c in around) == number",
)


def pearl(loop: Loop, at: Cell) -> str:
    if loop.turns(at):
        return "@" if all(map(loop.is_straight, loop.linked[at])) else ""
    return "o" if any(map(loop.turns, loop.linked[at])) else ""


def pearls(loop: Loop) -> Clues:
    return {at: mark for at in loop.linked if (mark := pearl(loop, at))}


def side_counts(loop: Loop) -> Clues:
    return {cell: str(sum(b in loop.linked[a] for a, b in loop.sides(cell))) for cell in square(loop.side - 1)}


def arrows(loop: Loop) -> Clues:
    missed = [cell for cell, near in loop.linked.items() if not near]
    shaded: set[Cell] = set()
    for cell in missed:
        if shaded.isdisjoint(beside(cell)):
            shaded.add(cell)

    def clue(r: int, c: int) -> str:
        arrow, (down, right) = Random(r * loop.side + c).choice(list(ARROWS.items()))
        return f"{sum((r + far * down, c + far * right) in shaded for far in range(loop.side))}{arrow}"

    return {cell: clue(*cell) for cell in missed if cell not in shaded}


def lookouts(loop: Loop) -> Clues:
    turns = set(filter(loop.turns, loop.linked))

    def stretch(cell: Cell, to: Cell) -> int:
        return 1 if to in turns else 1 + stretch(to, *loop.linked[to] - {cell})

    def clue(r: int, c: int) -> str:
        if (r, c) in turns:
            return f"t{sum(stretch((r, c), to) for to in loop.linked[r, c])}"
        return str(sum((r + down - 1, c + right - 1) in turns for down, right in square(3)))

    return {cell: clue(*cell) for cell in loop.linked}


def winding(loop: Loop, corners: list[Cell]) -> float:
    return sum(0.4 * bool(loop.linked[at]) - 0.4 * loop.turns(at) for at in corners)


def pearly(loop: Loop, corners: list[Cell]) -> float:
    near = {to for at in corners for to in beside(at) if to in loop.linked}
    return sum({"@": 3.0, "o": 1.5, "": 0.0}[pearl(loop, at)] for at in near)


def sparing(loop: Loop, corners: list[Cell]) -> float:
    """A shorter loop leaves more clues. A large grid needs that more, since one doubt anywhere spoils it."""
    return -0.02 * loop.side * sum(bool(loop.linked[at]) for at in corners)


@dataclass
class Genre:
    statements: tuple[str, ...]
    clues: Callable[[Loop], Clues]
    # What to favour where even all the clues leave a choice.
    mending: Callable[[Loop, list[Cell]], float] = winding
    # What a clue leaves behind when it is removed.
    blank: str = "."
    is_on_corners: bool = False


GENRES = {
    "Masyu": Genre(("use masyu",), pearls, pearly),
    "Slitherlink": Genre(("use slitherlink",), side_counts, is_on_corners=True),
    "Yajilin": Genre(("use yajilin",), arrows, sparing, blank="?"),
    "Lookout": Genre(LOOKOUT, lookouts),
}


@dataclass
class Puzzle:
    genre: str
    side: int
    clues: Clues
    solution: set[Link]

    def rows(self) -> list[str]:
        return [" ".join(self.clues.get((r, c), ".") for c in range(self.side)) for r in range(self.side)]

    def text(self, *statements: str) -> str:
        rules = GENRES[self.genre].statements if self.genre in GENRES else ("use numberlink",)
        return maze_text(self.rows(), *rules, *statements)


def drawing(result: dict[str, Any]) -> set[Link]:
    def step(at: Cell, letter: str) -> Cell:
        return at[0] + STEPS[letter][0], at[1] + STEPS[letter][1]

    routes = result.get("routes", [result])
    return {link for it in routes for link in links_along(accumulate(it["route"], step, initial=tuple(it["start"])))}


def hurried(puzzle: Puzzle, *statements: str) -> dict[str, Any]:
    """The report under the least limit that decides it, which cuts short the search for causes and fixes."""
    for doubling in range(10):
        limit = str(puzzle.side**2 * 2**doubling / 10_000)
        call = [built("maze"), "solve", "-", "--output-format", "json", "--timeout", limit]
        done = subprocess.run(call, input=puzzle.text(*statements), stdout=subprocess.PIPE, text=True, check=False)
        report: dict[str, Any] = json.loads(done.stdout)
        if {"answer", "expect"}.isdisjoint(report["puzzles"][0].get("undecided", [])):
            break
    return report


def doubts(puzzle: Puzzle) -> set[Cell]:
    """The places where some other loop differs from the solution."""
    word = "side" if GENRES[puzzle.genre].is_on_corners else "goes"
    groups: dict[str, list[str]] = {}
    for (r, c), (below, _) in sorted(puzzle.solution):
        way = "down" if below > r else "right"
        if word == "side":
            way = ("left", "right")[c == puzzle.side] if below > r else ("up", "down")[r == puzzle.side]
        groups.setdefault(way, []).append(f"at({min(r, puzzle.side - 1)}, {min(c, puzzle.side - 1)})")
    same = " and ".join(f"all(c.{word}({way}) for c in [{', '.join(cells)}])" for way, cells in groups.items())
    result = hurried(puzzle, "expect no", f"require not ({same})")["puzzles"][0]
    if result["answer"] not in ("yes", "no"):
        sys.exit(f"cannot tell whether this has another solution:\n{puzzle.text()}")
    return {place for link in drawing(result) ^ puzzle.solution for place in link} if "route" in result else set()


def planted(name: str, side: int, batches: int, random: Random) -> Puzzle:
    """Plants a loop that its clues decide. Then removes each batch of them, but for those that it turns out to need."""
    genre = GENRES[name]
    loop = Loop(side + genre.is_on_corners, random)
    loop.stir(loop.linked, 30 + side, winding)
    while places := doubts(puzzle := Puzzle(name, side, genre.clues(loop), loop.links())):
        # The most appealing shape may be the one in doubt, so it is sometimes shaken out.
        if len(places) < side and random.random() < 0.3:
            loop.stir(places := touching(places), 3, winding)
        loop.stir(places, 3, genre.mending)
    every, order = dict(puzzle.clues), random.sample(sorted(puzzle.clues), len(puzzle.clues))
    for batch in (set(order[first::batches]) for first in range(min(batches, len(order)))):
        puzzle.clues.update(dict.fromkeys(batch, genre.blank))
        while batch and (places := doubts(puzzle)):
            while not (nearest := batch & places):
                places = touching(places)
            puzzle.clues.update({cell: every[cell] for cell in nearest})
            batch -= nearest
    return puzzle


def pairs(side: int, random: Random) -> Puzzle:
    """The first Numberlink for which no rival is found. One that is left undecided is kept, so that a race shows it."""
    while True:
        planned = paths(side, side * 6 // 5, random)
        ends = {end: str(number) for number, path in enumerate(planned, 1) for end in (path[0], path[-1])}
        puzzle = Puzzle("Numberlink", side, ends, {link for path in planned for link in links_along(path)})
        if min(map(len, planned)) > 1 and not has_error(hurried(puzzle)):
            return puzzle
