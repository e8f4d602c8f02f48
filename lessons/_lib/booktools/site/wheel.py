"""Serve leaklab's wheel with the site, and write the commands that install it."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from docutils import nodes
from packaging.version import Version
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from booktools.export import RUN_IT
from booktools.pages import Book
from booktools.runs import library_digest, tools_digest
from booktools.site.source import book_of

logger = logging.getLogger(__name__)

FOLDER = "package"
PLACEHOLDER = "<package>"
BUILD = "import sys, setuptools.build_meta as meta; meta.build_wheel(sys.argv[1])"


def setup(app: Sphinx) -> None:
    app.add_config_value("book_package", {}, "env")
    app.connect("config-inited", name_wheel)  # after `byline`, which finds the site
    app.connect("builder-inited", start_build)
    app.connect("doctree-read", fill_commands)


def name_wheel(app: Sphinx, config: Config) -> None:
    book = book_of(app)
    if not book.has(RUN_IT):
        return
    settings = tomllib.loads((book.root / "pyproject.toml").read_text("utf-8"))
    file = f"leaklab-{Version(settings['project']['version'])}-py3-none-any.whl"
    # Never the bare name, which on PyPI would be somebody else's package.
    requirement = f"{file}[lessons]"
    if site := config.book_links["site"]:
        requirement = f"leaklab[lessons] @ {site.rstrip('/')}/{FOLDER}/{file}"
    config.book_package = {
        "page": book.labels[RUN_IT].name,
        "wheel": f"{FOLDER}/{file}",
        "requirement": requirement,
    }


def fill_commands(app: Sphinx, doctree: nodes.document) -> None:
    package = app.config.book_package
    if app.env.docname == package.get("page"):
        for block in doctree.findall(nodes.literal_block):
            block.rawsource = block.astext().replace(
                PLACEHOLDER, package["requirement"]
            )
            block[:] = [nodes.Text(block.rawsource)]


def start_build(app: Sphinx) -> None:
    """The wheel holds the pages, so any edit renews it. It is made beside the site."""
    book, folder = book_of(app), Path(app.outdir, FOLDER)
    if not app.config.book_package or app.builder.name != "html":
        shutil.rmtree(folder, ignore_errors=True)
        return
    wheel = Path(app.outdir, app.config.book_package["wheel"])
    failure = ThreadPoolExecutor(1).submit(_renew, book.root, wheel, _digest(book))

    def wait(app: Sphinx, error: Exception | None) -> None:
        if output := failure.result():
            logger.warning("%s could not be built:\n%s", wheel.name, output[-2000:])

    app.connect("build-finished", wait, priority=499)


def _renew(root: Path, wheel: Path, digest: str) -> str | None:
    """Build the wheel unless it is up to date. Returns the output of a failure."""
    stamp = wheel.with_name(f".{digest}")
    if stamp.exists() and wheel.exists():
        return None
    shutil.rmtree(wheel.parent, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        # Or setuptools would leave its work in the checkout.
        settings = Path(scratch, "setup.cfg")
        settings.write_text(
            f"[build]\nbuild_base = {scratch}\n[egg_info]\negg_base = {scratch}\n",
            encoding="utf-8",
        )
        done = subprocess.run(
            [sys.executable, "-c", BUILD, wheel.parent],
            cwd=root,
            env={**os.environ, "DIST_EXTRA_CONFIG": str(settings)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
    if not wheel.exists():
        return done.stdout
    stamp.touch()
    return None


def _digest(book: Book) -> str:
    settings = (book.root / "pyproject.toml").read_text("utf-8")
    pages = [(page.name, book.published(page).text) for page in book.pages]
    parts = library_digest(book.root), tools_digest(), settings, book.config, pages
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
