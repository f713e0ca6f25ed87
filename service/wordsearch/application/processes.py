"""Lanes whose work runs in child processes, where it can be stopped and can't harm the server."""

import errno
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, cast

import structlog

from wordsearch.application.lanes import Arguments, CallerGone, Lane, Result
from wordsearch.errors import Busy, WordsearchError
from wordsearch.limits import MIB
from wordsearch.logs import configure_logs

_CHECK_SECONDS = 0.05
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one job may use. The memory cap holds on Linux only."""

    seconds: float
    memory_bytes: int
    niceness: int = 5  # so that the server's own quick work comes first


class JobFailed(Exception):
    """The job crashed its process, or raised an error that is no refusal."""


class JobTooCostly(Exception):
    """The job went past its allowance. The message says how, as in "more than 30 seconds"."""


class ProcessLane(Lane):
    """Each thread waits for one child, which starts with its first job and stays for the next.

    The work, its arguments and its result must be picklable.
    """

    def __init__(self, name: str, processes: int, queue: int, allowance: Allowance) -> None:
        super().__init__(name, processes, queue, is_slow=True)
        self.allowance = allowance
        self._idle: list[_Child] = []
        self._is_closing = False

    async def __call__(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        abandoned = threading.Event()
        try:
            result = await super().__call__(self._run, partial(work, *args, **kwargs), abandoned)
        finally:
            abandoned.set()
        return cast("Result", result)

    def close(self) -> None:
        self._is_closing = True
        super().close()
        while self._idle:
            self._idle.pop().end()

    def _run(self, job: Callable[[], object], abandoned: threading.Event) -> object:
        child = self._take_child()
        try:
            outcome = child.run(job, lambda: abandoned.is_set() or self._is_closing)
        except BaseException:
            child.end()
            raise
        self._idle.append(child)
        if isinstance(outcome, WordsearchError):
            raise outcome
        return outcome

    def _take_child(self) -> "_Child":
        with suppress(IndexError):
            while not (child := self._idle.pop()).is_alive():
                child.end()
            return child
        try:
            return _Child(self.allowance)
        except OSError as error:
            raise Busy("The service can't start a process for this now. Try again soon.") from error


class _Child:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_do_jobs, args=(theirs, allowance))
        with theirs:
            try:
                self._process.start()
            except OSError:
                self._pipe.close()
                raise

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(self, job: Callable[[], object], is_abandoned: Callable[[], bool]) -> object:
        """The job's result or refusal. After any exception, this child must be ended."""
        seconds = self._allowance.seconds
        try:
            self._pipe.send(job)
            deadline = time.monotonic() + seconds
            while not self._pipe.poll(_CHECK_SECONDS):
                if is_abandoned():
                    raise CallerGone
                if time.monotonic() > deadline:
                    raise JobTooCostly(f"more than {seconds:g} seconds")
            outcome = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._process.join(_CHECK_SECONDS)
            if sys.platform != "win32" and self._process.exitcode == -signal.SIGPROF:
                raise JobTooCostly("far longer than its size explains") from None
            raise JobFailed from error
        if isinstance(outcome, JobFailed | JobTooCostly):
            raise outcome
        return outcome

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()


def within_cpu_seconds(seconds: float, job: Callable[[], Result]) -> Result:
    """The job's result, in a child that the system ends if the job computes for longer.

    Unlike the clock, processor time does not run on while a busy machine keeps the job waiting.
    """
    if sys.platform == "win32":
        return job()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return job()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a spawned process, act once the parent is gone, even if it was killed outright."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        action()

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _do_jobs(pipe: "Connection[Any, Any]", allowance: Allowance) -> None:
    """The whole life of a child."""
    # Ctrl-C and systemd signal every process, and the server must finish its requests first.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    when_parent_ends(lambda: os._exit(1))
    configure_logs("error")
    _limit_this_process(allowance)
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes(), allowance))


def _outcome(pickled_job: bytes, allowance: Allowance) -> object:
    try:
        return pickle.loads(pickled_job)()  # loading imports the job's modules, and can fail too
    except WordsearchError as refusal:
        return refusal
    except MemoryError:
        return JobTooCostly(f"more than {allowance.memory_bytes // MIB:,} MiB of memory")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUT_OF_FILES:
            return Busy("The service has too many files open. Try again soon.")
        structlog.get_logger().error("job_failed", exc_info=error)
        return JobFailed()


def _limit_this_process(allowance: Allowance) -> None:
    # Maths libraries reserve memory for a thread on every core, which would use up the cap.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "win32":
        import resource

        os.nice(allowance.niceness)
        with suppress(ValueError, OSError):  # the operator's own limit may be lower
            resource.setrlimit(resource.RLIMIT_DATA, (allowance.memory_bytes,) * 2)
