"""The template is current, and every language has all of it.

    test-translations.py EXAMPLE-WORDS-HEADER
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

WORDS = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "po/stillpoint.pot"


def assert_quiet(*command):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr


class Translations(unittest.TestCase):
    def test_template_is_current(self):
        """If not: meson compile -C _build stillpoint-update-po"""
        with tempfile.NamedTemporaryFile(suffix=".pot") as fresh:
            keywords = ["-k_", "-kN_", "-kC_:1c,2", "-kNC_:1c,2", "--from-code=UTF-8"]
            assert_quiet("xgettext", *keywords, "-f", "po/POTFILES", WORDS, "-o", fresh.name)
            for first, second in ((TEMPLATE, fresh.name), (fresh.name, TEMPLATE)):
                assert_quiet("msgcmp", "--use-untranslated", first, second)

    def test_languages_are_complete(self):
        lines = (ROOT / "po/LINGUAS").read_text().splitlines()
        languages = [line for line in lines if not line.startswith("#")]
        self.assertIn("de", languages)
        for language in languages:
            assert_quiet("msgfmt", "--check", "-o", "/dev/null", f"po/{language}.po")
            assert_quiet("msgcmp", f"po/{language}.po", TEMPLATE)


unittest.main()
