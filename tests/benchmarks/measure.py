"""Timing, and printing figures beside their goals."""

import time

missed = []


def race(contenders, rounds=7):
    """The best time in seconds and the last result of each named function.

    They take turns, so that a busy moment on the machine hits them alike.
    """
    seconds = dict.fromkeys(contenders, float("inf"))
    results = {}
    for _ in range(rounds):
        for name, function in contenders.items():
            started = time.perf_counter()
            results[name] = function()
            seconds[name] = min(seconds[name], time.perf_counter() - started)
    return seconds, results


def figure(name, value, unit="", verdict=""):
    print(f"{name:<68}{value:>12,.2f} {unit:<6}{verdict}", flush=True)


def goal(name, value, unit="", *, at_least=None, at_most=None):
    met = value >= at_least if at_most is None else value <= at_most
    wanted = f"at least {at_least:,}" if at_most is None else f"at most {at_most:,}"
    figure(name, value, unit, f"{'met' if met else 'MISSED'}: {wanted}")
    if not met:
        missed.append(name)
