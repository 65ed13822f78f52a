"""The hidden Markov simulator beside hmmlearn's `sample`."""

from functools import partial

import numpy as np
from hmmlearn.hmm import GaussianHMM

from simcourse import hmm
from timing import ms, report, seconds

PI, A = np.array([0.15, 0.85]), np.array([[0.75, 0.25], [0.05, 0.95]])
MU, SIGMA = np.array([-0.4, 1.0]), np.array([0.8, 0.7])


def with_hmmlearn(n_steps: int, runs: int | None) -> object:
    model = GaussianHMM(len(PI), random_state=np.random.RandomState(1))
    model.startprob_, model.transmat_ = PI, A
    model.means_, model.covars_ = MU[:, None], SIGMA[:, None] ** 2
    return [model.sample(n_steps) for _ in range(runs or 1)]


def main() -> None:
    for work, n_steps, runs, target in (
        ("1,000 HMM runs of 200 steps", 200, 1000, "1,000x"),
        ("One HMM run of 100,000 steps", 100_000, None, "20x"),
    ):
        ours = seconds(partial(hmm.simulate, PI, A, MU, SIGMA, n_steps, runs=runs, rng=1), 10)
        peer = seconds(partial(with_hmmlearn, n_steps, runs), 1)
        report(work, ms(ours), f"{ms(peer)} (hmmlearn)", f"{peer / ours:,.0f}x", target)
