"""The pytest plugin that makes tests of the book's pages.

Each code cell is run by nbval and compared with the page's record, and one more test
holds the prose to that record. With `--accept` the cells are run and recorded instead.
Either way the outputs are kept for the build, which then need not run the page.
Its variables are kept too, until the session ends, if any test asks for `run_page`.
"""

import difflib
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from booktools.accept import accept
from booktools.claims import claims_of
from booktools.kernel import Kernel
from booktools.pages import Book, BookError, Cell, Page
from booktools.prose import ADVICE, prose_problems
from booktools.recorded import COLOUR_CODE, as_text, comparable, recorded_outputs
from booktools.runs import Runs
from booktools.snapshot import Snapshot
from booktools.tidy import LANGUAGE
from booktools.toc import SUFFIXES

BOOK = pytest.StashKey[Book]()
SNAPSHOTS = pytest.StashKey[Path]()  # a folder that all processes of a session share
# nbval passes over these, so a page that sends one must be run again for the site.
UNFOLLOWED = {"clear_output", "comm_open", "update_display_data"}
TRY_CLAIMS = """\
from booktools.claims import Claim
print(*filter(None, [claim.failure(globals()) for claim in {claims!r}]), sep="\\n")"""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--accept",
        action="store_true",
        help="record what the pages print in tests/expected/, if every cell runs",
    )
    parser.addoption("--pages", action="store_true", help="test only the book's pages")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[BOOK] = Book(config.rootpath)
    if hasattr(config, "workerinput"):
        config.stash[SNAPSHOTS] = Path(config.workerinput["snapshots"])
    else:
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        config.stash[SNAPSHOTS] = Path(folder.name)


def pytest_configure_node(node: Any) -> None:
    node.workerinput["snapshots"] = str(node.config.stash[SNAPSHOTS])


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    only_pages = config.option.accept or config.option.pages
    return (only_pages and collection_path.match("test_*.py")) or None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "PageFile | None":
    """Collect the pages of `_toc.yml`, and any page that is asked for by name."""
    if file_path.suffix not in SUFFIXES:
        return None
    book = parent.config.stash[BOOK]
    try:
        path = file_path.resolve()
        is_named = parent.session.isinitpath(file_path) and path.suffix != ".py"
        if is_named or path in (page.path for page in book.pages):
            return PageFile.from_parent(parent, path=file_path, page=book.page(path))
    except BookError as error:
        raise pytest.Collector.CollectError(str(error)) from None
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Any:
    finished = yield  # an interrupted run raises here, and so records nothing
    if session.config.option.accept and not session.config.option.collectonly:
        if session.testsfailed:
            report = ["Nothing was recorded, because the run failed."]
        else:
            files = dict.fromkeys(item.getparent(PageFile) for item in session.items)
            runs = {f.page: f.printed for f in files if f and f.ran_every_cell}
            report = accept(session.config.stash[BOOK], runs)
        session.config.get_terminal_writer().line("\n\n" + "\n".join(report))
    return finished


@pytest.fixture(scope="session")
def run_page(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Callable[[str], Snapshot]:
    """A page's live values: from its own tests in this session, or else a new run."""

    @cache
    def snapshot_file(name: str) -> Path:
        page = pytestconfig.stash[BOOK].page(name)
        file = pytestconfig.stash[SNAPSHOTS] / page.name
        if not file.exists():
            file = tmp_path_factory.mktemp("page") / "snapshot"
            kernel = Kernel(file.parent, (cell.source for cell in page.code_cells))
            try:
                kernel.watch()
                outputs = [kernel.run(cell.source) for cell in page.code_cells]
                kernel.save(file, page, outputs)
            finally:
                kernel.stop()
        return file

    return lambda name: Snapshot.load(snapshot_file(name))


class PageFile(IPyNbFile):
    """A page, and the kernel that its cells share."""

    def __init__(self, *, page: Page, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.page = page
        self.book = self.config.stash[BOOK]
        self.printed: list[str] = []
        self.outputs: list[list[Any]] = []
        self.has_raised = False
        self.saw_everything = True
        self.kernel: Any = None

    @property
    def ran_every_cell(self) -> bool:
        return len(self.printed) == len(self.page.code_cells)

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.book.published(self.page)  # which checks its declarations
            cells = self.page.code_cells if self.book.executes(self.page) else []
        except BookError as error:
            raise self.CollectError(str(error)) from None
        for index, cell in enumerate(cells):
            yield CellTest.from_parent(self, index=index, source=cell)
        if cells and claims_of(self.page):
            yield ClaimsTest.from_parent(self)
        yield ProseTest.from_parent(self, name="prose")

    def setup(self) -> None:
        """Leave the kernel to the first cell, since prose needs none."""

    def start_kernel(self) -> None:
        self.empty = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        in_temp = self.setting("run_in_temp")
        folder = self.empty.name if in_temp else self.page.path.parent
        self.kernel = Kernel(folder, (cell.source for cell in self.page.code_cells))
        self.wants_snapshot = any(
            "run_page" in getattr(item, "fixturenames", ())
            for item in self.session.items
        )
        if self.wants_snapshot:
            self.kernel.watch()

    def setting(self, name: str) -> Any:
        return (self.book.config.get("execute") or {}).get(name)

    def get_kernel_message(self, *arguments: Any, **options: Any) -> Any:
        message = super().get_kernel_message(*arguments, **options)
        self.saw_everything &= message["msg_type"] not in UNFOLLOWED
        return message

    def teardown(self) -> None:
        super().teardown()
        if self.kernel is None:
            return
        self.empty.cleanup()
        self.kernel = None
        if self.ran_every_cell and self.saw_everything:
            run = {"outputs": self.outputs, "metadata": {"language_info": LANGUAGE}}
            Runs(self.book.root).keep(self.page, run)


class CellTest(IPyNbCell):
    """One code cell runs, warns of nothing, and prints what was recorded."""

    def __init__(
        self, *, parent: PageFile, index: int, source: Cell, name: str = ""
    ) -> None:
        # nbval compares only a cell that has an execution count.
        cell = nbformat.v4.new_code_cell(source.source, execution_count=index + 1)
        may_raise = "raises-exception" in source.tags or bool(
            parent.setting("allow_errors")
        )
        options = defaultdict(bool, check=True, check_exception=may_raise)
        super().__init__(name or f"line {source.line}", parent, index, cell, options)
        self.source = source
        self.place = parent.page.place(source.line)

    def runtest(self) -> None:
        file = self.parent
        if file.has_raised:
            pytest.skip("an earlier cell of this page raised an exception")
        if "skip-execution" in self.source.tags:
            file.printed.append("")
            file.outputs.append([])
            return
        file.has_raised = True  # until compare_outputs is reached
        if file.kernel is None:
            file.start_kernel()
        super().runtest()
        is_last = self.source is file.page.code_cells[-1]
        if is_last and file.ran_every_cell and file.wants_snapshot:
            snapshot = self.config.stash[SNAPSHOTS] / file.page.name
            file.kernel.save(snapshot, file.page, file.outputs)

    def compare_outputs(self, test: list[Any], ref: list[Any]) -> bool:
        file = self.parent
        file.has_raised = False
        if warned := [output for output in test if output.get("name") == "stderr"]:
            raise BookError(f"{self.place}: the cell warns:\n{as_text(warned)}")
        printed = as_text(test)
        file.printed.append(printed)
        file.outputs.append(test)
        if self.config.option.accept:
            return True
        recorded = recorded_outputs(file.book, file.page)[self.cell_num]
        recorded = comparable(file.book, recorded)
        printed = comparable(file.book, printed)
        lines = recorded.splitlines(), printed.splitlines()
        self.comparison_traceback = [
            *difflib.unified_diff(*lines, "recorded", "printed now", lineterm=""),
            f"\nIf this is right, run `make accept PAGES={file.page.file}`.",
        ]
        return printed == recorded

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> str:
        error = excinfo.value
        if isinstance(error, BookError):
            return str(error)
        details = error.inner_traceback if isinstance(error, NbCellError) else ""
        return f"{self.place}: {error}\n{COLOUR_CODE.sub('', details or '')}"

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.source.line - 1, self.place


class ClaimsTest(CellTest):
    """The page's claims hold. One more cell, which no reader sees, tries them."""

    def __init__(self, *, parent: PageFile) -> None:
        code = TRY_CLAIMS.format(claims=claims_of(parent.page))
        cell = Cell("code", code, {}, range(1, 2))
        super().__init__(parent=parent, index=0, source=cell, name="claims")

    def runtest(self) -> None:
        if self.config.option.accept:
            return  # a claim that now fails must not stop the outputs being recorded
        if not self.parent.ran_every_cell:
            pytest.skip("not every cell of this page has run")
        super().runtest()

    def compare_outputs(self, test: list[Any], ref: list[Any]) -> bool:
        if failures := as_text(test):
            raise BookError(f"{failures}\nMend the text and its claim: docs/claims.md.")
        return True


class ProseTest(pytest.Item):
    """Every number in the page's prose has a source."""

    parent: PageFile

    def runtest(self) -> None:
        if self.config.option.accept:
            return  # `accept` reports on the prose once the new records are written
        if problems := prose_problems(self.parent.book, self.parent.page):
            raise BookError("\n".join([*problems, "", ADVICE]))

    def repr_failure(self, excinfo: Any, style: Any = None) -> Any:
        if isinstance(excinfo.value, BookError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.parent.page.file}: prose"
