"""Times a 32×32 sweep of α and η on the quadratic in ten dimensions, in the real window.

    tests/gui/run tests/bench/sweep.py _build

It prints the time from the click to the first coloured cells on screen and to the last change, and
then how the sliders answer while a long sweep runs.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from desktop import Window, wait_for, xdotool
from screen import APP, Screen, grab_slider, p95

EXAMPLE = Path(__file__).parents[2] / "data/examples/quadratic-ten.stillpoint"


def start(program: Path, folder: Path, steps: float, plots: list[str]) -> Window:
    document = json.loads(EXAMPLE.read_text())
    document["settings"].update(steps=2000, runs=64)
    vary = ["alpha=0.001:1:32:log", "eta=-1:0.95:32"]
    sweep = {"vary": vary, "settings": {**document["settings"], "steps": steps}}
    path = folder / "sweep.stillpoint"
    path.write_text(json.dumps({**document, "title": "Timed", "plots": plots, "sweep": sweep}))
    window = Window(program, path)
    wait_for(lambda: "Timed" in window.title, "the file")
    return window


def await_cells(screen: Screen, before: bytes) -> None:
    """The middle of the map is grey until it has a value, and then coarser than it was."""
    while (row := read_middle(screen)) == before or abs(row[0] - row[1]) < 8:
        time.sleep(0.001)


def read_middle(screen: Screen) -> bytes:
    middle = screen.rows[27] + 2536
    return screen.memory[middle : middle + 400]


def main(build: str) -> None:
    screen = Screen(1280, 800)
    program, folder = Path(build, APP), Path(screen.home.name)
    try:
        window = start(program, folder, 2000, ["iterates", "sweep"])
        window.activate("seek", 1.0)
        window.click("page tab", "Compare")
        first, last = [], []
        for _ in range(7):
            screen.watch(1, 30)
            window.point_at(window.find("push button", "Run Sweep"))
            before, began = read_middle(screen), time.perf_counter()
            with subprocess.Popen(["xdotool", "click", "1"]):
                await_cells(screen, before)
                first.append(time.perf_counter() - began)
            waited = time.perf_counter() - began
            last.append(waited + screen.watch(1, 30)[-1])
        print(f"Sweep: first cells in {1e3 * p95(first):.0f} ms, all in {1e3 * p95(last):.0f} ms.")
        window.kill()

        window = start(program, folder, 1e6, ["iterates", "sq_error", "residual", "gap"])
        window.activate("seek", 1.0)
        grab_slider(window)
        xdotool("mouseup", 1, "sleep", 1)
        answers = [changes[-1] for changes in screen.time_answers(0.25, 10)]
        print(f"During a long sweep, a slider answers in {1e3 * p95(answers):.0f} ms.")
        window.kill()
    finally:
        screen.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
