"""Figures and movies, as other programs read them. Usage: test-figures.py PATH/TO/stillpoint-cli"""

import csv
import json
import os
import re
import shlex
import signal
import struct
import subprocess
import sys
import tempfile
import time
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()
SUBJECTS = (
    "example:gamble-ball --size double-column --caption yes",
    "example:two-loop --plot graph --size slide --dpi 72 --dark",
    "example:talk-descent --scene 6 --size 120x70mm --dpi 200 --style grey",
    "example:grid,size=70 --set steps=1000 --plot heat-map --size 800x500",
)
SHORT = "example:quadratic --size 481x321 --seconds 1"


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "TMPDIR": str(self.scratch)}

    def tool(self, line, status=0):
        done = subprocess.run(
            shlex.split(line), cwd=self.folder, env=self.environment, capture_output=True
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr.decode()

    def cli(self, line, status=0):
        return self.tool(f"{shlex.quote(str(CLI))} {line}", status)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def measure(self, name):
        return struct.unpack(">II", self.read(name)[16:24])

    def differ(self, first, second):
        """The share of small blocks in which two pictures are plainly unlike."""
        size = "x".join(map(str, self.measure(first)))
        blocks = [
            self.tool(
                f"convert {name} -alpha remove -extent {size} -resize 160x120! -depth 8 rgb:-"
            )
            for name in (first, second)
        ]
        return sum(abs(a - b) > 32 for a, b in zip(*blocks)) / len(blocks[0])


class Figures(InAFolder):
    def test_each_format_shows_the_same(self):
        """Renderers smooth edges differently, but a missing label is over 0.1% of the blocks."""
        for subject in SUBJECTS:
            for output in ("a.png", "b.svg", "c.svg --svg-text", "d.pdf"):
                self.cli(f"plot {subject} -o {output}")
            width, height = self.measure("a.png")
            for name in "bc":
                self.tool(f"rsvg-convert -w {width} -h {height} {name}.svg -o {name}.png")
            # Poppler puts glyphs on whole pixels, so it draws larger.
            larger = f"-scale-to-x {3 * width} -scale-to-y {3 * height}"
            self.tool(f"pdftoppm -singlefile {larger} d.pdf d")
            self.tool(f"convert d.ppm -scale {width}x{height}! d.png")
            for name in "bcd":
                with self.subTest(subject=subject, name=name):
                    self.assertLess(self.differ("a.png", f"{name}.png"), 0.001)

        self.cli(f"plot {SUBJECTS[-1]} --title '' -o other.png")
        self.assertGreater(self.differ("a.png", "other.png"), 0.001)

    def test_sizes_are_real(self):
        line = "plot example:quadratic --plot gap --size 3x2.5in --dpi 400 --type-size 9 --svg-text"
        for ending in ("png", "svg", "pdf"):
            self.cli(f"{line} --x-label 'itération <k>' -o f.{ending}")
        self.assertEqual(self.measure("f.png"), (1200, 1000))
        self.assertIn(b"pHYs" + struct.pack(">IIB", 15748, 15748, 1), self.read("f.png"))
        self.assertRegex(self.tool("pdfinfo f.pdf").decode(), r"Page size: +216 x 180 pts")
        for label in ("Optimality gap", "itération <k>", "exact"):
            self.assertIn(label, self.tool("pdftotext f.pdf -").decode())

        root = ElementTree.fromstring(self.read("f.svg"))
        self.assertEqual((root.get("width"), root.get("height")), ("216pt", "180pt"))
        (text,) = (t for t in root.findall("{*}text") if "".join(t.itertext()) == "itération <k>")
        scale = float(re.findall(r"[\d.]+", text.get("transform"))[0])
        self.assertAlmostEqual(scale * float(text[0].get("font-size")), 9, delta=0.02)

    def test_styles(self):
        for style in ("transparent", "grey"):
            self.cli(f"plot example:quadratic --size 600x400 --style {style} -o {style}.png")
        self.assertEqual(self.tool("convert transparent.png -depth 8 rgba:-")[3], 0)
        grey = self.tool("convert grey.png -depth 8 rgb:-")
        self.assertTrue(grey[0::3] == grey[1::3] == grey[2::3])

    def test_long_run_is_small_and_repeats(self):
        """A plot has at most 800 records, however many steps there are."""
        for name in "ab":
            self.cli(f"plot example:gamble-ball --set steps=1e7 --set runs=16 -o {name}.svg")
        self.assertLess(len(self.read("a.svg")), 500_000)
        self.assertTrue(self.read("a.svg") == self.read("b.svg"))

    def test_numbers_are_those_of_the_run(self):
        self.cli("plot example:quadratic --plot sq_error -o f.csv")
        points = list(csv.DictReader(self.read("f.csv").decode().splitlines()))
        rows = list(csv.DictReader(self.cli("run example:quadratic").decode().splitlines()))
        for series, column in (("mean", "sq_error_mean"), ("exact", "sq_error_exact")):
            drawn = [(p["x"], p["y"]) for p in points if p["series"] == series]
            self.assertEqual(drawn, [(row["step"], row[column]) for row in rows])

    def test_caption_has_the_settings_and_nothing_of_the_model(self):
        model = {"objective": "formula", "formula": "(x - 31337)^2"}
        document = {"format": 1, "kind": "descent", "title": "Secret", "model": model}
        (self.folder / "private.stillpoint").write_text(json.dumps(document))
        line = "plot private.stillpoint --set seed=77 --set steps=50 --plot gap --caption yes"
        self.cli(f"{line} --svg-text -o f.svg")
        self.assertIn("seed\u00a0=\u00a077", self.read("f.svg").decode())
        self.assertNotRegex(self.read("f.svg").decode(), r"Secret|private|\b31337")

    def test_refusals(self):
        for options, status, part in (
            ("--size big", 2, "like 1600x900"),
            ("--size 30x30mm", 2, "no room for type of 8 points"),
            ("--size 20x20in --dpi 2000", 2, "sides from 240 to 10000"),
            ("--x-label k", 1, "only one plot"),
            ("--scene 2", 1, "no scene 2"),
        ):
            self.assertIn(part, self.cli(f"plot example:quadratic {options} -o f.png", status))
        self.assertEqual(os.listdir(self.folder), [])


class Movies(InAFolder):
    def test_formats(self):
        probe = "ffprobe -v error -count_frames -of csv=p=0 -show_entries"
        self.cli(f"movie {SHORT} -o frames.png")
        for ending, about in (
            ("mp4", "h264,480,320,25"),
            ("webm", "vp9,480,320,25"),
            ("gif", "gif,481,321,25"),
        ):
            name = f"'./-a b;$x.{ending}'"
            self.cli(f"movie {SHORT} -o {name}")
            found = self.tool(f"{probe} stream=codec_name,width,height,nb_read_frames {name}")
            self.assertEqual(found.decode().strip(), about)
            self.tool(f"ffmpeg -y -i {name} -update 1 last.png")
            self.assertLess(self.differ("last.png", "frames/00025.png"), 0.001)
            self.assertGreater(self.differ("last.png", "frames/00001.png"), 0.01)
        self.assertEqual(os.listdir(self.scratch), [])

    def test_frames_need_no_ffmpeg(self):
        self.environment["PATH"] = str(self.scratch)
        self.assertIn("ffmpeg, which is not installed", self.cli(f"movie {SHORT} -o m.mp4", 1))
        self.cli(f"movie {SHORT} --vary eta=0:0.8:5 -o m.png")
        frames = [path.read_bytes() for path in sorted((self.folder / "m").iterdir())]
        self.assertEqual((len(frames), len(set(frames))), (25, 5))
        self.assertIn("exists already", self.cli(f"movie {SHORT} -o m.png", 1))
        self.assertEqual(os.listdir(self.folder), ["m"])

    def assert_unharmed(self):
        self.assertEqual((os.listdir(self.folder), self.read("m.mp4")), (["m.mp4"], b"old"))

    def test_failure_harms_nothing(self):
        (self.folder / "m.mp4").write_bytes(b"old")
        broken = self.scratch / "ffmpeg"
        broken.write_text("#!/bin/sh\necho half >movie; echo 'no codec' >&2; exit 1\n")
        broken.chmod(0o755)
        self.environment["PATH"] = str(self.scratch)
        self.assertIn("m.mp4: ffmpeg failed: no codec", self.cli(f"movie {SHORT} -o m.mp4", 1))
        self.assert_unharmed()
        self.assertEqual(os.listdir(self.scratch), ["ffmpeg"])

    def test_mp4_uses_an_encoder_that_is_present(self):
        mock = self.scratch / "ffmpeg"
        self.environment["PATH"] = f"{self.scratch}:{os.environ['PATH']}"
        for encoder, status in (("libopenh264", 0), ("libvpx-vp9", 1)):
            mock.write_text(
                f'#!/bin/sh\n[ "$1" != -encoders ] || exec echo " V..... {encoder} Encoder"\n'
                'cat >/dev/null; echo "$@" >movie\n'
            )
            mock.chmod(0o755)
            message = self.cli(f"movie {SHORT} -o m.mp4", status)
        self.assertIn(b"-c:v libopenh264", self.read("m.mp4"))
        self.assertIn("export WebM", message)

    def test_noncharacters_give_valid_svg(self):
        self.cli("plot example:quadratic --plot gap --svg-text --title a\uffffb\ufffec -o t.svg")
        self.assertIn(
            "a\ufffdb\ufffdc", "".join(ElementTree.fromstring(self.read("t.svg")).itertext())
        )

    def test_interrupt_harms_nothing(self):
        (self.folder / "m.mp4").write_bytes(b"old")
        for name, where in (("m.mp4", self.scratch), ("m.png", self.folder)):
            line = [CLI, "movie", "example:quadratic", "--seconds", "600", "-o", name]
            with subprocess.Popen(line, cwd=self.folder, env=self.environment) as process:
                while process.poll() is None and not any(where.glob("*/*")):
                    time.sleep(0.02)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(), 1)
            self.assert_unharmed()
            self.assertEqual(os.listdir(self.scratch), [])


unittest.main()
