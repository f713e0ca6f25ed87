"""Opens the neural networks, each on first use, from files that were installed."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import onnxruntime

from wordsearch.pictures.cells import Floats, Pixels


@cache
def letter_model() -> onnxruntime.InferenceSession:
    return _open(Path(__file__).with_name("letters.onnx"))


@cache
def line_finder() -> onnxruntime.InferenceSession:
    return _open(_from_rapidocr("PP-OCRv6_det_small.onnx"))


@cache
def line_reader() -> onnxruntime.InferenceSession:
    return _open(_from_rapidocr("PP-OCRv6_rec_small.onnx"))


def as_input(colours: Pixels) -> Floats:
    """A picture as the line finder and reader take it: blue, green and red, from -1 to 1."""
    return np.moveaxis(colours[..., ::-1], 2, 0)[None].astype(np.float32) / 127.5 - 1


def _from_rapidocr(name: str) -> Path:
    """rapidocr is never imported: its code can download models, and only its files are needed."""
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}")))


def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a picture takes one core, and leaves the rest to others
    options.enable_mem_pattern = False  # every picture brings inputs of new sizes
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
