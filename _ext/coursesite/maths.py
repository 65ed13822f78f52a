"""Typesets TeX as MathML during the build, so that pages need no maths script."""

import re

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

_CONVERTER = LatexToMathML()


def _visit(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    # The converter would print the space in a line break such as \\[6pt] as if it were maths.
    tex = re.sub(r"\\\\\[[\d.]+\w\w\]", r"\\\\", node.astext())
    try:
        mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=block)
        # The word joiner keeps a full stop on the same line as the maths before it.
        writer.body.append(f'<div class="math">{mathml}</div>' if block else f"{mathml}&#x2060;")
    except LatexError as error:
        logging.getLogger(__name__).warning("Cannot typeset: %s", error, location=node)
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))
