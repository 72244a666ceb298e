"""Writes the catalogue of errors into docs/errors.md. `make openapi` runs it."""

from config.core.errors import CATALOGUE
from tests.kit import docs

MARK = "<!-- `make openapi` writes the rest from config/core/errors.py. -->\n"


def reference():
    rows = ["", "| Status | `code` | Comes with | Meaning |", "|---|---|---|---|"]
    for entry in sorted(CATALOGUE.values(), key=lambda entry: (entry.status, entry.code)):
        fields = ", ".join(f"`{name}`" for name in entry.fields)
        rows.append(f"| {entry.status} | `{entry.code}` | {fields} | {entry.meaning} |")
    return docs.page("errors.md").partition(MARK)[0] + MARK + "\n".join(rows) + "\n"


if __name__ == "__main__":
    (docs.DOCS / "errors.md").write_text(reference(), "utf-8")
