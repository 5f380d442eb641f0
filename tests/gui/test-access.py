"""The window for those who use a screen reader, a keyboard, a small screen or German.

Usage: tests/gui/run test-access.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import csv
import re
import unittest

import accessible
from case import CLI, WindowCase
from desktop import run, wait_for

CONTROLS = ("check box", "combo box", "page tab", "push button", "slider", "text")
PAGES = ("tune", "compare", "model", "theory", "talk")
SOURCES = ("example:forest", "example:quadratic", "example:operator-rotation")


class ForEveryone(WindowCase):
    def assert_all_named(self):
        """GTK names a widget after its type if it has no better name."""
        names = []

        def collect(name, node):
            if node.role() in CONTROLS and node.extents()[2] > 0:
                names.append(name)

        accessible.find(self.window.bus, collect)
        self.assertGreater(len(names), 20)
        self.assertEqual([n for n in names if re.fullmatch(r"((Gtk|Adw|Sp)[A-Z]\w+)?", n)], [])

    def visit_pages(self, **environment):
        window = self.start(**environment)
        for source in SOURCES:
            title = window.title
            window.activate("open-source", source)
            wait_for(lambda: window.title != title, source)
            window.activate("seek", 1.0)
            for page in PAGES:
                window.activate("page", page)
                window.settled_pixels((0, 0, 400, 400))
                yield window

    def test_every_control_has_a_name(self):
        for window in self.visit_pages():
            self.assert_all_named()
        for action, title in (("export", "^Export$"), ("examples", "^Examples$")):
            window.activate(action)
            window.await_dialog(title)
            self.assert_all_named()

    def test_german_fits_a_small_screen(self):
        for window in self.visit_pages(**self.make_german()):
            hints = run("xprop", "-id", window.id, "WM_NORMAL_HINTS").decode()
            width, height = re.search(r"minimum size: (\d+) by (\d+)", hints).groups()
            self.assertLessEqual(int(width), 1024)
            self.assertLessEqual(int(height), 640)
        window.find("push button", "Beispiele")

    def describe(self, title):
        return self.window.find("image", title).get("Accessible", "Description")

    def test_a_plot_describes_its_present_values(self):
        self.start()
        self.go_to_end()
        *_, last = csv.DictReader(run(CLI, "run", "example:gamble-ball").decode().splitlines())
        wanted = f"mean distance  {float(last['distance_mean']):.3g}\n"
        wait_for(lambda: wanted in self.describe("Residual and distance"), wanted)

    def test_a_plot_by_keyboard(self):
        window = self.start()
        self.go_to_end()
        window.key("2")
        plot = window.find("image", "Residual and distance")
        wait_for(lambda: plot.has_focus() or window.key("shift+Tab"), "Tab to reach the plot")
        box = window.box(plot)
        fitted = window.settled_pixels(box)
        for key in ("ctrl+plus", "ctrl+Left"):
            before = window.settled_pixels(box)
            window.key(key)
            self.await_change(box, before)
        window.key("ctrl+0")
        wait_for(lambda: window.pixels(box) == fitted, "the plot to fit again")
        window.key("shift+Left")
        self.await_change(box, fitted)

    def test_arrows_cross_the_gallery(self):
        window = self.start()
        window.key("ctrl+shift+o")
        window.await_dialog("^Examples$")
        first = window.find("push button", "Gamble, in a ball")
        wait_for(lambda: first.has_focus() or window.key("Tab"), "Tab to reach the first example")
        window.key("Down", "Down", "Down", "Up", "Return")
        wait_for(lambda: re.match("Corrected gradients|TD has many", window.title), "a talk")

    def test_the_shortcuts_are_listed(self):
        window = self.start()
        window.key("ctrl+question")
        window.await_dialog("^Keyboard Shortcuts$")
        self.see("Read Values")


unittest.main(verbosity=2)
