"""Child processes, where a job can be stopped and can't harm the server."""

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
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

import psutil
import structlog

from wordsearch.application.turns import Caller, CallerGone, Lane, T
from wordsearch.errors import Busy, WordsearchError
from wordsearch.limits import MIB
from wordsearch.logs import configure_logs

_CHECK_SECONDS = 0.02  # a job can take only some tens of megabytes in this time
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)
_SIGNAL_NAMES = {-each: each.name for each in signal.Signals}  # by exit code
_CRASHES = ("SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP")


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one job may use."""

    seconds: float
    niceness: int = 5  # so that the server's own quick work comes first
    memory_bytes: int = 2048 * MIB


class JobFailed(Exception):
    """The job crashed its process, or raised an error that is no refusal."""


class JobTooCostly(Exception):
    """The job went past its allowance. The message says how, as in "more than 30 seconds"."""


class ChildLane(Lane):
    """A lane with a child for each place. A child starts with a job, and stays for the next."""

    def __init__(self, name: str, places: int, queue: int, allowance: Allowance) -> None:
        super().__init__(name, places, queue, is_slow=True)
        self.allowance = allowance
        self._idle: list[_Child] = []  # the one that worked last is at the end
        self._is_closing = False

    def run(self, job: Callable[[], T]) -> T:
        """The job's result. Both must be picklable. Raises JobFailed, JobTooCostly or a refusal."""
        caller = Caller.current()
        caller.leave()
        with self.turn(caller):
            child = self._take_child()
            try:
                outcome = child.run(job, lambda: caller.gone.done() or self._is_closing)
            except BaseException as error:
                child.end()
                if not isinstance(error, CallerGone):
                    structlog.get_logger().warning("child_ended", lane=self.name, cause=str(error))
                raise
            with self._lock:
                self._idle.append(child)
        if isinstance(outcome, WordsearchError):
            raise outcome
        return cast("T", outcome)

    def end_idle_children(self, seconds: float) -> None:
        """End those that have had no job for that long."""
        with self._lock:
            since = time.monotonic() - seconds
            ending = [child for child in self._idle if child.last_used_at <= since]
            del self._idle[: len(ending)]
        for child in ending:
            child.end()

    def close(self) -> None:
        self._is_closing = True
        while self.jobs:
            time.sleep(_CHECK_SECONDS)
        self.end_idle_children(0)

    def _take_child(self) -> "_Child":
        with self._lock:
            while self._idle:
                if (child := self._idle.pop()).is_alive():
                    return child
                child.end()
        try:
            return _Child(self.allowance)
        except OSError as error:
            raise Busy("The service can't start a process for this now. Try again soon.") from error


class _Child:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.last_used_at = time.monotonic()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_do_jobs, args=(theirs, allowance.niceness))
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
        try:
            self._pipe.send(job)
            started = time.monotonic()
            while not self._pipe.poll(_CHECK_SECONDS):
                if is_abandoned():
                    raise CallerGone
                self._check_costs(time.monotonic() - started)
            outcome = self._pipe.recv()
        except (EOFError, OSError):
            raise self._cause_of_death() from None
        if isinstance(outcome, JobFailed | JobTooCostly):
            raise outcome
        self.last_used_at = time.monotonic()
        return outcome

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()

    def _check_costs(self, seconds: float) -> None:
        """Memory is watched from here: under a system limit, a library would just crash."""
        allowed = self._allowance
        if seconds > allowed.seconds:
            raise JobTooCostly(f"more than {allowed.seconds:g} seconds")
        with suppress(psutil.Error, OSError):  # it has just ended, or no file can be opened
            if psutil.Process(self._process.pid).memory_info().rss > allowed.memory_bytes:
                raise JobTooCostly(f"more than {allowed.memory_bytes // MIB:,} MiB of memory")

    def _cause_of_death(self) -> Exception:
        """The error that says whether the job is to blame."""
        self._process.join(5)
        code = self._process.exitcode
        cause = _SIGNAL_NAMES.get(code or 0)
        if cause == "SIGPROF":
            return JobTooCostly("far longer than its size explains")
        if cause and cause not in _CRASHES:  # as the system does when all its memory is used
            return Busy(f"The process that did this was ended by {cause}. Try again soon.")
        return JobFailed(cause or f"exit status {code}")


def within_cpu_seconds(seconds: float, job: Callable[[], T]) -> T:
    """The job's result, in a child that the system ends if the job computes for longer.

    Unlike the clock, processor time does not run on while a busy machine keeps the job waiting.
    """
    if sys.platform == "win32":
        return job()
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    try:
        return job()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def renew_cpu_seconds() -> None:
    """Give a job that has made progress all its seconds again. Outside one, do nothing."""
    if sys.platform != "win32" and (seconds := signal.getitimer(signal.ITIMER_PROF)[1]):
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a spawned process, act once the parent is gone, even if it was killed outright."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        action()

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _do_jobs(pipe: "Connection[Any, Any]", niceness: int) -> None:
    """The whole life of a child."""
    # Ctrl-C and systemd signal every process, and the server must finish its requests first.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    when_parent_ends(lambda: os._exit(1))
    configure_logs("error", mute_libraries=True)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or it starts a thread on every core
    with suppress(OSError, AttributeError):  # not every system has these
        os.nice(niceness)
        Path("/proc/self/oom_score_adj").write_text("1000")  # Linux then spares the server
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))


def _outcome(pickled_job: bytes) -> object:
    try:
        return pickle.loads(pickled_job)()  # loading imports the job's modules, and can fail too
    except WordsearchError as refusal:
        return refusal
    except MemoryError:
        return JobTooCostly("more memory than there is")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUT_OF_FILES:
            return Busy("The service has too many files open. Try again soon.")
        structlog.get_logger().error("job_failed", exc_info=error)
        return JobFailed(type(error).__name__)
