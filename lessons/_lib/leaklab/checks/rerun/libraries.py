"""The user's data, in whichever library holds it."""

from importlib import import_module
from typing import Any

import pandas as pd

from leaklab.checks.tables.inputs import library_of


def from_pandas(frame: pd.DataFrame, like: Any) -> Any:
    """`frame` as a table or column of the library and types of `like`."""
    if library_of(like) not in ("polars", "pyarrow"):
        return frame
    library = import_module(library_of(like))
    is_table = hasattr(like, "columns")
    if library.__name__ == "pyarrow":
        if is_table:
            return library.Table.from_pandas(frame, like.schema, preserve_index=False)
        return library.array(frame.iloc[:, 0], like.type)
    types = like.schema if is_table else {like.name: like.dtype}
    columns = [
        library.Series(
            name,
            values.astype(object).where(values.notna(), None).tolist(),
            types.get(name),
            strict=False,
        )
        for name, values in frame.items()
    ]
    return library.DataFrame(columns) if is_table else columns[0]


def row_count(data: Any) -> int:
    return data.shape[0] if hasattr(data, "shape") else len(data)
