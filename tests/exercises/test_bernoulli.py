import numpy as np

from answers import assert_right, assert_wrong

X = [0, 1, 0, 1, 0]


def test_trace():
    assert_right("bernoulli-trace", (X, 2, 0.309))
    assert_right("bernoulli-trace", [np.array(X, bool), np.int64(2), 0.3087])
    assert_wrong("bernoulli-trace", ([1, 0, 1, 0, 1], 3, 0.309), "wrong way round")
    assert_wrong("bernoulli-trace", (X, 3, 0.309), "counts the tails")
    assert_wrong("bernoulli-trace", (X, 2, 0.031), "one sequence")
    assert_wrong("bernoulli-trace", (X, 2, 0.132), "swapped")


def test_write():
    exercise = "bernoulli-write"
    assert_right(exercise, lambda ps, rng: sum(rng.random() < p for p in ps))
    assert_right(exercise, lambda ps, rng: rng.binomial(1, ps).sum())
    assert_right(exercise, lambda ps, rng: sum(rng.random() > 1 - ps.pop() for _ in ps[:]))
    assert_wrong(exercise, lambda ps, rng: rng.binomial(len(ps), np.mean(ps)), "average chance")
    assert_wrong(exercise, lambda ps, rng: rng.binomial(len(ps), ps[0]), "first player")
    assert_wrong(exercise, lambda ps, rng: sum(rng.random() < np.array(ps)), "One random number")
    assert_wrong(exercise, lambda ps, rng: sum(rng.random() > p for p in ps), "failures")
    assert_wrong(exercise, lambda ps, rng: rng.binomial(1, ps), "one number")
    assert_wrong(exercise, lambda ps, rng: sum(ps), "whole number")


def test_debug():
    exercise = "bernoulli-debug"
    assert_right(exercise, lambda n, p, rng: rng.binomial(n, p))
    assert_right(exercise, lambda n, p, rng: float(sum(rng.random(n) < p)))
    assert_wrong(exercise, lambda n, p, rng: n * (rng.random() < p), "not independent")
    assert_wrong(exercise, lambda n, p, rng: rng.binomial(n - 1, p), "missing")
    assert_wrong(exercise, lambda n, p, rng: rng.integers(0, 2, n).sum(), "fair coin")
    assert_wrong(exercise, lambda n, p, rng: np.random.default_rng(0).binomial(n, p), "same seed")


def streaks(length, seed):
    x = np.random.default_rng(seed).integers(0, 2, (30, 10_000))
    return np.lib.stride_tricks.sliding_window_view(x, length, axis=0).all(axis=2).any(axis=0)


def test_streak():
    exercise = "bernoulli-streak"
    for seed in range(5):
        found = streaks(5, seed)
        assert_right(exercise, (found.mean(), found.std(ddof=1) / 100))
    assert_right(exercise, [0.37, 0.005])
    assert_wrong(exercise, (streaks(6, 1).mean(), 0.004), "six or more")
    assert_wrong(exercise, (0.9999, 0.0001), "next to each other")
    assert_wrong(exercise, (0.632, 0.0048), "no streak")
    assert_wrong(exercise, (streaks(4, 1).mean(), 0.0048), "streaks of four")
    assert_wrong(exercise, (0.37, 0.483), "one run")
    assert_wrong(exercise, (0.37, 0.37 * 0.63 / 10_000), "variance")
    assert_wrong(exercise, (0.37, 0.483 / 10_000), "not by its square root")
    assert_wrong(exercise, (0.37, 0), "greater than 0")


def test_overbook():
    assert_right("bernoulli-overbook", 106)
    assert_right("bernoulli-overbook", np.float64(106))
    assert_wrong("bernoulli-overbook", 105, "larger number")
    assert_wrong("bernoulli-overbook", 107, "8% of flights")
    assert_wrong("bernoulli-overbook", 111, "on average")
    assert_wrong("bernoulli-overbook", 6, "from 100")
