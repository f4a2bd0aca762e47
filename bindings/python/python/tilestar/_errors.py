"""The exceptions that may name one of many boards."""

from typing import Any


class _AboutRow(Exception):
    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row


class RowError(_AboutRow, ValueError):
    """One of many boards is bad. `row` is its index."""


class UnprovedError(_AboutRow, RuntimeError):
    """Time ran out before a proof. `row` is the board's index, if it is one of many given.

    `partial` has the rows before it.
    """

    partial: Any
