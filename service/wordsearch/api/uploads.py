"""A puzzle in a request: the four kinds of body."""

from dataclasses import replace
from functools import lru_cache

from fastapi import Request

from wordsearch.api.bodies import (
    MULTIPART_ALLOWANCE,
    charset_in,
    multipart_boundary,
    read_body,
    split_multipart,
)
from wordsearch.api.fields import FILE, reference_to, upload_body
from wordsearch.api.routing import services_of
from wordsearch.application.uploads import Upload
from wordsearch.formats.archive import is_zip
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import Files, largest_file, size_limit
from wordsearch.limits import MAX_ARCHIVE_BYTES
from wordsearch.schemas.puzzles import PuzzleInput, ReadingQuery
from wordsearch.settings import Settings
from wordsearch.storage import sample


async def receive_puzzle(
    request: Request, query: ReadingQuery, *, takes_zip: bool = False
) -> Upload[Files]:
    boundary = multipart_boundary(request)
    charset = query.charset or charset_in(request.headers.get("content-type"))
    options = _reading_options(services_of(request).settings, query, charset)
    largest = max(largest_file(options), MAX_ARCHIVE_BYTES * takes_zip)

    def limit_for(head: bytes) -> int:
        return largest if takes_zip and is_zip(head) else size_limit(head, options)

    if boundary is None:
        body = await read_body(request, largest, limit_for)
        return Upload(len(body), lambda: Files(body, options))
    largest_list = max(options.max_file_bytes, options.max_document_bytes)
    form = await read_body(request, largest + largest_list + MULTIPART_ALLOWANCE)

    def files() -> Files:
        parts = split_multipart(form, boundary, ("file", "words"))
        file_charset = query.charset or parts.charsets.get("file")
        words_charset = parts.charsets.get("words") or query.charset
        file_options = replace(options, charset=file_charset)
        name = parts.file_names.get("file") or None
        return Files(parts["file"], file_options, parts.get("words"), words_charset, name)

    return Upload(len(form), files)


@lru_cache(maxsize=64)
def _reading_options(
    settings: Settings, query: ReadingQuery, charset: str | None
) -> ReadingOptions:
    return settings.reading_options(**vars(query) | {"charset": charset})


_EXAMPLES = {
    "puzzle": {
        "summary": "A grid and its words",
        "value": {"grid": ["CATSUN", "TIBBAR"], "words": ["cat", "sun", "rabbit"]},
    },
    "file": {"summary": "A file inside JSON", "value": {"text": sample.text()}},
}
PUZZLE_BODY = upload_body(
    "A puzzle as JSON, as a form with a file, or as the bytes of a file.",
    {"schema": reference_to(PuzzleInput.__name__), "examples": _EXAMPLES},
    {
        "file": FILE | {"description": "The puzzle, in any format."},
        "words": {"type": "string", "default": "", "description": "A word list: text or a file."},
    },
)
