"""How long a move of each explorer takes in Jupyter, from the callback to the finished image."""

import importlib
import pkgutil
import statistics
import time
from functools import partial

from simcourse import views
from simcourse.explore import explore
from timing import header, ms, report, seconds


def main() -> None:
    header("Explorer in Jupyter", "First draw", "Median move", "Slowest move")
    for found in pkgutil.iter_modules(views.__path__):
        module = importlib.import_module(f"{views.__name__}.{found.name}")
        for view in [value for value in vars(module).values() if isinstance(value, views.View)]:
            start = time.perf_counter()
            explorer = explore(view)
            first, moves = time.perf_counter() - start, []
            for name, slider in explorer.sliders.items():
                for value in [*view.sliders[name].values, view.sliders[name].default]:
                    if value != slider.value:
                        moves.append(seconds(partial(setattr, slider, "value", value), 1))
            report(found.name, ms(first), ms(statistics.median(moves)), ms(max(moves)))
