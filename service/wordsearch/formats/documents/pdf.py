"""The `pdf` format. `pdf_text` takes the words out of each page."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from ctypes import c_ushort, sizeof
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING

from wordsearch.core.letters import LANGUAGE_TAG
from wordsearch.formats.block import Medium
from wordsearch.formats.documents.document import Document
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.refusals import DocumentTally, check_page_count, damaged, locked
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.words import PagePieces

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

PDFIUM_LOCK = RLock()  # PDFium is not safe across threads, not even with separate documents

_KIND = "PDF"
_PAGES_AT_ONCE = 50
_LONG_SIDE = 2400  # pixels: a grid may take only a small part of its page
_MANY_PATHS = 10  # letters may be drawn as outlines, even a whole row as one
# Some servers put a few lines before the header, and PDF readers allow that.
_HEADER = re.compile(rb"\A%PDF-|^(?:\xef\xbb\xbf)?\s*%PDF-\d\.\d\s+[%\d]", re.MULTILINE)


def detect(file: PuzzleFile) -> bool:
    start = file.data[:1024]
    return b"%PDF-" in start and bool(_HEADER.search(start))


def document(file: PuzzleFile) -> Document:
    from wordsearch.formats.documents.pdf_text import pages_of

    with _opened(file) as pdf:
        count, language = len(pdf), _language(pdf)
    turned: dict[int, str] = {}

    def pages() -> Iterator[PagePieces]:
        """A few at a time, so that a long book is never in memory letter by letter."""
        tally = DocumentTally("characters", file, per_byte=2)
        for first in range(0, count, _PAGES_AT_ONCE):
            indices = range(count)[first : first + _PAGES_AT_ONCE]
            with _opened(file) as pdf:
                read = list(pages_of(pdf, indices, tally))
            for index, (pieces, other_text) in zip(indices, read, strict=True):
                turned[index] = other_text
                yield pieces

    pictures = partial(_pictures, file, count)
    return Document(_KIND, pages(), pictures, Medium.PRINTED, language, turned=turned)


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


def _language(pdf: "PdfDocument") -> str | None:
    """That of our own PDFs. In others it is their author's default, whatever the puzzle's is."""
    from pypdfium2.raw import FPDFCatalog_GetLanguage

    if pdf.get_metadata_value("Creator") != "wordsearch":
        return None
    buffer = (c_ushort * 64)()
    FPDFCatalog_GetLanguage(pdf, buffer, sizeof(buffer))
    tag = bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
    return tag if re.fullmatch(LANGUAGE_TAG, tag) else None


def _pictures(
    file: PuzzleFile, count: int, wanted: Collection[int], only: int | None
) -> Iterator[Picture]:
    """The pages that are wanted or may show more than their text has, each drawn whole."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH, FPDFPage_GetAnnotCount

    with _opened(file) as pdf:
        for index in range(count) if only is None else [only]:
            with closing(pdf[index]) as page:
                kinds = Counter(each.type for each in page.get_objects())
                is_drawn = kinds[FPDF_PAGEOBJ_IMAGE] or kinds[FPDF_PAGEOBJ_PATH] >= _MANY_PATHS
                shows_more = is_drawn or index in wanted or FPDFPage_GetAnnotCount(page) > 1
                if shows_more and min(page.get_size()) >= 1:
                    scale = _LONG_SIDE / max(page.get_size())
                    with closing(page.render(scale=scale, may_draw_forms=False)) as bitmap:
                        image = bitmap.to_pil().copy()
                    yield Picture(image, index)
