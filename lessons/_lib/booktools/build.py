"""`python -m booktools.build .` is `jupyter-book build .`, only quicker.

It differs only in that booktools is imported before Jupyter Book.
"""

from jupyter_book.cli.main import build

if __name__ == "__main__":
    build()
