"""Rows as a CSV file in which a spreadsheet keeps users' text as text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime

# What a spreadsheet would not keep as text, although it starts with a letter: "TRUE", "May 5".
_TRUTH_OR_DATE = re.compile(
    r"true|false|(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)[\d ,./-]*\d",
    re.IGNORECASE,
)


def as_csv(columns: Iterable[str], rows: Iterable[Iterable[object]], opening: str = "") -> bytes:
    """The file. A text gets an apostrophe unless it begins with a letter, or `opening` and one."""
    text = io.StringIO()
    csv.writer(text).writerow(columns)
    # Every text is quoted, since some spreadsheets split at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(each, opening) for each in row] for row in rows)
    # Without a byte order mark, Excel does not take the file for UTF-8.
    return codecs.BOM_UTF8 + text.getvalue().encode()


def _cell(value: object, opening: str) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and value and not _stays_text(value, opening):
        return f"'{value}"  # so that it is no formula, number or date
    return value


def _stays_text(text: str, opening: str) -> bool:
    return text.removeprefix(opening)[:1].isalpha() and not _TRUTH_OR_DATE.fullmatch(text)
