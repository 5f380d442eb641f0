"""Times dashboards at 1600×900 beside Matplotlib's, redrawn and exported.

    python tests/bench/figures.py _build/tests/bench/drawing [SOURCE ...]

Each cell is Stillpoint's milliseconds, and how many times as long Matplotlib takes.
"""

import json
import subprocess
import sys
from pathlib import Path

EXAMPLES = ("gamble-ball", "garnet", "quadratic-ball", "formula-himmelblau", "operator-kaczmarz")
TARGETS = {"redraw_ms": 10, "png_ms": 3, "svg_ms": 3, "pdf_ms": 3}


def read(*command: str | Path) -> dict[str, float]:
    return json.loads(subprocess.check_output(command))


def describe(ours: float, theirs: float, target: float) -> str:
    return f"{ours:.1f} ({theirs / ours:.1f}×{'' if theirs >= target * ours else ', missed'})"


def main(drawing: str, *sources: str) -> None:
    theirs = read(sys.executable, Path(__file__).with_name("peer_figure.py"))
    print("| dashboard | redraw | PNG | SVG | PDF |\n|---|---|---|---|---|")
    print("| Matplotlib |", " | ".join(f"{theirs[job]:.0f}" for job in TARGETS), "|")
    for source in sources or [f"example:{name}" for name in EXAMPLES]:
        ours = read(drawing, source)
        cells = [describe(ours[job], theirs[job], target) for job, target in TARGETS.items()]
        print(f"| `{source.removeprefix('example:')}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
