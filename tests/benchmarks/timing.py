"""Timing two things against each other."""

import resource
from time import process_time


def processor_time():
    """Ours and that of finished child processes. Other work on the machine does not add to it."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def timed(work):
    start = processor_time()
    work()
    return processor_time() - start


def compare(name, ours, baseline, limit, rounds):
    """The best of several rounds of each. They take turns, so that both meet the same machine."""
    times = [(timed(ours), timed(baseline)) for _ in range(rounds)]
    mine, theirs = (min(column) for column in zip(*times, strict=True))
    figure = f"{mine / theirs:.2f}x ({1000 * mine:,.1f} ms against {1000 * theirs:,.1f} ms)"
    return name, figure, f"at most {limit}x", mine / theirs <= limit
