"""The one decorator for compiled loops, and the folder that keeps their machine code.

Numba's own cache goes stale when a kernel's callee or constant changes in another file, ignores
the bounds-check flag, and fails in a read-only folder. So each package gets a writable folder
named by a hash of its sources and of that flag. That is sound as long as a kernel uses only the
kernels and constants of its own package and of this module, and takes all else as arguments.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the GIL."""
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    # Numba reads this setting as it decorates; other users of Numba get theirs back.
    settings: Any = numba.config
    theirs, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(nogil=True, cache=folder is not None)(function)
    finally:
        settings.CACHE_DIR = theirs
    _kernels.append(compiled)
    return cast("Function", compiled)


def needs_compiling() -> bool:
    """Whether some package of the kernels imported so far has no machine code on disk."""
    return not all(folder and any(folder.rglob("*.nbc")) for folder in _cache_folders())


def can_share_code() -> bool:
    """Whether what one process compiles is kept on disk, where the others find it."""
    return not _copies and None not in _cache_folders()


def _cache_folders() -> set[Path | None]:
    return {_cache_folder(Path(each.py_func.__code__.co_filename).parent) for each in _kernels}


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
    if _is_writable(folder):
        return folder
    if folder.is_dir():
        return _private_copy(folder)
    return None


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


_copies: list[tempfile.TemporaryDirectory[str]] = []  # removed when the process ends


def _private_copy(folder: Path) -> Path | None:
    """A read-only image holds compiled kernels, but Numba only reads where it can write."""
    with suppress(OSError):
        _copies.append(tempfile.TemporaryDirectory(prefix="wordsearch-kernels-"))
        copy = Path(_copies[-1].name)
        for compiled in folder.glob("*/*"):
            (copy / compiled.parent.name).mkdir(exist_ok=True)
            shutil.copyfile(compiled, copy / compiled.parent.name / compiled.name)
        return copy
    return None


if TYPE_CHECKING:

    def popcount(bits: int) -> int: ...

else:

    @intrinsic
    def popcount(_typing_context: Any, bits: Any) -> Any:
        """The number of set bits, as one instruction. For use inside kernels."""
        return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])
