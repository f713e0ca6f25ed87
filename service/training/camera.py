"""Spoils a page as cameras, scanners and small screens do."""

import cv2
import numpy as np
from numpy.random import Generator

from training.fonts import CAP_HEIGHT
from wordsearch.pictures.cells import Floats, Pixels


def photograph(page: Floats, random: Generator, *, blurred: bool) -> tuple[Pixels, float]:
    """The picture, and its size relative to the page."""
    blur = CAP_HEIGHT * (random.uniform(0.08, 0.23) if blurred else random.uniform(0.005, 0.06))
    page = _blurred(page, blur, blur * random.uniform(0.75, 1.3))
    is_small = random.random() < 0.4
    zoom = random.uniform(0.3 if blurred else 0.22, 0.6) if is_small else random.uniform(0.6, 1)
    page = _shrunk(page, zoom)
    if random.random() < 0.2:  # sharpened, as phones do
        page = 1.8 * page - 0.8 * _blurred(page, random.uniform(0.8, 2.5))
    contrast = float(page.max() - page.min())
    if random.random() < 0.08 and not blurred and not is_small:  # a black and white scan
        is_paper = page > page.max() - contrast * random.uniform(0.3, 0.55)
        page = np.where(is_paper, 1, 1 - contrast).astype(np.float32)
    light = 1 - contrast * random.uniform(0, 0.3) * random.random((4, 4), np.float32)
    page = page * np.asarray(cv2.resize(light, page.shape[::-1]), np.float32)
    noise = random.standard_normal(page.shape, np.float32)
    if random.random() < (0.7 if blurred else 0.3):  # a phone smooths its grain into blotches
        noise = _blurred(noise, zoom * random.uniform(1, 4))
        noise *= random.uniform(0.01, 0.08) / noise.std()
    else:
        is_grainy = random.random() < 0.15 and zoom > 0.4
        noise *= random.uniform(0.05, 0.2) if is_grainy else random.uniform(0, 0.04)
    return _saved(page + contrast * noise, random), zoom


def screenshot(page: Floats, random: Generator, pixel: int) -> tuple[Pixels, float]:
    """The same for a screen on which `pixel` of the page's pixels make one."""
    return _saved(_shrunk(page, 1 / pixel), random), 1 / pixel


def _saved(page: Floats, random: Generator) -> Pixels:
    pixels = np.clip(page * random.uniform(150, 270), 0, 255).astype(np.uint8)
    if random.random() > 0.4:
        return pixels
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(35, 90))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), np.uint8)


def _blurred(page: Floats, across: float, down: float = 0) -> Floats:
    return np.asarray(cv2.GaussianBlur(page, (0, 0), across, sigmaY=down), np.float32)


def _shrunk(page: Floats, zoom: float) -> Floats:
    small = cv2.resize(page, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32)
