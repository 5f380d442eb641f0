"""A private X desktop with the real Stillpoint window on it, driven as a user drives it.

Run under dbus-run-session, with the Python that has PyGObject.
"""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import accessible

DEADLINE = 30
BUS_NAME = "app.stillpoint.Stillpoint"
WINDOW_PATH = "/app/stillpoint/Stillpoint/window/1"


def wait_for(condition, what):
    """It rests for as long as it looked, since looking starves the program's background work."""
    began = time.monotonic()
    end = began + DEADLINE
    while not (result := condition()):
        if time.monotonic() > end:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(min(max(time.monotonic() - began, 0.03), 1))
        began = time.monotonic()
    return result


def run(*command):
    return subprocess.run([*map(str, command)], check=True, capture_output=True).stdout


def xdotool(*arguments):
    return run("xdotool", *arguments).decode().strip()


def set_clipboard(text):
    subprocess.run(["xclip", "-selection", "clipboard"], input=text, text=True, check=True)


class Desktop:
    """Xvfb with a window manager and an accessibility bus. There can be one to a process."""

    def __init__(self, size="1280x800"):
        self.home = tempfile.TemporaryDirectory(prefix="stillpoint-", ignore_cleanup_errors=True)
        reader, writer = os.pipe()
        server = ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset"]
        server += ["-fbdir", self.home.name]
        self.processes = [self._start(*server, "-screen", "0", f"{size}x24", pass_fds=[writer])]
        os.close(writer)
        with open(reader) as pipe:
            display = pipe.readline().strip()

        for name in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "GTK_A11Y", "LANGUAGE"):
            os.environ.pop(name, None)
        for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[name] = self.home.name
        os.environ.update(
            DISPLAY=f":{display}",
            LC_ALL="C.UTF-8",
            GDK_BACKEND="x11",
            GSK_RENDERER="cairo",
            GDK_DEBUG="gl-disable",
            GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local",
            ADW_DISABLE_PORTAL="1",
        )
        settings = Path(self.home.name, "gtk-4.0", "settings.ini")
        settings.parent.mkdir()
        settings.write_text("[Settings]\ngtk-font-name=Cantarell 11\ngtk-cursor-blink=false\n")
        run("dbus-update-activation-environment", "--all")

        # Openbox crashes during a drag under the allocator checks that Meson sets for tests.
        unchecked = {k: v for k, v in os.environ.items() if k not in ("MALLOC_PERTURB_", "G_SLICE")}
        self.processes.append(self._start("openbox", env=unchecked))
        wait_for(
            lambda: b"window id" in run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox"
        )

    @staticmethod
    def _start(*command, **options):
        quiet = subprocess.DEVNULL
        return subprocess.Popen(command, stdout=quiet, stderr=quiet, **options)

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
        self.home.cleanup()


class Window:
    """One run of the program. Any warning from it or from GTK is fatal."""

    def __init__(self, program, *arguments, **environment):
        self.bus = accessible.connect()
        self.state_folder = Path(tempfile.mkdtemp(dir=os.environ["HOME"]))
        own = {"G_DEBUG": "fatal-warnings", "XDG_STATE_HOME": str(self.state_folder)}
        self.process = subprocess.Popen(
            [program, *map(str, arguments)], env={**os.environ, **own, **environment}
        )
        self.id = self.await_dialog("– Stillpoint$")

    def await_dialog(self, title):
        def search():
            assert self.process.poll() is None, "the program has ended"
            command = ["xdotool", "search", "--onlyvisible", "--name", title]
            return subprocess.run(command, capture_output=True, text=True).stdout.split()

        found = wait_for(search, f"a window named {title}")[0]
        xdotool("windowactivate", "--sync", found)
        return found

    def close(self):
        """Quits as a user would, discarding any changes, and returns the exit status."""
        has_changes = self.title.startswith("•")
        self.key("ctrl+q")
        if has_changes:
            self.await_dialog("^Save Changes")
            self.key("alt+d")
        return self.process.wait(DEADLINE)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def title(self):
        return xdotool("getwindowname", self.id)

    @property
    def state(self):
        return run("xprop", "-id", self.id, "_NET_WM_STATE").decode()

    def find(self, role, name):
        def matches(found, node):
            return found.startswith(name) and node.role() == role

        return wait_for(lambda: accessible.find(self.bus, matches), f"the {role} {name!r}")

    def find_list(self, name):
        return accessible.find(self.bus, lambda found, n: found == name and n.role() == "combo box")

    def has_label(self, part):
        return accessible.find(self.bus, lambda name, _: part in name) is not None

    def box(self, node):
        """Left, top, width and height on the screen, for a widget of the active window."""
        x, y, width, height = wait_for(lambda: (e := node.extents())[2] and e, "layout")
        about = run("xwininfo", "-id", xdotool("getactivewindow")).decode()
        left, top, outer = map(int, re.findall(r"(?:Absolute upper-left .|Width): +(\S+)", about))

        # GTK 4.8 leaves the window's frame out, and GTK 4.22 takes it off twice.
        origin, _, inner, _ = node.window().extents()
        frame = (outer - inner) // 2 - 2 * origin
        return left + frame + x, top + frame + y, width, height

    def point_at(self, node, across=0.5, down=0.5):
        left, top, width, height = self.box(node)
        xdotool("mousemove", round(left + across * width), round(top + down * height))

    def click(self, role, name):
        self.point_at(self.find(role, name))
        xdotool("click", 1)

    def key(self, *keys):
        xdotool("key", *keys)

    def type_into(self, name, text, role="text"):
        self.click(role, name)
        self.key("ctrl+a")
        xdotool("type", "--", text)
        self.key("Return")

    def text_of(self, name):
        return self.find("text", name).text()

    def value_of(self, slider):
        return self.find("slider", slider).get("Value", "CurrentValue")

    def activate(self, action, *parameter):
        run(
            *("gdbus", "call", "--session", "--dest", BUS_NAME, "--object-path", WINDOW_PATH),
            *("--method", "org.gtk.Actions.Activate", action),
            f"[{', '.join(f'<{p!r}>' for p in parameter)}]",
            "{}",
        )

    def choose_file(self, dialog, path):
        """Answers the file chooser of that title.

        The path goes in whole, since the chooser's completion garbles what is typed quickly.
        """
        chooser = self.await_dialog(f"^{dialog}$")

        def is_location(_, node):
            return (
                node.role() == "text"
                and node.has_focus()
                and node.window().get("Accessible", "Name") == dialog
            )

        entry = wait_for(
            lambda: accessible.find(self.bus, is_location) or self.key("ctrl+l"), "the location"
        )
        entry.call("EditableText", "SetTextContents", "s", str(path))

        def answered():
            if xdotool("getactivewindow") != chooser:
                return True
            self.key("Return")
            time.sleep(0.3)

        wait_for(answered, "the chooser to close")

    def pixels(self, box):
        left, top, width, height = box
        return run(
            "import",
            "-window",
            "root",
            "-crop",
            f"{width}x{height}+{left}+{top}",
            "-depth",
            8,
            "rgb:-",
        )

    def settled_pixels(self, box):
        """The picture in that box, once it has stopped changing."""
        seen = [None]

        def is_still():
            time.sleep(0.15)
            seen.append(self.pixels(box))
            return seen[-1] == seen[-2]

        wait_for(is_still, "the picture to settle")
        return seen[-1]

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
