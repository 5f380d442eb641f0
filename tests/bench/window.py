"""Times the real window under Xvfb.

    tests/gui/run tests/bench/window.py _build [SOURCE ...]

With no source it takes every example. docs/performance.md says what the columns are.
"""

import json
import math
import subprocess
import sys
import time
from pathlib import Path

from desktop import xdotool
from screen import CLI, ProbedWindow, Screen, drag, grab_slider, p95

SECONDS = 1.5
HEADINGS = (
    "source | launch, ms | first curves, ms | complete, ms | playback, /s | drag, /s"
    " | drawing in playback, ms | in a drag, ms | longest turn, ms | MB"
)


def move(window: ProbedWindow) -> list[tuple[list[float], float, float]]:
    """For playback near its end, where there is most to draw, and then for a drag."""
    window.activate("seek", 0.85)
    window.activate("play")
    playback = window.during(lambda: time.sleep(SECONDS))
    window.activate("seek", 1.0)
    x, y = grab_slider(window)
    dragging = window.during(lambda: drag(x, y, SECONDS).wait())
    xdotool("mouseup", 1)
    return [playback, dragging]


def measure(window: ProbedWindow, screen: Screen, is_long: bool) -> list[float]:
    time.sleep(0.5)
    launch = 1e3 * (next(at for at, ms in window.read("drawing", 0) if ms > 1) - window.launched)
    usual = move(window)
    screen.watch(0.3, 2)
    answers = screen.time_answers(0.2, 0.3 if is_long else 10)
    first, last = (1e3 * p95([changes[end] for changes in answers]) for end in (0, -1))

    xdotool(
        "windowsize", "--sync", window.id, 1600, 900, "windowmove", window.id, 0, 0, "sleep", 0.3
    )
    large = move(window)
    return [
        *(launch, first, math.nan if is_long else last),
        *(len(drawing) / seconds for drawing, _, seconds in usual),
        *(p95(drawing) for drawing, _, _ in large),
        max(turn for _, turn, _ in usual + large),
        window.peak_megabytes(),
    ]


def list_sources(build: Path, folder: Path) -> dict[str, str | Path]:
    lines = subprocess.check_output([build / CLI, "examples"], text=True).splitlines()
    sources: dict[str, str | Path] = {n: f"example:{n}" for n, *_ in map(str.split, lines)}
    document = json.loads(
        (Path(__file__).parents[2] / "data/examples/gamble.stillpoint").read_text()
    )
    for steps in ("1e6", "1e10"):
        document["settings"] |= {"steps": float(steps), "runs": 8}
        sources[f"gamble, 8 runs of {steps}"] = path = folder / f"{steps}.stillpoint"
        path.write_text(json.dumps(document))
    return sources


def main(build: str, *sources: str) -> None:
    screen = Screen(1600, 900)
    try:
        print(f"| {HEADINGS} |\n" + "|---" * 10 + "|")
        named = {s: s for s in sources} or list_sources(Path(build), Path(screen.home.name))
        for name, source in named.items():
            window = ProbedWindow(Path(build), source)
            figures = measure(window, screen, name.endswith("1e10"))
            window.kill()
            print(f"| {name} |", " | ".join(f"{figure:.0f}" for figure in figures), "|", flush=True)
    finally:
        screen.close()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
