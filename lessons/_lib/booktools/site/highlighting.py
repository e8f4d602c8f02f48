"""Highlight code sparingly, and mark the lines that say `# wrong` or `# right`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pygments.formatters import HtmlFormatter
from pygments.token import Name, Number, Operator, Punctuation, Text
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

# The class is that of a comment, so the same words in a string do not count.
VERDICT = re.compile(r'<span class="c1"># (wrong|right)(?=[:,<])')
# cells.css gives these no style. Their tags would be half of a page's elements.
PLAIN = Name, Number, Operator, Punctuation, Text

Line = tuple[int, str]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", use_formatter)


def use_formatter(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.highlighter.formatter = Formatter


class Formatter(HtmlFormatter):
    def format_unencoded(self, tokens: Iterable[tuple[Any, str]], file: Any) -> None:
        fewer = ((Text if is_plain(kind) else kind, text) for kind, text in tokens)
        super().format_unencoded(fewer, file)

    def wrap(self, source: Iterable[Line]) -> Iterator[Line]:
        return super().wrap((is_code, mark(html)) for is_code, html in source)


def is_plain(kind: Any) -> bool:
    return kind is not Operator.Word and any(kind in group for group in PLAIN)


def mark(line: str) -> str:
    verdict = VERDICT.search(line)
    if not verdict:
        return line
    return f'<span class="verdict {verdict[1]}">{line.rstrip()}</span>\n'
