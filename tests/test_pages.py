"""What every page must hold to, checked from its source and its stored output."""

import json
import re

import pytest

from coursesite import freshness, pages
from coursesite.paths import ROOT
from pagetests import stored_path
from simcourse import exercises

PAGES = pages.in_order(ROOT)
LESSONS = ["bernoulli", "bigram", "hmm", "topics", "sir", "dice", "black-swan", "inference"]
REFERENCE = ["glossary", "numpy-and-r", "api", "running", "teaching", "sources"]
NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def text_of(page, kind):
    return "\n\n".join(c.source for c in pages.read(page).cells if c.cell_type == kind)


def prose(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", text_of(page, "markdown"))


def run_alone(source):
    """Run a cell in an empty namespace, as the website does, and return its last verdict."""
    assert not [
        name
        for name in freshness.imports(source)
        if re.match(r"matplotlib|ipywidgets|simcourse\.(plots|views|explore)", name)
    ], "cells that run in the browser cannot draw"
    exercises.latest.clear()
    exec(source, {"__name__": "__main__"})
    return list(exercises.latest.values())


def unsupported(text, evidence):
    """The decimals, percentages and large numbers in the text that the evidence does not show."""
    found = re.findall(NUMBER + r"(?:e-?\d+)?|(?<=,)\d+(?:\.\d+)?", evidence.replace("_", ""))
    known = {float(number.replace(",", "")) for number in found}
    known |= {float(mantissa) for mantissa in re.findall(r"([\d]\.\d+)e", evidence)}
    text = re.sub(r"\]\(.*?\)", "", text).replace("{,}", ",").replace(r"\%", "%")
    missing = []
    for written, percent in re.findall(f"({NUMBER})(%?)", text):
        value, places = float(written.replace(",", "")), len(written.partition(".")[2])
        is_year = re.fullmatch(r"(1[6-9]|20)\d\d", written)
        if (value <= 100 and not places and not percent) or is_year or value == 100:
            continue
        scales = (1, 100) if percent else (1,)
        if not any(abs(x * s - value) <= 0.5001 / 10**places for x in known for s in scales):
            missing.append(written + percent)
    return missing


def test_a_number_that_the_output_does_not_show_is_noticed():
    text = "In 1978, 30% of 1,000 runs gave 0.2995, not 0.31 or 651."
    assert unsupported(text, "runs=1000\n0.29953\n650") == ["0.31", "651"]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.stem not in REFERENCE], ids=lambda p: p.stem
)
def test_numbers_in_the_prose_stand_in_the_code_or_its_output(page):
    stored = json.loads(stored_path(ROOT, page).read_text("utf-8"))
    lines = [line for c in stored for out in c["outputs"] for text in out.values() for line in text]
    assert unsupported(prose(page), "\n".join([text_of(page, "code"), *lines])) == []


@each_page
def test_text_reads_in_any_jupyter(page):
    assert not re.findall(r"(?m)^(?:```|:::)+\{.*|\{[\w:-]+\}`|^\(.*\)=$", prose(page))
    for tag in ("details", "div"):
        for cell in pages.read(page).cells:
            text = re.sub(r"`[^`]*`", "", cell.source)
            assert len(re.findall(f"<{tag}", text)) == text.count(f"</{tag}>"), cell.source[:80]


@each_page
def test_cells_are_short_and_self_contained_ones_run_alone(page):
    for cell in pages.read(page).cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and "remove-input" not in tags:
            lines = [line for line in cell.source.splitlines() if line.strip()]
            assert len(lines) < 15, cell.source
            assert max(map(len, lines)) <= 79, cell.source
        if any(tag.startswith("try-") for tag in tags):
            assert run_alone(cell.source) == []


@pytest.mark.parametrize("lesson", exercises.lessons())
def test_every_starter_fails_and_every_solution_passes(lesson):
    own = [pages.read(page) for page in PAGES if page.stem in (lesson, f"{lesson}-solutions")]
    for tag, passes in (("exercise", False), ("solution", True)):
        cells = [cell for notebook in own for cell in pages.tagged(notebook, tag)]
        assert [pages.exercise_id(cell.source) for cell in cells] == list(exercises.listed(lesson))
        for cell in cells:
            (result,) = run_alone(cell.source)
            assert result.passed is passes, f"{result}\n{cell.source}"


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson_has_its_exercises_hints_and_quick_checks(lesson):
    page = ROOT / "chapters" / f"{lesson}.md"
    cells, text = pages.read(page).cells, prose(page)
    folded = [c for c in cells if c.metadata.get("jp-MarkdownHeadingCollapsed")]
    assert all(cell.source == "#### Solution" for cell in folded)
    assert len(exercises.listed(lesson)) == text.count("<summary>Hint<") == len(folded) >= 4
    quick_checks = re.findall(r'(?s)<div class="quick-check">.*?</div>', text)
    assert len(quick_checks) >= 3
    for block in quick_checks:
        assert block.count('<details class="right">') == 1 < block.count("<details")
