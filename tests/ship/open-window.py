"""An installed window opens an example and plays it."""

import sys

from desktop import Desktop, Window, wait_for

desktop = Desktop()
try:
    window = Window(sys.argv[1], "example:quadratic-ball")
    plot = window.box(window.find("image", "Squared error"))
    before = window.pixels(plot)
    wait_for(lambda: window.pixels(plot) != before, "the plot to move")
    window.kill()
finally:
    desktop.close()
