"""The coin-flipping explorer."""

import numpy as np

from simcourse import bernoulli
from simcourse.plots import BLUE, INK, Plot, still_figure
from simcourse.plots.bernoulli import draw_totals
from simcourse.views import Slider, steps, view

FLIPS, RUNS = [10, 20, 30, 40], [100, 1000, 10_000]


@view(
    p=Slider("p, chance of heads", steps(0.1, 0.9, 0.1), 0.5),
    n=Slider("n, flips in a run", FLIPS, 20),
    runs=Slider("runs", RUNS, 1000),
)
def flips(p: float, n: int, runs: int, seed: int = 4) -> Plot:
    """The totals of many runs, above the share of heads in the first few."""
    # Always making the most runs means that every frame starts from the same uniform numbers.
    y = bernoulli.simulate(n, p, runs=RUNS[-1], rng=seed).y[:runs]
    plot, (top, bottom) = still_figure(
        f"In {runs:,} runs of {n} flips, the total has mean {y.mean():.1f} and standard deviation "
        f"{y.std():.2f}; the share of heads has standard deviation {y.std() / n:.3f}.",
        2.8,
        2.2,
    )
    draw_totals(top, y, bernoulli.probabilities(n, p))
    top.set(xlim=(-1, FLIPS[-1] + 1), ylim=(0, 55), xticks=[0, *FLIPS], yticks=[0, 25, 50])
    shown = RUNS[0]
    bottom.axhline(p, color=INK, ls="--", lw=1.2)
    bottom.plot(np.arange(1, shown + 1), y[:shown] / n, "o", color=BLUE, ms=3, clip_on=False)
    bottom.set(title=f"The first {shown} runs (dashed line: p)", xlabel="run")
    bottom.set(xlim=(0, shown + 1), xticks=[1, shown // 2, shown])
    bottom.set(ylabel="share of heads", ylim=(0, 1), yticks=[0, 0.5, 1])
    return plot
