import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

from booktools.pages import Book, BookError
from booktools.site.pdf import write_pdf

CONFIG = (Path(__file__).parents[3] / "_config.yml").read_text(encoding="utf-8")
HANDOUTS = yaml.safe_load(CONFIG)["sphinx"]["config"]["handouts"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("handout", HANDOUTS)
def test_a_handout_prints_on_one_sheet(new_page, built_book, book, handout, paper):
    if handout not in [page.name for page in book.pages]:
        pytest.skip(f"{handout} is not in _toc.yml")
    tab = new_page()
    tab.goto((built_book / f"{handout}.html").as_uri())
    [sheet] = PdfReader(io.BytesIO(tab.pdf(format=paper))).pages
    assert letters(book.page(handout).title) in letters(sheet.extract_text())


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text.lower().replace("ﬁ", "fi").replace("ﬂ", "fl"))


def print_book(root):
    command = "from leaklab.cli import main; raise SystemExit(main(['pdf']))"
    subprocess.run([sys.executable, "-c", command], cwd=root, check=True)
    return PdfReader(root / "_build/book.pdf")


def test_the_pdf_shows_answers_and_links_within_itself(browser, sample):
    pdf = print_book(sample.root)
    cover, contents, _home, first, second, third = (p.extract_text() for p in pdf.pages)
    assert "wombats" in third
    assert "Leaks 101" in cover
    assert re.search(r"First\s*4\s+Second\s*5", contents)
    assert "Forty-two aardvarks." in first
    assert "A rising line." in first
    assert "Only words." in second

    # Both pages have a "Practice"; the link must reach the second's.
    [link] = [note.get_object() for note in pdf.pages[3]["/Annots"]]
    assert pdf.get_destination_page_number(pdf.named_destinations[link["/Dest"]]) == 4


@pytest.fixture(scope="module")
def whole_pdf(browser, built_book, book):
    return print_book(book.root)


def test_the_pdf_holds_the_whole_book_and_no_local_path(whole_pdf, book):
    starts = [entry for entry in whole_pdf.outline if not isinstance(entry, list)]
    assert len(starts) == 1 + len(book.pages)  # and the contents
    notes = [n.get_object() for p in whole_pdf.pages for n in p.get("/Annots", [])]
    addresses = [note["/A"]["/URI"] for note in notes if "/A" in note]
    assert not [address for address in addresses if address.startswith("file:")]


def test_the_contents_give_the_sheet_on_which_each_page_starts(whole_pdf):
    contents, *starts = (
        whole_pdf.get_destination_page_number(entry)
        for entry in whole_pdf.outline
        if not isinstance(entry, list)
    )
    listed = []
    for sheet in whole_pdf.pages[contents : starts[0]]:
        listed += re.findall(r"(?m)\S +(\d+)$", sheet.extract_text())
    assert listed == [str(start + 1) for start in starts]


def descendants(element):
    """An element of a PDF's structure tree, and all that is inside it."""
    element = element.get_object() if hasattr(element, "get_object") else element
    if isinstance(element, dict):
        yield element
        yield from descendants(element.get("/K"))
    elif isinstance(element, list):
        for child in element:
            yield from descendants(child)


def test_each_figure_is_whole_on_one_sheet(whole_pdf, book):
    tree = whole_pdf.trailer["/Root"]["/StructTreeRoot"]
    figures = [part for part in descendants(tree) if part.get("/S") == "/Figure"]
    for figure in figures:
        parts = [part for part in descendants(figure) if "/Pg" in part]
        assert len({part.raw_get("/Pg").idnum for part in parts}) == 1, figure
    printed = {letters(figure.get("/Alt", "")) for figure in figures}
    cells = [cell for page in book.pages for cell in page.code_cells if cell.alt]
    assert {letters(cell.alt) for cell in cells} <= printed


def test_an_unbuilt_book_is_refused(toy):
    toy.lesson("one")
    toy.list_pages("one")
    with pytest.raises(BookError, match="make book"):
        write_pdf(Book(toy.root), toy.root / "book.pdf")
