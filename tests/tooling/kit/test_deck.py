"""The real deck, carried to another folder and opened with no network."""

import io
import re
import shutil

import pytest
from pypdf import PdfReader

from booktools.kit.outline import DECK, SLIDES
from booktools.pages import Book

SPILLS = """slide => [...slide.querySelectorAll(".words > *, .picture > *")].some(
  (part) => part.getBoundingClientRect().bottom > innerHeight
  || part.scrollWidth > part.clientWidth + 1)"""
CARD_SPILLS = """card => card.scrollHeight > card.clientHeight + 1
  || [...card.querySelectorAll("dd")].some((e) => e.scrollWidth > e.clientWidth + 1)"""
# In pixels on the screen. No figure has type under 11 points: tests/book sees to that.
SMALLEST_TYPE = """() => {
  const parts = (e) => [e, ...(e.shadowRoot?.querySelectorAll("*") ?? [])];
  const shown = [...document.querySelectorAll(".current *, nav *")].flatMap(parts);
  const isWords = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  function size(e) {
    if (e.matches("img")) {
      const scale = Math.min(e.width / e.naturalWidth, e.height / e.naturalHeight);
      return 11 * (96 / 72) * scale;
    }
    if (![...e.childNodes].some(isWords)) return Infinity;
    return parseFloat(getComputedStyle(e).fontSize) * e.currentCSSZoom;
  }
  return Math.min(...shown.filter((e) => e.checkVisibility()).map(size));
}"""


@pytest.fixture
def deck(request, new_page, tmp_path, pytestconfig):
    book = Book(pytestconfig.rootpath)
    if SLIDES not in [page.name for page in book.pages]:
        pytest.skip("the slides are not in _toc.yml")
    copy = tmp_path / "carried.html"
    shutil.copy(request.getfixturevalue("built_book") / DECK, copy)
    page, problems = (
        new_page(viewport={"width": 1280, "height": 720}, offline=True),
        [],
    )
    page.on("pageerror", lambda error: problems.append(error))
    page.on("requestfailed", lambda failed: problems.append(failed.url))
    page.goto(copy.as_uri())
    yield page
    assert not problems


def go_to(deck, selector):
    """Open the first slide that holds this, unless its lesson has been dropped."""
    index = deck.evaluate(
        "selector => [...document.querySelectorAll('.slide')]"
        ".findIndex((slide) => slide.querySelector(selector))",
        selector,
    )
    if index < 0:
        pytest.skip(f"no slide has {selector}")
    deck.evaluate(f"location.hash = {index + 1}")
    deck.locator(f".current {selector}").first.wait_for()
    return index + 1


def position(deck):
    return int(deck.locator("nav span").inner_text().split()[0])


def test_every_slide_fits_in_large_type_with_its_picture_and_its_answer(deck):
    for number in range(1, deck.locator(".slide").count() + 1):
        assert position(deck) == number
        deck.keyboard.press("a")
        slide = deck.locator(".slide:visible")
        assert not slide.evaluate(SPILLS), slide.inner_text()
        assert deck.evaluate(SMALLEST_TYPE) >= 20, slide.inner_text()
        for card in slide.locator(".card").all():
            for button in card.locator("button:not(.corner)").all():
                button.dispatch_event("click")
            assert not card.evaluate(CARD_SPILLS), card.inner_text()
        for image in slide.locator("img").all():
            assert image.evaluate("image => image.naturalWidth > 0 && image.alt")
        assert not re.search("Figure:|Explorable:", slide.inner_text())
        deck.keyboard.press("ArrowRight")


def test_next_shows_the_answer_before_it_moves_on(deck, check_access):
    number = go_to(deck, ".words:has(details):has(+ .picture)")
    answer = deck.locator(".current details > div, .current img").all()
    assert [part.is_visible() for part in answer] == [False, False]
    deck.keyboard.press("PageDown")
    assert [part.is_visible() for part in answer] == [True, True]
    assert position(deck) == number
    check_access(deck)
    deck.get_by_role("button", name="Previous slide").click()
    assert position(deck) == number - 1


def test_an_explorable_works_on_its_slide_and_traps_no_key(deck):
    number = go_to(deck, "[data-name=scalers]")
    slider = deck.get_by_role("slider", name="Test input", include_hidden=True)
    box = deck.locator(".current svg").bounding_box()
    deck.mouse.click(box["x"] + box["width"] / 2 + 1, box["y"] + 100)
    low, high, step = (float(slider.get_attribute(a)) for a in ("min", "max", "step"))
    slider.press("ArrowUp")
    moved = (low + high) / 2 + step
    assert (float(slider.input_value()), position(deck)) == (moved, number)
    for key, turn in {"ArrowRight": 1, "ArrowLeft": -1, "PageUp": -1}.items():
        go_to(deck, "[data-name=scalers]")
        slider.press(key)
        assert (float(slider.input_value()), position(deck)) == (moved, number + turn)


def test_a_plan_shows_its_own_slides_in_its_own_order(deck):
    go_to(deck, ".plans")
    link = deck.locator(".plans a").last
    order = list(map(int, re.findall(r"\d+", link.get_attribute("href"))))
    with deck.expect_navigation():
        link.click()
    deck.keyboard.press("End")
    shown = []
    for _ in order:
        shown.insert(0, position(deck))
        deck.keyboard.press("ArrowLeft")
    assert shown == order


def test_it_prints_one_slide_to_a_page_with_the_answers(deck):
    pages = PdfReader(io.BytesIO(deck.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == deck.locator(".slide").count()
    assert deck.locator("details[open]").count() == 0
    number = go_to(deck, "details")
    answer = deck.locator(".current details > div").text_content()
    assert " ".join(answer.split()[:3]) in pages[number - 1].extract_text()
