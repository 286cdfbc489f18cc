"""Knight placements against CP-SAT."""

import statistics
from collections.abc import Iterator
from random import Random

import shapes
from tools import Row, agree, duration, python_peer, ratio, solve_alone

# OEIS A006075.
FEWEST = {8: 12, 9: 14, 10: 16, 11: 21, 12: 24, 13: 28, 14: 32, 15: 36, 16: 40}


def knights_text(rows: list[str], *statements: str) -> str:
    return "\n".join(["knights {", *statements, "grid {", *rows, "}", "}", ""])


def race(rule: str, rows: list[str]) -> tuple[int, float, float | None]:
    """Our number of knights and seconds, and the peer's seconds if it decides."""
    result, ours = solve_alone(knights_text(rows, f"rule {rule}", "place fewest" if rule == "cover" else "place most"))
    answer, theirs = python_peer("cpsat_knights", "\n".join([rule, *rows]))
    number = len(result.get("knights", []))
    agree(answer == "?" or not number or int(answer) == number, f"{rule} on {len(rows)} rows")
    return number, ours, None if answer == "?" else theirs


def row(work: str, number: int, ours: float, theirs: float | None) -> Row:
    if not number or theirs is None:
        return (
            work,
            duration(ours) if number else "undecided",
            f"CP-SAT: {duration(theirs) if theirs else 'undecided'}",
            "",
        )
    return work, duration(ours), f"CP-SAT: {duration(theirs)}", ratio(theirs, ours)


def knights() -> Iterator[Row]:
    holed = ["".join(cells) for cells in shapes.scatter(200, 0.2, Random(1))]
    yield row("The most knights apart, 200×200 with 20% holes", *race("apart", holed))
    covers = {side: race("cover", ["." * side] * side) for side in FEWEST}
    agree(all(covers[side][0] in (0, number) for side, number in FEWEST.items()), "the fewest knights")
    small = [covers.pop(side) for side in range(8, 13)]
    ours = statistics.geometric_mean(seconds for _, seconds, _ in small)
    # A board that the peer leaves undecided counts as its 10 seconds.
    theirs = statistics.geometric_mean(seconds or 10.0 for _, _, seconds in small)
    yield row("The fewest that cover, 8×8 to 12×12, geometric mean", min(it[0] for it in small), ours, theirs)
    for side, result in covers.items():
        yield row(f"The fewest that cover, {side}×{side}", *result)
    counted, seconds = solve_alone(knights_text(["." * 12] * 12, "rule apart"), "--count")
    # OEIS A141243.
    agree(counted.get("count") == "375615195988659173454092", "the count on 12 by 12")
    yield "Count every placement apart, 12×12", duration(seconds), "", ""
