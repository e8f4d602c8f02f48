"""Follow instructors/fork.md, command by command, on a fork of the real book."""

import os
import re
import shutil
import signal
import subprocess
import sys
from urllib.request import urlopen

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup

from booktools import myst
from booktools.pages import Book
from booktools.runs import Runs

pytestmark = pytest.mark.install

FORK = "some-school/leakage"
NEW_LESSON = "lessons/thresholds"  # the guide's example, which is also a label
FIGURE = "figures/f4-twins"
DROPPED, REPORTING = "lessons/copies", "lessons/check-your-work"
BOOK = Book.containing(__file__)


def blocks(heading):
    """The code blocks under one of the guide's headings, as they are written."""
    guide = BOOK.page("instructors/fork")
    (section,) = (part for part in guide.sections if part.title == heading)
    fences = (node for node in guide.tree.children if node.type == "fence")
    return [node.content for node in fences if myst.lines_of(node)[0] in section.lines]


def apply_settings(root, block):
    for key, value in re.findall(r"(?m)^ *(\w+: )(.+)", block):
        set_line(root / "_config.yml", key, value)


def set_line(path, start, value):
    """Make the one edit that the guide describes."""
    text = path.read_text(encoding="utf-8")
    edited, count = re.subn(rf"(?m)^( *{start}).*", rf"\g<1>{value}", text, count=1)
    assert count == 1
    path.write_text(edited, encoding="utf-8")


def built(fork, name):
    html = (fork / "_build" / "html" / f"{name}.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser")


def links(page):
    return {a.get_text(strip=True): a["href"] for a in page.select("a[href]")}


@pytest.fixture(scope="module")
def clone(new_checkout, borrow_bytecode, run):
    """A fork in a folder whose name has a space, with its .venv set up by make."""
    if os.name == "nt" or not shutil.which("make"):
        pytest.skip("this needs make and a POSIX shell")
    root = new_checkout("my course")
    run("git", "remote", "add", "origin", f"git@github.com:{FORK}.git", cwd=root)
    python = root.parent / "my python"
    python.symlink_to(os.path.realpath(sys.executable))
    make = "make", ".venv/installed", f"PYTHON={python}"
    # pip takes minutes over what uv does in seconds, so stop it and let it resume.
    assert run(*make, cwd=root, check=False, PIP_NO_INDEX="1").returncode
    uv = sys.executable, "-m", "uv", "pip", "install", "--python", ".venv"
    run(*uv, "-r", "requirements.txt", cwd=root)
    borrow_bytecode(root / ".venv")
    # uv has just tried the isolated build. To pip, "0" here means no isolation.
    run(*make, cwd=root, PIP_NO_BUILD_ISOLATION="0")
    return root


@pytest.fixture(scope="module")
def fork(clone, run):
    """With a new name, a lesson dropped, one moved and one added."""
    set_line(clone / "_config.yml", "binderhub_url: ", "https://mybinder.org")
    set_line(clone / "_config.yml", "jupyterhub_url: ", '""')
    apply_settings(clone, *blocks("Put your name on it"))

    copy, entry, accept = blocks("Add a lesson")
    run("bash", "-ec", copy, cwd=clone)
    toc = (clone / "_toc.yml").read_text(encoding="utf-8")
    for name in (DROPPED, FIGURE, NEW_LESSON):
        toc = re.sub(rf"(?m)^ *- file: {name}\n", "", toc)
    moved = entry.replace(NEW_LESSON, FIGURE)
    toc = toc.replace("chapters:\n", f"chapters:\n{moved}{entry}", 1)
    (clone / "_toc.yml").write_text(toc, encoding="utf-8")
    run("bash", "-ec", accept, cwd=clone)

    # The page tests have just run the unedited pages, so start from their outputs.
    (runs,) = (clone / "_build" / ".runs").iterdir()
    if (ours := Runs(BOOK.root).folder).exists():
        shutil.copytree(ours, runs, dirs_exist_ok=True)
    return clone


@pytest.fixture(scope="module", autouse=True)
def checked(fork, run):
    """What `make check` prints. It runs the cells that the edits can have changed."""
    pages = " or ".join(name.partition("/")[2] for name in (NEW_LESSON, REPORTING))
    options = f"-rA -k 'prose or {pages}'"
    (check,) = blocks("Check and publish")
    return run("bash", "-ec", check, cwd=fork, PYTEST_ADDOPTS=options, JOBS="0").stdout


def test_the_edited_book_passes_its_check_and_lint(fork, checked, run):
    passed = set(re.findall(r"(?m)^PASSED (.+?)::prose", checked))
    assert passed == {page.file for page in Book(fork).pages}
    assert f"PASSED {NEW_LESSON}.md::claims" in checked
    assert f"Ran {NEW_LESSON}" not in checked  # the build did not run it again
    run(".venv/bin/leaklab", "lint", f"{NEW_LESSON}.md", cwd=fork)


def test_the_site_has_the_forks_name_pages_and_order(fork):
    page = built(fork, NEW_LESSON)
    assert "Leakage for STAT 210" in page.title.text
    assert built(fork, "index").article.h1.text.startswith("Leakage for STAT 210")
    assert "The statistics department" in page.text
    assert page.select_one("a.left-prev")["href"] == f"../{FIGURE}.html"
    following = Book(fork).pages[3].path.with_suffix(".html").name
    assert page.select_one("a.right-next")["href"] == following
    assert not (fork / f"_build/html/{DROPPED}.html").exists()


def test_no_report_note_or_slide_sends_anyone_to_the_dropped_lesson(fork):
    assert f"{DROPPED}.md" not in built(fork, REPORTING).article.text
    for name in ("instructors/notes", "instructors/slides"):
        sections = BOOK.page(name).sections
        shown = built(fork, name).article.select("h1, h2, h3")
        assert 0 < len(shown) < len(sections)


def test_launch_source_and_issue_links_point_at_the_fork(fork):
    addresses = list(links(built(fork, NEW_LESSON)).values())
    file, repository = f"{NEW_LESSON}.md", f"https://github.com/{FORK}"
    assert f"{repository}/blob/HEAD/{file}" in addresses
    assert any(url.startswith(f"{repository}/issues/new") for url in addresses)
    binder = f"https://mybinder.org/v2/gh/{FORK}/HEAD?urlpath=lab/tree/{file}"
    assert binder in addresses
    assert not any("colab" in url for url in addresses)


def test_make_serve_serves_the_book(fork, free_port, wait_for):
    command = *blocks("Get your copy")[0].split(), f"PORT={free_port}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=fork, start_new_session=True, **quiet) as make:
        try:
            wait_for(make, free_port)
            with urlopen(f"http://127.0.0.1:{free_port}/") as answer:
                assert b"STAT 210" in answer.read()
        finally:
            os.killpg(make.pid, signal.SIGTERM)


def test_a_link_to_no_page_stops_the_build_but_one_to_a_dropped_page_is_text(fork, run):
    lesson = fork / f"{NEW_LESSON}.md"
    text = lesson.read_text(encoding="utf-8")
    added = f"\nSee [this](nowhere.md) and [the twins](../{DROPPED}.md).\n"
    lesson.write_text(text + added, encoding="utf-8")
    result = run("make", "book", cwd=fork, check=False)
    lesson.write_text(text, encoding="utf-8")
    assert result.returncode != 0
    (warning,) = re.findall(r"\.md:.*WARNING.*", result.stdout)
    assert re.search(rf"{NEW_LESSON}\.md.*nowhere", result.stdout), warning
    page = built(fork, NEW_LESSON)
    assert "the twins" in page.text
    assert "the twins" not in links(page)


# Last, because its settings make this build, and the next, read every page again.
def test_publishing_a_changed_figure_for_the_schools_hub_and_for_colab(fork, run):
    def drawing():
        image = built(fork, FIGURE).select_one("figure img")["src"]
        return (fork / "_build/html/figures" / image).read_bytes()

    original = drawing()
    set_line(fork / f"{FIGURE}.md", "labels = ", '{"A": 1, "B": 7, "C": 2, "D": 9}')
    apply_settings(fork, blocks("Where students run the code")[0])

    workflow = (fork / ".github/workflows/publish.yml").read_text(encoding="utf-8")
    owner, name = FORK.split("/")
    facts = {
        "repository": FORK,
        "repository_owner": owner,
        "event.repository.name": name,
    }
    for fact, value in facts.items():
        workflow = workflow.replace(f"${{{{ github.{fact} }}}}", value)
    job = yaml.safe_load(workflow)["jobs"]["publish"]
    github = {
        "GITHUB_SERVER_URL": "https://github.com",
        "GITHUB_REPOSITORY": FORK,
        "GITHUB_SHA": "abc123",
    }
    for step in job["steps"]:
        if "run" in step:
            run("bash", "-ec", step["run"], cwd=fork, **github, **job["env"])
    branch = fork / job["steps"][-1]["with"]["publish_dir"]

    assert drawing() != original
    launches = links(built(fork, NEW_LESSON))
    assert launches["Run on Binder"].startswith("https://binder.example.edu/v2/gh/")
    for page in Book(fork).pages:
        if page.code_cells:
            colab = links(built(fork, page.name))["Open in Colab"]
            file = colab.partition(f"/github/{FORK}/blob/gh-pages/")[2]
            cells = nbformat.read(branch / file, as_version=4).cells
            first = next(cell for cell in cells if cell.cell_type == "code")
            assert (
                f"leaklab[lessons] @ git+https://github.com/{FORK}@abc123"
                in first.source
            )
