"""A reader who has the built site, and nothing else, gets a notebook running."""

import os
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest

from booktools.export import RUN_IT
from booktools.pages import Book
from booktools.recorded import as_text, comparable, recorded_outputs
from booktools.site.browser import serving

BOOK = Book.containing(__file__)
pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(not BOOK.has(RUN_IT), reason="run-it is not in _toc.yml"),
]


@pytest.fixture(scope="module")
def machine(new_environment, lessons_pins, borrow_bytecode):
    """Jupyter and the libraries, which uv installs far faster than the page's pip."""
    machine = new_environment("jupyterlab", *map("==".join, lessons_pins.items()))
    borrow_bytecode(machine.folder)
    return machine


@pytest.fixture
def shell(machine, run, tmp_path):
    """Run a line in an empty folder, in the activated environment, without leaklab."""
    machine.uv("pip", "uninstall", "--python", machine.folder, "leaklab")
    path = os.pathsep.join([str(machine.scripts), os.environ["PATH"]])
    return lambda line: run(*shlex.split(line), cwd=tmp_path, PATH=path)


@pytest.fixture(scope="module")
def site(built_book, tmp_path_factory):
    """The site at an address that its build never heard of."""
    host = tmp_path_factory.mktemp("host")
    shutil.copytree(built_book, host / "Dr O'Neil's $course")
    with serving(host) as url:
        yield f"{url}/Dr O'Neil's $course"


def download(tab, words, folder):
    with tab.expect_download() as started:
        tab.get_by_role("link", name=words).click()
    file = folder / started.value.suggested_filename
    started.value.save_as(file)
    return file


def commands(tab):
    block = tab.locator("pre", has_text="leaklab notebooks")
    return block.inner_text().strip().split("\n")


def test_a_download_installs_what_it_needs_and_runs(new_page, site, shell, tmp_path):
    page = next(page for page in BOOK.pages if page.code_cells and page.minutes)
    tab = new_page()
    tab.goto(f"{site}/{page.name}.html")
    file = download(tab, "Download notebook", tmp_path)
    tab.get_by_role("link", name="How to run it").click()
    tab.wait_for_load_state()
    requirement = shlex.split(commands(tab)[0])[-1]
    assert f'pip install \\"{requirement}\\"' in file.read_text(encoding="utf-8")

    shell(f"jupyter execute --inplace {file.name}")
    cells = nbformat.read(file, as_version=4).cells
    printed = [as_text(cell.outputs) for cell in cells if cell.cell_type == "code"]
    assert comparable(BOOK, "\n".join(printed[1:])) == comparable(
        BOOK, "\n".join(recorded_outputs(BOOK, page))
    )


@pytest.mark.parametrize("scripts", [True, False], ids=["by address", "by file"])
def test_the_pages_commands_work(new_page, site, shell, tmp_path, scripts):
    if not scripts and os.environ.get("LEAKLAB_SITE_URL"):
        pytest.skip("the commands name the published site")
    tab = new_page(java_script_enabled=scripts)
    tab.goto(f"{site}/{BOOK.labels[RUN_IT].name}.html")
    if not scripts:
        download(tab, "Download the package", tmp_path)
    install, write, start = commands(tab)
    shell(install)
    shell(write)
    assert Path(tmp_path, start.split()[-1], f"{BOOK.pages[0].name}.ipynb").is_file()
