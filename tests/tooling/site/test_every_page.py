"""What holds for every page of the real book."""

import nbformat
import pytest
from bs4 import BeautifulSoup

from booktools.export import RUN_IT
from booktools.site import weight

VIEWS = pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 360)])
OPEN_EVERYTHING = """
    bookStore.set("setting/guess-first", false);
    document.querySelectorAll("article details").forEach(d => d.open = true)"""
# Source code may scroll, as it has a shadow at its edge. Results may not.
CUT_RESULTS = """() => [...document.querySelectorAll(
        ".cell_output, .cell_output *, .equation, .pst-scrollable-table-container")]
    .filter(box => getComputedStyle(box).overflowX != "visible" && box.clientWidth > 1)
    .filter(box => box.scrollWidth > box.clientWidth)
    .map(box => box.textContent.slice(0, 80))"""
UNPRINTED_ANSWERS = """() => [...document.querySelectorAll(
        "article :is(.sd-summary-content, .exercise-help > p, .cell_output)")]
    .filter(part => !part.checkVisibility() && !part.closest(".practice"))
    .map(part => part.textContent.slice(0, 80))"""
FITTED = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
# The theme makes scrolling boxes focusable a moment after the page's size changes.
SETTLED = """() =>
    [...document.querySelectorAll("pre, .pst-scrollable-table-container")]
    .every(box => box.scrollWidth <= box.clientWidth || box.tabIndex === 0)"""


def test_the_page_has_its_minutes_status_and_notebook(built_book, book, name):
    file, page = built_book / f"{name}.html", book.page(name)
    soup = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    minutes = [each.text for each in soup.select("h1 + .byline .minutes")]
    assert minutes == ([f"{page.minutes} minutes"] if page.minutes else [])
    assert "tested by machine" in soup.select_one(".status").text
    assert not soup.select("article details[open]")
    assert len(soup.select(".bd-docs-nav .toctree-l0 > details[open]")) <= 1
    assert not soup.select(".bd-docs-nav details:not([open]) a.current")
    # Or the page would shift under a link while the figure loads.
    assert not soup.select("img.drawn:not([width][height])")
    for explorable in soup.select(".leaklab-explorable"):  # its still is what prints
        assert explorable.select("figcaption")
    assert bool(soup.select(".guess")) == bool(page.declarations("guess"))

    downloads = soup.select(".byline a[download][href$='.ipynb']")
    assert len(downloads) == bool(page.code_cells)
    guides = soup.select(".byline a:-soup-contains('How to run it')")
    assert len(guides) == len(downloads) * book.has(RUN_IT)
    for link in downloads:
        nbformat.validate(nbformat.read(file.parent / link["href"], as_version=4))


def check_page(new_page, file, theme, width):
    tab = new_page(color_scheme=theme, viewport={"width": width, "height": 800})
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda m: m.type == "error" and errors.append(m.text))

    asked = weight.first_visit(tab, file)
    assert [url for url in asked if not url.startswith("file:")] == []
    assert weight.gzipped_size(asked) <= weight.LIMIT
    assert tab.get_attribute("html", "data-theme") == theme

    if theme == "light":  # paper has no other
        tab.emulate_media(media="print")
        assert tab.evaluate(UNPRINTED_ANSWERS) == []
        tab.emulate_media(media="screen")

    tab.evaluate(OPEN_EVERYTHING)
    tab.evaluate("dispatchEvent(new Event('resize'))")
    tab.evaluate(FITTED)
    tab.wait_for_function(SETTLED)
    tab.evaluate("document.getAnimations().forEach(each => each.finish())")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert tab.evaluate(CUT_RESULTS) == []
    assert errors == []
    return tab


@VIEWS
def test_the_page_is_light_local_and_accessible(
    new_page, check_access, built_book, name, theme, width
):
    check_access(check_page(new_page, built_book / f"{name}.html", theme, width))


@VIEWS
def test_so_is_the_search_page(new_page, check_access, built_book, theme, width):
    check_access(check_page(new_page, built_book / "search.html", theme, width))


@VIEWS
def test_so_are_guesses_before_and_after(new_page, check_access, sample, theme, width):
    tab = new_page(color_scheme=theme, viewport={"width": width, "height": 800})
    tab.goto((sample.site / "lessons/third.html").as_uri())
    tab.get_by_role("slider").first.click()
    tab.get_by_label("The table").check()
    check_access(tab)
    tab.get_by_role("button", name="Check my guess").click()
    assert tab.locator(".guess-result").count() == 2
    check_access(tab)
