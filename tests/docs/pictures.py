"""Remakes every picture of the manual from the real window.

    tests/gui/run pictures.py BUILD-FOLDER DOCS-FOLDER
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop import Desktop, Window, run, wait_for, xdotool

SCREEN = (0, 0, 1280, 800)
BUILD, DOCS = map(Path, sys.argv[1:])
APP, CLI = BUILD / "src/app/stillpoint", BUILD / "src/cli/stillpoint-cli"


@contextmanager
def picture(name: str, source: str, title: str, **environment: str) -> Iterator[Window]:
    """The window at the end of its run, as the block leaves it."""
    window = Window(APP, source, **environment)
    try:
        wait_for(lambda: title in window.title, source)
        window.activate("seek", 1.0)
        yield window
        xdotool("mousemove", 640, 0, "sleep", 1)
        window.settled_pixels(SCREEN)
        run("import", "-window", "root", "-strip", DOCS / "pictures" / f"{name}.png")
    finally:
        window.kill()


def take_all(folder: Path) -> None:
    with picture("window", "example:gamble-ball", "Gamble"):
        pass
    with picture("limits", "example:gamble-ball", "Gamble") as window:
        window.click("check box", "Constrain")
    with picture("model", "example:forest", "Forest") as window:
        window.activate("page", "model")
    with picture("descent", "example:set-box", "Box", ADW_DEBUG_COLOR_SCHEME="prefer-dark"):
        pass
    with picture("talk", "example:talk-td", "many limits") as window:
        window.activate("turn-scene", 2)
        window.activate("present")
        window.activate("seek", 1.0)
    run(
        *(CLI, "sweep", "example:quadratic-ten", "--set", "radius=none"),
        *("--vary", "alpha=0.001:1:32:log", "--vary", "eta=-1:0.95:32", "--size", "900x600"),
        *("-o", folder / "sweep.csv", "--figure", DOCS / "pictures/sweep.png"),
    )


if __name__ == "__main__":
    desktop = Desktop()
    try:
        take_all(Path(desktop.home.name))
    finally:
        desktop.close()
