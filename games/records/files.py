"""Finding the records in a file, however it was saved, and checking each."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

from games.records.faults import InvalidRecord, at
from games.records.shape import parse_record
from games.records.verify import replay

# A line, and if it leaves a bracket open, the indented lines that belong to it.
_ENTRY = re.compile(r"^.*[{\[,] *(?:\n+[ \t}\]].*)+|^.+", re.MULTILINE)
# Joining files leaves a BOM between records, and old Windows tools end a file with Ctrl-Z.
_PADDING = "\ufeff\x1a"


@dataclass
class Report:
    """A file's faults, and how much of it was found correct."""

    faults: list[InvalidRecord] = field(default_factory=list)
    records: int = 0
    hands: int = 0
    deals: int = 0  # hands whose deal was checked against a secret


def verify_file(content: bytes) -> Report:
    """Check every record, going on past those at fault."""
    report = Report()
    try:
        entries = json.loads(content, cls=_FileDecoder)
    except UnicodeDecodeError as error:
        detail = f"The file is not text in UTF-8 or UTF-16 (see byte {error.start + 1})."
        return Report([InvalidRecord(detail)])
    for number, (line, value) in enumerate(entries, 1):
        try:
            with at(f"record {number}" + (f" (line {line})" if line else "")):
                _verify_entry(value, report)
        except InvalidRecord as fault:
            report.faults.append(fault)
    if not report.records and not report.faults:
        report.faults.append(InvalidRecord("The file holds no record."))
    return report


def _verify_entry(value: object, report: Report) -> None:
    if isinstance(value, InvalidRecord):
        raise value
    record = parse_record(value)
    replay(record)
    report.records += 1
    report.hands += len(record.hands)
    report.deals += len(record.hands) if record.fairness else 0


class _FileDecoder(json.JSONDecoder):
    """Reads one JSON value, or else one a line. `json.loads` hands it the bytes as text."""

    def decode(self, s: str, *_: object, **__: object) -> Iterator[tuple[int | None, object]]:
        """Each record or the reason that it is none, with its line. A list gives its items."""
        text = StringIO(s, newline=None).read()
        whole = _read(text, 1)
        for line, value in _lines(text) if isinstance(whole, InvalidRecord) else [(None, whole)]:
            if isinstance(value, list):
                yield from ((None, item) for item in value)
            else:
                yield line, value


def _lines(text: str) -> Iterator[tuple[int, object]]:
    line, counted = 1, 0
    for entry in _ENTRY.finditer(text):
        line, counted = line + text.count("\n", counted, entry.start()), entry.start()
        if written := entry[0].rstrip().strip(_PADDING):
            yield line, _read(written, line)


def _read(text: str, first_line: int) -> object:
    try:
        return json.loads(text, object_pairs_hook=_unique_fields)
    except InvalidRecord as fault:
        return fault
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        return InvalidRecord(f"This is not JSON. {error.msg.removesuffix(' at')} at {where}.")
    except (ValueError, RecursionError):
        return InvalidRecord("The JSON is nested too deeply, or has a number too long to read.")


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated field, since JSON readers disagree on which of the two counts."""
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise InvalidRecord(f"The field {name[:60]!r} appears twice in one object.")
    return dict(pairs)
