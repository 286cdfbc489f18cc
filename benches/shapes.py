"""Seeded mazes of several shapes."""

from random import Random

Cells = list[list[str]]


def scatter(side: int, walls: float, random: Random) -> Cells:
    return [["X" if random.random() < walls else "." for _ in range(side)] for _ in range(side)]


def cave(side: int, random: Random) -> Cells:
    """Scattered walls, smoothed by majority vote."""
    cells = scatter(side, 0.4, random)

    def walls_around(r: int, c: int) -> int:
        near = [(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
        return sum(not (0 <= y < side and 0 <= x < side) or cells[y][x] == "X" for y, x in near)

    for _ in range(3):
        cells = [["X" if walls_around(r, c) >= 5 else "." for c in range(side)] for r in range(side)]
    return cells


def dungeon(side: int, random: Random) -> Cells:
    """Overlapping halls, each with passages to its nearest two."""
    cells, centres = scatter(side, 1, random), []
    for _ in range(side * side // 130):
        height, width = random.randint(3, 11), random.randint(3, 11)
        top, left = random.randrange(side - height), random.randrange(side - width)
        for r in range(top, top + height):
            cells[r][left : left + width] = "." * width
        centres.append((top + height // 2, left + width // 2))
    for r, c in centres:
        for y, x in sorted(centres, key=lambda other: abs(other[0] - r) + abs(other[1] - c))[1:3]:
            for row in range(min(r, y), max(r, y) + 1):
                cells[row][c] = "."
            cells[y][min(c, x) : max(c, x) + 1] = "." * (abs(c - x) + 1)
    return cells


def with_ends(cells: Cells, random: Random) -> list[str]:
    """Puts the start and the door in the largest open region."""
    unseen = {(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell == "."}
    largest: list[tuple[int, int]] = []
    while unseen:
        region = [min(unseen)]
        unseen.remove(region[0])
        for r, c in region:
            fresh = [near for near in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if near in unseen]
            unseen.difference_update(fresh)
            region += fresh
        largest = max(largest, region, key=len)
    for mark, (r, c) in zip("SD", random.sample(largest, 2)):
        cells[r][c] = mark
    return ["".join(row) for row in cells]


def judge_size(walls: float, random: Random) -> tuple[list[str], int]:
    """A 6 by 6 maze with its ends anywhere, and the parity of its routes."""
    flat = [cell for row in scatter(6, walls, random) for cell in row]
    start, door = random.sample(range(36), 2)
    flat[start], flat[door] = "S", "D"
    return ["".join(flat[r * 6 : r * 6 + 6]) for r in range(6)], (sum(divmod(start, 6)) + sum(divmod(door, 6))) % 2


def empty(side: int) -> list[str]:
    return ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "D"]
