"""Writes the reference's table of settings from the program's own.

    python3 tests/docs/settings.py _build/src/cli/stillpoint-cli
"""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

REFERENCE = Path(__file__).parents[2] / "docs/reference.md"
HEADER = "| key | default | values | meaning |\n|---|---|---|---|\n"
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def spell(number: str) -> str:
    power = re.fullmatch(r"1\.0{15}e([-+]\d+)", f"{float(number):.15e}")
    if power and abs(int(power[1])) > 3:
        return "10" + str(int(power[1])).translate(RAISED)
    return number.replace("-", "−")


def make_row(setting: dict[str, str]) -> str:
    values = [" ".join(f"`{choice}`" for choice in setting["choices"].split())]
    values += [setting["least"] and f"{spell(setting['least'])} to {spell(setting['most'])}"]
    key = f"`{setting['key']}`" + (setting["kind"] and f" ({setting['kind']})")
    cells = key, f"`{setting['default']}`", ", or ".join(filter(None, values)), setting["meaning"]
    return f"| {' | '.join(cells)} |\n"


def make_reference(cli: str | Path) -> str:
    table = subprocess.check_output(
        [cli, "settings"], text=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    before, after = REFERENCE.read_text().split(HEADER)
    rows = "".join(map(make_row, csv.DictReader(table.splitlines())))
    return before + HEADER + rows + after[after.index("\n\n") + 1 :]


if __name__ == "__main__":
    REFERENCE.write_text(make_reference(sys.argv[1]))
