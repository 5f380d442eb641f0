"""Every command in the manual works as printed.

    tests/gui/run test-manual.py PATH/TO/stillpoint PATH/TO/stillpoint-cli
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import settings
from desktop import Desktop, Window, wait_for

PROGRAM, CLI = (Path(sys.argv.pop(1)).resolve() for _ in range(2))
ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def find_commands(page):
    """Those of its shell blocks, and then those in its sentences that have no placeholder."""
    text = page.read_text().replace("\\\n", "")
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", text, re.M | re.S))
    inline = re.findall(r"`((?:stillpoint(?:-cli)?|build-aux/dev) [^`A-Z]+)`", text)
    named = re.compile(r"stillpoint-cli (plot|movie|sweep|best|run|solve|convert)")
    lines = [re.sub(r" +#.*", "", line) for line in blocks.splitlines() if line]
    return lines + [command for command in inline if not named.fullmatch(command)]


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def shell(self, command):
        environment = os.environ | {"PATH": f"{CLI.parent}:{os.environ['PATH']}"}
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        for name in re.findall(r"(?:-o|--figure) (\S+)", command):
            self.assertGreater((self.folder / name).stat().st_size, 0)
        return done.stdout

    def open_window(self, source):
        window = Window(PROGRAM, source if ":" in source else self.folder / source)
        try:
            wait_for(lambda: "in a ball" not in window.title, source)
        finally:
            window.kill()

    def test_commands(self):
        """Those of build-aux/dev need only exist: one of them is running this."""
        self.addCleanup(Desktop().close)
        usage = self.shell(f"'{ROOT}/build-aux/dev' --help")
        commands = [command for page in PAGES for command in find_commands(page)]
        self.assertGreater(len(commands), 15)
        for command in commands:
            with self.subTest(command):
                program, first, *_ = command.split()
                if program == "build-aux/dev":
                    self.assertIn(f"\n  {first} ", usage)
                elif program == "stillpoint":
                    self.open_window(first)
                else:
                    self.shell(command)

    def test_experiment_files(self):
        texts = re.findall(
            r"^```json\n(.*?)^```", "".join(p.read_text() for p in PAGES), re.M | re.S
        )
        self.assertTrue(texts)
        for text in texts:
            (self.folder / "printed.stillpoint").write_text(text)
            self.shell("stillpoint-cli run printed.stillpoint")

    def test_settings_table(self):
        current = settings.make_reference(CLI) == settings.REFERENCE.read_text()
        self.assertTrue(current, "run tests/docs/settings.py")


unittest.main()
