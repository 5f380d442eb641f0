"""The real window with the other programs of a desktop.

Usage: tests/gui/run test-desktop.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import os
import subprocess
import sys
import time
import unittest
from pathlib import Path

from case import PROGRAM, WindowCase
from desktop import run, wait_for, xdotool


class WithOtherPrograms(WindowCase):
    def start_script(self, name, *arguments):
        """Returns a function that gives the words which the script has printed so far."""
        log = self.folder / f"{name}.log"
        with log.open("w") as output:
            command = [sys.executable, Path(__file__).with_name(name), *arguments]
            process = subprocess.Popen(command, stdout=output)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return lambda: log.read_text().split()

    def test_closing_a_presenting_window_releases_the_inhibitor(self):
        read_log = self.start_script("mock-session-manager.py")
        wait_for(read_log, "the session manager")
        window = self.start()
        run(PROGRAM, "example:quadratic")
        window.await_dialog("^Quadratic")
        window.key("F5")
        wait_for(lambda: read_log() == ["ready", "1"], "the inhibitor")
        window.key("ctrl+w")
        wait_for(lambda: read_log() == ["ready", "1", "0"], "its release")
        self.assertIsNone(window.process.poll())

    def test_a_synthesized_motion_event_does_not_cancel_a_click(self):
        window = self.start(
            LD_PRELOAD=str(PROGRAM.parents[2] / "tests/mock-pointer-query.so"),
            ASAN_OPTIONS=os.environ["ASAN_OPTIONS"] + ":verify_asan_link_order=0",
        )
        self.assertIn("mock-pointer-query", Path(f"/proc/{window.process.pid}/maps").read_text())
        self.go_to_end()
        tab = window.find("page tab", "Compare")
        window.point_at(tab)

        # The new speed label causes a layout, whose motion event GDK then delivers after the press.
        time.sleep(0.3)
        window.activate("change-speed", -1)
        self.assertFalse(tab.is_selected())
        xdotool("sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mouseup", 1)
        wait_for(tab.is_selected, "the Compare page")

    def drop(self, action, form):
        """Returns what the source was told: "True" to delete its data, or "False"."""
        path = self.folder / f"{action}.csv"
        path.write_text("from,to,p\na,b,1\nb,a,1\n")
        read_log = self.start_script("drag-source.py", action, form, path)
        source = self.window.await_dialog(f"^Drag {action} {form}")
        xdotool("windowmove", "--sync", source, 100, 300)
        self.window.settled_pixels((100, 300, 120, 120))
        xdotool("mousemove", 160, 380, "mousedown", 1)
        for x in range(180, 800, 40):
            xdotool("mousemove", x, 380)
            time.sleep(0.1)
        xdotool("sleep", 0.5, "mouseup", 1)
        return wait_for(read_log, "the end of the drag")[0]

    def test_a_file_opens_with_any_drag_action(self):
        window = self.start()
        self.go_to_end()
        for action in ("COPY", "MOVE", "LINK"):
            self.drop(action, "file")
            wait_for(lambda: f"{action}.csv" in window.title, "the file")

    def test_text_is_copied_but_never_moved(self):
        window = self.start()
        self.go_to_end()
        self.assertEqual(self.drop("MOVE", "text"), "False")
        self.drop("COPY", "text")
        wait_for(lambda: "Pasted text" in window.title, "the text")


unittest.main(verbosity=2)
