"""Editing and presenting talks in the real window.

Usage: tests/gui/run test-talks.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import json
import unittest
from pathlib import Path

from case import CLI, WindowCase
from desktop import run, wait_for, xdotool

EXAMPLES = Path(__file__).parents[2] / "data/examples"


class Talks(WindowCase):
    def answer_keep_changes(self, key):
        self.window.await_dialog("^Keep Changes")
        self.window.key(key)
        wait_for(lambda: not self.window.has_label("Keep Changes"), "the dialog to close")
        self.window.await_dialog("– Stillpoint$")

    def open_talk(self, name):
        window = self.start(f"example:{name}")
        wait_for(lambda: "Gamble" not in window.title, "the talk")
        return window

    def test_paging_through_both_talks(self):
        for name in ("talk-td", "talk-descent"):
            scenes = json.loads((EXAMPLES / f"{name}.stillpoint").read_text())["talk"]["scenes"]
            window = self.start(f"example:{name}")
            wait_for(lambda: "Gamble" not in window.title, "the talk")
            window.key("F5")
            wait_for(lambda: "FULLSCREEN" in window.state, "full screen")
            pictures = set()
            for number, scene in enumerate(scenes, 1):
                self.see(f"{number}/{len(scenes)}")
                self.see(scene["description"])
                window.activate("seek", 1.0)
                pictures.add(window.settled_pixels((100, 200, 1000, 400)))
                if "sliders" in scene:  # Fiddling takes the focus, but not the clicker's keys.
                    xdotool("mousemove", 300, 772, "click", 1)
                window.key("Next")
            self.assertEqual(len(pictures), len(scenes))
            window.key("Prior", "Escape")
            self.answer_keep_changes("alt+d")
            self.assertNotIn("•", window.title)

            _, saved = self.save_as(f"{name}.stillpoint")
            self.assertEqual(list(saved), ["format", "talk"])
            for own, shipped in zip(saved["talk"]["scenes"], scenes, strict=True):
                self.assertEqual(own["settings"], shipped["settings"])
            self.assertEqual(window.close(), 0)

    def test_making_a_talk(self):
        window = self.start()
        self.go_to_end()
        window.click("page tab", "Talk")
        window.click("push button", "Add Scene")
        window.click("push button", "Add Scene")
        window.type_into("Title", "<b> & second")
        self.see("2. <b> & second")
        window.activate("new-seed")
        window.click("push button", "Move Scene Up")
        self.see("1. <b> & second")
        window.click("push button", "Delete Scene")
        self.see("1. Gamble")
        window.key("ctrl+z")
        _, saved = self.save_as("talk.stillpoint")
        second, first = saved["talk"]["scenes"]
        self.assertEqual((second["title"], first["playhead"]), ("<b> & second", 100000))
        self.assertEqual(("seed" in second["settings"], "seed" in first["settings"]), (True, False))

        window.activate("add-source", "example:quadratic")
        self.see("2. Quadratic")
        window.activate("add-source", "example:talk-td")
        self.see("12. Gamble")

    def test_a_scene_keeps_an_enlarged_plot(self):
        window = self.start()
        window.key("3", "alt+5")
        window.click("push button", "Add Scene")
        (scene,) = self.save_as("one.stillpoint")[1]["talk"]["scenes"]
        self.assertEqual((scene["tiles"], scene["plots"][0]), (1, "offset"))

    def test_a_caption_takes_spaces_and_is_undone_alone(self):
        window = self.start()
        window.click("page tab", "Talk")
        window.type_into("Title", "Mine")
        window.click("text", "Caption")
        window.key("ctrl+a")
        xdotool("type", "one two")
        wait_for(lambda: window.text_of("Caption") == "one two", "the caption")
        window.activate("undo")
        wait_for(lambda: "one two" not in window.text_of("Caption"), "the old caption")
        self.assertEqual(window.text_of("Title"), "Mine")

    def test_edits_belong_to_the_selected_scene(self):
        window = self.open_talk("talk-td")
        shipped = json.loads((EXAMPLES / "talk-td.stillpoint").read_text())["talk"]["scenes"]
        window.type_into("Value of Noise σ²", "3")
        window.activate("pin")
        self.edit_reward()
        window.activate("turn-scene", 1)
        self.see_gain("0")
        window.activate("turn-scene", -1)
        self.see_gain("1")
        window.activate("turn-scene", 1)
        self.see_gain("0")
        window.click("page tab", "Talk")  # The cell that had the focus is gone.

        scenes = self.save_as("talk.stillpoint")[1]["talk"]["scenes"]
        self.assertEqual(len(scenes), len(shipped))
        self.assertEqual([s["model"]["transitions"][0][4] for s in scenes[:2]], [17, 5])
        self.assertEqual((scenes[0]["settings"]["sigma2"], len(scenes[0]["pins"])), (3, 1))

    def test_a_scene_can_be_left_unfinished(self):
        window = self.open_talk("talk-td")
        window.click("page tab", "Model")
        window.type_into("Probability, row 1", "1/4", role="cell")
        window.activate("turn-scene", 1)
        self.see_gain("0")
        path, _ = self.save_as("talk.stillpoint")
        window.kill()

        window = self.start(path)
        wait_for(lambda: "Gamble" not in window.title, "the talk")
        window.activate("turn-scene", -1)
        self.see("the probabilities sum to 0.75, not 1")

    def test_start_view_is_set(self):
        window = self.start()
        window.click("page tab", "Talk")
        window.click("push button", "Add Scene")
        self.see("It plays from its start")
        self.go_to_end()
        window.click("push button", "Set Start View")
        self.see("paused at step 100\u202f000")

    def test_changes_while_presenting_can_be_kept(self):
        window = self.open_talk("talk-td")
        window.key("F5")
        self.see("1/9")
        window.key("n", "Next")
        self.see("2/9")
        window.key("Escape")
        self.answer_keep_changes("Return")
        scenes = self.save_as("talk.stillpoint")[1]["talk"]["scenes"]
        self.assertEqual(["seed" in scene["settings"] for scene in scenes[:2]], [True, False])

    def test_a_formula_that_is_being_typed_belongs_to_its_scene(self):
        window = self.open_talk("talk-descent")
        for formula, actions in (("x^4 + y^2", ["present"] * 2), ("x^4 + y^4", ["add-scene"])):
            window.activate("edit-formula")
            wait_for(lambda: window.find("text", "Formula").has_focus(), "the entry")
            window.key("ctrl+a")
            xdotool("type", formula)
            wait_for(lambda: window.text_of("Formula") == formula, "the typing")
            for action in actions:
                window.activate(action)
                wait_for(lambda: "•" in window.title, "the edit")
            self.assertFalse(window.has_label("Keep Changes"))
        scenes = self.save_as("talk.stillpoint")[1]["talk"]["scenes"]
        self.assertEqual(scenes[1]["model"], {"scene": 1})
        self.assertEqual(scenes[0]["model"]["formula"], "x^4 + y^4")

    def test_the_model_page_follows_the_scene(self):
        window = self.open_talk("talk-descent")
        window.click("page tab", "Model")
        for number in (2, 3, 9, 8, 1):
            solution = json.loads(run(CLI, "solve", "example:talk-descent", "--scene", number))
            window.activate("scene", number - 1)
            self.see(f"in dimension {solution['dimension']}")
            if solution["mu"] is not None:
                self.see(f"μ = {solution['mu']:.5g} to L = {solution['L']:.5g}")
        self.assertEqual(window.close(), 0)


unittest.main(verbosity=2)
