"""Helpers for *Chance, Line by Line*, a course on probabilistic models and simulators.

Import the model that you need, as in `from simcourse import sir`. In every simulator, time is
axis 0, `runs=` adds a last axis, and `rng=` takes a seed or a NumPy generator.
"""
