"""The layers include only what docs/architecture.md allows, and no text escapes translation."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[1]
KINDS = {"mdp", "descent", "operator"}
BELOW_FIGURES = {"core", "chain", "engine", "io", "plot"} | KINDS
MAY_USE = {
    "core": set(),
    "chain": {"core"},
    **{kind: {"core", "chain"} for kind in KINDS},
    "engine": {"core"},
    "io": {"core", "data"} | KINDS,
    "plot": set(),
    "figures": BELOW_FIGURES,
    "jobs": BELOW_FIGURES | {"figures"},
    "cli": BELOW_FIGURES | {"figures", "jobs"},
    "app": BELOW_FIGURES | {"figures", "jobs"},
}


class Layout(unittest.TestCase):
    def test_includes(self):
        sources = sorted(ROOT.glob("src/*/*.[ch]"))
        self.assertEqual({path.parent.name for path in sources}, set(MAY_USE))
        for path in sources:
            layer, text = path.parent.name, path.read_text()
            with self.subTest(path=path):
                used = set(re.findall(r'#include "(\w+)/', text))
                self.assertLessEqual(used, MAY_USE[layer] | {layer})
                if layer != "app":
                    self.assertNotRegex(text, r"#include <(gtk|gdk|adwaita)")

    def test_potfiles(self):
        marked = re.compile(r'\b(N?_|ngettext) ?\(\s*"|translatable="yes"')
        paths = [*ROOT.glob("src/*/*.[ch]"), *ROOT.glob("ui/*.ui")]
        data = [*ROOT.glob("data/*.in"), *ROOT.glob("data/*.gschema.xml")]
        wanted = {str(p.relative_to(ROOT)) for p in data} | {
            str(p.relative_to(ROOT)) for p in paths if marked.search(p.read_text())
        }
        self.assertEqual(set((ROOT / "po/POTFILES").read_text().split()), wanted)


unittest.main()
