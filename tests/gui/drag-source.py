"""A window that offers a file or text with one drag action, and prints whether to delete it.

Usage: drag-source.py COPY|MOVE|LINK file|text PATH
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, GObject, Gtk  # noqa: E402

action, form, path = sys.argv[1:]
Gtk.init()
if form == "file":
    value = GObject.Value(Gio.File, Gio.File.new_for_path(path))
else:
    value = GObject.Value(str, Path(path).read_text())
content = Gdk.ContentProvider.new_for_value(value)
source = Gtk.DragSource(actions=getattr(Gdk.DragAction, action), content=content)
source.connect("drag-end", lambda _, drag, must_delete: print(must_delete, flush=True))
label = Gtk.Label(label=form)
label.add_controller(source)
window = Gtk.Window(title=f"Drag {action} {form}", child=label)
window.set_default_size(120, 120)
window.present()
GLib.MainLoop().run()
