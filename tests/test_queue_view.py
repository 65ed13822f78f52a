import itertools

import numpy as np
import pytest

from simcourse.views.queueing import waiting

ENDS = [(slider.values[0], slider.values[-1]) for slider in waiting.sliders.values()]


def outline(ax):
    return ax.collections[0].get_paths()[0].vertices


@pytest.mark.parametrize("values", [*itertools.product(*ENDS), (1, 1, 100)])
def test_waits_and_marks_stay_inside_their_panels_at_the_extremes(values):
    plot = waiting.draw(*values)
    _, middle, bottom = plot.axes
    assert 0 < outline(middle)[:, 1].max() <= middle.get_ylim()[1]
    marks = [line.get_xdata()[0] for line in bottom.lines if len(line.get_xdata())]
    assert all(bottom.get_xlim()[0] < mark < bottom.get_xlim()[1] for mark in marks)
    overloaded = values[0] >= values[1]
    assert len(marks) == 2 - overloaded
    assert ("no steady state" in plot.description) == overloaded


def test_sliders_rescale_the_same_draws_and_a_seed_changes_them():
    slow, quick, fresh = (
        outline(waiting.draw(*values).axes[1])[:, 1]
        for values in [(0.5, 1, 100), (1, 2, 100), (0.5, 1, 100, 3)]
    )
    assert slow == pytest.approx(2 * quick)
    assert not np.allclose(slow, fresh)
