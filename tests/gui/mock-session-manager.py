"""A GNOME session manager that prints how many inhibitors it holds after each change."""

from gi.repository import Gio, GLib

NAME = "org.gnome.SessionManager"
INTERFACE = f"""<node><interface name="{NAME}">
  <method name="RegisterClient"><arg type="s"/><arg type="s"/>
    <arg type="o" direction="out"/></method>
  <method name="Inhibit"><arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/>
    <arg type="u" direction="out"/></method>
  <method name="Uninhibit"><arg type="u"/></method>
</interface></node>"""
cookies = set()


def on_call(connection, sender, path, interface, method, parameters, invocation):
    if method == "RegisterClient":
        invocation.return_value(GLib.Variant("(o)", ("/org/gnome/SessionManager/Client1",)))
        return
    if method == "Inhibit":
        cookie = max(cookies, default=0) + 1
        cookies.add(cookie)
        invocation.return_value(GLib.Variant("(u)", (cookie,)))
    else:
        cookies.remove(parameters[0])
        invocation.return_value(None)
    print(len(cookies), flush=True)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
(info,) = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces
bus.register_object("/org/gnome/SessionManager", info, on_call)
Gio.bus_own_name_on_connection(bus, NAME, 0, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
