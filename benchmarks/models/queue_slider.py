"""A move of the queue lab's slider, against the usual way of writing one with `interact`."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.pylabtools import print_figure

from simcourse import queueing
from simcourse.explore import explore
from simcourse.views.queueing import RUNS, SHOWN, waiting
from timing import ms, report, seconds

MOVES = 9


def plain_callback(arrival_rate: float, service_rate: float, n: int) -> bytes:
    """Loop over the runs, draw a new figure, and render it as the inline backend does."""
    rng = np.random.default_rng(1)
    means = []
    for _ in range(RUNS):
        arrivals = rng.exponential(1 / arrival_rate, n).cumsum()
        services = rng.exponential(1 / service_rate, n)
        starts, free = np.empty(n), 0.0
        for i in range(n):
            starts[i] = max(arrivals[i], free)
            free = starts[i] + services[i]
        waits = starts - arrivals
        means.append(waits.mean())

    figure, (top, middle, bottom) = plt.subplots(3, figsize=(5.4, 5.9))
    rows = np.arange(1, SHOWN + 1)
    top.hlines(rows, arrivals[:SHOWN], starts[:SHOWN], label="waiting")
    top.hlines(rows, starts[:SHOWN], (starts + services)[:SHOWN], lw=6, label="being served")
    top.plot(arrivals[:SHOWN], rows, "o", label="arrives")
    top.set(xlabel="minutes since opening", ylabel="customer")
    top.legend()
    middle.plot(waits)
    middle.set(xlabel="customer", ylabel="wait (min)")
    bottom.hist(means, bins=30)
    bottom.axvline(queueing.expected_mean_wait(arrival_rate, service_rate, n), label="exact")
    bottom.axvline(queueing.steady_state_wait(arrival_rate, service_rate), label="steady state")
    bottom.set(xlabel="mean wait (min)", ylabel="queues")
    bottom.legend()
    image = print_figure(figure, "png", bbox_inches="tight")
    plt.close(figure)
    return image


def main() -> None:
    plt.switch_backend("agg")
    sliders = explore(waiting).sliders
    rates = itertools.cycle([0.7, 0.8, 0.9])

    def move() -> None:
        sliders["arrival_rate"].value = next(rates)

    def plain() -> None:
        plain_callback(next(rates), sliders["service_rate"].value, sliders["n"].value)

    ours, peer = seconds(move, MOVES), seconds(plain, MOVES)
    work = f"A slider move in Jupyter, over {RUNS:,} queues of {sliders['n'].value}"
    report(work, ms(ours), f"plain interact {ms(peer)}", f"{peer / ours:.1f}x", "2x")
