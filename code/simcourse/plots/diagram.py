"""Diagrams of what depends on what."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrow, FancyBboxPatch, Rectangle

from simcourse.plots import GREY, INK, WIDTH, Plot

RADIUS = 0.27
SHADE = "#a8cfe8"
_KEY = {"observed": ("o", SHADE), "latent": ("o", "white"), "supplied": ("s", "white")}


class Node(NamedTuple):
    """A quantity, placed in inches from the bottom left. A node of kind "text" has no outline."""

    x: float
    y: float
    label: str
    kind: Literal["observed", "latent", "supplied", "text"]


class Plate(NamedTuple):
    """A box, in inches, round everything that is repeated."""

    left: float
    bottom: float
    right: float
    top: float
    label: str


def diagram(
    description: str,
    nodes: Mapping[str, Node],
    arrows: str,
    *,
    height: float,
    plates: Iterable[Plate] = (),
) -> Plot:
    """Draw nodes joined by `arrows`, such as "a>b b>c", 5.4 inches wide, with a key below."""
    plot = Plot(figsize=(WIDTH, height + 0.4))
    plot.description = description
    ax = plot.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(-0.4, height))
    ax.set_axis_off()
    for left, bottom, right, top, label in plates:
        size = (right - left, top - bottom)
        ax.add_patch(FancyBboxPatch((left, bottom), *size, "round,pad=0,rounding_size=0.08",
                                    fill=False, ec=GREY))  # fmt: skip
        ax.text(right - 0.07, bottom + 0.06, label, ha="right", va="bottom")
    for x, y, label, kind in nodes.values():
        if kind == "supplied":
            ax.add_patch(Rectangle((x - 0.2, y - 0.2), 0.4, 0.4, fc="white", ec=INK))
        elif kind != "text":
            ax.add_patch(Circle((x, y), RADIUS, fc=_KEY[kind][1], ec=INK))
        ax.text(x, y, label, ha="center", va="center", size=11 if kind == "text" else 12)
    for arrow in arrows.split():
        start, end = (np.array(nodes[name][:2]) for name in arrow.split(">"))
        gap = (RADIUS + 0.02) * (end - start) / np.linalg.norm(end - start)
        (x, y), (dx, dy) = start + gap, end - start - 2 * gap
        ax.add_patch(FancyArrow(x, y, dx, dy, width=0.004, head_width=0.07, head_length=0.09,
                                length_includes_head=True, color=INK))  # fmt: skip
    key = [
        Line2D([], [], marker=marker, ms=11, mfc=fill, mec=INK, ls="", label=kind)
        for kind, (marker, fill) in _KEY.items()
        if any(node.kind == kind for node in nodes.values())
    ]
    if key:
        ax.legend(handles=key, loc="lower center", ncols=3, borderpad=0.2)
    return plot
