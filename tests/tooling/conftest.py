"""A toy book, and a way to run commands as a user would."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from booktools.forking import CAN_FORK
from booktools.pages import Book
from booktools.site.fixtures import build
from booktools.site.forked_build import forked_build

ROOT = Path(__file__).parents[2]
KERNEL_HEADER = """\
---
jupytext:
  text_representation:
    extension: .md
    format_name: myst
    format_version: 0.13
kernelspec:
  display_name: Python 3 (ipykernel)
  language: python
  name: python3
---

"""
# What a publishing workflow sets, which must not reach the books made here.
UNSET = dict.fromkeys(["GITHUB_REPOSITORY", "LEAKLAB_COLAB_URL"], "")


def user_environment(**environment):
    """This process's variables, without the test run's own settings."""
    ours = ("PYTEST_", "GITHUB_", "GIT_", "MAKE", "PAGES", "PYTHON", "LEAKLAB_")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    return {**inherited, "PYTHONUTF8": "1", **environment}


def run(*command, cwd, check=True, **environment):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=user_environment(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert not (check and done.returncode), done.stdout[-6000:]
    return done


@pytest.fixture(name="run", scope="session")
def run_fixture():
    return run


class ToyBook:
    """A made-up book of a few pages, with the real book's settings."""

    def __init__(self, root, spare_fonts):
        self.root, self.site = root, root / "_build" / "html"
        self.spare_fonts = spare_fonts
        self.environment = {}
        for settings in ("pyproject.toml", "_config.yml"):
            shutil.copy(ROOT / settings, root)
        self.write("index.md", "# Start\n")
        self.list_pages()

    @property
    def book(self):
        return Book(self.root)

    def write(self, file, text):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def read(self, file):
        return (self.root / file).read_text(encoding="utf-8")

    def edit(self, file, old, new):
        assert old in self.read(file)
        self.write(file, self.read(file).replace(old, new))

    def line_of(self, file, words):
        text = self.read(file)
        return text.count("\n", 0, text.index(words)) + 1

    def list_pages(self, *names):
        """Write the contents. A name with no folder is a lesson's."""
        files = [name if "/" in name else f"lessons/{name}" for name in names]
        chapters = "".join(f"- file: {file}\n" for file in files)
        chapters = chapters and f"chapters:\n{chapters}"
        self.write("_toc.yml", f"format: jb-book\nroot: index\n{chapters}")

    def add(self, name, text, printed=()):
        """Add a page to the contents. `printed` is the record of its cells."""
        text = textwrap.dedent(text).lstrip("\n")
        self.write(f"{name}.md", KERNEL_HEADER * ("{code-cell}" in text) + text)
        if printed:
            record = "".join(f">>>\n{textwrap.indent(p, '    ')}\n" for p in printed)
            self.write(f"tests/expected/{name}.txt", record)
        listed = [page.name for page in self.book.pages[1:]]
        self.list_pages(*dict.fromkeys([*listed, name]))
        return self.book.page(name)

    def lesson(self, name, text="", *cells):
        """Write a lesson of seven minutes, without listing it."""
        fenced = "".join(f"\n```{{code-cell}} ipython3\n{c}\n```\n" for c in cells)
        head = KERNEL_HEADER.replace("\n---", "\nlesson:\n  minutes: 7\n---")
        body = f"# {name.title()}\n\n{text}\n{fenced}"
        self.write(f"lessons/{name}.md", head * bool(cells) + body)

    def copy_library(self):
        """Give the book a leaklab of its own, to edit."""
        shutil.copytree(ROOT / "lessons/_lib", self.root / "lessons/_lib")
        self.environment["PYTHONPATH"] = str(self.root / "lessons/_lib")

    def pytest(self, *arguments):
        command = sys.executable, "-m", "pytest", "-q", *arguments
        return run(*command, cwd=self.root, check=False, **self.environment)

    def build(self):
        forks = CAN_FORK and "PYTHONPATH" not in self.environment
        builder = forked_build if forks else build
        # Cutting fonts is half of a first build. It is redone if the letters differ.
        fonts = self.site / "_static" / "fonts"
        if self.spare_fonts.exists() and not fonts.exists():
            shutil.copytree(self.spare_fonts, fonts)
        result = builder(self.root, **UNSET | self.environment)
        if fonts.exists():
            shutil.copytree(fonts, self.spare_fonts, dirs_exist_ok=True)
        return result

    def build_cleanly(self):
        result = self.build()
        assert result.returncode == 0, result.stdout

    def warnings(self):
        """The warnings of a build that must fail."""
        result = self.build()
        assert result.returncode != 0, result.stdout
        return re.findall(r"(?m)^(?!\[IPKernelApp).*(?:WARNING|ERROR).*", result.stdout)

    def html(self, name):
        file = f"{name}.html" if "/" in name else f"lessons/{name}.html"
        return BeautifulSoup(self.read(self.site / file), "html.parser")


@pytest.fixture(scope="session")
def new_book(tmp_path_factory):
    spare_fonts = tmp_path_factory.mktemp("spare") / "fonts"
    return lambda: ToyBook(tmp_path_factory.mktemp("book"), spare_fonts)


@pytest.fixture
def toy(new_book):
    return new_book()


@pytest.fixture(scope="session")
def book():
    return Book(ROOT)
