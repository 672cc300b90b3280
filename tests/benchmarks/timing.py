"""Timing two things against each other."""

from time import perf_counter


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def compare(name, ours, baseline, limit, rounds):
    """The best of several rounds of each. They take turns, so that both meet the same machine."""
    times = [(timed(ours), timed(baseline)) for _ in range(rounds)]
    mine, theirs = (min(column) for column in zip(*times, strict=True))
    figure = f"{mine / theirs:.2f}x ({1000 * mine:,.1f} ms against {1000 * theirs:,.1f} ms)"
    return name, figure, f"at most {limit}x", mine / theirs <= limit
