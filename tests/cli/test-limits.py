"""Oversized input, under caps on memory and time. Usage: test-limits.py PATH/TO/stillpoint-cli"""

import json
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()
CHAIN = {"generator": "garnet", "size": 50000}


def experiment(kind, model, **settings):
    return json.dumps({"format": 1, "kind": kind, "model": model, "settings": settings})


class UnderCaps(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def cli(self, *arguments, file_size=resource.RLIM_INFINITY, address_space=2 * 10**9):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (address_space,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size,) * 2)

        return subprocess.run(
            [CLI, *arguments],
            cwd=self.folder,
            preexec_fn=cap,
            capture_output=True,
            text=True,
        )

    def test_oversized_input_is_refused(self):
        cases = {
            "states": ("states: 2000000000\nactions: 1\nT: * uniform\n", "limit"),
            "wildcard": ("states: 900000\nactions: 20\nT: * uniform\n", "limit|memory"),
            "matrix": ("%%MatrixMarket matrix array real general\n999999 999999\n1\n", "4096"),
            "feature": ("1 1:1\n-1 2000000000:1\n", "4096"),
            "sparse data": ("1 4096:1\n-1 1:1\n" * 100000, "limit|at most"),
            "nesting": ('{"model":' + "[" * 100000, "depth"),
            "values": ('{"model":[' + "{}," * 10000000 + "0]}", "memory"),
            "cells": (("0," * 9999 + "1\n") * 10000, "memory"),
            "brackets": (
                experiment("descent", {"objective": "formula", "formula": "(" * 1900 + "x"}),
                "character",
            ),
            "generator": (experiment("mdp", {**CHAIN, "size": 10**6}), "limit|memory"),
            "runs": (experiment("mdp", CHAIN, runs=8192), "runs is 8192"),
            "steps": (experiment("mdp", CHAIN, steps=1e19), "steps"),
        }
        for name, (text, cause) in cases.items():
            with self.subTest(name):
                (self.folder / "input").write_text(text)
                done = self.cli("run", "input")
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertRegex(done.stderr, cause)

    def test_small_address_spaces_give_a_result_or_a_memory_error(self):
        (self.folder / "matrix").write_text(
            "%%MatrixMarket matrix coordinate real symmetric\n4000 4000 1\n1 1 1\n"
        )
        small = (
            "solve example:gamble",
            "solve example:random-quadratic,n=300",
            "run example:random-quadratic,n=100 --set steps=100 --threads 16",
            "sweep example:logistic --set steps=100 --vary ridge=0.1:1:8 --threads 8",
            "plot example:gamble --set steps=1000 -o figure.png",
        )
        large = (
            "solve matrix",
            "solve example:random-quadratic,n=4000",
            "solve example:logistic,rows=400000,n=50",
            "solve example:grid,size=900",
            "run example:quadratic --set runs=4096 --per-run runs.csv",
        )
        for megabytes in (150, 200, 300, 400, 500, 600):
            for line in small + large:
                with self.subTest(f"{line} in {megabytes} MB"):
                    done = self.cli(*line.split(), address_space=megabytes * 10**6)
                    if line in large or megabytes <= 200:
                        self.assertEqual(done.returncode, 1, done.stderr)
                    if line in small and megabytes >= 500:
                        self.assertEqual(done.returncode, 0, done.stderr)
                    if done.returncode != 0:
                        self.assertEqual(done.returncode, 1, done.stderr)
                        self.assertIn("memory", done.stderr)

    def test_a_full_disk_leaves_the_old_file(self):
        old = self.folder / "old.stillpoint"
        old.write_text("precious")
        done = self.cli("convert", "example:talk-td", "-o", old.name, file_size=100)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(old.name, done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["precious"])

        (self.folder / "link.stillpoint").hardlink_to(old)
        for name in (old.name, "new.stillpoint"):
            done = self.cli("convert", "example:talk-td", "-o", name, file_size=100)
            self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["precious"] * 2)


unittest.main()
