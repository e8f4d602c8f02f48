"""Read the book's source: its pages, and their cells, sections and labels.

Line numbers count from 1, as an editor shows them.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import jupytext
import yaml
from jupytext.myst import MystMetadataParsingError, myst_to_notebook, notebook_to_myst

from booktools import edition, myst
from booktools.errors import BookError
from booktools.myst import Node, lines_of
from booktools.toc import CONFIG, TOC, page_file, read_yaml, toc_files

PAGE_FOLDERS = ("lessons", "figures", "exercises", "instructors")
KERNEL = {
    "display_name": "Python 3 (ipykernel)",
    "language": "python",
    "name": "python3",
}
# A process may open a book many times, and parsing one takes seconds.
_parse = lru_cache(256)(myst.parse)
_read_notebook = lru_cache(256)(myst_to_notebook)


@dataclass(frozen=True)
class Cell:
    """A block of text or code. A code cell's lines include its two fences."""

    kind: str  # "markdown", "code" or "raw"
    source: str
    metadata: dict[str, Any]
    lines: range

    @property
    def line(self) -> int:
        return self.lines.start

    @property
    def source_line(self) -> int:
        """The line on which `source` starts, below any fence and metadata."""
        if self.kind == "markdown":
            return self.line
        return self.lines[-1] - len(self.source.split("\n"))

    @property
    def tags(self) -> list[str]:
        return self.metadata.get("tags", [])

    @property
    def figure_name(self) -> str | None:
        return self._mystnb("figure", "name")

    @property
    def caption(self) -> str | None:
        return self._mystnb("figure", "caption")

    @property
    def alt(self) -> str | None:
        return self._mystnb("image", "alt")

    def _mystnb(self, group: str, key: str) -> str | None:
        return self.metadata.get("mystnb", {}).get(group, {}).get(key)


@dataclass(frozen=True)
class Section:
    """A heading, with the labels above it, and all that follows up to the next one."""

    title: str
    level: int
    lines: range
    labels: tuple[str, ...]  # the heading's own first, then those of what is below it


class Page:
    """One file of the book. A notebook of another format is read as if it were MyST."""

    def __init__(self, root: Path, path: Path, text: str | None = None) -> None:
        self.path = path
        self.file = path.relative_to(root).as_posix()  # lessons/copies.md
        self.name = self.file.removesuffix(path.suffix)  # as _toc.yml names it
        if text is not None:
            self.text = text

    def __repr__(self) -> str:
        return f"Page({self.file})"

    @cached_property
    def text(self) -> str:
        try:
            # Notepad starts a file with a byte-order mark.
            text = self.path.read_text(encoding="utf-8-sig")
            if self.path.suffix == ".md":
                return text
            if self.path.suffix == ".rst":  # Sphinx reads it; no tool here does
                return ""
            notebook = jupytext.reads(text, self.path.suffix)
        except ValueError as error:
            raise BookError(f"{self.file} cannot be read: {error}") from error
        text = notebook_to_myst(notebook)
        kinds = [cell.cell_type for cell in myst_to_notebook(text).cells]
        if kinds.count("code") != sum(c.cell_type == "code" for c in notebook.cells):
            raise BookError(f"{self.file}: a text cell leaves a ``` block open")
        return text

    def place(self, line: int) -> str:
        """Where a line is, in the terms of the editor that opens this file."""
        if self.path.suffix == ".md":
            return f"{self.file}:{line}"
        return f"{self.file}, cell {sum(cell.line <= line for cell in self.cells) or 1}"

    @cached_property
    def tree(self) -> Node:
        return _parse(self.text)

    def declarations(self, kind: str) -> list[tuple[int, str]]:
        """The line and text of each `<!-- kind: text -->`."""
        return [(c.line, c.text) for c in self._comments if c.kind == kind]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def front_matter(self) -> dict[str, Any]:
        blocks = self.tree.children
        if not blocks or blocks[0].type != "front_matter":
            return {}
        try:
            return yaml.safe_load(blocks[0].content) or {}
        except yaml.YAMLError as error:
            raise BookError(f"{self.file}:1: bad front matter: {error}") from error

    @property
    def minutes(self) -> int | None:
        """How long a lesson takes. Other pages have None."""
        return self.front_matter.get("lesson", {}).get("minutes")

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def label(self) -> str | None:
        """The label on the page's title."""
        title_line = lines_of(self._headings[0]).start if self._headings else 1
        return next((name for line, name in self._labels if line < title_line), None)

    @cached_property
    def cells(self) -> list[Cell]:
        if not self.text.strip():
            return []
        self._refuse_nested_cells()
        try:
            notebook = _read_notebook(self.text, add_source_map=True)
        except MystMetadataParsingError as error:
            raise BookError(f"{self.file}: {error}") from error
        blocks = {lines.start: lines for lines in map(lines_of, self.tree.children)}
        cells = []
        starts = notebook.metadata["source_map"]
        for cell, start in zip(notebook.cells, starts, strict=True):
            if cell.cell_type == "markdown":
                # Here jupytext gives the last line of whatever came before.
                first = next(
                    n for n, s in enumerate(self.lines[start:], start + 1) if s
                )
                lines = range(first, first + len(cell.source.split("\n")))
            else:
                lines = blocks[start]
            source = cell.source
            if "load" in cell.metadata:  # MyST-NB takes the code from that file
                file = self.path.parent / cell.metadata["load"]
                source = file.read_text(encoding="utf-8").rstrip("\n")
            cells.append(Cell(cell.cell_type, source, dict(cell.metadata), lines))
        return cells

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @cached_property
    def sections(self) -> list[Section]:
        """The sections in order. Together they cover every line of the page."""
        titles = [(h.children[0].content, int(h.tag[1])) for h in self._headings]
        starts = [1, *map(myst.start_with_labels, self._headings[1:])]
        stops = [*starts[1:], len(self.lines) + 1]
        return [
            Section(
                title, level, lines, tuple(n for i, n in self._labels if i in lines)
            )
            for (title, level), lines in zip(
                titles or [("", 1)], map(range, starts, stops), strict=True
            )
        ]

    @cached_property
    def labels(self) -> dict[str, Section]:
        """Every label on the page, with the section that holds it."""
        return {label: part for part in self.sections for label in part.labels}

    def _refuse_nested_cells(self) -> None:
        """Jupyter would never run such a cell, or would tear its box in two."""
        for node in myst.walk(self.tree):
            directive = myst.directive_of(node)
            if (
                directive
                and directive.name == "code-cell"
                and (node.parent is not self.tree or node.type != "fence")
            ):
                raise BookError(
                    f"{self.file}:{lines_of(node).start}: "
                    "a code cell cannot be inside a box or a list, or fenced by colons"
                )

    @cached_property
    def _comments(self) -> list[myst.Comment]:
        return list(myst.comments_in(self.tree))

    @cached_property
    def _headings(self) -> list[Node]:
        return [node for node in self.tree.children if node.type == "heading"]

    @cached_property
    def _labels(self) -> list[tuple[int, str]]:
        figures = [(c.line, c.figure_name) for c in self.cells if c.figure_name]
        return sorted([*myst.labels_in(self.tree), *figures])


class Book:
    """The folder that holds `_toc.yml`. Each file is read once, when first needed."""

    def __init__(self, root: Path | str) -> None:
        self.root = Path(root).resolve()
        self._read: dict[Path, Page] = {}
        self._published: dict[Page, Page] = {}

    @classmethod
    def containing(cls, path: Path | str = ".") -> "Book":
        """The book that a file or folder is in."""
        start = Path(path).resolve()
        for folder in (start, *start.parents):
            if (folder / TOC).is_file():
                return cls(folder)
        raise BookError(f"{start} is not in a book: no {TOC} here or above")

    def page(self, name: Path | str) -> Page:
        """A page by its name in `_toc.yml` or by its path, listed there or not."""
        path = page_file(self.root, str(name))
        if path not in self._read:
            if not (path.is_file() and path.is_relative_to(self.root)):
                raise BookError(f"there is no page {path}")
            self._read[path] = Page(self.root, path)
        return self._read[path]

    def pages_at(self, paths: list[str]) -> list[Page]:
        """The pages that were typed on a command line."""
        return [self.page(Path(path).resolve()) for path in paths]

    @cached_property
    def pages(self) -> list[Page]:
        """The pages of `_toc.yml`, in reading order."""
        files = toc_files(self.root)
        try:
            return [self.page(file) for file in files]
        except BookError as error:
            raise BookError(f"{TOC}: {error}") from error

    @cached_property
    def dropped_pages(self) -> list[Page]:
        """The pages that are on disk but not in `_toc.yml`."""
        folders = {self.root / name for name in PAGE_FOLDERS}
        folders |= {page.path.parent for page in self.pages} - {self.root}
        patterns = "*.md", "*.ipynb"
        paths = sorted(p for f in folders for end in patterns for p in f.glob(end))
        listed = {page.name for page in self.pages}
        return [page for page in map(self.page, paths) if page.name not in listed]

    @cached_property
    def labels(self) -> dict[str, Page]:
        """Every label with its page, dropped pages included."""
        pages = self.dropped_pages + self.pages  # so that a listed page wins
        return {label: page for page in pages for label in page.labels}

    @cached_property
    def config(self) -> dict[str, Any]:
        """`_config.yml`, without Jupyter Book's defaults."""
        path = self.root / CONFIG
        return (read_yaml(path) if path.is_file() else None) or {}

    def executes(self, page: Page) -> bool:
        """Whether the page has code, and no setting tells Jupyter Book to skip it."""
        settings = self.config.get("execute") or {}
        mode = page.front_matter.get("mystnb", {}).get(
            "execution_mode", settings.get("execute_notebooks")
        )
        skipped = any(map(page.path.match, settings.get("exclude_patterns") or []))
        return bool(page.code_cells) and mode not in ("off", False) and not skipped

    def published(self, page: Page) -> Page:
        """The page as readers get it: see `edition`. If that is the same, itself."""

        def listed(label: str) -> bool | None:
            return self.labels[label] in self.pages if label in self.labels else None

        if page not in self._published:
            title = str(self.config.get("title") or "")
            try:
                text = edition.edit(page.tree, page.text, listed, title)
            except edition.DeclarationError as error:
                raise BookError(f"{page.place(error.line)}: {error}") from error
            edited = page if text == page.text else Page(self.root, page.path, text)
            self._published[page] = edited
        return self._published[page]

    def has(self, label: str) -> bool:
        """Whether readers can reach this label."""
        page = self.labels.get(label)
        return bool(
            page in self.pages and page and label in self.published(page).labels
        )
