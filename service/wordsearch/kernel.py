"""The decorator for compiled loops, and the cache that keeps their machine code.

Numba's own cache goes stale when a kernel's callee or constant changes in another file, ignores
the bounds-check flag, and fails in a read-only folder. So each package gets a writable folder
named by a hash of its sources and of that flag. That is sound as long as a kernel uses only the
kernels and constants of its own package and of this module, and takes all else as arguments.

Numba also trusts its files, and crashes on a damaged one. So a process that has compiled notes
the files as sound, and the next one deletes all others before Numba sees them.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import zlib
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
_ROOT_VARIABLE = "WORDSEARCH_KERNEL_CACHE"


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
    try:
        folder = _writable_root() / f"{package.name}-{digest.hexdigest()[:16]}"
        _check_writable(folder)
    except OSError:
        return None
    for path in folder.glob("*/*.nb[ci]"):
        with suppress(OSError):  # another process is doing the same
            if not (os.access(path, os.R_OK) and _mark_of(path).exists()):
                _repaired_folders.add(folder)
                path.unlink()
    return folder


@cache
def _writable_root() -> Path:
    """The cache, or a copy if it is read-only: Numba only reads where it can write."""
    root = Path(os.environ.get(_ROOT_VARIABLE) or platformdirs.user_cache_dir("wordsearch"))
    with suppress(OSError):
        _check_writable(root)
        return root
    copy = Path(tempfile.mkdtemp(prefix="wordsearch-kernels-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    for path in root.glob("*/*/*"):
        target = copy / path.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    os.environ[_ROOT_VARIABLE] = str(copy)  # a child that is killed would leave its own behind
    return copy


def _check_writable(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


def _mark_of(path: Path) -> Path:
    """The empty file whose name says that this one, as it is now, is sound."""
    return path.with_name(f"{path.name}.{zlib.crc32(path.read_bytes()):08x}")


@atexit.register
def mark_new_code() -> None:
    """Note as sound the files of the kernels that this process has compiled."""
    for compiled in _kernels:
        if is_jitted(compiled) and compiled.stats.cache_misses and compiled.stats.cache_path:
            name = compiled.py_func.__name__
            for path in Path(compiled.stats.cache_path).glob(f"*.{name}-*.nb[ci]"):
                with suppress(OSError):
                    _mark_of(path).touch()


if TYPE_CHECKING:

    def popcount(bits: int) -> int: ...

else:

    @intrinsic
    def popcount(_typing_context: Any, bits: Any) -> Any:
        """The number of set bits, as one instruction. For use inside kernels."""
        return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])
