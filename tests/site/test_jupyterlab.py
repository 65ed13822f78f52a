import shutil
import sys
from pathlib import Path

import pytest

import jupyterlab_steps as steps
from building import succeed
from coursesite.paths import ROOT


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home, environment = tmp_path_factory.mktemp("home"), Path(sys.prefix)
    for folder in ("labs", "chapters"):
        shutil.copytree(ROOT / folder, home / folder)
    succeed(environment / "bin" / "jupytext-config", "set-default-viewer", HOME=str(home))
    with steps.server(environment, home, home) as url:
        yield url


def test_the_lab_runs_and_both_sliders_redraw_its_figure(browser, lab):
    steps.take_the_lab(browser, lab("lab/tree/labs/queue.ipynb")).close()


def test_a_lesson_opens_as_a_notebook_with_its_solutions_folded(browser, lab):
    steps.take_the_epidemic_lesson(browser, lab("lab/tree/chapters/sir.md")).close()
