"""Keeps what every click uses in memory between clicks, and never lets it run ahead of the database."""

from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Generic, TypeVar

from ..store.transactions import Transactions

Held = TypeVar("Held")
Memory = MutableMapping[tuple[str, str], Held]
"""Objects by their world and id."""


class Loans(Generic[Held]):
    """Lends one world's objects to one transaction. A rollback forgets all that were lent."""

    def __init__(self, memory: Memory[Held], store: Transactions, world: str) -> None:
        self._memory = memory
        self._store = store
        self._world = world
        self._lent: dict[str, Held] = {}

    def take(self, key: str, load: Callable[[], Held]) -> Held:
        """The same object each time, even if it has since been pushed out of memory."""
        if key not in self._lent:
            place = (self._world, key)
            try:
                self._lent[key] = self._memory[place]
            except KeyError:
                self._lent[key] = self._memory[place] = load()
            self._store.on_rollback(partial(self._memory.pop, place, None))
        return self._lent[key]
