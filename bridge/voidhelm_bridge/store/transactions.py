"""Transactions that nest, and that carry along what happens outside the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

from ..config.phrases import log
from .errors import explained

Action = Callable[[], object]


@dataclass
class _Waiting:
    for_commit: list[Action] = field(default_factory=list)
    for_rollback: list[Action] = field(default_factory=list)


class Transactions:
    def __init__(self, connection: Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self._open: list[_Waiting] = []

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when this returns, or none of it is. Raises `StoreError`.

        Inside another, it still succeeds or fails as a whole, but reaches the disk only with the outer one.
        """
        self._open.append(waiting := _Waiting())
        try:
            with explained(self.path), self._part() if self.connection.in_transaction else self._whole():
                yield
        except BaseException:
            for undo in reversed(waiting.for_rollback):
                undo()
            raise
        finally:
            self._open.pop()
        for undo in waiting.for_rollback:
            self.on_rollback(undo)
        for action in waiting.for_commit:
            self.after_commit(action)

    def after_commit(self, action: Action) -> None:
        """Run `action` once all that has been done so far is on the disk, and never if it is rolled back."""
        if self._open:
            self._open[-1].for_commit.append(action)
            return
        try:
            action()
        except Exception:
            # The commit stands, and other tables may be waiting behind this action.
            log.exception("Something went wrong after a commit. Nothing was lost.")

    def on_rollback(self, undo: Action) -> None:
        """Run `undo` if the open transaction, or any that it is part of, is rolled back."""
        if self._open:
            self._open[-1].for_rollback.append(undo)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        self.connection.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.commit()
        finally:
            if self.connection.in_transaction:
                self.connection.rollback()

    @contextmanager
    def _part(self) -> Iterator[None]:
        self.connection.execute("SAVEPOINT part")
        try:
            yield
            self.connection.execute("RELEASE part")
        except BaseException:
            if self.connection.in_transaction:
                self.connection.execute("ROLLBACK TO part")
                self.connection.execute("RELEASE part")
            raise

    def commit(self) -> None:
        self.connection.commit()
