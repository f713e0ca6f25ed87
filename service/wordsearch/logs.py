"""One JSON object a line on standard error, from our code and from the libraries'."""

import logging
import os
import sys
import threading
import traceback
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
import structlog
from structlog.typing import EventDict

request_ids: ContextVar[Mapping[str, str]] = ContextVar("request_ids")  # added to every line


def configure_logs(level: str, *, mute_libraries: bool = False) -> None:
    """`mute_libraries` drops all else that the process prints, as native parsers do unasked."""
    descriptor = os.dup(2) if mute_libraries else 2
    if mute_libraries:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
            os.dup2(nowhere.fileno(), 2)
    structlog.configure(
        processors=[_render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Output(descriptor),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[_Forwarder()], level=logging.WARNING, force=True)
    logging.getLogger("uvicorn").setLevel(level.upper())
    logging.captureWarnings(True)
    threading.excepthook = sys.unraisablehook = _log_uncaught


def _log_uncaught(uncaught: Any) -> None:
    structlog.get_logger().error("internal_error", exc_info=uncaught.exc_value)


def _render(_logger: Any, level: str, event: EventDict) -> bytes:
    line = {"time": datetime.now(UTC), "level": level, "event": event.pop("event"), **event}
    line.update(request_ids.get({}))
    if error := line.pop("exc_info", None):
        line["exception"] = _describe(error)
    return orjson.dumps(line, default=str, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE)


def _describe(error: BaseException | None) -> list[dict[str, Any]]:
    """An error and its causes, without their messages, which may quote a caller's puzzle."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [{"type": type(each).__name__, "frames": _frames(each)} for each in chain]


def _frames(error: BaseException) -> list[str]:
    return [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]


class _Output:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def _write(self, line: bytes) -> None:
        # One write keeps the lines of several workers apart. A full disk must fail no request.
        with suppress(OSError):
            os.write(self._descriptor, line)

    debug = info = warning = error = critical = _write


class _Forwarder(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().log(record.levelno, record.getMessage().strip(), exc_info=error)
