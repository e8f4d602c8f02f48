"""The exercises, played in Chromium on the real site."""

import io
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

import leaklab
from booktools.pages import Book
from booktools.repairs import puzzles

BOOK = Book(Path(__file__).parents[3])
# Saved by version 1 of the format. Never edit these: add a sample for a new version.
VERSION_1 = {
    "progress": '{"version":1,"exercises":{"bikes":{"stage":"solved"},'
    '"water":{"stage":"found"},"gym":{"stage":"tried"},"gone":{"stage":"solved"},'
    '"paper-coins":{"stage":"tried","typed":["9.3%","16"]}}}',
    "audit-sheet": '{"version":1,"fields":{"blank-1":"late payment","blank-4":"0.98",'
    '"row-4":"1,354 invoices twice"}}',
}
# Choose inputs by their place, press the form's button, and return the reply.
SUBMIT = """(form, chosen) => {
    form.reset();
    for (const [name, place] of chosen)
        form.querySelectorAll(`[name=${name}]`)[place].click();
    form.querySelector("[type=submit]").click();
    return form.querySelector(".reply").textContent;
}"""


@pytest.fixture
def visit(new_page, built_book, book_url):
    """Open an exercise page, with these texts already stored."""
    errors = []

    def visit(page, stored=None, script="", **options):
        if not (built_book / f"exercises/{page}.html").is_file():
            pytest.skip(f"exercises/{page} is not in _toc.yml")
        tab = new_page(**options)
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.add_init_script(script)
        # Not from disk, where Chromium now and then hides what a page has stored.
        tab.goto(f"{book_url}/exercises/{page}.html")
        for key, text in (stored or {}).items():
            tab.evaluate("key => bookStore.set(key, 0)", key)
            tab.evaluate(
                "([k, text]) => localStorage[k] = text", [full(tab, key), text]
            )
        if stored:
            tab.reload()
        return tab

    yield visit
    assert errors == []


def full(tab, key):
    [found] = [k for k in tab.evaluate("Object.keys(localStorage)") if k.endswith(key)]
    return found


def stored(tab, key):
    return json.loads(tab.evaluate("key => localStorage[key]", full(tab, key)))


def box(tab, name):
    return tab.locator(f".practice[data-name={name}]")


def text_of(html):
    return BeautifulSoup(html, "html.parser").get_text()


def solve_bikes(tab):
    bikes = box(tab, "bikes")
    for words in ("train = table.sample", "table.drop(test.index)"):
        bikes.locator("label:visible", has_text=words).last.locator("input").focus()
        tab.keyboard.press("Space")
        tab.keyboard.press("Enter")
    expect(bikes.locator(".badge")).to_have_text("✓ Solved")


@pytest.mark.parametrize("page", sorted({p.page.path.stem for p in puzzles(BOOK)}))
def test_every_case_gives_the_markers_replies(visit, page):
    tab = visit(page)
    on_page = puzzles(BOOK, BOOK.page(f"exercises/{page}.md"))
    for puzzle in on_page:
        results = puzzle.results()
        find, repair = box(tab, puzzle.name).locator("form").all()
        for place, reason in enumerate(results["reasons"]):
            reply = find.evaluate(SUBMIT, [["sound", 0], ["reason", place]])
            assert text_of(reason["reply"]) in reply

        leaks = [["line", leak[-1]] for leak in results["leaks"]]
        at_fault = {line for leak in results["leaks"] for line in leak}
        fair = [["line", n] for n in range(len(results["lines"])) if n not in at_fault]
        if fair:
            assert "Nothing that you ticked" in find.evaluate(SUBMIT, fair)
        if fair and leaks:
            assert "not at fault" in find.evaluate(SUBMIT, leaks + fair[:1])
        if leaks[1:]:
            assert "more to find" in find.evaluate(SUBMIT, leaks[1:])
        assert not repair.is_visible()
        if leaks:
            assert "✓ Found" in find.evaluate(SUBMIT, leaks)
            assert repair.is_visible()

        for place, offer in enumerate(results["repairs"]):
            reply = repair.evaluate(SUBMIT, [["repair", place]])
            for said in (text_of(offer["reply"]), offer["reported"], results["honest"]):
                assert said in reply
    count = len(on_page)
    expect(tab.locator(".tally")).to_contain_text(f"{count} of {count} solved on this")


def test_a_sound_case_looks_like_a_leaky_one_until_it_is_answered(visit):
    tab = visit("first-cases")
    seen = []
    for name in ("parcels", "water"):
        box(tab, name).locator(".lines label").last.click()
        box(tab, name).get_by_role("button", name="Check").click()
        lines = box(tab, name).locator(".lines").inner_text()
        seen.append(box(tab, name).inner_text().replace(lines, "").replace(name, ""))
        box(tab, name).get_by_role("button", name="Show me").click()
    assert seen[0] == seen[1]
    expect(box(tab, "parcels").get_by_label("treat each row alone")).to_be_checked()
    expect(box(tab, "water").locator("[name=line]:checked")).to_have_count(2)


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 360)])
def test_a_case_in_play_is_accessible_and_fits(visit, check_access, theme, width):
    size = {"width": width, "height": 800}
    tab = visit("first-cases", color_scheme=theme, viewport=size)
    solve_bikes(tab)
    box(tab, "gym").get_by_label("There is no leak").check()
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    check_access(tab, ".practice, .bd-docs-nav")


def test_without_scripts_and_in_print_the_answers_show(visit):
    plain = visit("first-cases", java_script_enabled=False)
    box(plain, "bikes").locator("summary").click()
    printed = visit("first-cases")
    expect(printed.get_by_text("No answer yet").first).to_be_hidden()
    printed.emulate_media(media="print")
    for tab in (plain, printed):
        expect(tab.get_by_text("No answer yet").first).to_be_visible()
        expect(box(tab, "bikes").locator("form").first).to_be_hidden()
        expect(box(tab, "bikes").get_by_text("74 of 100")).to_be_visible()


def test_a_solution_links_to_its_lessons_web_page(visit):
    links = visit("first-cases").locator(".exercise-help a")
    hrefs = [link.get_attribute("href") for link in links.all()]
    assert hrefs
    assert all(re.fullmatch(r"\.\./lessons/[\w-]+\.html", href) for href in hrefs)


TYPED = {
    "paper-scaler": ["1.70 9.80", "1,7 16/1.633", "1.47 8", "1.7 9.7", "−1.7 98e-1"],
    "paper-coins": ["9.3% 17", "9.3 16", "1/2 17.0", ".0977 <b>", "1/0 0x11", "9% 1"],
    "paper-trend": ["138 220", "5,535 82", "1107/8 179,375", "1,38 Infinity"],
}


def test_paper_answers_are_marked_as_in_the_notebook(visit):
    tab = visit("paper")
    for name, answers in TYPED.items():
        for answer in map(str.split, answers):
            fields = box(tab, name).locator("input").all()
            for field, typed in zip(fields, answer, strict=True):
                field.fill(typed)
            tab.keyboard.press("Enter")
            result = leaklab.exercise(name).check(answer)
            reply = box(tab, name).locator(".reply").text_content()
            assert reply == f"{result.heading}: {result.message}"


def test_progress_is_kept_shown_and_cleared(visit):
    tab = visit("first-cases", {"audit-sheet": VERSION_1["audit-sheet"]})
    solve_bikes(tab)
    assert stored(tab, "progress") == {
        "version": 1,
        "exercises": {"bikes": {"stage": "solved"}},
    }
    expect(tab.locator(".page-toc a:has(.solved)")).to_have_text(re.compile("bikes"))
    tab.goto(tab.url.replace("first-cases", "paper"))
    marked = tab.locator(".bd-docs-nav a:has(.solved)")
    expect(marked).to_have_text(re.compile(r"First cases 1/\d solved"))
    tab.get_by_role("button", name="Clear my progress").click()
    expect(marked).to_have_count(0)
    assert tab.evaluate("bookStore.keys()") == ["audit-sheet"]


def test_version_1_opens(visit):
    tab = visit("first-cases", VERSION_1)
    expect(box(tab, "bikes").locator(".badge")).to_have_text("✓ Solved")
    expect(box(tab, "water").locator(".repair")).to_be_visible()
    expect(box(tab, "gym").locator(".repair")).to_be_hidden()
    tab.goto(tab.url.replace("first-cases", "paper"))
    expect(box(tab, "paper-coins").get_by_label("chance")).to_have_value("9.3%")
    tab.goto(tab.url.replace("paper.html", "audit-sheet.html"))
    expect(tab.get_by_label("The model predicts")).to_have_value("late payment")
    expect(tab.get_by_label("Score as found")).to_have_value("0.98")
    expect(tab.get_by_label("Duplicates")).to_have_value("1,354 invoices twice")


@pytest.mark.parametrize(
    "text",
    [
        '{"version":1,"exerc',
        '{"version":1,"exercises":[1]}',
        '{"version":1,"exercises":{"bikes":null,"gym":7,"water":{"stage":"x"}}}',
    ],
)
def test_corrupt_progress_counts_as_none(visit, text):
    tab = visit("first-cases", {"progress": text})
    expect(tab.locator(".solved")).to_have_count(0)
    solve_bikes(tab)
    assert stored(tab, "progress")["exercises"]["bikes"] == {"stage": "solved"}


def test_a_later_version_is_not_overwritten(visit):
    tab = visit("first-cases", {"progress": '{"version":2}'})
    solve_bikes(tab)
    assert stored(tab, "progress") == {"version": 2}
    expect(tab.locator(".tally")).to_contain_text("cannot keep it")


def test_storage_that_is_full_is_admitted(visit):
    refuse = """const keep = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
        if (key.startsWith("leaklab")) throw new DOMException("", "QuotaExceededError");
        keep.call(this, key, value);
    }"""
    tab = visit("first-cases", script=refuse)
    solve_bikes(tab)
    expect(tab.locator(".tally")).to_contain_text("cannot keep it")


def test_the_audit_sheet_is_filled_in_kept_and_printed(visit):
    tab = visit("audit-sheet")
    long = " ".join(f"word{number}" for number in range(80))
    tab.get_by_label("at the moment when").fill("<b>billed</b>")
    tab.get_by_label("6. Time").fill(long)
    assert stored(tab, "audit-sheet") == {
        "version": 1,
        "fields": {"blank-2": "<b>billed</b>", "row-6": long},
    }
    tab.reload()
    printed = "".join(p.extract_text() for p in PdfReader(io.BytesIO(tab.pdf())).pages)
    assert "<b>billed</b>" in printed
    assert re.findall(r"word\d+", printed) == long.split()
    assert "Clear the sheet" not in printed
    tab.get_by_role("button", name="Clear the sheet").click()
    expect(tab.get_by_label("6. Time")).to_have_value("")


def test_no_page_leads_on_to_open_paper_answers(visit):
    assert "paper-checked" not in visit("paper").get_attribute("a.right-next", "href")
    expect(visit("paper-checked").locator(".cell_output:visible")).to_have_count(0)
