"""What a learner gets from pip, far from any checkout."""

import os
import re
import socket
import sys
import tomllib
import zipfile
from functools import cache

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from packaging.requirements import Requirement

from booktools.export import export_notebook
from booktools.fork_server import IMPORTS
from booktools.forking import kernels_for
from booktools.pages import Book
from booktools.recorded import as_text, comparable, recorded_outputs
from booktools.runs import KERNEL_ENVIRONMENT
from leaklab.checks.lessons import lesson_titles

pytestmark = pytest.mark.install

BOOK = Book.containing(__file__)
NOTEBOOKS = [page for page in BOOK.pages if BOOK.executes(page)]
PROJECT = tomllib.loads((BOOK.root / "pyproject.toml").read_text("utf-8"))["project"]
NEEDS, LESSONS_NEED = (
    PROJECT["dependencies"],
    PROJECT["optional-dependencies"]["lessons"],
)
OLDEST_PYTHON = PROJECT["requires-python"].removeprefix(">=")

# The kernel's own messages go through ZeroMQ, which is not affected.
GO_OFFLINE = """
def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise OSError("this test is offline")
__import__("sys").addaudithook(refuse_network)
"""
USE_THE_CHECKS = """
import numpy as np, pandas as pd, leaklab
from sklearn.linear_model import Ridge

rng = np.random.default_rng(0)
table = pd.DataFrame(rng.normal(size=(300, 4)), columns=list("abcd"))
table["ill"] = rng.integers(2, size=300)
copied = leaklab.check_split(table[:200], table[150:], target="ill")
apart = leaklab.check_split(table[:200], table[200:], target="ill")
print(copied)


def fit_on_all(X, y, train, test):
    return Ridge().fit(X, y).predict(X[test])


X, y, rows = rng.normal(size=(60, 3)), rng.normal(size=60), np.arange(60)
fitted = leaklab.check_procedure(fit_on_all, X, y, rows[:40], rows[40:])
days = pd.DataFrame({"day": rows, "sales": y})
ahead = leaklab.check_features(lambda t: t[["sales"]].shift(-1), days, time="day")
print(copied.verdict, apart.verdict, fitted.verdict, ahead.verdict)
"""


def lowest(*lists):
    """Pins at the floor of each range. A later list overrides an earlier one."""
    floors = {
        need.name: bound.version
        for need in map(Requirement, (each for needs in lists for each in needs))
        for bound in need.specifier
        if bound.operator == ">="
    }
    return [f"{name}=={version}" for name, version in floors.items()]


@cache
def download_of(page):
    return export_notebook(BOOK, page)


@pytest.fixture(scope="module")
def checkout(new_checkout):
    return new_checkout("source")


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "uv", "build", "--out-dir", folder, cwd=checkout)
    return next(folder.glob("leaklab-*.whl"))


@pytest.fixture(scope="module")
def oldest_for_lessons(new_environment, wheel):
    """A kernel, and the lowest versions that `leaklab[lessons]` allows, as on Colab."""
    return new_environment(
        *lowest(NEEDS, LESSONS_NEED),
        "ipykernel",
        f"{wheel}[lessons]",
        python=OLDEST_PYTHON,
    )


@pytest.fixture(scope="module")
def run_notebook(tmp_path_factory):
    """Run a notebook in an empty folder. Returns its code cells, with outputs."""

    def run_all(environment, text, first_cell=GO_OFFLINE):
        notebook = nbformat.reads(text, as_version=4)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(first_cell))
        kernels = AsyncKernelManager()
        kernels.kernel_spec.argv[0] = str(environment.python)
        client = NotebookClient(
            notebook,
            kernels,
            timeout=600,
            shutdown_kernel="immediate",
            coalesce_streams=True,
        )
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        folder = tmp_path_factory.mktemp("empty")
        variables = inherited | KERNEL_ENVIRONMENT
        with kernels_for(code_of(notebook.cells)):
            client.execute(cwd=folder, env=variables, cleanup_kc=True)
        return [cell for cell in notebook.cells[1:] if cell.cell_type == "code"]

    return run_all


def notebook_of(source):
    cell = nbformat.v4.new_code_cell(source)
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))


def test_the_wheel_holds_every_file_of_the_package_and_no_book_tools(wheel, checkout):
    library = checkout / "lessons" / "_lib"
    files = [path for path in (library / "leaklab").rglob("*") if path.is_file()]
    names = {path.relative_to(library).as_posix() for path in files}
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    assert not {name for name in names - held if "__pycache__" not in name}
    assert not {name for name in held if not name.startswith("leaklab")}


def test_it_upgrades_nothing_in_an_old_project_and_works_there(
    new_environment, wheel, run, tmp_path
):
    project = new_environment(*lowest(NEEDS), python=OLDEST_PYTHON)
    before = project.versions()
    run(project.python, "-m", "pip", "install", wheel, cwd=tmp_path)
    assert before.items() <= project.versions().items()
    assert before["numpy"].startswith("1.26") and before["scikit-learn"] == "1.5.0"

    printed = run(project.python, "-c", USE_THE_CHECKS, cwd=tmp_path).stdout
    assert "leak clear leak leak\n" in printed
    assert lesson_titles().get("copies", "") in printed
    leaklab = project.scripts / "leaklab"
    offered = re.findall(r"(?m)^    (\w+)\s", run(leaklab, "-h", cwd=tmp_path).stdout)
    assert {"homework", "notebooks"} <= set(offered) - {"lint", "pdf"} == set(offered)
    for command in offered:
        run(leaklab, command, "--help", cwd=tmp_path)
    refusal = run(leaklab, "pdf", "--help", cwd=tmp_path, check=False).stdout
    assert "invalid choice" in refusal


def test_a_fresh_install_meets_the_lessons_floors_without_the_extra(wheel, run):
    (wheel.parent / "wanted.txt").write_text(wheel.name, encoding="utf-8")
    uv = sys.executable, "-m", "uv", "pip", "compile", "--python", sys.executable
    chosen = run(*uv, "wanted.txt", cwd=wheel.parent).stdout
    versions = dict(re.findall(r"(?m)^(\S+)==(\S+)", chosen))
    for need in map(Requirement, LESSONS_NEED):
        assert versions[need.name] in need.specifier


@pytest.fixture(scope="module")
def from_git(oldest_for_lessons, new_environment, checkout, run_notebook, new_book):
    """An environment like Colab's, after a notebook's first cell has run in it."""
    colab = new_environment(
        *lowest(NEEDS, LESSONS_NEED), "ipykernel", python=OLDEST_PYTHON
    )
    toy = new_book()
    page = toy.add("lessons/a", "```{code-cell}\nimport leaklab\nprint('ready')\n```")

    def run_with(source):
        notebook = export_notebook(toy.book, page, install=source)
        return as_text(run_notebook(colab, notebook, first_cell="")[1].outputs)

    colab.run_with = run_with
    assert run_with(f"leaklab[lessons] @ git+{checkout.as_uri()}") == "ready"
    return colab


@pytest.mark.parametrize("source", ["oldest_for_lessons", "from_git"])
def test_leaklab_notebooks_writes_the_book_after_an_install(
    source, request, run, tmp_path
):
    leaklab = request.getfixturevalue(source).scripts / "leaklab"
    run(leaklab, "notebooks", "my work", cwd=tmp_path)

    folder = tmp_path / "my work"
    pages = [page for page in BOOK.pages if not page.name.startswith("instructors/")]
    assert set(folder.rglob("*.*")) == {folder / f"{p.name}.ipynb" for p in pages}
    for page in pages:
        path = folder / f"{page.name}.ipynb"
        cells = nbformat.read(path, as_version=4).cells
        download = nbformat.reads(download_of(page), as_version=4).cells
        assert code_of(cells) == code_of(download)  # which the last test here runs
        for cell in cells:
            for link in re.findall(r"\]\((\S+?\.ipynb)\)", cell.source):
                assert (path.parent / link).is_file()


def code_of(cells):
    return [cell.source for cell in cells if cell.cell_type == "code"]


def test_the_colab_cell_installs_leaklab_only_if_it_is_missing(from_git, tmp_path):
    assert from_git.run_with(str(tmp_path / "no such 'folder'")) == "ready"


def test_the_lowest_versions_import_without_a_warning(oldest_for_lessons, run):
    """A forked kernel could not show one, since it has these imports already."""
    assert run(oldest_for_lessons.python, "-c", IMPORTS, cwd=BOOK.root).stdout == ""


def test_the_notebooks_here_are_offline_and_lack_the_book_tools(
    oldest_for_lessons, run_notebook
):
    with pytest.raises(CellExecutionError, match="No module named 'sphinx'"):
        run_notebook(oldest_for_lessons, notebook_of("import sphinx"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; socket.create_connection({server.getsockname()})"
        with pytest.raises(CellExecutionError, match="this test is offline"):
            run_notebook(oldest_for_lessons, notebook_of(connect))


@pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.name)
def test_a_download_runs_offline_in_an_empty_folder_on_the_lowest_versions(
    page, oldest_for_lessons, run_notebook
):
    recorded = zip(page.code_cells, recorded_outputs(BOOK, page), strict=True)
    expected = [text for cell, text in recorded if "skip-execution" not in cell.tags]
    cells = run_notebook(oldest_for_lessons, download_of(page))
    printed = [as_text(cell.outputs) for cell in cells]
    assert comparable(BOOK, "\n>>>\n".join(printed)) == comparable(
        BOOK, "\n>>>\n".join(expected)
    )
