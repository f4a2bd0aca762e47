"""The scripts `tilestar` and `pdbgen`."""

import signal
import sys

from tilestar import _native


def _arguments(name: str) -> list[str]:
    # Python's own handler would only note a Ctrl-C, for when the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return [name, *sys.argv[1:]]


def tilestar() -> int:
    return _native.run_tilestar(_arguments("tilestar"))


def pdbgen() -> int:
    return _native.run_pdbgen(_arguments("pdbgen"))
