"""Builds the programs, runs them, and writes puzzles for them."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "target" / "bench"

# One line of the results: the work, our figure, the peer's, and the ratio or remark.
Row = tuple[str, str, str, str]

# A case that either side leaves undecided counts as this, which is the limit of both.
RACE_SECONDS = 10.0


@dataclass
class Finished:
    out: str
    seconds: float
    megabytes: float


def agree(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"answers differ: {what}")


@cache
def built(name: str) -> str:
    """The path of `maze` or `stopwatch`, optimised."""
    call = ["cargo", "build", "--locked", "--release", "--bins", "--bench", "stopwatch", "--message-format", "json"]
    lines = subprocess.run(call, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    programs = (message for message in map(json.loads, lines) if message.get("executable"))
    return str(next(message["executable"] for message in programs if message["target"]["name"] == name))


@cache
def cpp_peer(name: str) -> str:
    program = SCRATCH / name
    subprocess.run(["c++", "-O2", "-o", program, ROOT / "benches" / "peers" / f"{name}.cpp"], check=True)
    return str(program)


def python_peer(name: str, text: str) -> tuple[str, float]:
    """Its answer, and the seconds that it reports for solving alone."""
    answer, seconds = run([sys.executable, str(ROOT / "benches" / "peers" / f"{name}.py")], text).out.split()
    return answer, float(seconds)


def run(call: list[str], text: str = "", folder: Path = ROOT) -> Finished:
    """A whole process, with its peak memory."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(text)
        given.seek(0)
        measured = [sys.executable, "-S", str(ROOT / "benches" / "measure.py"), *call]
        figures = subprocess.run(measured, stdin=given, stdout=printed, stderr=subprocess.PIPE, cwd=folder, check=True)
        seconds, megabytes = map(float, figures.stderr.split())
        printed.seek(0)
        return Finished(printed.read(), seconds, megabytes)


def middle_of(times: int, call: list[str], text: str = "", folder: Path = ROOT) -> Finished:
    return sorted((run(call, text, folder) for _ in range(times)), key=lambda done: done.seconds)[times // 2]


def report_alone(text: str, *flags: str) -> tuple[dict[str, Any], float]:
    """The report, and the seconds spent in the library."""
    seconds, report = run([built("stopwatch"), *flags], text).out.split(" ", 1)
    return json.loads(report), float(seconds)


def solve_alone(text: str, *flags: str) -> tuple[dict[str, Any], float]:
    """The one puzzle's result, and the seconds spent in the library."""
    report, seconds = report_alone(text, *flags)
    return report["puzzles"][0], seconds


def has_error(report: dict[str, Any]) -> bool:
    return any(found["severity"] == "error" for found in report["diagnostics"])


def maze_text(rows: list[str], *statements: str) -> str:
    return "\n".join(["maze {", *statements, "grid {", *rows, "}", "}", ""])


def judge_text(rows: list[str], steps: int) -> str:
    return "\n".join([f"{len(rows)} {len(rows[0])} {steps}", *rows, ""])


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:,.0f}×" if theirs >= 10 * ours else f"{theirs / ours:.1f}×"


def race_row(work: str, ours: Sequence[float | None], theirs: Sequence[float | None]) -> Row:
    """From our seconds and CP-SAT's on each case, which are `None` where it is undecided."""
    our_times, their_times = ([seconds or RACE_SECONDS for seconds in side] for side in (ours, theirs))
    our_mean, their_mean = map(statistics.geometric_mean, (our_times, their_times))
    our_rest, their_rest = (f"; {side.count(None)} undecided" if None in side else "" for side in (ours, theirs))
    spread = f"median {duration(statistics.median(our_times))}, worst {duration(max(our_times))}"
    return (
        f"{work} ({len(ours)}), geometric mean",
        f"{duration(our_mean)}; {spread}{our_rest}",
        f"CP-SAT: {duration(their_mean)}{their_rest}",
        ratio(their_mean, our_mean),
    )


def cost(done: Finished) -> str:
    return f"{duration(done.seconds)}, {done.megabytes:.0f} MB"


def tenfold(work: str, few: Finished, many: Finished) -> Row:
    return work, f"{cost(few)}; {cost(many)}", "", f"{many.seconds / few.seconds:.1f} times as long"
