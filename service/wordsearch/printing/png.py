"""A page as PNG. It is rendered from its PDF, so that it shows exactly what would be printed."""

from contextlib import closing
from io import BytesIO

from wordsearch.errors import CannotExport
from wordsearch.findings import Place
from wordsearch.printing.flow import INCH
from wordsearch.printing.marks import Page
from wordsearch.printing.options import MAX_PNG_PIXELS
from wordsearch.printing.pdf import write_pdf
from wordsearch.printing.typesetter import Typesetter


def write_png(page: Page, typesetter: Typesetter, dpi: int) -> bytes:
    """In shades of grey, as every page is. Raises CannotExport for too many pixels."""
    # Imported here, since SVG and PDF don't need them.
    import pypdfium2

    from wordsearch.formats.documents.pdf import PDFIUM_LOCK

    width, height = (round(side * dpi / INCH) for side in (page.width, page.height))
    if width * height > MAX_PNG_PIXELS:
        message = (
            f"At {dpi} dpi the picture has {width:,} × {height:,} pixels; expected at most "
            f"{MAX_PNG_PIXELS:,} in all. Lower dpi, or choose one page with page_number."
        )
        raise CannotExport.at("too_large_to_print", message, Place(parameter="dpi"))
    pdf, file = write_pdf([page], typesetter, "", ""), BytesIO()
    with (
        PDFIUM_LOCK,
        closing(pypdfium2.PdfDocument(pdf)) as document,
        closing(document[0].render(dpi / INCH, grayscale=True)) as bitmap,
    ):
        # pdfium rounds a size up, which would make 11 in at 300 dpi 3,301 pixels.
        picture = bitmap.to_pil().crop((0, 0, width, height))
    picture.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
