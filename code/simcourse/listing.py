"""Shows a helper's real source in a lesson, alone or beside its equations.

A line that a lesson may quote ends in a tag, such as `# [infect]`.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

KINDS = ("supplied", "drawn", "calculated")
_TAG = re.compile(r"\s*# \[(\w+)\]$")


@dataclass(frozen=True, repr=False)
class Markdown:
    """Course text that Jupyter and the website both render."""

    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


def source(function: Callable[..., Any]) -> Markdown:
    """The function from its first tagged statement on; the whole of it, if it has no tags."""
    lines = inspect.getsource(function).splitlines()
    definition: Any = ast.parse("\n".join(lines)).body[0]
    for statement in definition.body:
        if any(map(_TAG.search, lines[statement.lineno - 1 : statement.end_lineno])):
            lines = lines[statement.lineno - 1 :]
            break
    code = textwrap.dedent("\n".join(_TAG.sub("", line) for line in lines))
    return Markdown(f"```python\n{code}\n```")


def correspondence(*functions: Callable[..., Any], **rows: tuple[str, str]) -> Markdown:
    """A table of equations beside the tagged lines of the functions.

    Each keyword is a tag, and its value is `(kind, equation)`: the kind is "supplied", "drawn"
    or "calculated", and the equation is TeX. Every tag must be used.
    """
    code: dict[str, str] = {}
    for function in functions:
        for line in inspect.getsource(function).splitlines():
            if tag := _TAG.search(line):
                if tag[1] in code:
                    raise ValueError(f"The tag [{tag[1]}] is on more than one line.")
                code[tag[1]] = line[: tag.start()].strip()
    if missing := sorted(rows.keys() - code.keys()):
        raise ValueError(f"No line of the source is tagged {missing}.")
    if unused := sorted(code.keys() - rows.keys()):
        raise ValueError(f"The table has no row for the lines tagged {unused}.")

    for name, (kind, _) in rows.items():
        if kind not in KINDS:
            raise ValueError(f"The kind of {name} must be one of {KINDS}, but got {kind!r}.")
    return table(
        ["Model", "Code", "How it arises"],
        [(f"${tex}$", f"`{code[name]}`", kind) for name, (kind, tex) in rows.items()],
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    """A table whose cells are read as Markdown."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([str(cell).replace("|", r"\|") for cell in line] for line in lines)
    return Markdown("\n".join(f"| {' | '.join(line)} |" for line in cells))
