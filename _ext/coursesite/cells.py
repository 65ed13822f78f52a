"""Gives a notebook's cells their form on the website: figures, editors and folded solutions."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from coursesite import explorers, pages
from coursesite.markup import part, pixel_size, raw, root_from
from simcourse import exercises

WIDGET = "application/vnd.jupyter.widget-view+json"


class plot(nodes.image):
    """A figure whose size is known, so that the page does not jump when it loads."""


def _visit_plot(writer: HTML5Translator, node: plot) -> None:
    src = f"{writer.builder.imgpath}/{writer.builder.images[node['uri']]}"
    writer.body.append(part("plot", src=src, alt=node["alt"], size=node["size"]))
    raise nodes.SkipNode


class Cells(SphinxTransform):
    """Runs as each page is read, before Sphinx collects its images and headings."""

    default_priority = 500

    def apply(self, **kwargs: Any) -> None:
        self.notebook = (
            f"{root_from(self.env.docname)}downloads/{Path(self.env.docname).name}.ipynb"
        )
        for bundle in self._elements("mime_bundle"):
            self._output(bundle)
        for cell in self._elements("cell_code"):
            self._cell(cell)
        for section in list(self.document.findall(nodes.section)):
            if section[0].astext() == "Solution":
                opening = raw('<details class="solution"><summary>Solution</summary>')
                section.parent.replace(section, [opening, *section[1:], raw("</details>")])
        for table in self.document.findall(nodes.table):
            if _is_a_table_of_code(table):
                table["classes"].append("of-code")
        # The saved state of widgets, and the scripts that would show them as dead sliders.
        self.env.nb_metadata[self.env.docname].pop("js_files", None)  # type: ignore[attr-defined]

    def _elements(self, kind: str) -> list[nodes.container]:
        return [n for n in self.document.findall(nodes.container) if n.get("nb_element") == kind]

    def _output(self, bundle: Any) -> None:
        forms = {child["mime_type"]: child for child in bundle}
        text = forms["text/plain"].astext() if "text/plain" in forms else ""
        if WIDGET in forms and text.startswith("Explorer "):
            bundle.parent.replace(bundle, explorers.place(self.env, view=text.split()[1]))
        elif WIDGET in forms:
            bundle.parent.replace(bundle, raw(part("needs_jupyter", notebook=self.notebook)))
        elif any(form.startswith("image/") for form in forms):
            if "image/svg+xml" not in forms or not text or text.startswith("<"):
                advice = "This figure has no description: make it with simcourse.plots.figure."
                logging.getLogger(__name__).warning(advice, location=bundle)
                return
            uri = forms["image/svg+xml"][0]["uri"]
            svg = Path(self.env.relfn2path(uri)[1]).read_text("utf-8")
            bundle.parent.replace(bundle, plot(uri=uri, alt=text, size=pixel_size(svg)))

    def _cell(self, cell: Any) -> None:
        tags = cell["cell_metadata"].get("tags", [])
        source = cell[0].astext()
        if key := pages.editor_id(source, tags):
            is_exercise = "exercise" in tags
            output = "" if is_exercise or len(cell) == 1 else _printed(cell[1])
            html = part(
                "editor", key=key, source=source, is_exercise=is_exercise, output=output,
                title=_title(cell), notebook=self.notebook, live=self.config.course_has_npm,
            )  # fmt: skip
            cell.parent.replace(cell, raw(html))
            self.env.metadata[self.env.docname]["has_editors"] = True
        elif "progress" in tags:
            listed = exercises.listed(Path(self.env.docname).name)
            cell.parent.replace(cell, raw(part("progress", exercises=listed)))


def _is_a_table_of_code(table: nodes.table) -> bool:
    """Whether the second column is all code, which a phone has no room to show alongside."""
    rows: Any = next(table.findall(nodes.tbody))
    return all(isinstance(row[1][0].next_node(), nodes.literal) for row in rows)


def _printed(output: Any) -> str:
    """The text of a cell's output, as the editor will show it when it runs the cell."""
    blocks = output.findall(nodes.literal_block)
    return "\n".join(block.astext().rstrip() for block in blocks if "output" in block["classes"])


def _title(cell: Any) -> str:
    return cell.parent[0].astext()


def setup(app: Sphinx) -> None:
    app.add_node(plot, html=(_visit_plot, None))
    app.add_transform(Cells)
