"""The real window, with a real pointer and keyboard.

Usage: tests/gui/run test-window.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import json
import os
import time
import unittest

from case import CLI, WindowCase
from desktop import run, set_clipboard, wait_for, xdotool

SLIDERS = ("Step exponent b", "Alignment η", "Noise σ²", "Radius R")


class InTheWindow(WindowCase):
    def test_each_slider_reshapes_the_curves_while_dragged(self):
        window = self.start()
        self.assertIn("Gamble, in a ball", window.title)
        window.find("push button", "Pause")
        self.go_to_end()
        box = self.plot("Residual and distance")

        for name in SLIDERS:
            slider = window.find("slider", name)
            window.point_at(slider, 0.3)
            xdotool("mousedown", 1)
            value, before = window.value_of(name), window.settled_pixels(box)
            window.point_at(slider, 0.55)
            self.await_change(box, before)
            xdotool("mouseup", 1)
            self.assertGreater(window.value_of(name), value)
            self.assertEqual(float(window.text_of(f"Value of {name}")), window.value_of(name))
        self.assertEqual(window.close(), 0)

    def test_pins(self):
        window = self.start("example:quadratic")
        wait_for(lambda: "Quadratic" in window.title, "the example")
        window.key("End", "p")
        window.type_into("Value of Alignment η", "0.75")
        window.click("page tab", "Compare")
        window.click("push button", "Compare Each Method")
        self.see("Heavy ball")
        box = self.plot("Squared error")
        before = window.settled_pixels(box)
        window.activate("toggle-pin", 2)
        self.await_change(box, before)

        (self.folder / "mine.csv").write_text("step;a;b\n1;0,5;1,5\n100;0,25;0,75\n")
        window.click("push button", "Overlay")
        window.choose_file("Overlay Results", str(self.folder / "mine.csv"))
        self.see("Read 2 runs")
        window.click("push button", "Restore These Settings")
        window.click("push button", "Remove Pin")
        _, saved = self.save_as("pins.stillpoint")
        *runs, overlay = saved["pins"]
        self.assertNotEqual(saved["settings"].get("eta"), 0.75)
        self.assertEqual([p["settings"]["method"] for p in runs], ["sgd", "gd", "heavy-ball"])
        self.assertEqual([p.get("hidden") for p in runs], [None, True, None])
        self.assertEqual(overlay["overlay"]["sq_error_mean"], [1, 0.5])

    def test_sweep_and_find_best(self):
        window = self.start()
        window.click("page tab", "Compare")
        window.click("push button", "Run Sweep")
        window.point_at(window.find("image", "Sweep"), 0.952, 0.6)
        window.settled_pixels(self.plot("Curves of the sweep"))
        xdotool("click", 1)
        window.click("page tab", "Tune")
        wait_for(lambda: window.value_of("Step exponent b") == 1, "the point to be adopted")

        window.click("page tab", "Compare")
        window.click("push button", "Find Best")
        self.see("On a fresh seed")
        window.activate("adopt-best")
        path, saved = self.save_as("sweep.stillpoint")
        self.see(f"b = {saved['settings']['b']}\n")
        self.assertEqual(saved["sweep"]["vary"], ["b=0.2:1:17"])
        run(CLI, "plot", path, "--plot", "sweep", "-o", self.folder / "sweep.png")

    def test_steer_and_keep_going(self):
        window = self.start()
        window.key("Home", "Right", "Right", "Right", "s")
        self.see("step 3 of")
        window.type_into("Value of Noise σ²", "9")
        self.see("σ² = 9 after step 3")
        window.activate("step", -1)
        wait_for(lambda: window.value_of("Noise σ²") == 0, "the slider to follow the playhead")
        window.click("push button", "Keep Going")
        self.see("of 1\u202f000\u202f000")
        _, saved = self.save_as("steered.stillpoint")
        self.assertEqual((saved["settings"]["sigma2@3"], saved["settings"]["steps"]), (9, 1e6))
        window.click("push button", "Remove Change")
        wait_for(lambda: not window.has_label("after step 3"), "the change to go")

    def test_row_of_the_papers_tables_opens(self):
        window = self.start()
        window.activate("tables")
        window.await_dialog("Tables$")
        for table in (1, 2, 3, 4, 5, 7, 8, 9):
            window.find("push button", f"Open Row 1 of Table {table}")
        window.click("push button", "Open Row 2 of Table 1")
        wait_for(lambda: "Table 1" in window.title, "the row to open")

    def test_playback_by_keyboard_and_mouse(self):
        window = self.start()
        box = self.plot("Offset along the line")
        window.key("Home")
        self.see("step 0 of")
        window.key("Right", "Right", "Right", "Left")
        self.see("step 2 of")
        window.click("push button", "Step Forward")
        self.see("step 3 of")
        window.click("slider", "Timeline")
        wait_for(lambda: 0.45 < window.value_of("Timeline") < 0.55, "the playhead to move")

        self.go_to_end()
        first = window.settled_pixels(box)
        window.key("r")
        self.await_change(box, first)
        window.key("bracketright", "bracketright", "bracketright")
        self.see("8×")
        window.find("push button", "Play")
        self.assertTrue(window.settled_pixels(box) == first, "the same seed gives the same picture")

        window.key("n")
        self.await_change(box, first)
        window.key("bracketleft", "bracketleft", "bracketleft", "bracketleft", "space")
        window.click("push button", "Pause")
        window.find("push button", "Play")
        self.assertEqual(window.close(), 0)

    def test_paused_it_rests_even_in_an_endless_run(self):
        window = self.start()
        window.click("push button", "More")
        window.type_into("Value of Steps", "1e12")
        window.activate("seek", 0.0)

        def rests():
            before = window.cpu_seconds()
            time.sleep(1)
            return window.cpu_seconds() == before

        wait_for(rests, "a second without any work")
        self.assertEqual(window.close(), 0)

    def export(self, name, chooser="Export Figure"):
        self.window.await_dialog("^Export$")
        self.window.click("push button", "Export…")
        self.window.choose_file(chooser, self.folder / name)

    def test_export_is_what_the_command_draws(self):
        window = self.start()
        self.go_to_end()
        window.key("ctrl+e")
        self.export("window")
        self.see("Exported “window.png”")
        run(CLI, "plot", "example:gamble-ball", "-o", self.folder / "command.png")
        pictures = [(self.folder / name).read_bytes() for name in ("window.png", "command.png")]
        self.assertTrue(pictures[0] == pictures[1])

        window.activate("export-plot", 2)
        window.await_dialog("^Export$")
        preview = window.box(window.find("image", "Preview"))
        before = window.settled_pixels(preview)
        window.click("text", "Figure Title")
        window.key("ctrl+a")
        xdotool("type", "a < b")
        self.await_change(preview, before)
        self.pick("Size", 2)
        self.see("85 × 68 mm")
        self.export("offset.pdf")
        self.see("Exported “offset.pdf”")
        options = ("--plot", "offset", "--size", "single-column", "--title", "a < b")
        run(CLI, "plot", "example:gamble-ball", *options, "-o", self.folder / "same.pdf")
        pictures = [(self.folder / name).read_bytes() for name in ("offset.pdf", "same.pdf")]
        self.assertTrue(pictures[0] == pictures[1])

        window.await_dialog("– Stillpoint$")
        window.key("2", "ctrl+e")
        self.export("window")
        self.see("Replace File?")
        window.key("alt+r")
        self.see("Exported “window.png”")
        alone = ("--plot", "convergence", "--size", "single-column", "-o", self.folder / "1.png")
        run(CLI, "plot", "example:gamble-ball", *alone)
        self.assertTrue(alone[-1].read_bytes() == (self.folder / "window.png").read_bytes())

    def test_movie_is_made_or_cancelled(self):
        window = self.start()
        window.activate("export-plot", 1)
        window.await_dialog("^Export$")
        self.pick("Format", 4)
        self.export("never", "Export Movie")
        self.see("Making the movie")
        window.click("push button", "Cancel")

        window.activate("export-plot", 1)
        window.await_dialog("^Export$")
        window.type_into("Seconds", "1")
        window.choose_file("Export Movie", self.folder / "short")
        self.see("Exported “short.mp4”")
        self.assertEqual(os.listdir(self.folder), ["short.mp4"])

    def test_copy(self):
        window = self.start()
        self.go_to_end()
        window.point_at(window.find("image", "Offset along the line"))
        window.key("ctrl+c")
        self.see("Copied as an image")
        run(CLI, "plot", "example:gamble-ball", "--plot", "offset", "-o", self.folder / "same.png")
        copied = run("xclip", "-selection", "clipboard", "-t", "image/png", "-o")
        self.assertTrue(copied == (self.folder / "same.png").read_bytes())

    def test_a_pasted_table_is_mended_and_exported(self):
        window = self.start()
        set_clipboard("state,next,p,reward,done\na,b,2,0,false\nb,b,1,6,true\n")
        window.key("ctrl+v")
        window.await_dialog("^Cannot Open")
        window.key("alt+n")
        window.await_dialog("^Where Do Episodes")
        window.type_into("Start states", "a")
        self.see("Each episode restarts in 1 state")
        path = self.folder / "list.csv"
        window.activate("export-list")
        window.choose_file("Export Transition List", path)
        wait_for(path.exists, "the list")
        self.assertEqual(json.loads(run(CLI, "solve", path, "--start", "a"))["gain"], 3)

    def test_an_absorbing_chain_is_offered_restarts(self):
        window = self.start()
        set_clipboard("from,to,p,reward\na,a,0.5,1\na,d,0.5,1\nd,d,1,0\n")
        window.key("ctrl+v")
        window.await_dialog("^Restart After Absorption")
        window.key("alt+r")
        window.await_dialog("^Where Do Episodes")
        window.type_into("Start states", "a")
        self.see("Each episode restarts in 1 state")

    def test_entries_take_either_decimal_mark(self):
        window = self.start(**self.make_german(), LANGUAGE="en")
        for typed, value in (("0,75", 0.75), ("0.625", 0.625)):
            window.type_into(f"Value of {SLIDERS[0]}", typed)
            wait_for(lambda: window.value_of(SLIDERS[0]) == value, typed)
        self.assertEqual(window.text_of(f"Value of {SLIDERS[0]}"), "0,625")
        self.assertEqual(self.save_as("comma.stillpoint")[1]["settings"]["b"], 0.625)

    def test_edit_the_model_save_and_reopen(self):
        window = self.start()
        self.go_to_end()
        window.click("page tab", "Model")
        self.see_gain("0")
        box = self.plot("Residual and distance")
        before = window.settled_pixels(box)

        window.type_into("Reward, row 1", "17", role="cell")
        self.see_gain("1")
        self.await_change(box, before)
        window.type_into("Probability, row 1", "3/2", role="cell")
        self.see("the probabilities sum to 2, not 1")
        window.click("push button", "Normalize")
        self.see_gain("1.5278")  # 55/36

        path = self.folder / "mine.stillpoint"
        window.key("ctrl+q")
        self.see("Save Changes?")
        window.key("Return")
        window.choose_file("Save Experiment", path)
        self.assertEqual(window.process.wait(60), 0)
        self.assertEqual(json.loads(path.read_text())["model"]["transitions"][0][3:], [0.75, 17])

        window = self.start(path)
        window.click("page tab", "Model")
        self.see_gain("1.5278")
        self.assertEqual(window.close(), 0)

    def test_an_update_leaves_typing_alone(self):
        window = self.start()
        window.click("text", "Value of Alignment η")
        window.key("ctrl+a", "0", "period", "2")
        wait_for(lambda: window.text_of("Value of Alignment η") == "0.2", "the typing")
        window.activate("new-seed")
        window.key("5", "Return")
        wait_for(lambda: window.value_of("Alignment η") == 0.25, "the whole number")

    def test_the_table_by_keyboard(self):
        window = self.start()
        window.click("page tab", "Model")
        window.click("cell", "Reward, row 1")
        window.key("7", "7", "Escape")
        self.assertEqual(window.text_of("Reward, row 1"), "5")

        # The reward of row 2 goes up by 12, and the row added below it is then taken out again.
        window.click("cell", "Reward, row 1")
        window.key("Down", "1", "7", "alt+a")
        window.find("cell", "Reward, row 13")
        self.assertEqual(window.text_of("To, row 3"), "rich")
        window.key("alt+r")
        wait_for(lambda: not window.has_label("row 13"), "the row to go")
        self.see_gain("1")

    def drag(self, start, end):
        xdotool("mousemove", *start, "mousedown", 1)
        for share in (0.3, 0.7, 1):
            xdotool("mousemove", *(round(a + share * (b - a)) for a, b in zip(start, end)))
            time.sleep(0.05)
        xdotool("mouseup", 1)

    def await_rows(self, count):
        self.window.find("cell", f"Reward, row {count}")
        wait_for(lambda: not self.window.has_label(f"row {count + 1}"), f"only {count} rows")

    def test_draw_a_model_run_it_undo_and_redo(self):
        window = self.start()
        window.key("ctrl+n")
        self.see("State “A”: no transition leaves it")
        left, top, width, height = self.plot("Graph")
        a = (left + width // 2, top + height // 2)
        b, c = (a[0] - 110, a[1] - 160), (a[0] + 110, a[1] - 160)

        xdotool("mousemove", *b, "click", "--repeat", 2, "--delay", 50, 1)
        self.see("1 more problem")
        self.drag(a, b)
        self.await_rows(1)
        self.drag((b[0] + 33, b[1]), c)
        self.await_rows(2)
        self.drag(c, a)
        self.see("irreducible, with period 3")

        xdotool("mousemove", a[0], b[1], "click", 1)
        window.type_into("Reward", "6")
        self.see_gain("2")
        self.drag(c, b)
        self.see("irreducible and aperiodic")
        self.see_gain("2.4")
        self.go_to_end()
        box = self.plot("Residual and distance")
        drawn = window.settled_pixels(box)

        window.key("ctrl+z")
        self.see_gain("2")
        self.await_change(box, drawn)
        window.key(*["ctrl+z"] * 2)
        self.see("State “C”: no transition leaves it")
        self.see("Stale:")
        window.key(*["ctrl+shift+z"] * 3)
        self.see_gain("2.4")
        wait_for(lambda: window.pixels(box) == drawn, "the same curves again")

        path = self.folder / "drawn.stillpoint"
        window.key("ctrl+s")
        window.choose_file("Save Experiment", path)
        self.see("Saved")
        self.assertAlmostEqual(json.loads(run(CLI, "solve", path))["gain"], 2.4)
        self.assertEqual(len(json.loads(path.read_text())["model"]["positions"]), 3)

    def test_a_click_selects_the_cell_that_enter_moved_to(self):
        window = self.start()
        window.click("page tab", "Model")
        window.type_into("Reward, row 1", "4", role="cell")
        window.click("cell", "Reward, row 2")
        window.key("7", "Return")
        wait_for(lambda: window.text_of("Reward, row 2") == "7", "the number to be replaced")

    def test_one_drag_is_one_undo(self):
        window = self.start()
        left, top, width, height = window.box(window.find("slider", "Noise σ²"))
        self.drag((left + 20, top + height // 2), (left + width // 2, top + height // 2))
        wait_for(lambda: window.value_of("Noise σ²") > 0, "the slider to move")
        window.key("ctrl+z")
        wait_for(lambda: window.value_of("Noise σ²") == 0, "the whole drag to be undone")

    def test_gallery_presets_and_clipboard(self):
        window = self.start()
        window.click("push button", "Examples")
        window.await_dialog("^Examples$")
        window.click("push button", "Forest")
        wait_for(lambda: "Forest" in window.title, "the example")
        xdotool("windowactivate", "--sync", window.id)
        window.click("page tab", "Model")
        window.activate("model-table", 3)
        window.click("push button", "Optimal")
        self.see("The exact gain is 3.24. No policy earns more.")

        window.click("push button", "Copy")
        window.click("push button", "Uniform")
        self.see("An optimal policy earns 3.24.")
        window.click("push button", "Paste")
        self.see_gain("3.24")

    def test_type_a_formula(self):
        window = self.open_formula_form()
        window.type_into("Formula", "x^4 + foo")
        self.see("Character 7, “foo”")
        window.type_into("Formula", "(x^2 - 1)^2 + y^2 + 3")
        self.see("found from many starts is 3, at 2 points")
        window.type_into("Formula", "x^3 + y^2")
        self.see("Added a constraint")
        window.key("ctrl+z", "ctrl+z")
        self.see("The quadratic")
        self.assertIn("Quadratic", window.title)

    def test_a_new_formula_is_ready_to_type_over(self):
        window = self.start()
        window.key("ctrl+shift+n")
        self.see("found from many starts is 0, at 2 points")
        xdotool("type", "(x - 1)^2 + y^4 + 7")
        window.key("Return")
        self.see("found from many starts is 7")
        self.assertEqual(self.save_as("own.stillpoint")[1]["model"]["start"], [0.2, 1.5])

    def test_generate_and_edit_a_quadratic(self):
        window = self.start("example:set-box")
        wait_for(lambda: "Box" in window.title, "the example")
        window.click("page tab", "Model")
        window.type_into("Condition κ", "200")
        self.see("in dimension 10, with curvature from μ = 0.5 to L = 100")
        self.see("α is now 1/L")
        window.key("ctrl+z")
        self.see("in dimension 2")
        window.click("push button", "Matrices")
        window.type_into("Matrix A, row 2", "0", role="cell")
        self.see("from μ = 2 to L = 3")

    def test_undo_takes_back_a_model_that_is_still_being_built(self):
        window = self.start("example:quadratic")
        wait_for(lambda: "Quadratic" in window.title, "the example")
        window.click("page tab", "Model")
        window.click("text", "Dimension n")
        window.key("ctrl+a", "8", "0", "0", "Return", "ctrl+z")
        self.assertEqual(len(self.save_as("undone.stillpoint")[1]["model"]["start"]), 2)

    def test_a_matrix_is_pasted(self):
        window = self.start("example:quadratic")
        wait_for(lambda: "Quadratic" in window.title, "the example")
        window.click("page tab", "Model")
        set_clipboard("1\t2\t3\n4\t5\t6\n")
        window.click("push button", "Paste Matrix")
        self.see("2 by 3 cells, but a matrix must be square")
        set_clipboard("3\t1\t\n1\t3\t\n\t\t5\n")
        window.click("push button", "Paste Matrix")
        self.see("in dimension 3, with curvature from μ = 2 to L = 5")

    def test_a_map_is_pasted(self):
        window = self.start("example:operator-rotation")
        wait_for(lambda: "spirals" in window.title, "the example")
        window.click("page tab", "Model")
        set_clipboard("1\t2\n")
        window.click("push button", "Paste Map")
        self.see("1 by 2 cells, but a map has 2 rows of 2 or 3")
        set_clipboard("0\t0.5\t7\n0.25\t0\t8\n")
        window.click("push button", "Paste Map")
        wait_for(lambda: "•" in window.title, "the new map")
        _, added = self.save_as("maps.stillpoint")[1]["model"]["maps"]
        self.assertEqual(added, {"matrix": [[0, 0.5], [0.25, 0]], "vector": [7, 8]})

    def find_colour(self, box, is_wanted):
        """The screen positions of the pixels of a colour, below the plot's legend."""
        left, top, width, _ = box
        data = self.window.settled_pixels(box)
        pixels = enumerate(zip(data[::3], data[1::3], data[2::3]))
        found = [(i % width, i // width) for i, rgb in pixels if is_wanted(rgb)]
        return [(left + x, top + y) for x, y in found if y > 90]

    def test_drag_on_the_landscape(self):
        window = self.start("example:set-box")
        wait_for(lambda: "Box" in window.title, "the example")
        window.key("Home")
        self.see("step 0 of")
        box = self.plot("Iterates")

        def find_edge():
            return self.find_colour(box, lambda rgb: rgb[0] > 215 and rgb[1] < 175 and rgb[2] < 90)

        edge = find_edge()
        (left, _), (right, _) = min(edge), max(edge)
        middle = (min(y for _, y in edge) + max(y for _, y in edge)) // 2
        self.drag((left, middle), (left + (right - left) // 4, middle))
        wait_for(lambda: 0.45 < window.value_of("Radius R") < 0.55, "the box to halve")
        window.key("ctrl+z")
        wait_for(lambda: window.value_of("Radius R") == 1, "the whole drag to be undone")
        wait_for(lambda: min(find_edge())[0] == left, "the box to be drawn as before")

        ring = max(self.find_colour(box, lambda rgb: rgb[0] < 90 and rgb[1] - rgb[2] > 25))
        self.drag(ring, ((left + right) // 2, middle))
        path = self.folder / "dragged.stillpoint"
        window.key("ctrl+s")
        window.choose_file("Save Experiment", path)
        self.see("Saved")
        self.assertLess(max(map(abs, json.loads(run(CLI, "solve", path))["minimizer"])), 0.2)

    def test_theory_follows_the_settings(self):
        window = self.start("example:gamble")
        wait_for(lambda: window.title == "Gamble – Stillpoint", "the example")
        window.click("page tab", "Theory")
        self.see("Holds: b = 0.9 is above 4/5")
        window.click("page tab", "Tune")
        window.type_into("Value of Step exponent b", "0.7")
        window.click("page tab", "Theory")
        self.see("Fails: b = 0.7 is below 4/5")
        self.see("Nothing is promised")
        self.assertEqual(window.close(), 0)

    def test_edit_an_operator_and_save_it(self):
        window = self.start("example:operator-rotation")
        wait_for(lambda: "spirals" in window.title, "the example")
        window.click("page tab", "Model")
        window.click("push button", "Add Map")
        window.key("shift+Tab", "shift+Tab", "ctrl+a", "3", "Return")
        path = self.folder / "operator.stillpoint"
        window.key("ctrl+s")
        window.choose_file("Save Experiment", path)
        self.see("Saved")
        solution = json.loads(run(CLI, "solve", path))
        self.assertEqual((len(solution["stationary"]), solution["fixed_dimension"]), (2, 1))
        self.assertEqual(window.close(), 0)

    def test_a_burst_of_refusals(self):
        window = self.start("example:set-entropic")
        wait_for(lambda: "ntropic" in window.title, "the example")
        for text in ("-1", "-2", "0.1", "-3"):
            window.type_into("Value of Noise σ²", text)
        self.see("sigma2 is “-3”")
        self.assertEqual(window.close(), 0)

    def test_bad_input_leaves_the_experiment_alone(self):
        window = self.start("example:quadratic-ball")
        wait_for(lambda: "Quadratic" in window.title, "the example")
        window.type_into("Value of Noise σ²", "<b>-1")
        self.see("sigma2 is “<b>-1”")
        self.assertEqual(window.text_of("Value of Noise σ²"), "2")

        (self.folder / "bad.csv").write_text("from,to,p\na,b,1\nb,a,0.5\n")
        window.key("ctrl+o")
        window.choose_file("Open", self.folder / "bad.csv")
        self.see("bad.csv: line 3: state “b”: the probabilities sum to 0.5")
        self.assertIn("Quadratic", window.title)
        window.key("alt+n")
        wait_for(lambda: "bad.csv" in window.title, "the mended file")
        xdotool("windowactivate", "--sync", window.id)
        self.assertEqual(window.close(), 0)


unittest.main(verbosity=2)
