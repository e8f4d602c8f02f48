"""What builds and checks the book. No notebook imports it, and no wheel holds it."""

import atexit
import gc
import sys

# Or jsonschema, which nbformat imports, would spend most of a second on loading a
# format that notebooks do not use.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

# Or a fifth of a build would be garbage collection, some of it after the work is done.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
