"""Print the benchmarks as Markdown tables: all of them, or the areas named."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.measuring import SHARED

if __name__ == "__main__":
    if SHARED is None:
        print("SCATHE_SHARED is not set, so the rows that need the C baseline or real files are left out.")
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    for area in sys.argv[1:] or modules:
        if measure := getattr(import_module(f"benchmarks.{area}"), "measure", None):
            print(f"\n| {area.capitalize()} | Measured | Goal |\n|---|--:|--:|")
            for row in measure():
                print(f"| {' | '.join(row)} |", flush=True)
