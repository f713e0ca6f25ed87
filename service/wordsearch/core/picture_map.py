"""Where the cells of a grid lie in the picture that it was read from."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class PictureCell:
    """One cell. Its corners go clockwise from the letter's top left, however the page lay."""

    centre: Point
    corners: tuple[Point, Point, Point, Point]
    confidence: float  # from 0 to 1
    alternatives: tuple[str, ...] = ()  # for a doubtful cell its other readings, likeliest first


@dataclass(frozen=True, slots=True)
class PictureMap:
    """Points are x and y in pixels, in the picture as viewers show it: turned as its EXIF says."""

    width: int
    height: int
    cells: tuple[tuple[PictureCell, ...], ...]  # by row and column, blank cells included
