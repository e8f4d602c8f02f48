"""`leaklab pdf`: print the built site as one PDF, with its answers shown."""

import argparse
import io
from pathlib import Path

from pypdf import PdfReader

from booktools.pages import Book, BookError
from booktools.site.binding import bind
from booktools.site.browser import chromium

# Hidden text keeps its place, and takes a third of the time to print.
BLANK = """() => {
    const rule = "article * { visibility: hidden !important }";
    document.head.insertAdjacentHTML("beforeend", `<style id="blank">${rule}</style>`);
}"""
FINISH = """numbers => {
    document.getElementById("blank").remove();
    for (const link of document.querySelectorAll("nav.contents a"))
        link.append(numbers[link.getAttribute("href").slice(1)]);
}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", choices=["A4", "Letter"], default="A4")


def run(arguments: argparse.Namespace) -> int:
    book = Book.containing()
    target = book.root / "_build" / "book.pdf"
    write_pdf(book, target, arguments.paper)
    print(f"Wrote {target}")
    return 0


def write_pdf(book: Book, target: Path, paper: str = "A4") -> None:
    site = book.root / "_build" / "html"
    for page in book.pages:
        if not (site / f"{page.name}.html").is_file():
            raise BookError(f"{page.file} has not been built: run `make book` first")
    bound = target.with_suffix(".html")
    bound.write_text(bind(book, site), encoding="utf-8")
    with chromium() as browser:
        # Without scripts, each explorable shows its still figure.
        tab = browser.new_page(java_script_enabled=False, color_scheme="light")
        tab.goto(bound.as_uri(), timeout=0)
        # The first printing shows where each chapter falls, for the contents.
        tab.evaluate(BLANK)
        tab.evaluate(FINISH, page_numbers_in(tab.pdf(format=paper)))
        target.write_bytes(tab.pdf(format=paper, outline=True, tagged=True))
    bound.unlink()


def page_numbers_in(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }
