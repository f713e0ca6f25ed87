"""Giving a request a thread of its own, in which it can wait for its turns."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import ParamSpec

from anyio import CapacityLimiter, to_thread
from fastapi import Request

from wordsearch.api.keys import share_of
from wordsearch.application.turns import Caller, Shares, T
from wordsearch.errors import Busy

Arguments = ParamSpec("Arguments")

_MOST_REQUESTS = 2048  # of one key; more than can wait for the database, so solving goes on


class Threads:
    """Bounds a worker's threads by key. The pool's own bound would let one key take them all."""

    def __init__(self) -> None:
        self.shares = Shares(_MOST_REQUESTS)
        self.limiter = CapacityLimiter(math.inf)


async def in_thread(
    request: Request,
    work: Callable[Arguments, T],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> T:
    """The result of a use case. The request's body must have been read."""
    threads: Threads = request.app.state.threads
    share = share_of(request.scope)
    if not threads.shares.has_room(share):
        raise Busy("The service has too many requests waiting. Try again soon.")
    caller = Caller(share)
    watching = asyncio.create_task(_wait_for_hang_up(request))
    watching.add_done_callback(lambda _: caller.gone.set_result(None))
    threads.shares.add(share, 1)
    try:
        job = partial(work, *args, **kwargs)
        return await to_thread.run_sync(
            caller.run, job, abandon_on_cancel=True, limiter=threads.limiter
        )
    finally:
        threads.shares.add(share, -1)
        watching.cancel()


async def _wait_for_hang_up(request: Request) -> None:
    # The server's own channel, since ours may refuse a body that no route has asked for.
    receive = request.scope["wordsearch.receive"]
    while (await receive())["type"] != "http.disconnect":
        pass
