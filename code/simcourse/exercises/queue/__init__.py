"""Checkers for the queue lab, with one module for each of its parts, imported in order."""

from simcourse.exercises.queue import part1_read, part2_explore, part3_repeat, part4_further

__all__ = ["part1_read", "part2_explore", "part3_repeat", "part4_further"]
