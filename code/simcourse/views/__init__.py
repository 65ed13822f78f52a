"""What explorers show, one module for each lesson.

A view is a function from slider values to a `Plot`. Jupyter calls it when a slider moves, and
the website's build calls it once for every combination of values.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simcourse.plots import Plot


@dataclass(frozen=True)
class Slider:
    """A label, the values that the slider stops at, and the one that it starts on."""

    label: str
    values: Sequence[float]
    default: float

    def __post_init__(self) -> None:
        if self.default not in self.values:
            raise ValueError(f"The default {self.default} is not one of {list(self.values)}.")

    @property
    def texts(self) -> list[str]:
        """The values as the reader sees them."""
        return [f"{value:,g}" for value in self.values]


@dataclass(frozen=True)
class View:
    """A drawing function with a slider for each of its parameters."""

    draw: Callable[..., Plot]
    sliders: dict[str, Slider]


def view(**sliders: Slider) -> Callable[[Callable[..., Plot]], View]:
    """Make a function a view.

    If the function also takes a whole number `seed`, with a default, Jupyter adds a button for
    a fresh draw.
    """
    return lambda draw: View(draw, sliders)


def steps(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced slider values, with both ends included."""
    return [round(first + i * step, 10) for i in range(round((last - first) / step) + 1)]
