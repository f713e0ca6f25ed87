"""The decorator for compiled loops, and the cache that keeps their machine code.

Numba's own cache goes stale when a kernel's callee or constant changes in another file, ignores
the bounds-check flag, and fails in a read-only folder. So each package gets a writable folder
named by a hash of its sources and of that flag. That is sound as long as a kernel uses only the
kernels and constants of its own package and of this module, and takes all else as arguments.

Numba also trusts its files, and crashes on a damaged one. So they are checked before it sees them.
"""

import atexit
import hashlib
import io
import os
import pickletools
import shutil
import sys
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.extending import intrinsic, is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba compiles a kernel anew for each constant, and each width of integer, that it is passed.
as_int = cast("Callable[[int | np.integer], int]", np.int64)

_kernels: list[Any] = []
_repaired_folders: set[Path] = set()
_private_copies: list[tempfile.TemporaryDirectory[str]] = []  # removed when the process ends


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the GIL."""
    folder = _folder_of(function)
    # Numba reads this setting as it decorates; other users of Numba get theirs back.
    settings: Any = numba.config
    theirs, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(nogil=True, cache=folder is not None)(function)
    finally:
        settings.CACHE_DIR = theirs
    _kernels.append(compiled)
    return cast("Function", compiled)


@contextmanager
def on_first_compile(announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` once, if a kernel has to be compiled inside the block, as that starts.

    Loading machine code from the cache does not count.
    """
    with event.install_listener("numba:compile", _FirstCompile(announce)):
        yield


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], object]) -> None:
        self._announce = announce
        self._has_announced = False

    def on_start(self, started: event.Event) -> None:
        if not self._has_announced and started.data["dispatcher"] in _kernels:
            self._has_announced = True
            self._announce()

    def on_end(self, ended: event.Event) -> None:
        pass


def needs_compiling() -> bool:
    """Whether some package of the kernels imported so far lacks machine code on disk."""
    have_code = all(folder and any(folder.rglob("*.nbc")) for folder in _cache_folders())
    return bool(_repaired_folders) or not have_code


def can_share_code() -> bool:
    """Whether what one process compiles is kept on disk, where the others find it."""
    return not _private_copies and None not in _cache_folders()


def _cache_folders() -> set[Path | None]:
    return {_folder_of(each.py_func) for each in _kernels}


def _folder_of(function: Callable[..., Any]) -> Path | None:
    return _cache_folder(Path(function.__code__.co_filename).parent)


@cache
def _cache_folder(package: Path) -> Path | None:
    """A writable folder for this version of the package's kernels, if there is one."""
    # Numba would start afresh for the last three by itself, but `needs_compiling` must know too.
    setup = os.environ.get("NUMBA_BOUNDSCHECK"), package, sys.version, numba.__version__
    digest = hashlib.sha256(ascii(setup).encode())
    for source in (Path(__file__), *sorted(package.glob("*.py"))):
        digest.update(source.read_bytes())
    name = f"{package.name}-{digest.hexdigest()[:16]}"
    root = os.environ.get("WORDSEARCH_KERNEL_CACHE") or platformdirs.user_cache_dir("wordsearch")
    folder = Path(root, name)
    usable = folder if _is_writable(folder) else _private_copy(folder)
    if usable:
        _delete_damaged_files(usable)
    return usable


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


def _private_copy(folder: Path) -> Path | None:
    """A read-only image holds compiled kernels, but Numba only reads where it can write."""
    if not folder.is_dir():
        return None
    with suppress(OSError):
        _private_copies.append(tempfile.TemporaryDirectory(prefix="wordsearch-kernels-"))
        copy = Path(_private_copies[-1].name)
        for compiled in folder.glob("*/*"):
            (copy / compiled.parent.name).mkdir(exist_ok=True)
            shutil.copyfile(compiled, copy / compiled.parent.name / compiled.name)
        return copy
    return None


def _delete_damaged_files(folder: Path) -> None:
    """Numba then compiles again what they held. An index (.nbi) takes its code (.nbc) with it."""
    for path in sorted(folder.glob("*/*.nb[ci]")):
        if not _is_intact(path):
            _repaired_folders.add(folder)
            for related in path.parent.glob(f"{path.stem}.*"):
                with suppress(OSError):
                    related.unlink()


def _is_intact(path: Path) -> bool:
    """Judge a file by its checksum, or by its structure if it has none yet."""
    try:
        data = path.read_bytes()
    except OSError as error:
        return isinstance(error, FileNotFoundError)  # deleted just now, which does no harm
    with suppress(OSError):
        recorded = _checksum_file(path).read_bytes()
        if recorded == _checksum(data):
            return True
        # An index is rewritten when its kernel is compiled for other types. Code never is.
        if recorded and path.suffix == ".nbc":
            return False
    if not _holds_whole_pickles(data, count=2 if path.suffix == ".nbi" else 1):
        return False
    _record_checksum(path)
    return True


def _holds_whole_pickles(data: bytes, count: int) -> bool:
    stream = io.BytesIO(data)
    try:
        for _ in range(count):
            deque(pickletools.genops(stream), maxlen=0)
    except (ValueError, MemoryError, OverflowError):  # the last two for a nonsensical length
        return False
    return stream.tell() == len(data)


@atexit.register
def _record_new_checksums() -> None:
    """Note the files that this process wrote, while they are known to be good."""
    for compiled in _kernels:
        if is_jitted(compiled) and compiled.stats.cache_misses and compiled.stats.cache_path:
            name = compiled.py_func.__name__
            for path in Path(compiled.stats.cache_path).glob(f"*.{name}-*.nb[ci]"):
                _record_checksum(path)


def _record_checksum(path: Path) -> None:
    with suppress(OSError):
        _checksum_file(path).write_bytes(_checksum(path.read_bytes()))


def _checksum_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.crc")


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


if TYPE_CHECKING:

    def popcount(bits: int) -> int: ...

else:

    @intrinsic
    def popcount(_typing_context: Any, bits: Any) -> Any:
        """The number of set bits, as one instruction. For use inside kernels."""
        return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])
