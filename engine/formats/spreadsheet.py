"""Tables for a spreadsheet, in which users' text stays text."""

import csv
import io
from collections.abc import Mapping, Sequence

from ..wording.text import visible

STARTS_A_FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """A line of headings, which are the keys of the first row, and then a line for each row."""
    text = io.StringIO()
    # With all text in quotes, a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(rows[0].keys())
    for row in rows:
        writer.writerow(_cell(value) for value in row.values())
    return text.getvalue().encode("utf-8-sig")  # its first bytes tell Excel that it is UTF-8


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if not isinstance(value, str):
        return value
    text = visible(value)
    if text.lstrip().startswith(STARTS_A_FORMULA):
        return "'" + text
    return text
