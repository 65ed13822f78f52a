"""Keys every cache by what it was made from, so that a rebuild never shows stale numbers."""

import ast
import hashlib
import shutil
from collections.abc import Collection, Iterable
from importlib.metadata import version
from pathlib import Path

from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.config import Config

from coursesite.paths import EXTENSION, HELPERS


def files_in(folder: Path) -> list[Path]:
    """Every source file below a folder."""
    found = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in found if not {"__pycache__", "node_modules"} & set(path.parts)]


def digest(files: Iterable[Path]) -> str:
    """A short key that changes with these files, or with the libraries that draw and plot."""
    state = hashlib.sha256(f"{version('numpy')} {version('matplotlib')}".encode())
    for path in sorted(files):
        state.update(path.name.encode() + b"\0" + path.read_bytes())
    return state.hexdigest()[:12]


def imports(source: str) -> set[str]:
    """Every dotted name that the code imports."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def sources_of(module: str) -> set[Path]:
    """The helper files that importing a module runs, and the data and style files."""
    found = {path for path in files_in(HELPERS) if path.suffix != ".py"}
    waiting = [module]
    while waiting:
        parts = waiting.pop().split(".")
        for end in range(1, len(parts) + 1):
            stem = HELPERS.parent.joinpath(*parts[:end])
            for path in {stem / "__init__.py", stem.with_suffix(".py")} - found:
                if parts[0] == HELPERS.name and path.exists():
                    found.add(path)
                    waiting += imports(path.read_text("utf-8"))
    return found


def prune(folder: Path, keep: Collection[str]) -> None:
    """Delete the entries of a cache that are no longer in use."""
    for entry in folder.glob("*"):
        if entry.name not in keep:
            shutil.rmtree(entry)


def _key_the_build(app: Sphinx, config: Config) -> None:
    # A change to either value makes Sphinx read every page again. Only the first discards the
    # executed cells, which jupyter-cache otherwise keys by their own code alone.
    cache = Path(app.outdir).parent / ".jupyter_cache" / digest(files_in(HELPERS))
    config.nb_execution_cache_path = str(cache)
    config.course_key = digest(files_in(HELPERS) + files_in(EXTENSION))
    prune(cache.parent, [cache.name])
    get_cache(cache).db.dispose()  # create the database before parallel readers race to


def setup(app: Sphinx) -> None:
    app.add_config_value("course_key", "", "env")
    app.connect("config-inited", _key_the_build)
