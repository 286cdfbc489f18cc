"""Each kind of puzzle, small and large, through every way in. They share one solver, so a gap is the interface's own."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import growth
import mechanics
import placements
import shapes
import states
from editing import Editor, Page, started
from tools import Row, agree, built, duration, maze_text, report_alone, run

FIRST_TEXT = "board {\ngoal (1, 1)\n}\n"
WHOLE_FILE = {"start": {"line": 0, "character": 0}, "end": {"line": 1 << 30, "character": 0}}
# What an editor asks for after each edit.
FOLLOW_UPS = ("semanticTokens/full", "documentSymbol", "foldingRange")


def generated(genre: str, size: int) -> str:
    return run([built("maze"), "generate", genre, "--size", str(size), "--seed", "7", "--timeout", "300"]).out


def draft(side: int) -> str:
    """A Masyu that has lost half of its pearls, and so has many solutions."""
    random, (head, grid) = Random(side), generated("masyu", side).split("grid {")
    return head + "grid {" + "".join("." if it in "o@" and random.random() < 0.5 else it for it in grid)


def scattered(side: int, *statements: str) -> str:
    random = Random(side)
    return maze_text(shapes.with_ends(shapes.scatter(side, 0.15, random), random), *statements)


def fire(side: int) -> str:
    rows = mechanics.field(Random(side), side, ".X", [9, 1], S=(6, 6), F=(0, 0), D=(side - 1, side - 1))
    return maze_text(rows, "revisit yes", *mechanics.FIRE)


def roads(nodes: int) -> str:
    random = Random(nodes)
    ends = [(node, random.randrange(max(0, node - 30), node)) for node in range(1, nodes) for _ in range(2)]
    edges = [f"n{a} -- n{b}: {random.randint(1, 9)}" for a, b in dict.fromkeys(ends)]
    return "\n".join(["maze {", "time shortest", "start n0", f"door n{nodes - 1}", *edges, "}", ""])


def knights(side: int) -> str:
    rows = ["".join(row) for row in shapes.scatter(side, 0.2, Random(side))]
    return placements.knights_text(rows, "rule apart", "place most")


def tour(side: int) -> str:
    return states.floor(side, side, states.KNIGHT, "end start", "time full")


KINDS: list[tuple[str, Callable[[int], str], int, int]] = [
    ("Masyu", lambda side: generated("masyu", side), 8, 30),
    ("Draft of a Masyu", draft, 8, 20),
    ("Slitherlink", lambda side: generated("slitherlink", side), 8, 30),
    ("Numberlink", lambda side: generated("numberlink", side), 8, 14),
    ("Zip", lambda side: generated("zip", side), 6, 14),
    ("Sokoban", lambda side: generated("sokoban", side), 7, 12),
    ("Pencil maze", lambda side: generated("pencil", side), 10, 120),
    ("Dungeon", lambda side: generated("dungeon", side), 10, 40),
    ("Fire", fire, 16, 250),
    ("Exact time", lambda side: scattered(side, f"time {side * side // 2}"), 8, 250),
    ("Knight's tour", tour, 8, 100),
    ("Knights apart", knights, 8, 200),
    ("Pawn", lambda side: f"board {{\ngoal ({side - 1}, {side - 1})\n}}\n", 8, 250),
    ("Roads", roads, 20, 400),
    ("Chase", lambda nodes: generated("graph", nodes), 12, 400),
    ("Many puzzles", growth.puzzles, 10, 5000),
]


def library(text: str, _folder: Path) -> float:
    report, seconds = report_alone(text)
    agree(all(puzzle["answer"] not in ("unknown", "invalid") for puzzle in report["puzzles"]), text[:200])
    return seconds


def command(text: str, _folder: Path) -> float:
    return run([built("maze"), "solve", "-"], text).seconds


def watcher(text: str, folder: Path) -> float:
    (folder / "a.maze").write_text(FIRST_TEXT)
    with started("watch", "--output-format", "json", str(folder)) as (_, _, reports):
        reports.readline()
        began = time.perf_counter()
        (folder / "a.tmp").write_text(text)
        (folder / "a.tmp").replace(folder / "a.maze")
        while b'"answer"' not in reports.readline():
            pass
        return time.perf_counter() - began


def server(text: str, _folder: Path) -> float:
    with started("lsp") as (_, requests, replies):
        editor = Editor(requests, replies)
        editor.until("publishDiagnostics")
        began = time.perf_counter()
        editor.retype(text)
        for method in FOLLOW_UPS:
            editor.request(method)
        while "solving…".encode() in editor.request("inlayHint", range=WHOLE_FILE):
            editor.until("inlayHint/refresh")
        return time.perf_counter() - began


def preview(text: str) -> tuple[float, float]:
    """The seconds to the picture with its answer, and to the end of the study."""
    with started("lsp") as (_, requests, replies):
        editor = Editor(requests, replies)
        page, answered = Page(editor), None
        began = time.perf_counter()
        editor.retype(text)
        while True:
            view = page.next_view()
            if view and view["answer"]:
                answered = answered or time.perf_counter() - began
                if not view["isStudying"]:
                    return answered, time.perf_counter() - began


def interfaces() -> Iterator[Row]:
    """Each row has more columns than the others: the library, command, watcher, server, preview and its study."""
    for kind, make, *sizes in KINDS:
        for size in sizes:
            text = make(size)
            with tempfile.TemporaryDirectory(prefix="maze") as name:
                ways: list[Callable[[str, Path], float]] = [library, command, watcher, server]
                runs = [[*(way(text, Path(name)) for way in ways), *preview(text)] for _ in range(3)]
            first, second, *rest = (duration(statistics.median(times)) for times in zip(*runs, strict=True))
            yield f"{kind}, {size:,}", first, second, " | ".join(rest)
