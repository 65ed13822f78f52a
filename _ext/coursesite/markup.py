"""Fills in the HTML fragments of theme/parts.html."""

import re
from typing import Any

from docutils import nodes
from jinja2 import Environment, FileSystemLoader

from coursesite.paths import EXTENSION

_TEMPLATES = Environment(loader=FileSystemLoader(EXTENSION / "theme"), autoescape=True)


def part(name: str, **values: Any) -> str:
    """One macro's HTML, with its values escaped."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(**values))


def raw(html: str) -> nodes.raw:
    """HTML as a document node."""
    return nodes.raw("", html, format="html")


def root_from(docname: str) -> str:
    """The relative address of the site's root from a page."""
    return "../" * docname.count("/")


def pixel_size(svg: str) -> tuple[int, int]:
    """The size at which to show one of matplotlib's SVG images, which are measured in points."""
    width, height = re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)[0]
    return round(1.45 * float(width)), round(1.45 * float(height))
