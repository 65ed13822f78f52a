"""Prints the tables of docs/performance.md. Name some parts, or none for all of them."""

import importlib
import sys

PARTS = ["models", "scaling", "sliders", "checkers", "page_loads", "builds"]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {unknown.pop()}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        importlib.import_module(part).main()
