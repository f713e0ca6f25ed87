"""The `pdf` format. `pdf_text` takes the words out of each page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING

from wordsearch.core.draft import Draft
from wordsearch.formats.documents.reading import Document, read_document, read_document_words
from wordsearch.formats.documents.refusals import check_page_count, damaged, locked
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.source import Source

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

PDFIUM_LOCK = RLock()  # PDFium is not safe across threads, not even with separate documents

_KIND = "PDF"
# Some servers put a few lines before the header, and PDF readers allow that.
_HEADER = re.compile(rb"\A%PDF-|^(?:\xef\xbb\xbf)?\s*%PDF-\d\.\d\s+[%\d]", re.MULTILINE)


def detect(file: PuzzleFile) -> bool:
    return bool(_HEADER.search(file.data, 0, 1024))


def read(file: PuzzleFile) -> Draft:
    with _opened(file) as pdf:
        return read_document(_document(pdf), file)


def read_words(file: PuzzleFile) -> Source:
    with _opened(file) as pdf:
        return read_document_words(_document(pdf), file)


@contextmanager
def _opened(file: PuzzleFile) -> Iterator["PdfDocument"]:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    with PDFIUM_LOCK:
        try:
            with PdfDocument(file.data) as pdf:
                check_page_count(len(pdf))
                yield pdf
        except PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (locked if is_locked else damaged)(_KIND, file.origin) from None


def _document(pdf: "PdfDocument") -> Document:
    from wordsearch.formats.documents.pdf_text import pages_of

    return Document(_KIND, pages_of(pdf))
