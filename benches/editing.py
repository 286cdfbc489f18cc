"""The language server and the watcher, as an editor and a busy author use them."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import IO, Any

import shapes
from tools import Row, built, duration, maze_text, middle_of, ratio


@contextmanager
def started(*arguments: str) -> Iterator[tuple[int, IO[bytes], IO[bytes]]]:
    """A running `maze`: its process number, input and output."""
    with subprocess.Popen([built("maze"), *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        try:
            yield process.pid, process.stdin, process.stdout
        finally:
            process.kill()


def resident(pid: int) -> str:
    kilobytes = subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], check=True, capture_output=True, text=True).stdout
    return f"{int(kilobytes) / 1024:.0f} MB"


def processor_time(pid: int) -> float:
    """In seconds, over the threads that are running now. Only Linux tells it so finely."""
    return sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def small_puzzle(random: Random) -> str:
    return maze_text(shapes.judge_size(0.2, random)[0], f"time {random.randint(1, 30)}")


def impossible_puzzle(random: Random, serial: int) -> str:
    """Only the solver can say what is wrong with it, and says so with a number that is new each time."""
    rows = shapes.with_ends(shapes.scatter(6, 0.15, random), random)
    return maze_text(rows, f"time {100 + serial}")


def lsp() -> Iterator[Row]:
    random = Random(1)
    others, took = [small_puzzle(random) for _ in range(99)], []
    with started("lsp") as (pid, requests, replies):

        def send(method: str, params: dict[str, Any], **more: int) -> None:
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
            requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            requests.flush()

        def receive() -> bytes:
            length = int(replies.readline().split(b":")[1])
            return replies.read(length + 2)

        send("initialize", {"capabilities": {}}, id=1)
        send(
            "textDocument/didOpen",
            {"textDocument": {"uri": "untitled:a", "languageId": "maze", "version": 0, "text": ""}},
        )
        for serial in range(1, 10_001):
            text = "".join([*others[:50], impossible_puzzle(random, serial), *others[50:]])
            began = time.perf_counter()
            send(
                "textDocument/didChange",
                {"textDocument": {"uri": "untitled:a", "version": serial}, "contentChanges": [{"text": text}]},
            )
            while f"exactly {100 + serial:,} seconds".encode() not in receive():
                pass
            took.append(time.perf_counter() - began)
            if serial == 1000:
                early = resident(pid)
        yield (
            "Edit to the solver's diagnostic, in a file of 100 puzzles",
            f"median {duration(statistics.median(took))}",
            "",
            "",
        )
        yield "The server's memory after 1,000 and 10,000 edits", f"{early}, {resident(pid)}", "", ""


def watch() -> Iterator[Row]:
    """The peer is what a general file watcher would run on each save: `maze solve`, on the whole folder."""
    random, took = Random(1), []
    with tempfile.TemporaryDirectory(prefix="maze") as name:
        paths = [Path(name, str(number // 100), f"{number}.maze") for number in range(2000)]
        for path in paths:
            path.parent.mkdir(exist_ok=True)
            path.write_text(small_puzzle(random))
        again = middle_of(5, [built("maze"), "solve", "--output-format", "json", name]).seconds
        with started("watch", "--output-format", "json", name) as (pid, _, reports):
            shown = 0
            while shown < len(paths):
                shown += len(json.loads(reports.readline())["files"])
            for serial in range(1, 10_001):
                path, text = random.choice(paths), impossible_puzzle(random, serial)
                # Every other save is by rename, as many editors do it.
                draft = path.with_suffix(".tmp") if serial % 2 else path
                began = time.perf_counter()
                draft.write_text(text)
                if draft != path:
                    draft.replace(path)
                while f"exactly {100 + serial:,} seconds".encode() not in reports.readline():
                    pass
                took.append(time.perf_counter() - began)
                if serial == 1000:
                    early = resident(pid)
            late = resident(pid)
            time.sleep(1)
            before = processor_time(pid)
            time.sleep(10)
            idle = duration(processor_time(pid) - before) if before else "not measured"
    median, slow = statistics.median(took), statistics.quantiles(took, n=100)[-1]
    figures = f"median {duration(median)}, 99% within {duration(slow)}"
    yield "Save to answer, among 2,000 files", figures, f"`maze solve` again: {duration(again)}", ratio(again, median)
    yield "The watcher's memory after 1,000 and 10,000 saves", f"{early}, {late}", "", ""
    yield "The watcher's processor time in 10 idle seconds", idle, "", ""
