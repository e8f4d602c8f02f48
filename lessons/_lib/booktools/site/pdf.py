"""`leaklab pdf`: print the built site as one PDF, with its answers shown."""

import argparse
import io
from pathlib import Path
from typing import Any

from pypdf import PdfReader

from booktools.pages import Book, BookError
from booktools.site.binding import bind
from booktools.site.browser import chromium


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
    bound, document = target.with_suffix(".html"), bind(book, site)
    with chromium() as browser:
        # Without scripts, each explorable shows its still figure.
        tab = browser.new_page(java_script_enabled=False, color_scheme="light")

        def print_book(page_numbers: dict[str, int], **options: Any) -> bytes:
            bound.write_text(document(page_numbers=page_numbers), encoding="utf-8")
            tab.goto(bound.as_uri(), timeout=0)
            return tab.pdf(format=paper, **options)

        # The first printing shows where each chapter falls, for the contents.
        page_numbers = page_numbers_in(print_book({}))
        target.write_bytes(print_book(page_numbers, outline=True, tagged=True))
    bound.unlink()


def page_numbers_in(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }
