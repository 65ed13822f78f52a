"""Figures for the bigram lesson."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from simcourse.bigram import Table
from simcourse.plots import BLUE, GREEN, INK, RED, WIDTH, Plot, figure, legend_above
from simcourse.plots.diagram import Node, diagram


def word_map(table: Table, places: Mapping[str, tuple[float, float]]) -> Plot:
    """A small table as arrows between words, which `places` puts in inches from bottom left."""
    moves = [
        (word, after, Fraction(p).limit_denominator())
        for word in places
        for after, p in table.row(word).items()
    ]
    plot = diagram(
        "Words joined by arrows, each with its probability: "
        + "; ".join(f"{word} to {after}, {p}" for word, after, p in moves)
        + ".",
        {word: Node(x, y, word, "text") for word, (x, y) in places.items()},
        " ".join(f"{word}>{after}" for word, after, _ in moves),
        height=max(y for _, y in places.values()) + 0.3,
    )
    for word, after, p in moves:
        x, y = np.mean([places[word], places[after]], axis=0)
        plot.axes[0].text(
            x, y, str(p), color=BLUE, ha="center", va="center", bbox={"fc": "white", "lw": 0}
        )
    return plot


def dependence() -> Plot:
    """The first few words of the model as a diagram."""
    nodes = {
        "W1": Node(0.5, 0.4, "$W_1$", "supplied"),
        "W2": Node(1.6, 0.4, "$W_2$", "observed"),
        "W3": Node(2.7, 0.4, "$W_3$", "observed"),
        "more": Node(3.8, 0.4, "…", "text"),
        "WT": Node(4.9, 0.4, "$W_T$", "observed"),
        "A": Node(WIDTH / 2, 1.6, "$A$", "supplied"),
    }
    return diagram(
        "A chain of words. The first word and the table A are supplied. Every later word is "
        "observed, and depends only on the word before it and on A.",
        nodes,
        "W1>W2 W2>W3 W3>more more>WT A>W2 A>W3 A>WT",
        height=1.9,
    )


def row(table: Table, word: str, n_bars: int = 10) -> Plot:
    """The likeliest words to follow `word`, and the rest of its row in one bar."""
    entries = list(table.row(word).items())
    top, rest = entries[:n_bars], entries[n_bars:]
    remainder = [(f"{len(rest)} others", sum(p for _, p in rest))] if rest else []
    labels, chances = zip(*top, *remainder, strict=True)
    plot, ax = figure(
        f'Bar chart of the {len(entries)} words that can follow "{word}": '
        + ", ".join(f"{label} {p:.3f}" for label, p in top + remainder)
        + "."
    )
    bars = ax.barh(range(len(labels)), chances, color=BLUE)
    for bar in bars[len(top) :]:
        bar.set(facecolor="white", edgecolor=BLUE, hatch="//")
    ax.bar_label(bars, fmt="%.3f", padding=3)
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set(xlabel="probability", ylabel="next word", xlim=(0, 1.15 * max(chances)))
    ax.invert_yaxis()
    return plot


def settling(passages: Sequence[Sequence[str]], word: str, share: float) -> Plot:
    """The share of `word` so far along each of three passages, against its exact `share`."""
    lengths = np.unique(np.geomspace(10, min(map(len, passages)), 200).round().astype(int))
    curves = [np.cumsum(np.array(words) == word)[lengths - 1] / lengths for words in passages]
    plot, ax = figure(
        f'The share of "{word}" among the words so far, in passages with different first words. '
        f"After {lengths[0]} words the shares are {', '.join(f'{c[0]:.1f}' for c in curves)}; "
        f"after {lengths[-1]:,} they are {', '.join(f'{c[-1]:.3f}' for c in curves)}. "
        f"The exact long-run share is {share:.3f}."
    )
    styles = [(BLUE, "-"), (RED, "--"), (GREEN, ":")]
    for words, curve, (colour, dash) in zip(passages, curves, styles, strict=True):
        ax.plot(lengths, curve, color=colour, ls=dash, lw=1.6, label=f"from “{words[0]}”")
    ax.axhline(share, color=INK, lw=1, zorder=1)
    ax.annotate(f"in the text: {share:.3f}", (lengths[-1], share), (0, 10),
                textcoords="offset points", ha="right")  # fmt: skip
    ax.set(xscale="log", xlabel="words so far (log scale)", ylabel=f"share that are “{word}”")
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    legend_above(ax)
    return plot
