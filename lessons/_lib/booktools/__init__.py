"""What builds and checks the book. No notebook imports it, and no wheel holds it."""

import sys

# Or jsonschema, which nbformat imports, would spend most of a second on loading a
# format that notebooks do not use.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
