"""Publishes the helpers as a wheel, each page as a notebook, and all of them as one zip."""

import copy
import posixpath
import re
import shutil
import zipfile
from pathlib import Path
from typing import Any

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat import NotebookNode
from sphinx.application import Sphinx

from coursesite import freshness, pages
from coursesite.paths import HELPERS, ROOT

ZIP = "chance-line-by-line.zip"

# The helpers are named by address and never by name alone: they are not on PyPI. When the build
# knows no address, the page that offers the download fills in its own (see download.js).
SETUP = """\
# Gets the course's helpers from its website, unless they are here already.
import importlib.util

site = "{site}"
if importlib.util.find_spec("simcourse") is None:
    if not site:
        raise RuntimeError("Set site, above, to the address of the course's home page.")
    wheel = site.rstrip("/") + "/downloads/{wheel}"
    %pip install --quiet {{wheel}}
    importlib.invalidate_caches()"""

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def wheel_name() -> str:
    """The file that holds the helpers."""
    return f"simcourse-{WheelBuilder(str(ROOT)).metadata.version}-py3-none-any.whl"


def standalone(page: NotebookNode, docname: str, site: str) -> NotebookNode:
    """A page as a notebook whose links lead to the site or, with no site, to its neighbours."""

    def link(match: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(docname), match[1]))
        if site:
            return f"]({site}{target}.html{match[2] or ''})"
        return f"]({posixpath.basename(target)}.ipynb)"

    notebook = copy.deepcopy(page)
    notebook.metadata = {"kernelspec": KERNEL}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\]\(([\w./-]+)\.(?:md|ipynb)(#[\w-]+)?\)", link, cell.source)
        elif key := pages.editor_id(cell.source, tags):
            cell.metadata["simcourse_id"] = key
        elif "remove-input" in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}
    notebook.nbformat_minor = 5
    return notebook


def _publish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder, site = Path(app.outdir, "downloads"), app.config.html_baseurl
    shutil.rmtree(folder, ignore_errors=True)
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(folder / ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        top = Path(ZIP).stem
        archive.write(ROOT / "LICENSE", f"{top}/LICENSE")
        for path in freshness.files_in(HELPERS):
            archive.write(path, f"{top}/{path.relative_to(HELPERS.parent)}")
        for docname in sorted(app.env.found_docs):
            page = pages.read(Path(app.env.doc2path(docname)))
            name = f"{Path(docname).name}.ipynb"
            archive.writestr(f"{top}/{name}", nbformat.writes(standalone(page, docname, "")))
            notebook = standalone(page, docname, site)
            if any(cell.cell_type == "code" for cell in notebook.cells):
                source = SETUP.format(site=site, wheel=Path(wheel).name)
                notebook.cells.insert(0, nbformat.v4.new_code_cell(source, id="setup"))
            nbformat.write(notebook, folder / name)


def _add_links(app: Sphinx, page: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    context["zip"] = f"downloads/{ZIP}"
    if doctree:
        context["notebook"] = f"downloads/{Path(page).name}.ipynb"
        context["wheel"] = f"downloads/{wheel_name()}"


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_links)
    app.connect("build-finished", _publish)
