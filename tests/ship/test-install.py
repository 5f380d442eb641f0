"""What `meson install` leaves is complete and valid.

    test-install.py BUILD-FOLDER gui|no-gui
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD, HAS_WINDOW = sys.argv.pop(1), sys.argv.pop(1) == "gui"
ROOT = Path(__file__).parents[2]
ID = "app.stillpoint.Stillpoint"
needs_window = unittest.skipUnless(HAS_WINDOW, "it comes with the window")


def run(*command, **environment):
    """Any message on standard error is a failure."""
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0 and not done.stderr, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder)
        (cls.cli,) = Path(folder).glob("**/bin/stillpoint-cli")
        cls.share = cls.cli.parents[1] / "share"
        cls.commands = re.findall(r"^  ([a-z]+) ", run(cls.cli, "--help"), re.M)

    def test_examples(self):
        listed = {line.split()[0] for line in run(self.cli, "examples").splitlines()}
        installed = self.share / "stillpoint/examples"
        self.assertEqual({path.stem for path in installed.iterdir()}, listed)
        self.assertIn('"gain"', run(self.cli, "solve", installed / "gamble.stillpoint"))

    def test_manual_links(self):
        pages = list((self.share / "doc/stillpoint").glob("**/*.md"))
        self.assertGreater(len(pages), 10)
        for page in pages:
            for target in re.findall(r"\]\(([^)#]+\.(?:md|png))", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_man_pages(self):
        for name in ["stillpoint-cli"] + HAS_WINDOW * ["stillpoint"]:
            run("groff", "-man", "-ww", "-z", self.share / f"man/man1/{name}.1")
        page = (self.share / "man/man1/stillpoint-cli.1").read_text().replace("\\-", "-")
        helps = "".join(run(self.cli, command, "--help") for command in self.commands)
        options = re.compile(r"--[a-z][a-z-]+")
        self.assertEqual(set(options.findall(page)), {*options.findall(helps), "--version"})
        self.assertEqual(re.findall(r"\.TP\n\.B ([a-z]+)\n", page), self.commands)

    def complete(self, line):
        script = """. /usr/share/bash-completion/bash_completion; . "$0"
            COMP_LINE=$1 COMP_POINT=${#1}; read -ra COMP_WORDS <<<"$(sed 's/[:=]/ & /g' <<<"$1")"
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _stillpoint "${COMP_WORDS[0]}"
            echo "${COMPREPLY[@]}"
        """
        completion = self.share / "bash-completion/completions" / line.split()[0]
        path = f"{self.cli.parent}:{os.environ['PATH']}"
        return set(run("bash", "-c", script, completion, line, PATH=path).split())

    def test_completion(self):
        self.assertEqual(self.complete("stillpoint-cli s"), {"settings", "solve", "sweep"})
        self.assertEqual(self.complete("stillpoint-cli run --it"), {"--iterates"})
        self.assertEqual(self.complete("stillpoint-cli solve --it"), set())
        self.assertEqual(self.complete("stillpoint-cli run example:riv"), {"riverswim"})
        self.assertEqual(self.complete("stillpoint-cli run x --set sig"), {"sigma2="})
        self.assertEqual(self.complete("stillpoint-cli run x --set clock=v"), {"visits"})
        if HAS_WINDOW:
            self.assertEqual(self.complete("stillpoint example:talk-t"), {"talk-td"})

    def test_german(self):
        self.assertIn(
            "Schritt", run("msgunfmt", self.share / "locale/de/LC_MESSAGES/stillpoint.mo")
        )

    @needs_window
    def test_desktop_file_and_icons(self):
        desktop = self.share / f"applications/{ID}.desktop"
        self.assertEqual(run("desktop-file-validate", desktop), "")
        entry = dict(re.findall(r"^([^=\n]+)=(.*)", desktop.read_text(), re.M))
        self.assertIn("Comment[de]", entry)
        self.assertTrue(self.cli.with_name(entry["Exec"].split()[0]).exists())
        for icon in ("scalable/apps/{}.svg", "symbolic/apps/{}-symbolic.svg"):
            path = self.share / "icons/hicolor" / icon.format(entry["Icon"])
            self.assertIn("<path", run("rsvg-convert", "--format=svg", path))

    @needs_window
    def test_metainfo(self):
        """Stillpoint has no home page to name."""
        metainfo = self.share / f"metainfo/{ID}.metainfo.xml"
        command = ["appstreamcli", "validate", "--no-net", "--format=yaml", metainfo]
        report = subprocess.run(command, capture_output=True, text=True).stdout
        self.assertIn("Passed:", report)
        faults = re.findall(r"tag: (\S+)\s+severity: (?:error|warning)", report)
        self.assertLessEqual(set(faults), {"url-homepage-missing"})
        self.assertIn(f'version="{run(self.cli, "--version").split()[1]}"', metainfo.read_text())

    @needs_window
    def test_mime_type(self):
        folders = dict(XDG_DATA_HOME=str(self.share), GIO_USE_VFS="local")
        run("update-mime-database", self.share / "mime", **folders)
        example = self.share / "stillpoint/examples/gamble.stillpoint"
        about = run("gio", "info", "-a", "standard::content-type", example, **folders)
        self.assertIn("application/x-stillpoint", about)

    @needs_window
    def test_schema(self):
        schemas = self.share / "glib-2.0/schemas"
        run("glib-compile-schemas", "--strict", schemas)
        self.assertIn("color-scheme", run("gsettings", "--schemadir", schemas, "list-keys", ID))


unittest.main()
