"""Tells a picture by its first bytes, with no library."""

import re

# By Pillow's names. BMP and GIF begin with letters, as a typed grid might, so more must match.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"\0\0..ftyp(?:avi[fs]|mif1.{4}(?:....){0,3}?avif)",
    "HEIF": rb"\0\0..ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "GIF": rb"GIF8[79]a.{0,6}[\0-\x08\x0e-\x1f\x80-\xff]",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
}
_ANY_SIGNATURE = re.compile(
    b"|".join(b"(?P<%b>%b)" % (kind.encode(), start) for kind, start in _SIGNATURES.items()),
    re.DOTALL,
)


def kind_of(data: bytes) -> str | None:
    """The name of the picture format that the data begins with."""
    match = _ANY_SIGNATURE.match(data)
    return match.lastgroup if match else None
