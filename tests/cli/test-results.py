"""Results that are easy to get wrong. Usage: test-results.py PATH/TO/stillpoint-cli"""

import csv
import json
import math
import subprocess
import sys
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()

# From state 0, half the episodes end at once with reward 1; the others pay 4 one step later.
EPISODES = "state,next_state,probability,reward,terminated\n0,1,0.5,0,0\n0,2,0.5,1,1\n1,2,1,4,1\n"
ABSORBING = "from,to,p,reward\na,a,0.5,1\na,b,0.5,1\nb,c,1,2\nc,c,1,0\n"


class ResultCase(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_cli(self, line, status=0):
        done = subprocess.run(
            [CLI, *line.split()], cwd=self.directory, capture_output=True, encoding="utf-8"
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.messages = done.stderr
        return done.stdout

    def write_input(self, text):
        (self.directory / "input").write_text(text)

    def write_experiment(self, kind, model, **settings):
        self.write_input(
            json.dumps({"format": 1, "kind": kind, "model": model, "settings": settings})
        )

    def write_formula(self, formula, start=None, **settings):
        model = {"objective": "formula", "formula": formula, "start": start}
        self.write_experiment("descent", model, **settings)

    def read_rows(self, line):
        return list(csv.DictReader(self.run_cli(line).splitlines()))

    def solve(self, arguments="input"):
        return json.loads(self.run_cli(f"solve {arguments}"))

    def read_figure_text(self, arguments):
        self.run_cli(f"plot {arguments} --svg-text --size 2000x900 -o figure.svg")
        svg = (self.directory / "figure.svg").read_text()
        return "".join(part.partition("<")[0] for part in svg.split(">"))


class Rounding(ResultCase):
    def test_huge_offset_is_divergence(self):
        line = "example:ring --set clock=global --set k0=1 --set b=0.2 --set steps=1e5"
        last = self.read_rows(f"run {line} --set alpha=6 --set runs=8")[-1]
        self.assertEqual((last["diverged"], last["distance_mean"]), ("8", "inf"))
        self.assertIn("rounding", self.messages)

        best = self.read_rows(f"best {line} --set runs=8 --vary alpha=0.5:5:10")[0]
        self.assertLess(float(best["alpha"]), 2)
        self.assertGreater(float(best["distance_mean"]), 1e-3)

    def test_overshoot_along_a_null_direction_is_divergence(self):
        model = {"matrix": [[5, 2], [2, 0.8]], "vector": [5, 2], "start": [3, 0.1]}
        self.write_experiment("descent", model, alpha=30, b=1, k0=0, steps=1e4, runs=1)
        self.assertEqual(self.read_rows("run input")[-1]["diverged"], "1")

        projection = {"matrix": [[0.1, 0.3], [0.3, 0.9]], "vector": [0.9, -0.3]}
        self.write_experiment("operator", {"maps": [projection]}, alpha=170, b=1, steps=1e4, runs=1)
        self.assertEqual(self.read_rows("run input")[-1]["diverged"], "1")

    def test_overshoot_along_a_continuum_of_minimizers_is_divergence(self):
        self.write_formula("(x-3y)^2+cos(x-3y)", [1, 0.3], b=0.5, steps=1e4, runs=4)
        for alpha, diverged in ((2, "4"), (0.05, "0")):
            last = self.read_rows(f"run input --set alpha={alpha}")[-1]
            self.assertEqual(last["diverged"], diverged)

    def test_overshoot_recovers(self):
        for source, peak in (("method-overshoot", 1e3), ("table-3.3", 1e20)):
            errors = [row["sq_error_mean"] for row in self.read_rows(f"run example:{source}")]
            self.assertGreater(max(map(float, errors)), peak)
            self.assertLess(float(errors[-1]), 0.01)

    def test_convergence_to_rounding_is_not_divergence(self):
        line = "run example:gamble --set sampling=expected --set b=0 --set steps=1000"
        last = self.read_rows(line)[-1]
        self.assertEqual(last["diverged"], "0")
        self.assertLess(float(last["distance_mean"]), 1e-15)

    def test_huge_initial_values_keep_their_distance(self):
        rows = [[0, 0, 1, 1, 1], [1, 0, 0, 1, 0]]
        self.write_experiment("mdp", {"states": 2, "transitions": rows, "initial": [1e20, 1e20]})
        self.assertEqual(float(self.read_rows("run input")[-1]["distance_mean"]), 0.25)


class Episodes(ResultCase):
    DISCOUNTED = "--set algorithm=discounted-td --set gamma=0.9"

    def test_start_is_required(self):
        self.write_input(EPISODES)
        self.run_cli("solve input", 1)
        self.assertIn("--start", self.messages)

    def test_discounted_values_stop_at_the_end(self):
        self.write_input(EPISODES)
        self.run_cli("convert input --start 0 -o saved.stillpoint")
        self.run_cli("convert saved.stillpoint -o list.csv")
        for source in ("input --start 0", "saved.stillpoint", "list.csv --start 0"):
            values = self.solve(f"{source} {self.DISCOUNTED}")["values"]
            self.assertAlmostEqual(values[0], 0.5 + 0.45 * 4, 13)
            self.assertAlmostEqual(values[1], 4, 13)
            self.assertAlmostEqual(self.solve(source)["gain"], 2.5 / 1.5, 13)

    def test_discounted_runs_converge_to_those_values(self):
        rows = [[0, 0, 1, 0.5, 0], [0, 0, 0, 0.5, 1, True], [1, 0, 0, 1, 4, True]]
        self.write_experiment("mdp", {"states": 2, "transitions": rows}, b=0.7, runs=8)
        for setting in ("clock=global", "clock=visits", "radius=100"):
            line = f"run input {self.DISCOUNTED} --set {setting} --iterates last.csv"
            last = self.read_rows(line)[-1]
            iterate = (self.directory / "last.csv").read_text().splitlines()[1].split(",")

            # The standard deviation of v(0) is about 0.02 at the last step size.
            self.assertAlmostEqual(float(iterate[1]), 2.3, delta=0.1)
            self.assertAlmostEqual(float(iterate[2]), 4, 9)
            self.assertLess(float(last["residual_mean"]) + float(last["distance_mean"]), 0.1)


class Coverage(ResultCase):
    def test_absorbing_chain_has_blank_errors(self):
        self.write_input(ABSORBING)
        last = self.read_rows("run input")[-1]
        self.assertEqual((last["distance_mean"], last["residual_mean"]), ("", ""))
        self.assertIn("“c” is absorbing", self.messages)
        self.assertIn("--absorbing restart", self.messages)
        self.assertIn("“c” is absorbing", self.read_figure_text("input --plot convergence"))
        self.run_cli("best input --vary b=0.5,1", 1)
        self.assertIn("“c” is absorbing", self.messages)

    def test_one_state_with_episodes_is_not_absorbing(self):
        self.write_input("state,next_state,p,reward,done\n0,0,0.9,1,0\n0,1,0.1,0,1\n1,1,1,0,1\n")
        first = self.read_rows("run input --start 0 --set algorithm=discounted-td")[0]
        self.assertAlmostEqual(float(first["distance_mean"]), 0.9 / (1 - 0.9 * 0.9))

    def test_restarts_make_every_state_recurrent(self):
        self.write_input(ABSORBING)
        self.assertEqual(
            self.solve("input --absorbing restart --start a")["stationary"], [0.5, 0.25, 0.25]
        )

    def test_figures_count_the_omitted_states(self):
        self.write_input("from,to,p,reward\na,b,1,1\nb,c,1,2\nc,b,1,0\nd,a,1,0\n")
        for plot in ("iterates", "convergence", "distance", "residual", "offset", "histogram"):
            text = self.read_figure_text(f"input --plot {plot} --hints no")
            self.assertIn("Leaves out 2 non-recurrent states of 4", text)


class Formulas(ResultCase):
    def test_coordinates_in_brackets(self):
        for formula in ("100*(x(2)-x(1)^2)^2+(1-x(1))^2", "(x ( 2 )-1)^4 + (x_{1}-1)^4"):
            self.write_formula(formula)
            minimizer = self.solve()["minimizer"]
            self.assertEqual([round(x, 2) for x in minimizer], [1, 1])
        for formula in ("y(1)^2 + y(2)^2", "x(0)^2", "x(1)^2 + y^2"):
            self.write_formula(formula)
            self.run_cli("solve input", 1)
        self.write_formula("x(x - 2)")
        self.assertEqual(self.solve()["minimizer"], [1])

    def test_saved_products_still_open(self):
        for formula, start, minimizer in (
            ("(x - 1)^2 + (y(2) - 1)^2", [0, 0], [1, 0.5]),
            ("(x(4) - 1)^2", [0], [0.25]),
        ):
            self.write_formula(formula, start)
            self.assertEqual(self.solve()["minimizer"], minimizer)
            self.assertIn("are products", self.messages)

    def test_convert_keeps_a_talk_readable(self):
        model = {"objective": "formula", "formula": "x + y"}
        scene = {"kind": "descent", "model": model, "settings": {"radius": 2}}
        self.write_input(json.dumps({"format": 1, "talk": {"scenes": [scene]}}))
        self.run_cli("convert input --set radius=none -o talk.stillpoint", status=1)
        self.assertFalse((self.directory / "talk.stillpoint").exists())

    def test_domain_error_is_not_called_divergence(self):
        for formula, start, alpha, step in (
            ("(x^2)^0.5 + y^2", [1, 1], 0.25, 4),
            ("x - log(x)", [2], 8, 1),
        ):
            self.write_formula(formula, start, alpha=alpha, runs=1, steps=100)
            rows = self.read_rows("run input")
            self.assertIn(f"Domain error in 1 run of 1, at step {step}:", self.messages)
            self.assertNotIn("diverged", self.messages)
            self.assertEqual([row["diverged"] for row in rows], ["0"] * step + ["1"] * (101 - step))

    def test_overflow_is_still_divergence(self):
        self.write_formula("cosh(x)", [3], alpha=10, runs=1, steps=100)
        self.run_cli("run input")
        self.assertIn("diverged", self.messages)

    def test_hyperbolic_functions_up_to_overflow(self):
        for name, expected in (("cosh", math.cosh(709.9)), ("sinh", math.sinh(-709.9))):
            self.write_formula(f"x^2 + 1e-300*{name}(-709.9)")
            self.assertAlmostEqual(self.solve()["minimum"] / (1e-300 * expected), 1, 13)


class Precision(ResultCase):
    def test_rewards_with_a_large_offset(self):
        for offset in (1e12, -1e12):
            rewards = [(0, 0, 0.25), (0, 1, 0.5), (1, 0, 0.625), (1, 1, 0.125)]
            rows = [[s, a, a, 1, offset + reward] for s, a, reward in rewards]
            self.write_experiment("mdp", {"states": 2, "actions": 2, "transitions": rows})
            solution = self.solve()
            self.assertEqual(solution["gain"] - offset, 0.375)
            self.assertEqual(solution["optimal_gain"] - offset, 0.5625)

    def write_hilbert(self, n):
        matrix = [[float(Fraction(1, i + j + 1)) for j in range(n)] for i in range(n)]
        self.write_experiment("descent", {"matrix": matrix, "vector": [sum(row) for row in matrix]})

    def test_hilbert_matrices(self):
        # Its smallest eigenvalue is 3.393e-15, and rounding the entries moves that by up to 2%.
        self.write_hilbert(11)
        self.assertAlmostEqual(self.solve()["mu"] / 3.393e-15, 1, delta=0.02)
        self.write_hilbert(14)
        self.solve()
        self.assertIn("singular to double precision", self.messages)

    def test_blank_reward_is_rejected(self):
        for text in ("from,to,p,reward\na,b,1,2\nb,a,1,\n", ",a,b,reward\na,0,1,2\nb,1,0,\n"):
            self.write_input(text)
            self.run_cli("solve input", 1)
            self.assertIn("line 3: the cell under “reward” is blank", self.messages)
            self.assertEqual(self.solve("input --missing zero")["gain"], 1)


class Oracles(ResultCase):
    def test_preconditioner_respects_the_statistical_limit(self):
        last = self.read_rows("run example:correction-preconditioner")[-1]
        line = "best example:correction-preconditioner --vary alpha=0.0001:0.1:13:log"
        best = self.read_rows(line)[0]
        self.assertGreater(float(best["sq_error_mean"]), float(last["sq_error_limit"]))

    def tune_step_size(self, example, method):
        line = f"best example:{example} --set method={method} --vary alpha=0.0002:0.1:12:log"
        best = self.read_rows(line)[0]
        return [float(best[key]) for key in ("alpha", "sq_error_mean", "sq_error_se")]

    def test_examples_compare_learning_with_tuned_sgd(self):
        for name, is_better in (
            ("online-linear", False),
            ("neural", False),
            ("preconditioner", True),
        ):
            example = f"correction-{name}"
            alpha, plain, plain_error = self.tune_step_size(example, "sgd")
            _, learned, learned_error = self.tune_step_size(example, "augmented")
            self.assertEqual(
                abs(plain - learned) > math.hypot(plain_error, learned_error), is_better
            )
            saved = json.loads(self.run_cli(f"convert example:{example} -o -"))
            self.assertIn("tuned SGD", saved["description"])
            self.assertAlmostEqual(saved["pins"][-1]["settings"]["alpha"] / alpha, 1, delta=0.05)

    def test_limit_column(self):
        self.write_experiment(
            "descent", {"eigenvalues": [0.5, 2], "vector": [1, 1]}, sigma2=3, steps=100
        )
        self.assertAlmostEqual(float(self.read_rows("run input")[-1]["sq_error_limit"]), 0.1275, 15)
        self.assertIn("asymptotic limit", self.read_figure_text("input --plot sq_error"))
        for setting in ("radius=9", "noise-decay=1", "method=gd", "sigma2@50=1"):
            self.assertEqual(self.read_rows(f"run input --set {setting}")[-1]["sq_error_limit"], "")

    def test_labels(self):
        for settings, is_oracle in (
            ("correction=filter", True),
            ("correction=rotating", True),
            ("eta=-0.5", True),
            ("eta@10=-0.5", True),
            ("correction=neural guard=norm eta=0.5", True),
            ("eta=-0.5 sigma2=0", False),
            ("eta=0.5", False),
            ("correction=filter beta=0", False),
            ("correction=preconditioner", False),
            ("method=heavy-ball", False),
        ):
            options = " ".join(f"--set {setting}" for setting in f"eta=0 {settings}".split())
            text = self.read_figure_text(f"example:quadratic {options} --plot sq_error --hints no")
            for where in (text, self.messages):
                self.assertEqual("uses the noise-free gradient" in where, is_oracle, settings)
        self.run_cli("sweep example:quadratic --vary eta=-0.5,0,0.5")
        self.assertIn("noise-free gradient. (1 of 3 points)", self.messages)

    def test_bias_matrix_at_a_stationary_origin_is_an_oracle(self):
        model = {"eigenvalues": [1, 4], "vector": [0, 0], "bias": [[20, 0], [0, 80]]}
        self.write_experiment("descent", model, correction="linear", sigma2=1, steps=1)
        self.run_cli("run input")
        self.assertIn("noise-free gradient", self.messages)

    def test_norm_guard_at_zero_is_sgd_and_says_so(self):
        line = "example:quadratic --set eta=0 --set correction=preconditioner --set guard=norm"
        self.assertIn("removes the correction", self.read_figure_text(f"{line} --plot sq_error"))
        guarded = self.read_rows(f"run {line}")[-1]
        self.assertIn("removes the correction", self.messages)
        plain = self.read_rows("run example:quadratic --set method=sgd")[-1]
        self.assertEqual(guarded["sq_error_mean"], plain["sq_error_mean"])


class Verdicts(ResultCase):
    def read_status(self, identifier):
        return next(
            row["verdict"] for row in self.solve()["assumptions"] if row["id"] == identifier
        )

    def test_stability_along_the_probability_set(self):
        """The curvature along the set is 1 for the first matrix, and 20/3 or so for the second."""
        for matrix, alpha, expected in (
            ([[11, 10], [10, 11]], 1.99, "holds"),
            ([[11, 10], [10, 11]], 2.01, "fails"),
            ([[10, 0, 0], [0, 1, 0], [0, 0, 0]], 0.6, "fails"),
        ):
            model = {"matrix": matrix, "vector": [0] * len(matrix)}
            self.write_experiment("descent", model, constraint="probability", radius=1, alpha=alpha)
            self.assertEqual(self.read_status("stability"), expected)

    def test_unchecked_stability_is_reported(self):
        model = {"eigenvalues": [1, 4], "vector": [0, 0], "start": [2, 2]}
        settings = {"correction": "filter", "guard": "aligned", "beta": 5, "rho": 0}
        self.write_experiment("descent", model, radius=5, alpha=0.1, **settings)
        self.assertIn("may be unstable", self.solve()["theorem_warning"])

    def test_nan_from_the_chain_rule_is_no_witness(self):
        self.write_formula("x*sqrt(x)+y^2", [0.2, 0.5], constraint="simplex", radius=1)
        self.assertNotEqual(self.read_status("6"), "fails")


class Comparisons(ResultCase):
    def test_best_reports_ties(self):
        line = "best example:quadratic --set eta=0 --vary alpha=0.001:0.1:5:log"
        best, _, _, tied, *_ = self.read_rows(f"{line} --vary method=sgd,augmented")
        self.assertEqual((tied["row"], tied["method"]), ("tied", "augmented"))
        self.assertEqual((best["method"], best["alpha"]), ("sgd", tied["alpha"]))
        self.assertIn("tied with the best", self.messages)
        self.assertEqual(len(self.read_rows("best example:quadratic --vary sigma2=0.1,10")), 3)

    def test_best_takes_a_metric(self):
        line = "best example:quadratic --vary alpha=0.001:0.1:5:log"
        best = self.read_rows(f"{line} --metric gap")[0]
        self.assertLess(float(best["alpha"]), float(self.read_rows(line)[0]["alpha"]))
        last = self.read_rows(f"run example:quadratic --set alpha={best['alpha']} --set seed=2")[-1]
        self.assertEqual(best["gap_mean"], last["gap_mean"])
        self.run_cli(f"{line} --metric alignment", 1)

    def test_reproduce_marks_cells_by_its_stated_rule(self):
        report = self.run_cli("reproduce")
        for row in (line.split() for line in report.splitlines() if line.startswith("  table-")):
            index = next(i for i, word in enumerate(row) if word in ("sq_error", "gap", "residual"))
            last = self.read_rows(f"run example:{row[0]}")[-1]
            printed = float(row[index + 1])
            difference = abs(float(last[f"{row[index]}_mean"]) - printed)
            standard_error = float(last[f"{row[index]}_sd"]) / 16
            is_missed = difference > 0.15 * printed and difference > 2 * standard_error
            self.assertEqual(row[-1] == "*", is_missed, row)
            if row[0].startswith(("table-1.", "table-2.")):
                self.assertIn(f"{float(last['projections_mean']) / 100:.1f}%", row)
        self.assertIn("the paper prints 35–60%", report)
        self.assertIn("1.429, 1.429", report)

    def read_overlay_means(self, text):
        self.write_input(text)
        self.run_cli("plot example:quadratic --plot sq_error --overlay input -o drawn.csv")
        rows = csv.DictReader((self.directory / "drawn.csv").read_text().splitlines())
        return [row["y"] for row in rows if row["series"].startswith("input")]

    def test_diverged_seeds_stay_in_the_mean(self):
        for text in (
            "step,seed1,seed2\n1,1,1\n2,4,2\n3,nan,0.01\n",
            "step,seed1,seed2\n1,1,1\n2,1e29,2\n3,,0.01\n",
            "step,s1,s2\n1,1,1\n2,0.5,\n3,0.4,900\n4,0.1,nan\n",
            "step,s1,s2\n1,1,nan\n2,0.5,nan\n",
            "step,s1,s2\n1,1,1e25\n2,0.5,1e29\n3,0.1,\n",
            "step,s1,s2\n1,1,1\n2,0.5,9\n3,0.1,-nan\n",
            "step,run,sq_error\n1,0,1\n2,0,nan\n1,1,1\n2,1,2\n3,1,0.01\n",
        ):
            self.assertEqual(self.read_overlay_means(text)[-1], "inf")
            self.assertIn("diverged", self.messages)

    def test_missing_values_are_not_divergence(self):
        self.assertEqual(self.read_overlay_means("step,a,b\n1,1,1\n2,,3\n"), ["1", "3"])
        self.assertIn("end early", self.messages)
        sparse = "step,a,b\n1,1,1\n2,nan,3\n3,2,2\n4,nan,5\n"
        self.assertEqual(self.read_overlay_means(sparse), ["1", "3", "2", "5"])

    def test_cycle_is_not_aliased(self):
        model = {"eigenvalues": [1], "vector": [0.5], "start": [1]}
        self.write_experiment("descent", model, alpha=3, radius=1, runs=1)
        for setting in ("steps=1e5", "steps=123456"):
            rows = self.read_rows(f"run input --set {setting}")[:-1]
            errors = [row["sq_error_mean"] for row in rows[5:]]
            self.assertTrue(all(a != b for a, b in zip(errors, errors[1:])))


unittest.main()
