"""Times the whole of `stillpoint-cli run` beside the bare loops of peers.py and more_peers.py.

    python tests/bench/throughput.py _build/src/cli/stillpoint-cli [NAME-PREFIX ...]

It prints a Markdown table of run-steps a second, each the best of three, on the same models for
both sides: at 256 runs, then for a single run, then on two threads against one.
"""

import functools
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import more_peers as more
import numpy as np
import peers

RUNS = 256
OUR_SECONDS = 2.0
PEER_SECONDS = 0.4
CHECK_STEPS = 200
SINGLES = ("td-8", "td-64", "td-4096", "ball-2", "ball-10", "ball-100", "ball-1000")

Loop = Callable[[int, int], float]


@dataclass
class Work:
    name: str
    target: float
    kind: str
    model: dict[str, Any]
    settings: dict[str, Any]
    make_loops: Callable[[], dict[str, Loop]]
    returns: str | None = None  # What the loops return, where it is held against Stillpoint's.
    folder: tempfile.TemporaryDirectory = field(default_factory=tempfile.TemporaryDirectory)

    @functools.cached_property
    def path(self) -> Path:
        path = Path(self.folder.name, "bench.stillpoint")
        document = {"format": 1, "kind": self.kind, "model": self.model, "settings": self.settings}
        path.write_text(json.dumps(document, default=np.ndarray.tolist))
        return path

    @functools.cached_property
    def loops(self) -> dict[str, Loop]:
        return self.make_loops()


def given_loops(job: str, problem: tuple) -> dict[str, Loop]:
    return {name: functools.partial(make()[job], *problem) for name, make in peers.ENGINES.items()}


def mdp_works() -> Iterator[Work]:
    def model(cdf: np.ndarray, successor: np.ndarray, reward: np.ndarray) -> dict[str, Any]:
        chance = np.diff(cdf, prepend=0)
        rows = [
            [at[0], 0, int(successor[at]), chance[at], reward[at]] for at in np.ndindex(cdf.shape)
        ]
        return {"states": len(cdf), "actions": 1, "transitions": rows}

    for states in (8, 64, 4096):
        problem = peers.garnet(states)
        loops = functools.partial(given_loops, "td", problem)
        yield Work(f"td-{states}", 5, "mdp", model(*problem), {"b": peers.B}, loops)

    problem = peers.garnet(64)
    for variant, settings in {
        "confined": dict(eta=peers.ETA, sigma2=peers.SIGMA2, radius=peers.RADIUS / 10),
        "visits": dict(clock="visits"),
        "differential": dict(algorithm="differential-td"),
        "discounted": dict(algorithm="discounted-td", gamma=more.GAMMA),
    }.items():
        loops = functools.partial(more.td, *problem, variant)
        returns = "mean" if variant == "discounted" else "gain"
        settings = {"b": peers.B, **settings}
        yield Work(f"td-{variant}", 4, "mdp", model(*problem), settings, loops, returns)


def operator_works() -> Iterator[Work]:
    rng = np.random.default_rng(1)
    for n, count in ((2, 4), (16, 8)):
        matrices = np.linalg.qr(rng.standard_normal((count, n, n)))[0]
        vectors, chain = rng.standard_normal((count, n)), rng.dirichlet(np.ones(count), count)
        maps = [{"matrix": a, "vector": c} for a, c in zip(matrices, vectors)]
        model = {"maps": maps, "chain": chain, "start": np.zeros(n)}
        loops = functools.partial(more.operator, matrices, vectors, chain)
        yield Work(f"operator-{n}", 4, "operator", model, {"b": peers.B}, loops, "square")


def descent_works() -> Iterator[Work]:
    def work(name: str, model: dict[str, Any], loops: Callable, **settings: Any) -> Work:
        settings |= dict(alpha=peers.ALPHA, eta=peers.ETA, sigma2=peers.SIGMA2)
        target, returns = (15, None) if name.startswith("ball") else (3, "square")
        return Work(name, target, "descent", model, settings, loops, returns)

    def quadratic(n: int) -> dict[str, Any]:
        return dict(zip(("matrix", "vector"), peers.quadratic(n)), objective="quadratic")

    for n in (2, 10, 100, 1000):
        loops = functools.partial(given_loops, "opt", peers.quadratic(n))
        yield work(f"ball-{n}", quadratic(n), loops, radius=peers.RADIUS)
    for name in ("box", "l1", "simplex"):
        for n in (10, 100):
            radius = n**-0.5 if name == "box" else n**0.5
            loops = functools.partial(more.in_set, *peers.quadratic(n)[:2], name, radius)
            yield work(f"{name}-{n}", quadratic(n), loops, constraint=name, radius=radius)

    rng = np.random.default_rng(1)
    for rows, n in ((200, 10), (1000, 50)):
        features = rng.standard_normal((rows, n))
        labels = np.sign(features @ rng.standard_normal(n) + 2 * rng.standard_normal(rows))
        model = {"objective": "logistic", "features": features, "labels": labels}
        loops = functools.partial(more.logistic, features, labels)
        yield work(f"logistic-{rows}x{n}", model, loops, ridge=more.RIDGE)
    yield work("formula", {"objective": "formula", "formula": more.FORMULA}, more.formula)

    for make in (more.preconditioner, more.online_linear, more.neural):
        name = make.__name__.replace("_", "-")
        settings = {"correction": name, "beta": more.BETA, "learning-rate": more.RATE}
        yield work(
            name, quadratic(10), functools.partial(make, *peers.quadratic(10)[:2]), **settings
        )


def run_ours(cli: str, work: Work, runs: int, steps: int, *options: object) -> str:
    command = [cli, "run", work.path, f"--set=runs={runs}", f"--set=steps={steps}", *options]
    return subprocess.check_output([*map(str, command)], text=True)


def best_rate(loop: Callable[[int, int], object], runs: int, seconds: float) -> float:
    """The steps are as many as take that long, besides what one step takes."""

    def measure(steps: int) -> float:
        start = time.perf_counter()
        str(loop(runs, steps))  # JAX returns before it has finished.
        return time.perf_counter() - start

    steps, set_up = 8, min(measure(1), measure(1))
    while (taken := min(measure(steps), measure(steps)) - set_up) < seconds / 3:
        steps *= 2 if taken > seconds / 12 else 4
    steps = round(steps * seconds / taken)
    return runs * steps / min(measure(steps) for _ in range(3))


def our_rate(cli: str, work: Work, runs: int, *options: object) -> float:
    return best_rate(lambda *size: run_ours(cli, work, *size, *options), runs, OUR_SECONDS)


def check_same_work(cli: str, work: Work) -> None:
    """A peer's mean must lie within six standard errors of Stillpoint's, or a twentieth of it."""
    iterates = work.path.with_suffix(".csv")
    header, *_, last = run_ours(cli, work, RUNS, CHECK_STEPS, "--iterates", iterates).splitlines()
    x = np.loadtxt(iterates, delimiter=",", skiprows=1)[:, 1:]
    values = x.mean(1) if work.returns == "mean" else (x * x).sum(1)
    mean, deviation = values.mean(), values.std()
    if work.returns == "gain":
        row = dict(zip(header.split(","), last.split(",")))
        mean, deviation = float(row["gain_mean"]), float(row["gain_sd"])
    for engine, loop in work.loops.items():
        theirs = float(loop(RUNS, CHECK_STEPS))
        if abs(theirs - mean) > max(6 * deviation * (2 / RUNS) ** 0.5, abs(mean) / 20):
            sys.exit(f"{work.name}: {engine} gives {theirs}, and Stillpoint {mean}")


def print_row(name: str, ours: float, theirs: float, peer: str, target: float) -> None:
    ratio = f"{ours / theirs:.1f}" + ("" if ours >= target * theirs else " (missed)")
    print(f"| {name} | {ours:.2e} | {theirs:.2e} ({peer}) | {ratio} | {target:g} |", flush=True)


def main(cli: str, *prefixes: str) -> None:
    works = [*mdp_works(), *operator_works(), *descent_works()]
    works = [work for work in works if work.name.startswith(prefixes or "")]

    print("| work | Stillpoint | fastest peer | ratio | target |\n|---|---|---|---|---|")
    for work in works:
        if work.returns is not None:
            check_same_work(cli, work)
        rates = ((best_rate(loop, RUNS, PEER_SECONDS), name) for name, loop in work.loops.items())
        print_row(work.name, our_rate(cli, work, RUNS), *max(rates), work.target)
    for work in works:
        if work.name in SINGLES:
            theirs = best_rate(work.loops["numba"], 1, PEER_SECONDS)
            print_row(f"{work.name}, one run", our_rate(cli, work, 1), theirs, "numba", 1)
    for work in works:
        if work.name in ("td-64", "ball-10"):
            rates = (our_rate(cli, work, RUNS, "--threads", count) for count in (2, 1))
            print_row(f"{work.name}, two threads", *rates, "one thread", 1.8)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
