"""The command, as a shell sees it. Usage: test-cli.py PATH/TO/stillpoint-cli"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, line, status=0, **environment):
        done = subprocess.run(
            [CLI, *line.split()],
            cwd=self.folder,
            env={**os.environ, **environment},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_examples_all_solve(self):
        names = [line.split()[0] for line in self.call("examples").stdout.splitlines()]
        self.assertEqual(names[0], "gamble-ball")
        for name in names:
            self.assertIn("kind", json.loads(self.call(f"solve example:{name}").stdout))

    def test_solve_follows_the_radius(self):
        solved = json.loads(self.call("solve example:quadratic-ten --set radius=none").stdout)
        self.assertEqual((solved["mu"], solved["L"]), (0.5, 25))
        for coordinate in solved["minimizer"]:
            self.assertAlmostEqual(coordinate, 0.3, 14)
        solved = json.loads(self.call("solve example:quadratic-ten --set radius=0.5").stdout)
        self.assertAlmostEqual(sum(x * x for x in solved["minimizer"]), 0.25, 14)

    def test_run_and_iterates(self):
        self.call("run example:gamble --set steps=1e3 --set runs=5 -o out.csv --iterates last.csv")
        rows = list(csv.DictReader((self.folder / "out.csv").read_text().splitlines()))
        last = list(csv.reader((self.folder / "last.csv").read_text().splitlines()))[1:]
        self.assertEqual((rows[0]["step"], rows[-1]["step"], len(last)), ("0", "1000", 5))
        offset = sum(float(x) for row in last for x in row[1:]) / 15
        self.assertAlmostEqual(float(rows[-1]["offset_mean"]), offset, 13)

    def test_same_bits_on_any_threads_and_kernels(self):
        for source in (
            "example:gamble-ball --set steps=9000 --set sigma2=1 --set clock=visits",
            "example:quadratic-ball",
            "example:quadratic-ten",
            "example:logistic",
            "example:logistic --set batch=5",
            "example:formula-pl",
            "example:set-l1",
            "example:set-entropic",
            "example:correction-neural",
            "example:operator-kaczmarz --set sigma2=1 --set radius=1",
            "example:operator-sampling --set steps=2000",
        ):
            usual = self.call(f"run {source} --threads 1").stdout
            for switch in ("STILLPOINT_BASELINE", "STILLPOINT_NO_AVX512"):
                other = self.call(f"run {source} --threads 3", **{switch: "1"}).stdout
                self.assertTrue(usual == other, f"{source} with {switch}")

    def test_decimal_comma_locale(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de"], check=True)
        german = dict(LOCPATH=str(self.folder), LC_ALL="de")
        for line in ("run example:quadratic --set eta=0.25", "solve example:quadratic-ball"):
            self.assertTrue(self.call(line).stdout == self.call(line, **german).stdout, line)
        mark = subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **german})
        self.assertEqual(mark, b",\n")
        self.assertIn("Beispiele", self.call("--help", **german).stdout)
        for line in (
            "plot example:gamble-ball --caption yes -o out.svg",
            "plot example:talk-descent --scene 6 --size double-column -o out.pdf",
            "plot example:quadratic -o out.csv",
            "convert example:talk-td -o out.stillpoint",
            "convert example:gamble -o out.csv",
        ):
            self.call(line)
            plain = (self.folder / line.split()[-1]).read_bytes()
            self.call(line, **german, LANGUAGE="en")
            self.assertTrue((self.folder / line.split()[-1]).read_bytes() == plain, line)

    def test_divergence_is_a_result(self):
        done = self.call("run example:quadratic --set alpha=1")
        last = list(csv.DictReader(done.stdout.splitlines()))[-1]
        self.assertEqual((last["diverged"], last["sq_error_mean"]), ("64", "inf"))
        self.assertIn("diverged, the first at step", done.stderr)

    def test_plot(self):
        self.call("plot example:quadratic -o all.png")
        self.call("plot example:quadratic --plot gap --dark --size 640x480 -o gap.svg")
        self.assertEqual((self.folder / "all.png").read_bytes()[1:4], b"PNG")
        self.assertIn('viewBox="0 0 640 480"', (self.folder / "gap.svg").read_text())

    def test_a_sweeps_row_is_the_last_of_a_run(self):
        for source, first, second in (
            ("example:gamble-ball --set steps=9000", "b=0.6,0.9", "radius=1,none"),
            ("example:quadratic", "alpha=0.01:1:3:log", "method=sgd,heavy-ball"),
            ("example:correction-neural", "seed=1:2:2", "runs=3,20"),
            ("example:operator-kaczmarz --set steps=5000", "sampling=iid,expected", "eta=0:0.5:2"),
        ):
            swept = self.call(f"sweep {source} --vary {first} --vary {second}").stdout
            header, *rows = (line.split(",", 2) for line in swept.splitlines())
            self.assertGreaterEqual(len({row[2] for row in rows}), 4)
            for a, b, rest in rows:
                alone = self.call(f"run {source} --set {header[0]}={a} --set {header[1]}={b}")
                lines = alone.stdout.splitlines()
                self.assertEqual((header[2], rest), (lines[0], lines[-1]))

    def test_per_run(self):
        done = self.call("run example:quadratic --set runs=300 --set steps=20 --per-run each.csv")
        means = list(csv.DictReader(done.stdout.splitlines()))
        rows = list(csv.DictReader((self.folder / "each.csv").read_text().splitlines()))
        self.assertEqual(len(rows), 300 * len(means))
        last = [float(row["gap"]) for row in rows if row["step"] == "20"]
        self.assertAlmostEqual(sum(last) / 300, float(means[-1]["gap_mean"]), places=12)
        self.call("run example:quadratic -o same.csv --per-run ./same.csv", 2)

    def test_sweep_ranges_and_figures(self):
        line = "sweep example:quadratic --vary eta=-0.1:0.2:4 --vary alpha=0.01:1:3:log"
        rows = list(csv.DictReader(self.call(f"{line} --figure map.svg").stdout.splitlines()))
        self.assertEqual([row["eta"] for row in rows[::3]], ["-0.1", "0", "0.1", "0.2"])
        self.assertEqual([row["alpha"] for row in rows[:3]], ["0.01", "0.1", "1"])
        self.assertIn("<svg", (self.folder / "map.svg").read_text())
        idle = self.call("sweep example:quadratic --vary beta=0,1")
        self.assertIn("beta has no effect", idle.stderr)

    def test_bad_sweeps(self):
        for options, part in (
            ("--vary eta", "KEY=V1"),
            ("--vary eta=0:1", "FROM:TO:COUNT"),
            ("--vary eta=0:1:3:log", "positive"),
            ("--vary b=0,1 --vary b=2", "twice"),
            ("--vary b=0:1:999 --vary eta=0:1:999", "up to 100000"),
            ("--vary schedule=curvature --vary eta=0,2", "schedule=curvature, eta=2: "),
            ("--vary b=0,1 --figure a.png --metric what", "not a metric"),
        ):
            self.assertIn(part, self.call(f"sweep example:quadratic {options}", 1).stderr)

    def test_best(self):
        done = self.call("best example:gamble --set steps=2000 --vary b=0.5:1:6")
        best, given, searched, *_ = csv.DictReader(done.stdout.splitlines())
        self.assertEqual((given["b"], searched["b"]), ("0.9", best["b"]))
        line = f"run example:gamble --set steps=2000 --set b={best['b']} --set seed={best['seed']}"
        *_, last = csv.DictReader(self.call(line).stdout.splitlines())
        self.assertEqual(last["distance_mean"], best["distance_mean"])
        self.assertIn("luckiest", self.call("best example:gamble --vary seed=1,2", 1).stderr)

    def test_overlay(self):
        self.call("run example:gamble --set b=0.6 -o mine.csv")
        self.call("plot example:gamble --plot distance -o alone.png")
        done = self.call("plot example:gamble --plot distance --overlay mine.csv -o both.png")
        self.assertIn("mine.csv: Read the statistics of residual, distance", done.stderr)
        self.assertNotEqual(*((self.folder / f"{n}.png").read_bytes() for n in ("alone", "both")))

    def test_row_of_a_table_is_an_example(self):
        (row,) = (r.split() for r in self.call("reproduce").stdout.splitlines() if "e-5.2 " in r)
        *_, last = csv.DictReader(self.call("run example:table-5.2").stdout.splitlines())
        self.assertEqual(f"{float(last['sq_error_mean']):.2e}", row[4])

    def test_reproduce(self):
        cells = [line.rstrip(" *").split() for line in self.call("reproduce").stdout.splitlines()]
        numbers = [cell[cell.index("sq_error") + 2 :][:3] for cell in cells if "sq_error" in cell]
        known = [triple for triple in numbers if triple[-1] != "-"]
        self.assertEqual(len(known), 37)
        for simulated, error, exact in (map(float, cell) for cell in known):
            self.assertAlmostEqual(simulated, exact, delta=5 * error + 0.01 * exact)

    def test_wrong_usage(self):
        for line in ("", "walk", "run", "run a b", "run a --what", "plot a", "examples a"):
            self.assertEqual(self.call(line, 2).stdout, "")

    def test_results_do_not_replace_an_experiment_or_a_figure(self):
        self.call("convert example:forest -o mine.stillpoint")
        saved = (self.folder / "mine.stillpoint").read_bytes()
        for line in (
            "run example:gamble -o mine.stillpoint",
            "run example:gamble --iterates mine.stillpoint",
            "solve example:gamble -o mine.stillpoint",
            "sweep example:gamble --vary b=0.6,0.9 -o sweep.png",
        ):
            self.assertIn("cannot end in", self.call(line, 2).stderr)
        self.assertEqual(os.listdir(self.folder), ["mine.stillpoint"])
        self.assertEqual((self.folder / "mine.stillpoint").read_bytes(), saved)

    def test_a_setting_without_effect_is_noted(self):
        line = "example:gamble --set steps=10 --set gamma=0.5"
        self.assertIn("gamma has no effect here. Only discounted", self.call(f"run {line}").stderr)
        self.assertEqual(self.call(f"run {line} --set algorithm=discounted-td").stderr, "")
        self.assertEqual(self.call(f"sweep {line} --vary algorithm=td,discounted-td").stderr, "")

    def test_bad_input(self):
        (self.folder / "m.csv").write_text("from,to,p\na,a,0.5\n")
        for line, part in (
            ("run absent", "absent: No such file"),
            ("run gamble", "the example of that name is “example:gamble”"),
            ("run example:none", "gamble-ball"),
            ("run m.csv", "m.csv: line 2: state “a”: the probabilities sum to 0.5, not 1 (--norm"),
            ("run m.csv --normalize -o m.csv", "m.csv: this is the SOURCE too"),
            ("run example:gamble --set runs=0", "runs is “0”"),
            ("solve example:gamble -o absent/out", "absent/out: No such file"),
            ("plot example:gamble --plot gap -o x.png", "which has: iterates"),
            ("plot example:gamble -o x.bmp", "must end in .png, .svg"),
        ):
            self.assertIn(part, self.call(line, 1).stderr)
        self.assertEqual(os.listdir(self.folder), ["m.csv"])


unittest.main()
