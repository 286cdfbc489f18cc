"""The language server and the watcher, as an editor and a busy author use them."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from threading import Thread, Timer
from typing import IO, Any
from urllib.parse import urlsplit

import genres
import planting
import shapes
from tools import Row, built, duration, maze_text, middle_of, ratio

# The text after it, and the cells that its picture should have.
Keystroke = tuple[str, list[str]]


@contextmanager
def started(*arguments: str) -> Iterator[tuple[int, IO[bytes], IO[bytes]]]:
    """A running `maze`: its process number, input and output."""
    # With no PATH, the server finds no browser to open the preview in.
    command, environment = [built("maze"), *arguments], os.environ | {"PATH": ""}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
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


def discard(descriptor: int) -> None:
    while os.read(descriptor, 1 << 16):
        pass
    os.close(descriptor)


def small_puzzle(random: Random) -> str:
    return maze_text(shapes.judge_size(0.2, random)[0], f"time {random.randint(1, 30)}")


def impossible_puzzle(random: Random, serial: int) -> str:
    """Only the solver can say what is wrong with it, and says so with a number that is new each time."""
    rows = shapes.with_ends(shapes.scatter(6, 0.15, random), random)
    return maze_text(rows, f"time {100 + serial}")


class Editor:
    """A client of the language server, with one file open."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], folder: Path | None = None) -> None:
        self.requests, self.replies, self.version = requests, replies, 0
        self.uri = (folder / "open.maze").as_uri() if folder else "untitled:a"
        capabilities = {"workspace": {"inlayHint": {"refreshSupport": True}}}
        self.send("initialize", {"capabilities": capabilities, "rootUri": folder and folder.as_uri()}, id=1)
        opened = {"uri": self.uri, "languageId": "maze", "version": 0, "text": ""}
        self.send("textDocument/didOpen", {"textDocument": opened})

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def until(self, wanted: str) -> bytes:
        """The next message that has these words in it."""
        while True:
            message = self.replies.read(int(self.replies.readline().split(b":")[1]) + 2)
            if wanted.encode() in message:
                return message

    def request(self, method: str, **params: Any) -> bytes:
        self.send(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **params}, id=777)
        return self.until('"id":777,"result"')

    def retype(self, text: str) -> None:
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def pause(self, seconds: float) -> None:
        """It goes on reading, as an editor would, until the answer to a request that it makes at the end."""
        Timer(seconds, lambda: self.send("$/paused", {}, id=3)).start()
        self.until("$/paused")

    def time_edit(self, others: list[str], random: Random) -> float:
        """From an edit of one puzzle among the others to the solver's diagnostic."""
        text = "".join([*others[:50], impossible_puzzle(random, self.version), *others[50:]])
        began, wanted = time.perf_counter(), f"exactly {100 + self.version:,} seconds"
        self.retype(text)
        self.until(wanted)
        return time.perf_counter() - began


class Page:
    """The preview of an editor's file. From now on the editor's own messages are thrown away."""

    def __init__(self, editor: Editor) -> None:
        editor.send("workspace/executeCommand", {"command": "maze.preview"}, id=2)
        self.address = urlsplit(json.loads(editor.until('"id":2,"result"'))["result"])
        self.connection, self.serial = HTTPConnection(self.address.netloc), 0
        Thread(target=discard, args=[os.dup(editor.replies.fileno())], daemon=True).start()

    def ask(self, **message: Any) -> Any:
        headers = {"Origin": f"http://{self.address.netloc}"}
        self.connection.request("POST", f"{self.address.path}ask", json.dumps(message), headers)
        return json.load(self.connection.getresponse())

    def next_view(self) -> Any:
        self.serial = self.ask(ask="news", after=self.serial)["serial"]
        return self.ask(ask="view", look="solution")["view"]


def lsp() -> Iterator[Row]:
    random = Random(1)
    others, took = [small_puzzle(random) for _ in range(99)], []
    with started("lsp") as (pid, requests, replies):
        editor = Editor(requests, replies)
        for serial in range(1, 10_001):
            took.append(editor.time_edit(others, random))
            if serial == 1000:
                early = resident(pid)
        yield (
            "Edit to the solver's diagnostic, in a file of 100 puzzles",
            f"median {duration(statistics.median(took))}",
            "",
            "",
        )
        yield "The server's memory after 1,000 and 10,000 edits", f"{early}, {resident(pid)}", "", ""


def workspace() -> Iterator[Row]:
    """Two servers take turns. The pauses let the check of the workspace run, so that each edit interrupts it."""
    random = Random(1)
    others = [small_puzzle(random) for _ in range(99)]
    with tempfile.TemporaryDirectory(prefix="maze") as name:
        full, empty = Path(name, "full"), Path(name, "empty")
        empty.mkdir()
        for number in range(10_000):
            (full / str(number // 100)).mkdir(parents=True, exist_ok=True)
            rows = shapes.judge_size(0.2, random)[0]
            (full / str(number // 100) / f"{number}.maze").write_text(maze_text(rows, "allow unsolvable", "time 9"))
        for work, rounds, edits in (("While 10,000 files are first checked", 20, 3), ("Once they are", 1, 100)):
            took: dict[Path, list[float]] = {full: [], empty: []}
            for folder in [full, empty] * rounds:
                with started("lsp") as (_, requests, replies):
                    editor = Editor(requests, replies, folder)
                    editor.time_edit(others, random)
                    for pause in [10.0] * (rounds == 1) + [0.2] * edits:
                        editor.pause(pause)
                        took[folder].append(editor.time_edit(others, random))
            among, alone = (statistics.median(took[folder]) for folder in (full, empty))
            figures = f"median {duration(among)}", f"An empty workspace: {duration(alone)}"
            yield f"{work}, edit to diagnostic", *figures, f"{among / alone:.2f} times as long"


def zip_keystrokes(random: Random) -> Iterator[Keystroke]:
    case = genres.planted("Zip", random, side=10)
    cells = " ".join(case["rows"]).split()
    numbered = sorted((place for place, cell in enumerate(cells) if cell != "."), key=lambda it: int(cells[it]))
    for blank in [place for inner in numbered[1:-1] for place in (inner, -1)]:
        typed = ["." if place == blank else cell for place, cell in enumerate(cells)]
        yield genres.case_text(case | {"rows": [" ".join(typed[row * 10 :][:10]) for row in range(10)]}), typed


def masyu_keystrokes(random: Random) -> Iterator[Keystroke]:
    whole = planting.planted("Masyu", 10, 100, random)
    for pearl in sorted(cell for cell, clue in whole.clues.items() if clue != "."):
        for puzzle in (replace(whole, clues=whole.clues | {pearl: "."}), whole):
            yield puzzle.text(), " ".join(puzzle.rows()).split()


def preview() -> Iterator[Row]:
    """Each keystroke takes a clue out of a minimal puzzle, which gives it more solutions, or puts it back."""
    for genre, keystrokes in (("Zip", zip_keystrokes), ("Masyu", masyu_keystrokes)):
        random = Random(1)
        times = previewed([keystroke for _ in range(3) for keystroke in keystrokes(random)])
        for work, took in zip(("its new picture", "the picture with its solution"), times):
            figures = f"median {duration(statistics.median(took))}, worst {duration(max(took))}"
            yield f"Keystroke in a 10×10 {genre} to {work}", figures, "", ""


def previewed(keystrokes: list[Keystroke]) -> tuple[list[float], list[float]]:
    """The seconds from each to its picture, and to the picture with its solution."""
    drawn, solved = [], []
    with started("lsp") as (_, requests, replies):
        editor = Editor(requests, replies)
        page = Page(editor)
        for text, typed in keystrokes:
            began, first = time.perf_counter(), None
            editor.retype(text)
            while True:
                view = page.next_view()
                if view and view["pictures"] and view["pictures"][0]["grid"]["cells"] == typed:
                    first = first or time.perf_counter() - began
                    if view["look"] == "solution":
                        break
            drawn.append(first)
            solved.append(time.perf_counter() - began)
            time.sleep(0.1)
    return drawn, solved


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
