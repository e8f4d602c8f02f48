"""pytest fixtures for a browser and for the built book. pyproject.toml loads them."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from filelock import FileLock
from playwright.sync_api import Browser, Page

from booktools.site.browser import MISSING, chromium, find_chromium, serving

# Without `preload`, axe does not try to fetch stylesheets, which file:// forbids.
RUN_AXE = """async within => {
    const { violations } = await axe.run(within ?? document, {
        resultTypes: ["violations"],
        preload: false,
        rules: { "label-content-name-mismatch": { enabled: true } },
    });
    return { violations };
}"""


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """Per module, as Playwright keeps an event loop running that kernels dislike."""
    if find_chromium() is None:
        required = os.environ.get("LEAKLAB_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(MISSING)
    # A test's page is closed before optimising its scripts could pay.
    with chromium("--js-flags=--no-turbofan") as started:
        yield started


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Open a fresh tab. Options go to Playwright's `Browser.new_page`."""
    pages = []

    def open_page(**options: Any) -> Page:
        pages.append(browser.new_page(**options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()


@pytest.fixture(scope="session")
def check_access() -> Callable[..., None]:
    """Fail if axe finds a fault in a tab, or in the parts that a selector names."""

    def check(tab: Page, within: str | None = None) -> None:
        if not tab.evaluate("'axe' in window"):
            tab.evaluate(AXE_SCRIPT)
        results = AxeResults(tab.evaluate(RUN_AXE, within))
        assert results.violations_count == 0, results.generate_report()

    return check


@pytest.fixture(scope="session")
def built_book(pytestconfig: pytest.Config) -> Path:
    """The folder of the real site, brought up to date as `make book` would."""
    root = pytestconfig.rootpath
    (root / "_build").mkdir(exist_ok=True)
    with FileLock(root / "_build" / ".lock"):  # another worker may be building it
        result = build(root)
    if result.returncode:
        pytest.fail(f"the book did not build:\n{result.stdout[-6000:]}", pytrace=False)
    return root / "_build" / "html"


@pytest.fixture(scope="session")
def book_url(built_book: Path) -> Iterator[str]:
    with serving(built_book) as url:
        yield url


def build(root: Path, **environment: str) -> subprocess.CompletedProcess[str]:
    """Run `jupyter-book build`, with its messages and its warnings in `stdout`."""
    return subprocess.run(
        [sys.executable, "-P", "-m", "booktools.build", str(root)],
        env={**os.environ, "NO_COLOR": "1", **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
