"""A seeded random walk through the real window, in which any warning is fatal.

Usage: tests/gui/run walk.py PATH/TO/stillpoint ACTIONS [SEED]
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

from desktop import Desktop, Window, wait_for, xdotool

ROOT = Path(__file__).resolve().parents[2]
SOURCES = [f"example:{path.stem}" for path in sorted(ROOT.glob("data/examples/*.stillpoint"))]
SOURCES += [str(path) for path in sorted(ROOT.glob("tests/io/samples/*"))]
KEYS = "space Left Right Home End r n p s 1 2 Escape Delete Next Prior Tab ctrl+c".split()
ACTIONS = (
    "undo undo redo pin clear-pins add-scene set-scene-view remove-scene add-state new".split()
)
TYPED = ("0.5", "0", "-1", "1/3", "12", "1e50", "x", "")


class Walk:
    def __init__(self, program: str, seed: int) -> None:
        self.random = random.Random(seed)
        self.window = Window(program)
        self.exports = 0

    def place(self) -> tuple[int, int]:
        return self.random.randrange(20, 1260), self.random.randrange(60, 780)

    def click(self) -> None:
        xdotool("mousemove", *self.place(), "click", self.random.choice((1, 1, 1, 4, 5)))

    def drag(self) -> None:
        x, y = self.place()
        to = x + self.random.randrange(-15, 120), y + self.random.randrange(-15, 15)
        xdotool("mousemove", x, y, "mousedown", 1, "sleep", 0.02, "mousemove", *to, "sleep", 0.02)
        xdotool("mouseup", 1)

    def press(self) -> None:
        self.window.key(self.random.choice(KEYS))

    def edit(self) -> None:
        xdotool("mousemove", self.random.randrange(20, 340), self.place()[1], "click", 1)
        xdotool("type", "--", self.random.choice(TYPED) + "\n")

    def act(self) -> None:
        self.window.activate(self.random.choice(ACTIONS))

    def open(self) -> None:
        action = self.random.choice(("open-source", "open-source", "add-source"))
        self.window.activate(action, self.random.choice(SOURCES))
        time.sleep(0.2)

    def export(self) -> None:
        self.dismiss()
        self.window.activate("open-source", "example:gamble")
        time.sleep(1)
        self.dismiss()
        self.exports += 1
        self.window.activate("export")
        self.window.await_dialog("^Export$")
        wait_for(self.accept_export, "the file chooser")
        self.window.choose_file("Export Figure", f"{os.environ['HOME']}/{self.exports}.svg")
        time.sleep(0.5)

    def accept_export(self) -> str:
        """A click is lost if it comes while the dialog is still being laid out."""
        self.window.click("push button", "Export…")
        time.sleep(2)
        return ask("search", "--onlyvisible", "--name", "^Export Figure$")

    def dismiss(self) -> None:
        """Discards changes if asked, and closes any other dialog."""
        for _ in range(20):
            active = ask("getactivewindow")
            if active == self.window.id:
                return
            name = ask("getwindowname", active) if active else ""
            if name:
                self.window.key("alt+d" if name.startswith("Save Changes") else "alt+F4")
            time.sleep(0.2)

    def step(self) -> None:
        moves = (self.click, self.drag, self.press, self.edit, self.act, self.open, self.export)
        self.random.choices(moves, (80, 60, 60, 30, 50, 12, 1))[0]()
        assert self.window.process.poll() is None, "the program has ended"
        self.dismiss()

    def megabytes(self) -> int:
        pages = Path(f"/proc/{self.window.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE") // 10**6

    def close_in_mid_run(self) -> int:
        self.window.key("Escape", "Escape")
        self.window.activate("open-source", "example:garnet,size=2000")
        time.sleep(2)
        self.dismiss()
        self.window.activate("keep-going")
        time.sleep(0.5)
        return self.window.close()


def ask(*question: str) -> str:
    """A window may go while it is asked about."""
    return subprocess.run(["xdotool", *question], capture_output=True, text=True).stdout.strip()


def main(program: str, actions: str, seed: str = "1") -> int:
    program = os.path.abspath(program)
    desktop = Desktop()
    os.chdir(os.environ["HOME"])
    os.environ["ASAN_OPTIONS"] = "detect_leaks=0:quarantine_size_mb=32"
    walk = Walk(program, int(seed))
    try:
        for count in range(1, int(actions) + 1):
            walk.step()
            if count % 250 == 0:
                print(f"{count} actions, {walk.exports} exports: {walk.megabytes()} MB", flush=True)
        return walk.close_in_mid_run()
    finally:
        walk.window.kill()
        desktop.close()


sys.exit(main(*sys.argv[1:]))
