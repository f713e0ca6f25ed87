"""A slow or broken link between a page and the service, under the test's control."""

import re

LONGER_THAN_A_PAGE_WAITS = "01:00"


class Held:
    """Requests that hang until the test releases them. One that is never released is lost."""

    def __init__(self, page, request, *, times=1, reaches_service=False):
        """`request` is a method and a pattern for the address, as in "POST /guesses$".

        Only the first `times` are held, or all if it is None. With `reaches_service`, the service
        acts on each at once, and only its answer is held.
        """
        self._page = page
        self._method, pattern = request.split(" ", 1)
        self._left = times
        self._reaches_service = reaches_service
        self._waiting = []
        page.route(re.compile(pattern), self._hold)

    def _hold(self, route):
        if route.request.method != self._method or self._left == 0:
            route.fallback()
            return
        if self._left:
            self._left -= 1
        self._waiting.append((route, route.fetch() if self._reaches_service else None))

    def wait(self):
        """Returns once the page has made a request that is held."""
        for _ in range(1500):
            if self._waiting:
                return
            self._page.wait_for_timeout(20)
        raise AssertionError("The page never made the request.")

    def release(self):
        """Lets the held requests through, and all later ones."""
        for route, answer in self._take():
            if answer:
                route.fulfill(response=answer)
            else:
                route.fallback()

    def fail(self):
        """Ends the held requests as a dropped connection does, and lets later ones through."""
        for route, _ in self._take():
            route.abort("internetdisconnected")

    def time_out(self):
        """Moves the page's clock past its patience. Needs `page.clock.install()` before `goto`."""
        self._take()
        self._page.clock.fast_forward(LONGER_THAN_A_PAGE_WAITS)

    def _take(self):
        self.wait()
        waiting, self._waiting, self._left = self._waiting, [], 0
        return waiting


def settle(page):
    """Gives answers that were just released the time to arrive, before checking that they are
    ignored: it returns after a later request has gone to the service and back.
    """
    page.evaluate("async () => { await (await fetch('/healthz')).text(); }")
