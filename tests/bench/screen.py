"""What the benchmarks see of the real window: the screen's memory, and the probe's timings."""

import mmap
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from desktop import Desktop, Window, xdotool

APP, CLI, PROBE = "src/app/stillpoint", "src/cli/stillpoint-cli", "tests/bench/probe.so"
MOVES = 20


class Screen(Desktop):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(f"{width}x{height}")
        with open(Path(self.home.name, "Xvfb_screen0"), "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        first = len(self.memory) - 4 * width * height
        self.rows = [first + 4 * (width * y + width // 3) for y in range(130, height - 100, 6)]
        self.row_length = 4 * (width * 2 // 3 - 20)

    def look(self) -> bytes:
        """Every sixth row of the plots."""
        return b"".join(self.memory[row : row + self.row_length] for row in self.rows)

    def watch(self, quiet: float, longest: float) -> list[float]:
        """When the picture changed, until it has been still for `quiet` seconds."""
        start, seen, changes = time.perf_counter(), self.look(), [0.0]
        while (now := time.perf_counter() - start) < min(longest, changes[-1] + quiet):
            time.sleep(0.002)
            if (picture := self.look()) != seen:
                if len(changes) == 1 or now > changes[-1] + 0.008:  # Not the same copy going on.
                    changes.append(now)
                seen = picture
        return changes[1:]

    def time_answers(self, quiet: float, longest: float) -> list[list[float]]:
        """The changes after each of several presses of a key on the slider that has the focus."""
        answers = []
        for key in ["Left", "Right"] * (MOVES // 2):
            with subprocess.Popen(["xdotool", "key", "--delay", "0", key]):
                answers.append(self.watch(quiet, longest))
        return [changes for changes in answers if changes]


class ProbedWindow(Window):
    def __init__(self, build: Path, source: str | Path) -> None:
        self.log = Path(os.environ["HOME"], "probe")
        self.launched = time.monotonic()
        probe = {"LD_PRELOAD": str((build / PROBE).resolve()), "STILLPOINT_PROBE": str(self.log)}
        super().__init__(build / APP, source, **probe)

    def read(self, kind: str, since: float) -> list[tuple[float, float]]:
        # The probe may still be writing whatever follows the last newline.
        lines = [line.split() for line in self.log.read_text().split("\n")[:-1]]
        return [(float(at), float(ms)) for k, at, ms in lines if k == kind and float(at) > since]

    def during(self, work: Callable[[], object]) -> tuple[list[float], float, float]:
        """Each frame's drawing and the longest turn, in milliseconds, and the seconds in all."""
        began = time.monotonic()
        work()
        drawing, turns = ([ms for _, ms in self.read(k, began)] for k in ("drawing", "turn"))
        return drawing, max(turns, default=0), time.monotonic() - began

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def grab_slider(window: Window) -> tuple[int, int]:
    """Presses on the step exponent's slider, which acts under every method, at its handle."""
    slider = window.find("slider", "Step exponent")
    least, most, now = (slider.get("Value", f"{k}Value") for k in ("Minimum", "Maximum", "Current"))
    left, top, width, height = window.box(slider)
    x = left + 14 + round((width - 28) * min(max((now - least) / (most - least), 0.2), 0.8))
    xdotool("mousemove", x, top + height // 2, "mousedown", 1)
    return x, top + height // 2


def drag(x: int, y: int, seconds: float) -> subprocess.Popen:
    """Moves to and fro, a hundred times a second."""
    moves = [
        f"mousemove {x - 25 + abs((i + 25) % 100 - 50)} {y} sleep 0.01"
        for i in range(int(100 * seconds))
    ]
    return subprocess.Popen(["xdotool", *" ".join(moves).split()])


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1] if values[1:] else sum(values)
