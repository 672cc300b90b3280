"""A stopwatch."""

from time import monotonic


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    def start(self) -> None:
        if self._since is None:
            self._since = monotonic()

    def stop(self) -> None:
        self._banked, self._since = self.seconds(), None

    def is_running(self) -> bool:
        return self._since is not None

    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else monotonic() - self._since)
