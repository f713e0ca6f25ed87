"""Workbooks for the tests of books."""

from html import escape
from io import BytesIO
from zipfile import ZipFile

_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def workbook_of(**sheets):
    """An .ods file with these rows of text on each sheet."""
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(_row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    file = BytesIO()
    with ZipFile(file, "w") as package:
        package.writestr("mimetype", _TYPE)
        package.writestr("META-INF/manifest.xml", f"<manifest:manifest {_NAMESPACES}/>")
        root = "office:document-content"
        package.writestr("content.xml", f"<{root} {_NAMESPACES}>{body}</{root}>")
    return file.getvalue()


def _row(texts):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p>'
        "</table:table-cell>"
        for text in texts or [""]
    )
    return f"<table:table-row>{cells}</table:table-row>"
