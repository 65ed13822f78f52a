"""Sets out the helpers' docstrings for the reference page."""

import dataclasses
import inspect
from types import ModuleType
from typing import Any

from simcourse.listing import Markdown


def reference(*subjects: Any) -> Markdown:
    """The documentation of these functions and classes, or of a module's public ones."""
    return Markdown("\n\n".join(map(_entry, subjects)))


def _entry(subject: Any) -> str:
    text = inspect.getdoc(subject) or ""
    if isinstance(subject, ModuleType):
        public = [m for name, m in vars(subject).items() if _is_public(subject, name, m)]
        return "\n\n".join([text, *map(_entry, sorted(public, key=inspect.isclass))])
    if inspect.isclass(subject):
        term, text = subject.__name__, "\n\n".join([text, *_members(subject)])
    else:
        term = _signature(subject)
    return f"**`{term}`**\n\n" + "\n".join(f"> {line}" for line in text.splitlines())


def _is_public(module: ModuleType, name: str, member: Any) -> bool:
    if hasattr(module, "__all__"):
        return name in module.__all__
    return not name.startswith("_") and getattr(member, "__module__", None) == module.__name__


def _members(kind: type) -> list[str]:
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    lines = [
        f"`.{field.name}` ({field.metadata['role']}): {field.metadata['meaning']}."
        for field in fields
        if field.metadata
    ]
    if fields and not lines:
        lines = ["Fields: " + ", ".join(f"`.{field.name}`" for field in fields) + "."]
    for name, member in vars(kind).items():
        documented_here = inspect.isfunction(member) or type(member) is property
        if documented_here and not name.startswith("_") and not hasattr(kind.__base__, name):
            call = _signature(member) if inspect.isfunction(member) else name
            lines.append(f"`.{call}`: {inspect.getdoc(member)}")
    return lines


def _signature(function: Any) -> str:
    """The call without its type annotations."""
    given = inspect.signature(function).parameters.values()
    plain = [one.replace(annotation=one.empty) for one in given if one.name != "self"]
    return f"{function.__name__}{inspect.Signature(plain)}"
