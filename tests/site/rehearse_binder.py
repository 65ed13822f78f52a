"""As near to a Binder launch as is possible without Docker. Run it with `make rehearse`.

It uses the last commit, as Binder would.
"""

import os
import re
import sys
from urllib.parse import parse_qs, urlsplit

import jupyterlab_steps as steps
from building import succeed
from coursesite.paths import ROOT


def launch_path(page):
    (link,) = re.findall(r'href="(https://mybinder[^"]+)">Launch', page.read_text("utf-8"))
    return parse_qs(urlsplit(link).query)["urlpath"][0]


def test_a_launch(browser, fork_html, tmp_path):
    home, tools, image = tmp_path / "home", tmp_path / "tools", tmp_path / "image"
    succeed("git", "clone", ROOT, home)
    succeed(sys.executable, "-m", "venv", tools)
    succeed(tools / "bin/pip", "install", "jupyter-repo2docker==2026.4.0")
    recipe = succeed(tools / "bin/repo2docker", "--no-build", home)
    assert re.findall(r"install --no-cache-dir (.*)", recipe) == ['-r "binder/requirements.txt"']
    assert "RUN ./binder/postBuild" in recipe
    assert "environment for python=3.12" in recipe

    (lock,) = tools.glob("lib/*/site-packages/repo2docker/**/environment.py-3.12-linux-64.lock")
    pins = re.findall(r"/(jupyterlab|ipykernel|jupyter_server)-([\d.]+)-", lock.read_text())
    assert len(pins) == 3
    succeed("python3.12", "-m", "venv", image)
    succeed(image / "bin/pip", "install", *(f"{name}=={version}" for name, version in pins))
    succeed(image / "bin/pip", "install", "-r", "binder/requirements.txt", cwd=home)
    path = f"{image / 'bin'}{os.pathsep}{os.environ['PATH']}"
    succeed("./binder/postBuild", cwd=home, HOME=str(home), PATH=path)
    assert "sphinx" not in succeed(image / "bin/pip", "list").lower()

    with steps.server(image, home, home) as url:
        steps.take_the_lab(browser, url(launch_path(fork_html / "labs/queue.html"))).close()
        steps.take_the_epidemic_lesson(browser, url(launch_path(fork_html / "chapters/sir.html")))
