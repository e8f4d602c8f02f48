"""Do what Binder does, short of Docker, and use the result in Chromium."""

import os
import re
import secrets
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from booktools.pages import Book
from booktools.recorded import recorded_outputs
from booktools.repository import Repository
from booktools.tidy import tidy

pytestmark = pytest.mark.install

LESSON = "lessons/copies.md"
PATIENCE = 180_000  # milliseconds; only a failure waits this long
# What repo2docker 2026.12.0 has installed before it reads our requirements.
BASE_IMAGE = {
    "ipykernel": "7.4.0",
    "jupyter-server": "2.21.2",
    "jupyterlab": "4.5.11",
    "notebook": "7.5.8",
}
HUBS_SETTINGS = (
    '{"@jupyterlab/apputils-extension:themes": {"theme": "JupyterLab Dark"}}'
)


@pytest.fixture(scope="module")
def clone(new_checkout):
    """With a package added, as the fork guide describes."""
    root = new_checkout("binder")
    with (root / "requirements.txt").open("a", encoding="utf-8") as pins:
        pins.write("tabulate[widechars]==0.8.10\n")
    project = root / "pyproject.toml"
    start = "\ndependencies = ["
    text = project.read_text(encoding="utf-8").replace(start, f'{start}"tabulate",')
    project.write_text(text, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def image(clone, new_environment, lessons_pins, run):
    if os.name == "nt":
        pytest.skip("postBuild needs a POSIX shell")
    runtime = (clone / "binder/runtime.txt").read_text(encoding="utf-8").strip()
    python = runtime.removeprefix("python-")
    image = new_environment(*map("==".join, BASE_IMAGE.items()), python=python)
    settings = image.folder / "share/jupyter/lab/settings"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "overrides.json").write_text(HUBS_SETTINGS, encoding="utf-8")
    image.install("-r", "binder/requirements.txt", cwd=clone)
    # uv is far quicker than postBuild's pip, which is left one version to put right.
    image.install(*map("==".join, (lessons_pins | {"tqdm": "4.66.0"}).items()))
    image.path = f"{image.scripts}{os.pathsep}{os.environ['PATH']}"
    run("binder/postBuild", cwd=clone, PATH=image.path)
    return image


def test_the_image_stays_consistent_and_gains_no_book_tools(image, clone):
    versions = image.versions()
    assert BASE_IMAGE.items() <= versions.items()
    assert not versions.keys() & {"mypy", "playwright", "pytest", "ruff", "sphinx"}
    image.uv("pip", "check", "--python", image.folder)
    assert not (clone / "build").exists()


def test_a_forks_own_package_is_installed_at_its_pin(image):
    assert image.versions()["tabulate"] == "0.8.10"


def test_binder_has_the_books_own_pins_and_names_no_other_file(
    book, image, lessons_pins
):
    ours, binders = (
        (book.root / folder / "requirements.txt").read_text(encoding="utf-8")
        for folder in (".", "binder")
    )
    pins = re.compile(r"(?m)^\S+==.*")
    assert set() < set(pins.findall(binders)) <= set(pins.findall(ours))
    assert lessons_pins and lessons_pins.items() <= image.versions().items()
    assert not re.search(r"(?m)^[-.]", binders)


@pytest.fixture
def open_in_lab(browser, new_page, clone, image, free_port, wait_for, tmp_path):
    """Start JupyterLab, and give a function that follows a page's launch link."""
    environment = {
        "PATH": image.path,
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),  # not the user's own settings
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_TOKEN": secrets.token_hex(),
    }

    def open_page(file):
        launch = Repository("https://github.com", "a/b").binder_url("https://hub", file)
        (path,) = parse_qs(urlsplit(launch).query)["urlpath"]
        tab = new_page(viewport={"width": 1200, "height": 12_000})  # all cells in view
        tab.set_default_timeout(PATIENCE)
        token = environment["JUPYTER_TOKEN"]
        tab.goto(f"http://127.0.0.1:{free_port}/{path}?token={token}")
        tab.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        return tab

    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={free_port}"
    with subprocess.Popen(
        [
            image.scripts / "jupyter-lab",
            *options,
            "--LabApp.extension_manager=readonly",
        ],
        cwd=clone,
        env={**os.environ, **environment},
    ) as lab:
        try:
            wait_for(lab, free_port)
            yield open_page
        finally:
            lab.terminate()


def choose(tab, menu, command):
    tab.get_by_role("menuitem", name=menu, exact=True).click()
    tab.locator(f".lm-Menu [data-command='{command}']").click()


def test_a_launch_link_opens_a_lesson_that_runs_and_saves_unchanged(open_in_lab, clone):
    tidy(Book(clone).page(LESSON))  # `make lint` is what demands this
    book = Book(clone)
    lesson = book.page(LESSON)
    source = lesson.text
    tab = open_in_lab(LESSON)
    notebook = tab.locator(".jp-Notebook")
    hubs_theme = "data-jp-theme-name", "JupyterLab Dark"
    expect(tab.locator("body")).to_have_attribute(*hubs_theme)

    expect(notebook.locator(".katex-display").first).to_be_visible(timeout=PATIENCE)
    answers = notebook.locator(".jp-MarkdownCell details")
    expect(answers).to_have_count(source.count("{dropdown}"), timeout=PATIENCE)
    answer = answers.first.locator("p").first
    expect(answer).to_be_hidden()
    answers.first.locator("summary").click()
    expect(answer).to_be_visible()
    prose = "\n".join(notebook.locator(".jp-MarkdownCell .myst").all_inner_texts())
    assert lesson.title in prose
    assert not [mark for mark in (":::", ")=", "$", "<!--") if mark in prose]

    choose(tab, "Run", "runmenu:run-all")
    last = len(lesson.code_cells)
    notebook.locator(".jp-InputPrompt", has_text=f"[{last}]").wait_for()
    for index, text in enumerate(recorded_outputs(book, lesson)):
        outputs = notebook.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea")
        if text == "[figure]":
            expect(outputs.locator("img").first).to_be_visible(timeout=PATIENCE)
        elif "print(" in lesson.code_cells[index].source:
            expect(outputs).to_contain_text(text, timeout=PATIENCE)
    expect(notebook.locator("[data-mime-type$='stderr']")).to_have_count(0)

    with tab.expect_response(lambda r: r.request.method == "PUT" and LESSON in r.url):
        choose(tab, "File", "docmanager:save")
    assert lesson.path.read_text(encoding="utf-8") == source
