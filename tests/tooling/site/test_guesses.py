"""Guessing first, as a reader does it, on the sample book's third page."""

import io
import shutil

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from booktools.site.browser import serving

RESULT, SECOND_RESULT = "line 0.25", "77% of rows"


@pytest.fixture(scope="module")
def address(sample):
    """Not from disk, where Chromium now and then hides what a page has stored."""
    with serving(sample.site) as url:
        yield url


@pytest.fixture
def visit(new_page, address):
    def open_page(ending="", **options):
        tab = new_page(**options)
        tab.goto(f"{address}/lessons/third.html{ending}")
        return tab

    return open_page


def text(tab):
    return tab.inner_text("article")


def press(tab, name):
    tab.get_by_role("button", name=name).first.click()


def answer(tab, number):
    tab.get_by_role("spinbutton", name="The <b>line's</b> error").fill(number)
    tab.get_by_label("The table").check()
    press(tab, "Check my guess")


def test_the_result_waits_and_then_stands_beside_the_guess(visit):
    tab = visit()
    assert 'print("line"' in text(tab) and "See the paragraph" in text(tab)
    for unusable in ["", "70"]:
        answer(tab, unusable)
        assert RESULT not in text(tab) and "wombats" not in text(tab)
    answer(tab, "0.6")
    expect(tab.locator(".guess").first).to_be_focused()
    for _ in range(2):
        shown = tab.locator(".guess-result b").all_inner_texts()
        assert shown == ["0.6", "0.25", "The table", "The line"]
        assert RESULT in text(tab) and "wombats" in text(tab)
        assert "work it out" not in text(tab) and SECOND_RESULT not in text(tab)
        tab.reload()
    press(tab, "Guess again")
    assert RESULT not in text(tab)


def test_one_press_skips_one_and_another_stops_them_all(visit):
    tab = visit()
    press(tab, "Skip")
    assert RESULT in text(tab) and SECOND_RESULT not in text(tab)
    press(tab, "Stop asking")
    tab.reload()
    assert SECOND_RESULT in text(tab)
    press(tab, "Turn guessing back on")
    assert SECOND_RESULT not in text(tab)


def test_a_summary_waits_for_every_guess_above_it(visit):
    tab = visit()
    for _ in range(2):
        assert "Lines beat tables" not in text(tab)
        press(tab, "Skip")
    assert "Lines beat tables" in text(tab)

    tab = visit()
    press(tab, "Show it anyway")
    assert "Lines beat tables" in text(tab) and RESULT not in text(tab)


def test_a_link_opens_what_it_leads_to(visit):
    assert "A paragraph with a label" in text(visit("#inner"))
    tab = visit("#afterwards")
    assert RESULT not in text(tab)
    for _ in range(2):  # the second time, the address does not change
        tab.get_by_role("link", name="the paragraph").click()
        expect(tab.locator("#inner")).not_to_have_attribute("hidden", "until-found")
        press(tab, "Hide the result and guess")


def test_so_does_the_browsers_own_find(visit):
    expect(visit("#:~:text=wombats").get_by_text(RESULT)).to_be_visible()


def test_so_does_a_search_hit(new_page, sample):
    tab = new_page()
    tab.goto((sample.site / "search.html").as_uri() + "?q=wombats")
    tab.locator("ul.search a").click()
    tab.wait_for_selector(".guess[data-state]")
    assert "wombats" in text(tab) and SECOND_RESULT in text(tab)


def test_without_scripts_and_on_paper_everything_shows(visit):
    printed = PdfReader(io.BytesIO(visit().pdf())).pages[0].extract_text()
    for shown in (text(visit(java_script_enabled=False)), printed):
        assert RESULT in shown and "wombats" in shown and SECOND_RESULT in shown
        assert "Skip" not in shown


def test_it_works_where_storage_is_refused(visit):
    tab = visit()
    tab.evaluate("Storage.prototype.setItem = () => { throw Error('full') }; 0")
    answer(tab, "0.6")
    assert RESULT in text(tab)


def test_two_forks_on_one_host_remember_apart(new_page, sample, tmp_path):
    for fork in "ab":
        shutil.copytree(sample.site, tmp_path / fork)
    with serving(tmp_path) as url:
        tab = new_page()
        tab.goto(f"{url}/a/lessons/third.html")
        press(tab, "Stop asking")
        tab.goto(f"{url}/b/lessons/third.html")
        assert RESULT not in text(tab)
        tab.evaluate("bookStore.clear()")
        tab.goto(f"{url}/a/lessons/third.html")
        assert RESULT in text(tab)


def test_the_download_has_no_trace_of_it(sample):
    notebook = sample.site / "notebooks/lessons/third.ipynb"
    assert "guess" not in notebook.read_text(encoding="utf-8")
