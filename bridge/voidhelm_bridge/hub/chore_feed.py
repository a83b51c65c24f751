"""Hands a world's chores to its writer, no faster than the writer does them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..store.outbox import Outbox, Owed

MOST_BYTES_AHEAD = 2 * 1024 * 1024


@dataclass
class _Sent:
    revision: int
    size: int
    task: str
    overdue: bool = False


class ChoreFeed:
    """It sends at once, so call it only with what has been committed."""

    def __init__(self, outbox: Outbox, world: str, send: Callable[[bytes], None]) -> None:
        self._outbox = outbox
        self._world = world
        self._send = send
        self._unanswered: dict[str, _Sent] = {}
        self._holding_back = False

    def awaits(self, task: str) -> bool:
        """Whether the writer may still have such a chore to do."""
        return self._holding_back or any(sent.task == task for sent in self._unanswered.values())

    def offer(self, chores: Iterable[Owed]) -> None:
        """Send these new chores, unless older ones are waiting for room."""
        for chore in chores:
            self._holding_back = self._holding_back or self._bytes_ahead() >= MOST_BYTES_AHEAD
            if not self._holding_back:
                self._unanswered[chore.id] = _Sent(chore.revision, len(chore.frame), chore.task)
                self._send(chore.frame)

    def tick_off(self, chore: str, revision: int) -> bool:
        """Take the acknowledgement of a card, which needs no transaction. False if it is something else."""
        sent = self._unanswered.get(chore)
        if not sent or (sent.task, sent.revision) != ("card", revision) or self._holding_back:
            return False
        self._outbox.tick_off(self._world, chore, revision)
        self.answered(chore, revision)
        return True

    def answered(self, chore: str, revision: int) -> None:
        if chore in self._unanswered and self._unanswered[chore].revision <= revision:
            del self._unanswered[chore]
        if self._holding_back and self._bytes_ahead() <= MOST_BYTES_AHEAD // 2:
            self.refill()

    def refill(self) -> None:
        """Send what the outbox holds and the writer lacks, the oldest first, for as long as there is room."""
        owed = self._outbox.revisions(self._world)
        self._unanswered = {
            key: sent for key, sent in self._unanswered.items() if owed.get(key) == sent.revision
        }
        self._holding_back = False
        for key in owed:
            if key not in self._unanswered and not self._holding_back:
                self.offer(self._outbox.owed(self._world, key))

    def tick(self) -> None:
        """Send again whatever has gone unanswered since before the last tick."""
        if not (self._unanswered or self._holding_back):
            return
        late = {key for key, sent in self._unanswered.items() if sent.overdue}
        self._unanswered = {key: sent for key, sent in self._unanswered.items() if key not in late}
        self.refill()
        for sent in self._unanswered.values():
            sent.overdue = True

    def _bytes_ahead(self) -> int:
        return sum(sent.size for sent in self._unanswered.values())
