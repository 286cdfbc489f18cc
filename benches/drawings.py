"""Seeded drawings, from which the puzzles in clues.py take their clues."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise, product
from random import Random

Cell = tuple[int, int]
Link = tuple[Cell, Cell]

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def square(side: int) -> list[Cell]:
    return list(product(range(side), range(side)))


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]


def links_along(path: Iterable[Cell]) -> set[Link]:
    return {(min(pair), max(pair)) for pair in pairwise(path)}


def touching(cells: Iterable[Cell]) -> set[Cell]:
    """These, and all that share a side or a corner with one."""
    return {(r + down, c + right) for r, c in cells for down, right in product((-1, 0, 1), repeat=2)}


class Loop:
    """One loop through a square of places, which changes by taking in or giving up the space between four of them."""

    def __init__(self, side: int, random: Random) -> None:
        self.side, self.random = side, random
        self.linked: dict[Cell, set[Cell]] = {place: set() for place in square(side)}
        self.flip((side // 2, side // 2))

    def links(self) -> set[Link]:
        return {(place, other) for place, others in self.linked.items() for other in others if place < other}

    def turns(self, place: Cell) -> bool:
        return len({row for row, _ in self.linked[place]}) == len({column for _, column in self.linked[place]}) == 2

    def is_straight(self, place: Cell) -> bool:
        return bool(self.linked[place]) and not self.turns(place)

    @staticmethod
    def sides(space: Cell) -> list[Link]:
        r, c = space
        return list(pairwise([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]))

    def flip(self, space: Cell) -> None:
        for a, b in self.sides(space):
            self.linked[a] ^= {b}
            self.linked[b] ^= {a}

    def can_flip(self, space: Cell) -> bool:
        """It stays one loop if it meets the space in a single stretch."""
        used = sum(b in self.linked[a] for a, b in self.sides(space))
        return used > 0 and sum(bool(self.linked[a]) for a, _ in self.sides(space)) == used + 1

    def stir(self, places: Iterable[Cell], rounds: int, appeal: Callable[["Loop", list[Cell]], float]) -> None:
        """Reshapes it at these places. `appeal` is given a space's corners, and is the log of the odds of a shape."""
        near = {(r - down, c - right) for r, c in places for down, right in square(2)}
        spaces = sorted(space for space in near if 0 <= min(space) and max(space) < self.side - 1)
        for space in filter(self.can_flip, self.random.choices(spaces, k=rounds * len(spaces))):
            corners = [corner for corner, _ in self.sides(space)]
            before = appeal(self, corners)
            self.flip(space)
            if self.random.random() * (1 + math.exp(before - appeal(self, corners))) > 1:
                self.flip(space)


def paths(side: int, longest: int, random: Random) -> list[list[Cell]]:
    """Paths that fill a square, and of which none touches itself. Ends take cells from other paths, until few are left."""
    owner = {cell: [cell] for cell in square(side)}
    for cell in random.choices(square(side), k=400 * side * side):
        path, other = owner[cell], owner.get(to := random.choice(beside(cell)))
        if other is None or other is path or cell not in (path[0], path[-1]):
            continue
        ahead = other[:: random.choice((1, -1))]
        left, taken = ahead[: ahead.index(to)], ahead[ahead.index(to) :]
        touches = sum(owner.get(near) is path for each in taken for near in beside(each))
        if touches == 1 and len(left) not in (1, 2) and len(path) + len(taken) <= longest:
            for changed in (left, (path if cell == path[-1] else path[::-1]) + taken):
                owner.update(dict.fromkeys(changed, changed))
    return [path for cell, path in owner.items() if cell == path[0]]
