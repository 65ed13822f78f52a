"""Reads the course's pages as notebooks. The build and the tests share this."""

import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml


def in_order(root: Path) -> list[Path]:
    """The source file of every entry in the table of contents."""
    names = parse_toc_yaml(root / "_toc.yml")
    lab_or_lesson = ((root / f"{name}.ipynb", root / f"{name}.md") for name in names)
    return [lab if lab.exists() else lesson for lab, lesson in lab_or_lesson]


def read(page: Path) -> NotebookNode:
    """A page's cells. A page with no code is one Markdown cell."""
    return jupytext.read(page, fmt="myst" if page.suffix == ".md" else None)


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    """The cells that carry a tag."""
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def exercise_id(source: str) -> str:
    """The id that an exercise or solution cell checks."""
    found = re.findall(r'^check\(\s*"([\w-]+)"', source, flags=re.MULTILINE)
    if len(found) != 1:
        raise ValueError(f'This cell must end in one check("its-id", ...):\n{source}')
    return found[0]


def editor_id(source: str, tags: list[str]) -> str | None:
    """The key that a cell's text is saved under, if the website lets readers edit it."""
    if "exercise" in tags:
        return exercise_id(source)
    return next((tag for tag in tags if tag.startswith("try-")), None)
