"""Gathering the rows of a batch as they are finished, and showing how far it has come."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Generic, TypeAlias, TypeVar

from tilestar._errors import UnprovedError

Progress: TypeAlias = bool | Callable[[int, int], object]

_Result = TypeVar("_Result")


class Collector(Generic[_Result]):
    """The context of one native call, which appends to `chunks` and calls `advance`."""

    def __init__(
        self, total: int, progress: Progress, convert: Callable[[list[bytes]], _Result]
    ) -> None:
        if not isinstance(progress, bool) and not callable(progress):
            raise TypeError(f"progress: expected True, False or a function, not {progress!r}")
        self.chunks: list[bytes] = []
        self._total, self._done, self._convert = total, 0, convert
        self._bars = ExitStack()
        self._tell = self._bar() if progress is True else progress

    def advance(self, done: int) -> None:
        if done > self._done and callable(self._tell):
            self._done = done
            self._tell(done, self._total)

    def result(self) -> _Result:
        return self._convert(self.chunks)

    def __enter__(self) -> "Collector[_Result]":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._bars.close()
        if isinstance(error, KeyboardInterrupt | UnprovedError):
            vars(error)["partial"] = self.result()

    def _bar(self) -> Callable[[int, int], object]:
        try:
            from tqdm.auto import tqdm
        except ImportError:
            self._bars.callback(print, file=sys.stderr)
            return _plain_bar
        bar = self._bars.enter_context(tqdm(total=self._total, unit="board"))
        return lambda done, _: bar.update(done - bar.n)


def _plain_bar(done: int, total: int) -> None:
    filled = "#" * (30 * done // total)
    print(f"\r[{filled:30}] {done}/{total} boards", end="", file=sys.stderr, flush=True)
