"""What a reader can do on a page, tried in Chromium on the sample book."""

import nbformat
import pytest
from playwright.sync_api import expect

from booktools.pages import Book
from booktools.site.browser import serving
from leaklab import palette


@pytest.fixture(params=["http", "file"])
def address(request, sample):
    if request.param == "file":
        yield sample.site.as_uri()
    else:
        with serving(sample.site) as url:
            yield url


@pytest.fixture
def visit(new_page, address):
    errors = []

    def open_lesson(**options):
        tab = new_page(**options)
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("console", lambda m: m.type == "error" and errors.append(m.text))
        tab.goto(f"{address}/lessons/first.html")
        return tab

    yield open_lesson
    assert errors == []


def rgb(colour):
    return "rgb({}, {}, {})".format(*bytes.fromhex(colour[1:]))


def test_the_name_and_author_come_from_the_config(sample):
    page = sample.html("first")
    assert page.title.text.endswith("Leaks 101")
    assert page.select_one(".logo__title").text == "Leaks 101"
    assert page.select_one(".credit").text.startswith("A & <B>.")


def test_the_dark_twin_swaps_every_colour(sample):
    light, dark = (
        (sample.site / "lessons" / image["src"]).read_text(encoding="utf-8")
        for image in sample.html("first").select("figure img[alt='The line rises.']")
    )
    for colour in (palette.PAPER, palette.INK, palette.WRONG, palette.WRONG_TINT):
        assert light.count(colour) == dark.count(palette.DARK[colour]) > 0
        assert colour not in dark


def test_the_switch_turns_page_and_figure_dark(visit):
    tab = visit(color_scheme="light")
    expect(tab.locator("figure img:visible")).to_contain_class("drawn-light")
    tab.get_by_role("button", name="Color mode").click()
    for _ in range(5):  # from disk, Chromium now and then hides what was stored
        tab.reload()
        if tab.evaluate("localStorage.mode") == "dark":
            break
    expect(tab.locator("body")).to_have_css(
        "background-color", rgb(palette.DARK[palette.PAPER])
    )
    shown = tab.locator("figure img:visible")
    expect(shown).to_contain_class("drawn-dark")
    shown.scroll_into_view_if_needed()
    expect(shown).not_to_have_js_property("naturalWidth", 0)
    expect(tab.locator("figcaption")).to_be_visible()

    tab.emulate_media(media="print")
    expect(tab.locator("figure img:visible")).to_contain_class("drawn-light")
    expect(tab.locator("h1:visible")).to_have_css("color", "rgb(0, 0, 0)")
    expect(tab.locator("article p").first).to_have_css("color", rgb(palette.INK))


def test_wrong_and_right_lines_are_marked(visit):
    tab = visit()
    wrong, right = tab.locator(".verdict.wrong"), tab.locator(".verdict.right")
    expect(wrong).to_have_text("a = 1  # wrong: too early")
    expect(wrong).to_have_css("background-color", rgb(palette.WRONG_TINT))
    expect(right).to_have_css("background-color", rgb(palette.RIGHT_TINT))


def test_code_has_tags_only_where_it_has_a_style(sample):
    tags = sample.html("first").select_one(".cell_input pre").select("span[class]")
    assert [tag.text for tag in tags if "verdict" not in tag["class"]] == [
        "# wrong: too early",
        '"# wrong: only a string"',
        "if",
        "# right: just so",
    ]


@pytest.mark.parametrize("width", [1280, 360])
def test_the_copy_button_gives_the_code_unchanged(visit, sample, width):
    tab = visit(
        permissions=["clipboard-read", "clipboard-write"],
        viewport={"width": width, "height": 700},
    )
    tab.locator(".cell_input").first.hover()
    tab.locator(".copybtn").first.click()
    cell = Book(sample.root).page("lessons/first").code_cells[0]
    assert tab.evaluate("navigator.clipboard.readText()").rstrip() == cell.source


def test_an_answer_is_hidden_until_the_keyboard_opens_it(visit):
    tab = visit()
    answer = tab.get_by_text("Forty-two aardvarks.")
    expect(answer).to_be_hidden()
    tab.get_by_role("link", name="the practice").focus()
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(answer).to_be_visible()


def test_maths_is_mathml_that_needs_no_script(visit):
    tab = visit(java_script_enabled=False)
    expect(tab.get_by_role("math")).to_have_count(3)
    top, bottom = (part.bounding_box() for part in tab.locator("mfrac > *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    expect(tab.locator("mtr")).to_have_count(2)


def test_search_leads_to_the_page(visit):
    tab = visit()
    tab.keyboard.press("Control+k")
    tab.keyboard.type("Does a zebra have stripes?\n")
    tab.locator("#search-results a").first.click()
    expect(tab.locator("article h1")).to_contain_text("First")


def test_a_search_excerpt_gives_away_no_answer(new_page, sample):
    with serving(sample.site) as url:
        tab = new_page()
        tab.goto(f"{url}/search.html?q=zebra")
        excerpt = tab.locator("ul.search .context")
        expect(excerpt).to_contain_text("zebra")
        expect(excerpt).not_to_contain_text("aardvarks")
        tab.goto(f"{url}/search.html?q=aardvarks")
        expect(tab.get_by_role("status")).to_contain_text("Nothing matches")


def test_the_phone_menu_leads_to_another_page(visit):
    tab = visit(viewport={"width": 360, "height": 700})
    tab.locator(".primary-toggle:visible").click()
    tab.get_by_role("dialog").get_by_role("link", name="Second").click()
    expect(tab.locator("article h1")).to_contain_text("Second")


def test_on_a_phone_this_pages_contents_close_after_a_jump(visit):
    tab = visit(viewport={"width": 360, "height": 700})
    tab.locator(".secondary-toggle:visible").click()
    tab.get_by_role("dialog").get_by_role("link", name="Practice").click()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    expect(tab.get_by_role("heading", name="Practice")).to_be_in_viewport()


def test_a_sum_in_a_table_stays_on_one_line(visit):
    tab = visit(viewport={"width": 360, "height": 700})
    words, total = (p.bounding_box()["height"] for p in tab.locator("td p").all()[:2])
    assert total < 30 < words


def test_the_download_is_a_notebook(new_page, sample):
    with serving(sample.site) as url:
        tab = new_page()
        tab.goto(f"{url}/lessons/first.html")
        with tab.expect_download() as download:
            tab.get_by_role("link", name="Download notebook").click()
        assert download.value.suggested_filename == "first.ipynb"
        notebook = nbformat.read(download.value.path(), as_version=4)
    assert any("too early" in cell.source for cell in notebook.cells)
