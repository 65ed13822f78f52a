"""The topic-model explorer."""

import numpy as np

from simcourse import topics
from simcourse.plots import Plot, still_figure
from simcourse.plots.topics import draw_counts, draw_mixtures
from simcourse.views import Slider, view

N_DOCS, N_WORDS, SHOWN = 10_000, 30, 250
ALPHAS = [0.01, 0.03, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 100]


@view(
    alpha=Slider("α, for each topic", ALPHAS, 0.5),
    boost=Slider("multiply sport's α by", [1, 2, 4, 8], 1),
)
def mixtures(alpha: float, boost: float, seed: int = 1) -> Plot:
    """Some documents' mixtures above the number of sport words in many."""
    alphas = [boost * alpha, alpha, alpha]
    corpus = topics.simulate(alphas, topics.BETA, N_DOCS, N_WORDS, rng=seed)
    counts = np.sum(corpus.z == 0, axis=1)
    plot, (top, bottom) = still_figure(
        f"With α = ({', '.join(f'{a:g}' for a in alphas)}), one topic has over 90% of the "
        f"mixture in {np.mean(corpus.theta.max(axis=1) > 0.9):.0%} of documents, and the number "
        f"of sport words has mean {counts.mean():.0f} and standard deviation {counts.std():.1f}.",
        3.0,
        2.9,
    )
    draw_mixtures(top, corpus.theta[:SHOWN])
    top.set(title=f"The first {SHOWN} mixtures")
    draw_counts(bottom, counts, N_WORDS)
    bottom.set(title=f"All {N_DOCS:,} documents", xlim=(-1, N_WORDS + 1), ylim=(0, 80))
    return plot
