"""The epidemic simulator against the Binomial draws that any version of it must make."""

import numpy as np

from simcourse import sir
from timing import ms, report, seconds

N, I0, BETA, GAMMA, DAYS, RUNS = 1000, 5, 0.3, 0.1, 160, 10_000


def main() -> None:
    def simulate() -> sir.Epidemic:
        return sir.simulate(N, I0, BETA, GAMMA, DAYS, runs=RUNS, rng=1)

    runs = simulate()
    risk = 1 - (1 - BETA / N) ** runs.I

    def draws() -> None:
        rng = np.random.default_rng(1)
        for t in range(DAYS):
            rng.binomial(runs.S[t], risk[t])
            rng.binomial(runs.I[t], GAMMA)

    ours, floor = seconds(simulate, 9), seconds(draws, 9)
    ratio = f"{ours / floor:.2f} of that"
    report(f"{RUNS:,} epidemics", ms(ours), f"its draws alone {ms(floor)}", ratio, "at most 1.25")
