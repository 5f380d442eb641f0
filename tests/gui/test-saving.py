"""Saving and recovery in the real window.

Usage: tests/gui/run test-saving.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import json
import os
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from case import CLI, WindowCase
from desktop import DEADLINE, set_clipboard, wait_for, xdotool


class Saving(WindowCase):
    def wait_for_autosave(self, text):
        def is_written():
            documents = list(self.window.state_folder.glob("**/*.stillpoint"))
            files = documents + list(self.window.state_folder.glob("**/*.ini"))
            return documents and any(text in path.read_text() for path in files)

        wait_for(is_written, "the autosave")

    def restart(self):
        """Starts again on the same state directory, and stops at the recovery dialog."""
        window = self.start(XDG_STATE_HOME=str(self.window.state_folder))
        window.await_dialog("^Recover")
        return window

    def start_typing(self, role, name, text):
        self.window.click(role, name)
        self.window.key("ctrl+a")
        xdotool("type", "--", text)
        wait_for(lambda: self.window.text_of(name) == text, "the typing")

    def test_recovery_after_a_kill(self):
        window = self.start()
        self.edit_reward()
        window.type_into("Probability, row 1", "3/2", role="cell")
        self.see("the probabilities sum to 2, not 1")
        state = window.state_folder

        def kept():
            return list(state.glob("**/*.stillpoint"))

        wait_for(lambda: any("1.5, 17" in path.read_text() for path in kept()), "the autosave")
        window.kill()

        window = self.start(XDG_STATE_HOME=str(state))
        window.await_dialog("^Recover")
        window.key("Return")
        self.see("the probabilities sum to 2, not 1")
        self.assertEqual(len(kept()), 1)
        self.assertEqual(window.close(), 0)
        self.assertEqual(kept(), [])

    def test_a_file_changed_on_disk_is_kept(self):
        window = self.start()
        path, _ = self.save_as("mine.stillpoint")
        self.see("Saved")
        path.write_text("theirs")
        window.key("ctrl+s")
        window.await_dialog("Has Changed")
        self.assertEqual(path.read_text(), "theirs")
        window.key("alt+r")
        wait_for(lambda: path.read_text().startswith("{"), "the file to be replaced")

    def test_a_half_typed_edit_is_saved_or_asked_about(self):
        path = self.folder / "tide.stillpoint"
        path.write_bytes((Path(__file__).parents[1] / "io/format-1-mdp.stillpoint").read_bytes())
        window = self.start(path)
        wait_for(lambda: "Tide <b>" in window.title, "the file")
        window.click("page tab", "Model")
        window.click("cell", "Reward, row 1")
        window.key("8", "ctrl+s")
        self.see("Saved “tide.stillpoint”")
        window.key("9", "ctrl+q")
        self.see("Save Changes?")
        window.key("alt+d")
        self.assertEqual(window.process.wait(60), 0)
        self.assertEqual(json.loads(path.read_text())["model"]["transitions"][0][4], 8)

    def test_unfinished_edits_are_saved(self):
        path = self.folder / "half.stillpoint"
        window = self.start()
        window.click("page tab", "Model")
        window.type_into("Probability, row 1", "1/4", role="cell")
        window.key("ctrl+s")
        window.choose_file("Save Experiment", path)
        self.see("Saved")
        window.kill()

        window = self.start(path)
        self.see("the probabilities sum to 0.75, not 1")
        self.see("Stale: these plots")
        window.click("push button", "Revert")
        self.see_gain("0")

    def test_reopening_after_saving_shows_what_was_saved(self):
        window = self.start()
        path, _ = self.save_as("mine.stillpoint")
        self.see("Saved")
        self.edit_reward()
        window.activate("seek", 1.0)
        window.find("push button", "Play")
        window.activate("open-source", str(path))
        window.await_dialog("^Save Changes")
        window.key("Return")
        window.find("push button", "Pause")  # Only opening starts the playback again.
        self.see_gain("1")

    def test_pasting_over_a_changed_example_asks(self):
        window = self.start()
        window.key("n")
        wait_for(lambda: "•" in window.title, "the new seed")
        set_clipboard("from,to,p\na,b,1\nb,a,1\n")
        window.key("ctrl+v")
        window.await_dialog("^Save Changes")
        self.assertIn("Gamble", window.title)

    def test_an_invalid_formula_is_saved(self):
        window = self.open_formula_form()
        self.start_typing("text", "Formula", "x^4 + (y")
        path, saved = self.save_as("half.stillpoint")
        self.see("with its unfinished formula")
        self.assertEqual(saved["unfinished_formula"], "x^4 + (y")
        result = subprocess.run([CLI, "run", path], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        window.kill()

        window = self.start(path)
        wait_for(lambda: window.text_of("Formula") == "x^4 + (y", "the formula")
        window.type_into("Formula", "x^4 + y^2 + 5")
        self.see("found from many starts is 5")
        self.assertNotIn("unfinished_formula", self.save_as("whole.stillpoint")[1])

    def test_saving_does_not_hide_a_rejected_value(self):
        window = self.start()
        self.save_as("mine.stillpoint")
        self.see("Saved")
        self.start_typing("text", "Value of Noise σ²", "1e-")
        window.key("ctrl+s")
        self.see("  ·  Saved")
        self.assertTrue(window.has_label("sigma2 is “1e-”"))

    def test_an_uncommitted_formula_is_recovered(self):
        window = self.open_formula_form()
        self.start_typing("text", "Formula", "x^4 + (y")
        self.wait_for_autosave("x^4 + (y")
        window.kill()

        window = self.restart()
        self.see("“Quadratic")
        window.key("Return")
        wait_for(lambda: window.text_of("Formula") == "x^4 + (y", "the formula")

    def test_termination_keeps_the_name_and_a_half_typed_cell(self):
        window = self.start()
        path, _ = self.save_as("mine.stillpoint")
        self.see("Saved")
        self.edit_reward()
        self.start_typing("cell", "Reward, row 2", "3/")
        window.process.terminate()
        window.process.send_signal(signal.SIGHUP)
        self.assertIn(-window.process.wait(DEADLINE), (signal.SIGTERM, signal.SIGHUP))
        (autosave,) = window.state_folder.glob("**/*.stillpoint")
        written = time.strftime("%F %R", time.localtime(autosave.stat().st_mtime))

        window = self.restart()
        self.see(f"“mine.stillpoint” has unsaved changes from {written}.")
        window.key("Return")
        wait_for(lambda: window.text_of("Reward, row 2") == "3/", "the cell")
        window.await_dialog("– Stillpoint$")
        window.key("4", "ctrl+s")
        self.see("Saved “mine.stillpoint”")
        transitions = json.loads(path.read_text())["model"]["transitions"]
        self.assertEqual([transition[4] for transition in transitions[:2]], [17, 0.75])

    def test_termination_leaves_no_partial_movie(self):
        window = self.start(TMPDIR=str(self.folder))
        window.activate("export-plot", 1)
        window.await_dialog("^Export$")
        self.pick("Format", 4)
        window.click("push button", "Export…")
        window.choose_file("Export Movie", self.folder / "movie")
        wait_for(lambda: os.listdir(self.folder), "the temporary file")
        window.process.send_signal(signal.SIGINT)
        self.assertEqual(window.process.wait(DEADLINE), -signal.SIGINT)
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_file_size_limit_is_reported(self):
        """GTK warns that the limit also applies to its list of recent files."""
        window = self.start(G_DEBUG="fatal-criticals")
        path, _ = self.save_as("mine.stillpoint")
        self.see("Saved")
        before = path.read_bytes()
        resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (100, 100))
        window.key("n", "ctrl+s")
        window.await_dialog("^Cannot Save")
        self.assertEqual((os.listdir(self.folder), path.read_bytes()), ([path.name], before))


unittest.main(verbosity=2)
