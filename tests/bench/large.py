"""Times large MDPs in the command and in the real window.

    tests/gui/run tests/bench/large.py _build

The window's figures are the longest that its main loop kept a D-Bus call waiting.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gi.repository import Gio

from desktop import BUS_NAME, WINDOW_PATH, Desktop, Window, wait_for, xdotool
from screen import APP, CLI

SOURCES = ("grid,size=317", "grid,size=317,slip=0.2", "garnet,size=20000,branching=5")


def time_solve(cli: str, source: str) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([cli, "solve", source], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{time.perf_counter() - start:.1f} | {usage.ru_maxrss / 1024:.0f}"


def longest_wait(work: Callable[[], None]) -> str:
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    longest = 0.0
    with ThreadPoolExecutor() as pool:
        job = pool.submit(work)
        while not job.done():
            start = time.perf_counter()
            bus.call_sync(BUS_NAME, WINDOW_PATH, "org.gtk.Actions", "List", None, None, 0, -1, None)
            longest = max(longest, time.perf_counter() - start)
            time.sleep(0.005)
    job.result()
    return f"{1e3 * longest:.0f}"


def time_window(program: str, source: str) -> str:
    window = Window(program)
    window.click("page tab", "Model")
    left, top, _, _ = window.box(window.find("cell", "Reward, row 3"))

    def open_it() -> None:
        window.activate("open-source", source)
        wait_for(lambda: "Gamble" not in window.title, source)
        time.sleep(5)
        window.activate("seek", 0.0)

    def scroll() -> None:
        xdotool("mousemove", left + 25, top + 24, "click", "--repeat", 100, "--delay", 20, 5)

    def edit() -> None:
        xdotool("click", 1, "sleep", 0.3, "key", "7", "Return")
        wait_for(lambda: "•" in window.title, "the edit")
        xdotool("sleep", 3, "key", "ctrl+z", "sleep", 3)

    waits = [longest_wait(work) for work in (open_it, scroll, edit)]
    window.kill()
    return " | ".join(waits)


def main(build: str, *sources: str) -> None:
    program, cli = f"{build}/{APP}", f"{build}/{CLI}"
    desktop = Desktop()
    try:
        print("| model | solve, s | MB | opening, ms | scrolling, ms | an edit and its undo, ms |")
        print("|---|---|---|---|---|---|")
        for source in sources or [f"example:{name}" for name in SOURCES]:
            print(f"| `{source}` | {time_solve(cli, source)} | {time_window(program, source)} |")
    finally:
        desktop.close()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
