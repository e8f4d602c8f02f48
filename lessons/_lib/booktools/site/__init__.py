"""The Sphinx extension that makes the website. Each module does one job."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx

SITE = Path(__file__).parent
JOBS = (
    "strict",
    "settings",
    "source",
    "execution",
    "contents",
    "links",
    "figures",
    "maths",
    "tables",
    "highlighting",
    "guesses",
    "practice",
    "output_links",
    "byline",
    "wheel",
    "search",
    "theme",
    "fonts",
)


def setup(app: Sphinx) -> dict[str, Any]:
    for job in JOBS:
        import_module(f"{__name__}.{job}").setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
