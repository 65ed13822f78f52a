"""Each model, and the lab's slider, side by side with what a learner could use instead."""

import importlib
import pkgutil

from timing import header


def main() -> None:
    header("Work", "Ours", "Peer", "Ratio", "Target")
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").main()
