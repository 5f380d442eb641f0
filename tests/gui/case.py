"""What the tests of the real window share. Their first two arguments are the two programs."""

import json
import os
import re
import sys
import tempfile
import time
import unittest
from pathlib import Path

import accessible
from desktop import Desktop, Window, run, wait_for, xdotool

PROGRAM, CLI = (Path(sys.argv.pop(1)).resolve() for _ in range(2))


class WindowCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(Desktop().close)
        os.environ["ASAN_OPTIONS"] = "detect_leaks=0"  # GTK frees little at exit.

    def start(self, *arguments, **environment):
        self.window = Window(PROGRAM, *arguments, **environment)
        self.addCleanup(self.window.kill)
        return self.window

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def see(self, text):
        wait_for(lambda: self.window.has_label(text), repr(text))

    def see_gain(self, value):
        """Matches the whole number, so that "2" does not accept "2.4"."""
        pattern = re.compile(rf"The exact gain is {re.escape(value)}\.(?!\d)")
        wait_for(
            lambda: accessible.find(self.window.bus, lambda name, _: pattern.search(name)),
            f"the gain {value}",
        )

    def edit_reward(self):
        self.window.click("page tab", "Model")
        self.window.type_into("Reward, row 1", "17", role="cell")
        self.see_gain("1")

    def open_formula_form(self):
        window = self.start("example:quadratic")
        wait_for(lambda: "Quadratic" in window.title, "the example")
        window.click("page tab", "Model")
        window.click("page tab", "Formula")
        return window

    def pick(self, name, index):
        """From the list of that name, which must be on its first entry."""
        self.window.point_at(wait_for(lambda: self.window.find_list(name), name))
        xdotool("sleep", 0.2, "mousedown", 1, "sleep", 0.1, "mouseup", 1)
        time.sleep(0.3)
        self.window.key(*["Down"] * index, "Return")

    def plot(self, title):
        return self.window.box(self.window.find("image", title))

    def await_change(self, box, before):
        wait_for(lambda: self.window.pixels(box) != before, "the curves to change")

    def go_to_end(self):
        self.window.key("End")
        self.see("step 100\u202f000 of")

    def save_as(self, name):
        path = self.folder / name
        self.window.key("ctrl+shift+s")
        self.window.choose_file("Save Experiment", str(path))
        wait_for(path.exists, "the file")
        return path, json.loads(path.read_text())

    def make_german(self):
        """The environment of a German desktop."""
        run("localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8")
        return {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
