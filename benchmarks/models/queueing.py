"""The queue against SimPy."""

from collections.abc import Iterator

import numpy as np
import simpy

from simcourse import queueing
from timing import ms, report, seconds

ARRIVAL_RATE, SERVICE_RATE = 0.9, 1.0
PEER_RUNS = 50  # SimPy takes queues one by one, so its time for more is in proportion


def simpy_waits(n: int, rng: np.random.Generator) -> list[float]:
    """One queue in SimPy, with its draws made beforehand in bulk, which is the quicker way."""
    gaps = rng.exponential(1 / ARRIVAL_RATE, n).tolist()
    services = rng.exponential(1 / SERVICE_RATE, n).tolist()
    env = simpy.Environment()
    server = simpy.Resource(env)
    waits = []

    def customer(service: float) -> Iterator[simpy.Event]:
        arrival = env.now
        with server.request() as turn:
            yield turn
            waits.append(env.now - arrival)
            yield env.timeout(service)

    def door() -> Iterator[simpy.Event]:
        for gap, service in zip(gaps, services, strict=True):
            yield env.timeout(gap)
            env.process(customer(service))

    env.process(door())
    env.run()
    return waits


def main() -> None:
    rng = np.random.default_rng(1)
    ours = seconds(lambda: queueing.simulate(ARRIVAL_RATE, SERVICE_RATE, 1000, runs=1000, rng=rng))
    peer = seconds(lambda: [simpy_waits(1000, rng) for _ in range(PEER_RUNS)], 3) * 1000 / PEER_RUNS
    label = f"SimPy {ms(peer)} (scaled from {PEER_RUNS} queues)"
    report("1,000 queues of 1,000 customers", ms(ours), label, f"{peer / ours:,.0f}x", "250x")

    ours = seconds(lambda: queueing.simulate(ARRIVAL_RATE, SERVICE_RATE, 100_000, rng=rng))
    peer = seconds(lambda: simpy_waits(100_000, rng), 3)
    report("One queue of 100,000", ms(ours), f"SimPy {ms(peer)}", f"{peer / ours:.1f}x", "7x")
