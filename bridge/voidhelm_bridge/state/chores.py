"""What one world's Foundry has yet to do."""

from hashlib import sha256

from ..protocol.frames import pack
from ..protocol.outbound import Chore, Task
from ..store.outbox import Outbox, Owed


def document_id(*parts: object) -> str:
    """A Foundry document id, which is always the same for the same parts."""
    return sha256(":".join(map(str, parts)).encode()).hexdigest()[:16]


class Chores:
    """`posted` are those that this transaction has added, to send once it is committed."""

    def __init__(self, outbox: Outbox, world: str) -> None:
        self._outbox = outbox
        self._world = world
        self.posted: list[Owed] = []

    def post(self, chore: str, revision: int, about: str, task: Task) -> None:
        """`about` is the actor or the voyage that it concerns."""
        frame = pack(Chore(id=chore, revision=revision, task=task))
        self.posted.append(owed := Owed(chore, revision, f"{task.do} {about}", frame))
        self._outbox.put(self._world, owed)

    def find(self, chore: str) -> tuple[int, str, str] | None:
        """Its revision, its kind of task, and what it is about, if it is still owed."""
        if not (owed := self._outbox.find(self._world, chore)):
            return None
        task, _, about = owed[1].partition(" ")
        return owed[0], task, about

    def remove(self, chore: str) -> None:
        self._outbox.remove(self._world, chore)

    def discard_damaged(self) -> dict[str, str]:
        return self._outbox.discard_damaged(self._world)

    def tick_off(self, chore: str, revision: int) -> None:
        """Remove one that is harmless to repeat, without waiting for the disk."""
        self._outbox.tick_off(self._world, chore, revision)
