"""A clean build against rebuilds, in a copy of the checkout."""

import shutil
import tempfile
from pathlib import Path

import building
from coursesite.paths import ROOT
from timing import header, report, seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name, "course")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*_cache", ".venv", "_build"))

        def build() -> None:
            building.succeed(*building.build_command(), cwd=copy, PYTHONPATH=str(copy / "code"))

        header("Build", "Time", "Share of a clean build")
        clean = seconds(build, 1)
        report("Clean", f"{clean:.1f} s", "")
        for change, path, addition in (
            ("After a prose edit", "chapters/hmm.md", "\nOne more sentence.\n"),
            ("After a helper edit", "code/simcourse/hmm.py", "\n# One more comment.\n"),
        ):
            with (copy / path).open("a") as file:
                file.write(addition)
            time = seconds(build, 1)
            report(change, f"{time:.1f} s", f"{time / clean:.1%}")
