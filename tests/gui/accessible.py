"""A program's widgets as assistive technology sees them.

It speaks AT-SPI over D-Bus directly: libatspi's cache crashes on widgets that have gone away.
"""

from contextlib import suppress

from gi.repository import Gio, GLib

ROOT = "/org/a11y/atspi/accessible/root"
REGISTRY = ("org.a11y.atspi.Registry", ROOT)
ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"
NAME = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
WINDOW_COORDINATES = 1
FOCUSED = 1 << 12
SELECTED = 1 << 23
ROLES = {
    7: "check box",
    11: "combo box",
    27: "image",
    37: "page tab",
    43: "push button",
    51: "slider",
    56: "cell",
    61: "text",
    62: "push button",  # Recent GTKs tell toggle buttons and switches apart.
    130: "check box",
}


def call(bus, name, path, interface, method, signature="", *arguments):
    parameters = GLib.Variant(f"({signature})", arguments)
    return bus.call_sync(name, path, interface, method, parameters, None, 0, -1, None).unpack()[0]


def connect():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    address = call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    )


class Node:
    def __init__(self, bus, owner, path):
        self.where = (bus, owner, path)

    def call(self, interface, *request):
        return call(*self.where, f"org.a11y.atspi.{interface}", *request)

    def get(self, interface, name):
        request = ("Get", "ss", f"org.a11y.atspi.{interface}", name)
        return call(*self.where, PROPERTIES, *request)

    def children(self):
        return [Node(self.where[0], *child) for child in self.call("Accessible", "GetChildren")]

    def window(self):
        owner, path = self.get("Accessible", "Parent")
        return self if path == ROOT else Node(self.where[0], owner, path).window()

    def role(self):
        return ROLES.get(self.call("Accessible", "GetRole"))

    def has_focus(self):
        return bool(self.call("Accessible", "GetState")[0] & FOCUSED)

    def is_selected(self):
        return bool(self.call("Accessible", "GetState")[0] & SELECTED)

    def extents(self):
        return self.call("Component", "GetExtents", "u", WINDOW_COORDINATES)

    def text(self):
        return self.call("Text", "GetText", "ii", 0, self.get("Text", "CharacterCount"))


def survey(bus):
    """Every node with its name, parents first and siblings in order.

    It asks without waiting for answers. A program that is drawing answers once a frame, so one
    question at a time would take longer than a toast stays.
    """
    found = []
    unanswered = 0

    def ask(node, interface, method, parameters, take):
        nonlocal unanswered

        def answered(_, result):
            nonlocal unanswered
            unanswered -= 1
            with suppress(GLib.Error):  # It went away during the survey.
                take(bus.call_finish(result).unpack()[0])

        unanswered += 1
        bus.call(*node.where[1:], interface, method, parameters, None, 0, -1, None, answered)

    def visit(node, place):
        def take_children(children):
            for index, child in enumerate(children):
                visit(Node(bus, *child), (*place, index))

        ask(node, PROPERTIES, "Get", NAME, lambda name: found.append((place, name, node)))
        ask(node, ACCESSIBLE, "GetChildren", None, take_children)

    for index, program in enumerate(reversed(Node(bus, *REGISTRY).children())):
        visit(program, (index,))
    while unanswered:
        GLib.MainContext.default().iteration(True)
    return [(name, node) for _, name, node in sorted(found, key=lambda entry: entry[0])]


def find(bus, matches):
    """The first node for which matches(name, node) holds, or None."""
    for name, node in survey(bus):
        with suppress(GLib.Error):
            if matches(name, node):
                return node
    return None
