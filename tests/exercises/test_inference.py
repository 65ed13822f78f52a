import numpy as np

from answers import assert_right, assert_wrong


def coin_with(kept):
    def posterior(heads, n, runs, rng):
        p = rng.random(runs)
        return kept(p, rng.binomial(n, p), heads)

    return posterior


def toss_by_toss(heads, n, runs, rng):
    draws = [rng.uniform() for _ in range(runs)]
    return [p for p in draws if sum(rng.random() < p for _ in range(n)) == heads]


def dice_with(rolled):
    def kept_dice(roll, runs, rng):
        sides = rng.choice([4, 6, 20], runs)
        return sides[rolled(sides, rng) == roll]

    return kept_dice


def until_enough(roll, runs, rng):
    kept = []
    while len(kept) < runs:
        sides = [4, 6, 20][rng.integers(3)]
        if rng.integers(sides) + 1 == roll:
            kept.append(sides)
    return kept


def test_trace():
    assert_right("inference-trace", (3, 0.87))
    assert_right("inference-trace", np.array([3, 13 / 15]))
    assert_wrong("inference-trace", (5, 0.68), "never negative")
    assert_wrong("inference-trace", (3, 1.97), "kept waits")
    assert_wrong("inference-trace", (3, 0.79), "prior")
    assert_wrong("inference-trace", (3, 1.1), "closest run")


def test_coin():
    name = "inference-coin"
    assert_right(name, coin_with(lambda p, y, heads: p[y == heads]))
    assert_right(name, toss_by_toss)
    assert_right(name, lambda heads, n, runs, rng: rng.beta(heads + 1, n - heads + 1, runs))
    assert_wrong(name, coin_with(lambda p, y, heads: p[::-1][y == heads]), "follow the prior")
    assert_wrong(name, coin_with(lambda p, y, heads: p[y != heads]), "misses")
    assert_wrong(name, coin_with(lambda p, y, heads: p[y <= heads]), "match exactly")
    assert_wrong(name, coin_with(lambda p, y, heads: y[y == heads]), "whole numbers")
    assert_wrong(name, coin_with(lambda p, y, heads: p[y == heads].mean()), "all the kept draws")
    assert_wrong(name, coin_with(lambda p, y, heads: p[p == heads]), "keeps only 0")


def test_debug():
    name = "inference-debug"
    assert_right(name, dice_with(lambda sides, rng: rng.integers(1, sides + 1)))
    assert_right(name, until_enough)
    assert_wrong(name, lambda roll, runs, rng: rng.choice([4, 6, 20], runs), "prior back")
    assert_wrong(
        name,
        dice_with(lambda sides, rng: rng.integers(1, sides)),
        "not a sample from the posterior",
    )
    assert_wrong(name, lambda roll, runs, rng: rng.integers(3, size=runs), "4, 6 or 20")


def test_forecast():
    name = "inference-forecast"
    assert_right(name, (0.06, "yes"))
    assert_right(name, [np.float64(0.09), " Yes"])
    assert_wrong(name, (0.025, "no"), "one best guess")
    assert_wrong(name, (0.26, "yes"), "under the prior")
    assert_wrong(name, (7.5, "yes"), "from 0 to 1")
    assert_wrong(name, (0.075, "no"), "owner's limit")


def test_keeping_every_lower_roll_is_caught():
    def kept_dice(roll, runs, rng):
        sides = rng.choice([4, 6, 20], runs)
        return sides[rng.integers(1, sides + 1) <= roll]

    assert_wrong("inference-debug", kept_dice, "not a sample from the posterior")
