"""Output paths, pipes and signals. Usage: test-outputs.py PATH/TO/stillpoint-cli"""

import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()
SHORT_RUN = "run example:gamble --set steps=10"
ENDLESS_RUN = "example:gamble --set steps=1e12"


class Outputs(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_shell(self, line, status=0):
        done = subprocess.run(
            ["bash", "-c", f'exec "$0" {line}', CLI],
            cwd=self.directory,
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_open_descriptors_are_appended_to(self):
        expected = self.run_shell(SHORT_RUN).stdout
        log = self.directory / "log"
        for redirection in ("/dev/stdout >>log", "/dev/fd/5 5>>log", "/dev/stderr 2>>log"):
            log.write_text("earlier\n")
            self.run_shell(f"{SHORT_RUN} -o {redirection}")
            self.assertEqual(log.read_text(), "earlier\n" + expected)

    def test_dash_is_standard_output(self):
        self.assertEqual(
            self.run_shell(f"{SHORT_RUN} -o -").stdout, self.run_shell(SHORT_RUN).stdout
        )
        self.assertIn("run,x1", self.run_shell(f"{SHORT_RUN} -o /dev/null --iterates -").stdout)
        self.assertIn('"format": 1', self.run_shell("convert example:gamble -o -").stdout)
        self.assertEqual(os.listdir(self.directory), [])

    def test_links_are_kept(self):
        (self.directory / "dangling").symlink_to("target")
        self.run_shell(f"{SHORT_RUN} -o dangling")
        self.assertTrue((self.directory / "dangling").is_symlink())
        self.assertIn("step,", (self.directory / "target").read_text())

        (self.directory / "hard").hardlink_to(self.directory / "target")
        expected = self.run_shell("solve example:gamble").stdout
        self.run_shell("solve example:gamble -o hard")
        self.assertEqual((self.directory / "target").read_text(), expected)

    def test_hard_link_to_the_source_is_rejected(self):
        source = self.directory / "chain.csv"
        source.write_text("0.5,0.5\n0.5,0.5\n")
        (self.directory / "alias.csv").hardlink_to(source)
        self.assertIn("SOURCE too", self.run_shell("run chain.csv -o alias.csv", 1).stderr)

    def test_owner_and_group_are_kept(self):
        path = self.directory / "owned"
        path.write_text("old")
        owner = (1234, 4321) if os.geteuid() == 0 else (os.geteuid(), os.getgroups()[-1])
        os.chown(path, *owner)
        self.run_shell(f"{SHORT_RUN} -o owned")
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), owner)

    def test_longest_name(self):
        name = "n" * 255
        for _ in ("create", "replace"):
            self.run_shell(f"{SHORT_RUN} -o {name}")
        self.run_shell(f"movie example:quadratic --seconds 0.1 -o {name[:251]}.png")
        self.assertEqual(sorted(os.listdir(self.directory)), [name[:251], name])

    def test_bad_paths_fail_before_computing(self):
        for line, cause in (
            (f"run {ENDLESS_RUN} -o absent/out", "No such file"),
            (f"run {ENDLESS_RUN} --iterates .", "Is a directory"),
            (f"run {ENDLESS_RUN} --per-run {'n' * 256}", "too long"),
            (f"plot {ENDLESS_RUN} -o absent/out.png", "No such file"),
            (f"sweep {ENDLESS_RUN} --vary b=0.6,0.7 --figure absent/out.png", "No such file"),
            (f"best {ENDLESS_RUN} --vary b=0.6,0.7 -o absent/out", "No such file"),
        ):
            self.assertIn(cause, self.run_shell(line, 1).stderr)

    def test_closed_pipe_loses_no_file(self):
        for line, name in (
            (f"{SHORT_RUN} --set gamma=0.5 --iterates", "last.csv"),
            ("sweep example:quadratic --vary eta=0,0.5 --figure", "sweep.svg"),
        ):
            reader, writer = os.pipe()
            os.close(reader)
            command = [CLI, *line.split(), name]
            status = subprocess.call(command, cwd=self.directory, stdout=writer, stderr=writer)
            os.close(writer)
            self.assertEqual(status, -signal.SIGPIPE)
            self.assertGreater((self.directory / name).stat().st_size, 1000)

    def test_signal_during_a_write_leaves_no_temporary_file(self):
        line = "run example:quadratic --set runs=1024 --set steps=300 --per-run runs.csv"
        for number in (signal.SIGINT, signal.SIGTERM):
            before = os.listdir(self.directory)
            with subprocess.Popen(
                [CLI, *line.split()], cwd=self.directory, stdout=subprocess.DEVNULL
            ) as process:
                while process.poll() is None and os.listdir(self.directory) == before:
                    time.sleep(0.0005)
                process.send_signal(number)
            self.assertEqual(os.listdir(self.directory), ["runs.csv"])
            with (self.directory / "runs.csv").open() as table:
                self.assertEqual(sum(1 for _ in table), 1 + 1024 * 301)

    def test_thread_count_follows_affinity(self):
        processor = min(os.sched_getaffinity(0))
        with subprocess.Popen(
            [CLI, "run", *ENDLESS_RUN.split()],
            preexec_fn=lambda: os.sched_setaffinity(0, {processor}),
        ) as process:
            try:
                self.assertEqual(self.count_busy_threads(process.pid), 1)
            finally:
                process.kill()

    def count_busy_threads(self, pid):
        """Counts the threads besides the main one, once they have used 50 clock ticks."""
        while True:
            tasks = [task for task in Path(f"/proc/{pid}/task").iterdir() if task.name != str(pid)]
            ticks = [int((task / "stat").read_text().rsplit(")")[-1].split()[11]) for task in tasks]
            if sum(ticks) >= 50:
                return len(ticks)
            time.sleep(0.02)


unittest.main()
