"""Join the built pages into one HTML document, whose links stay inside it."""

import posixpath
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader

from booktools.pages import Book
from booktools.site import SITE

TEMPLATES = Environment(loader=FileSystemLoader(SITE / "templates"), autoescape=True)
FOLDED_CODE = "details.hide:not(:has(.cell_output))"
SCREEN_ONLY = f"script, a.headerlink, img.drawn-dark, .toctree-wrapper, {FOLDED_CODE}"


def bind(book: Book, site: Path) -> str:
    """The document. Its contents have no page numbers yet."""
    files = {page.name: site / f"{page.name}.html" for page in book.pages}
    soups = {
        name: BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
        for name, file in files.items()
    }
    articles = {name: soup.select("article")[0] for name, soup in soups.items()}
    for name, article in articles.items():
        article["id"] = anchor(name)
        prepare_for_paper(article, files[name].as_uri())
    for name in articles:
        relink(name, articles)

    home = book.pages[0].name
    sheets = [link["href"] for link in soups[home].select("link[rel=stylesheet]")]
    return TEMPLATES.get_template("bound.html").render(
        config=book.config,
        stylesheets=[urljoin(files[home].as_uri(), str(sheet)) for sheet in sheets],
        contents=contents(soups[home], home),
        articles=list(map(str, articles.values())),
    )


def anchor(name: str, fragment: str = "") -> str:
    return "--".join(filter(None, ["page", *name.split("/"), fragment]))


def prepare_for_paper(article: Tag, address: str) -> None:
    for element in article.select(SCREEN_ONLY):
        element.extract()
    for answer in article.select("details"):
        answer["open"] = ""
    for image in article.select("img[src]"):
        image["src"] = urljoin(address, str(image["src"]))


def destination(name: str, link: Tag) -> tuple[str, str]:
    """The page and the id that a link on page `name` leads to."""
    url = urlsplit(str(link["href"]))
    path = posixpath.join(posixpath.dirname(name), unquote(url.path))
    page = posixpath.normpath(path).removesuffix(".html") if url.path else name
    return page, unquote(url.fragment)


def relink(name: str, articles: dict[str, Tag]) -> None:
    for link in articles[name].select("a[href]"):
        if urlsplit(str(link["href"])).scheme:
            continue
        page, fragment = destination(name, link)
        if page not in articles:  # a file on this disk, which the PDF's reader lacks
            del link["href"]
            continue
        # Many pages have an id such as "practice", so the target gets a second one.
        target = articles[page].find(id=fragment) if fragment else None
        place = anchor(page, fragment if target else "")
        if isinstance(target, Tag) and not target.find(id=place):
            target.insert(0, Tag(name="span", attrs={"id": place}))
        link["href"] = f"#{place}"


def contents(soup: BeautifulSoup, name: str) -> list[tuple[str, str | None]]:
    """The sidebar's entries, each with its anchor. A part's caption has none."""
    return [
        (
            entry.get_text().strip(),
            anchor(destination(name, entry)[0]) if entry.name == "a" else None,
        )
        for entry in soup.select(".bd-docs-nav :is(.caption, a.internal)")
    ]
