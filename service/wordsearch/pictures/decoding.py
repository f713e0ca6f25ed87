"""From a picture's bytes to its pixels: upright, on white, and no larger than is needed."""

import io
import warnings
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ExifTags, Image

from wordsearch.errors import InvalidPuzzle, TooLarge, WordsearchError
from wordsearch.limits import MAX_PICTURE_PIXELS
from wordsearch.pictures.kinds import kind_of

_EXIF_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_BAND_HEIGHT = 256
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"


@dataclass(frozen=True, slots=True)
class Decoded:
    """The pixels, and the width and height that they had before they were shrunk."""

    image: Image.Image
    full_size: tuple[int, int]


def decode(picture: bytes | Image.Image, mode: str, longest_side: int) -> Decoded:
    """The picture in the mode `L` or `RGB`, shrunk by a whole factor to fit `longest_side`.

    Raises TooLarge, from the header alone, or InvalidPuzzle if the picture is damaged.
    """
    try:
        # Pillow warns of damaged metadata, which is of no use here, and of sizes that are checked.
        with warnings.catch_warnings(action="ignore"):
            image = _open(picture) if isinstance(picture, bytes) else picture
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise _too_large(f"{image.width:,} × {image.height:,}")
            if image.format == "WEBP" and isinstance(picture, bytes):
                image = _decode_webp(picture, image)
            if image.format == "JPEG" and isinstance(picture, bytes) and _lacks_its_end(picture):
                image = _with_end_marker(picture)
            return _load(image, mode, longest_side)
    except Image.DecompressionBombError:
        raise _too_large("far more") from None
    except (WordsearchError, MemoryError):
        raise
    except Exception as error:  # each of Pillow's decoders fails in ways of its own
        raise _damaged() from error


def _open(data: bytes) -> Image.Image:
    kind = kind_of(data)
    if kind is None:
        message = "The file is not a picture; expected JPEG, PNG, WebP, HEIC or the like."
        raise InvalidPuzzle.at("unknown_format", message)
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, decode_threads=1)
    return Image.open(io.BytesIO(data), formats=[kind])


def _lacks_its_end(jpeg: bytes) -> bool:
    return jpeg.rfind(_JPEG_END) < jpeg.rfind(_JPEG_SCAN)


def _with_end_marker(jpeg: bytes) -> Image.Image:
    """Some programs leave the marker out. If pixels are lost too, the decoder makes them grey."""
    trial = _open(jpeg + _JPEG_END)
    trial.draft("L", (1, 1))
    if trial.convert("L").getpixel((-1, -1)) == 128:
        raise _damaged()
    return _open(jpeg + _JPEG_END)


def _decode_webp(data: bytes, header: Image.Image) -> Image.Image:
    """Pillow holds four copies of a WebP's pixels, which for a large photo is over a gigabyte."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise _damaged()
    order = cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB
    image = Image.fromarray(cv2.cvtColor(pixels, order, pixels))
    image.info = header.info
    return image


def _load(image: Image.Image, mode: str, longest_side: int) -> Decoded:
    full_size = image.size
    factor = -(-max(full_size) // longest_side)
    # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    drafted = image.draft(mode, (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    if not drafted:
        full_size = image.size  # loading a TIFF turns it upright
    turn = _EXIF_TURNS.get(_orientation(image))
    small = _shrink(image, mode, -(-max(image.size) // longest_side))
    if turn is None:
        return Decoded(small, full_size)
    keeps_sides = turn in (_EXIF_TURNS[2], _EXIF_TURNS[3], _EXIF_TURNS[4])
    return Decoded(small.transpose(turn), full_size if keeps_sides else full_size[::-1])


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, TypeError, ValueError):  # damaged metadata leaves the pixels whole
        return 1


def _shrink(image: Image.Image, mode: str, factor: int) -> Image.Image:
    """Works a band at a time, so that a large picture is never held twice."""
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    deep = image.mode.startswith(("I", "F"))
    white = float(np.max(image.getextrema())) if image.mode in ("I", "F") else 0xFFFF
    for top in range(0, image.height, _BAND_HEIGHT * factor):
        band = image.crop((0, top, image.width, min(image.height, top + _BAND_HEIGHT * factor)))
        if deep:
            levels = np.nan_to_num(np.asarray(band, np.float32)) * (255 / (white or 1))
            band = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
        elif band.has_transparency_data:
            band = Image.alpha_composite(
                Image.new("RGBA", band.size, "white"), band.convert("RGBA")
            )
        elif band.mode == "LAB":
            band = band.getchannel("L")
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return small


def _too_large(size: str) -> TooLarge:
    return TooLarge(
        f"The picture has {size} pixels; expected at most {MAX_PICTURE_PIXELS // 10**6} megapixels."
    )


def _damaged() -> InvalidPuzzle:
    message = "The picture is damaged or cut short; expected a whole file. Save or send it again."
    return InvalidPuzzle.at("damaged_picture", message)
