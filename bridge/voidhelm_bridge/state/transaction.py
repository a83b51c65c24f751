"""One transaction on one world: what it has touched, and what to send once it is committed."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from voidhelm_rules.errors import Refusal
from voidhelm_rules.plan import Plan

from ..config.phrases import explanation, log
from ..config.rulesets import Rulebooks
from ..protocol.frames import pack
from ..protocol.outbound import Chore, Task
from ..store import Store
from ..store.documents import Document
from ..store.outbox import Owed
from .ledger import Ledger
from .voyage import StoredVoyage
from .world import Settings

PASSAGES_IN_MEMORY = 256
LEDGERS_IN_MEMORY = 4096

Kind = TypeVar("Kind", bound=Document)


class OddsWanted(NamedTuple):
    """A plan whose odds should follow the reply, and whether players may see them."""

    plan: Plan
    public: bool


@dataclass
class Services:
    """What every world shares."""

    store: Store
    rulebooks: Rulebooks
    new_seed: Callable[[], str] = lambda: secrets.token_hex(16)
    new_id: Callable[[], str] = lambda: secrets.token_hex(6)
    passages: OrderedDict[str, StoredVoyage] = field(default_factory=OrderedDict)
    ledgers: dict[tuple[str, str], Ledger] = field(default_factory=dict)

    def forget_all(self) -> None:
        """Read everything from the store afresh."""
        self.passages.clear()
        self.ledgers.clear()
        self.store.outbox.ticked_off.clear()


class WorldTransaction:
    def __init__(self, services: Services, world: str, system: str) -> None:
        self.services = services
        self.store = services.store
        self.world = world
        self.system = system
        self.loaded: set[str] = set()
        self.changed: dict[str, StoredVoyage] = {}
        self.chores: list[Owed] = []
        self.ledgers: dict[str, Ledger] = {}
        self.forecast: OddsWanted | None = None
        self.ship_types_changed = False

    def passage(self, voyage: str) -> StoredVoyage:
        passages = self.services.passages
        passage = passages.get(voyage) or StoredVoyage.load(self.store.voyages, voyage)
        if passage.world != self.world:
            raise Refusal("no_such_voyage")
        self.hold(passage)
        return passage

    def open_passages(self) -> Iterator[StoredVoyage]:
        """The voyages with something left to settle. One that cannot be opened holds up no other."""
        for summary in self.store.voyages.open_in(self.world):
            try:
                yield self.passage(summary.id)
            except Refusal as refusal:
                log.error("Voyage %s cannot be opened. %s", summary.id, explanation(refusal))

    def hold(self, passage: StoredVoyage) -> None:
        passages = self.services.passages
        passages[passage.id] = passage
        passages.move_to_end(passage.id)
        self.loaded.add(passage.id)
        if len(passages) > PASSAGES_IN_MEMORY:
            passages.popitem(last=False)

    def touch(self, passage: StoredVoyage) -> None:
        """Have the passage stored, and its windows and changed cards brought up to date."""
        self.changed[passage.id] = passage

    def forget(self) -> None:
        """After a rollback, what is in memory may be ahead of what is stored."""
        for voyage in self.loaded:
            self.services.passages.pop(voyage, None)
        for actor in self.ledgers:
            self.services.ledgers.pop((self.world, actor), None)

    def get(self, model: type[Kind], key: str = "") -> Kind | None:
        return self.store.documents.get(self.world, model, key)

    def every(self, model: type[Kind]) -> dict[str, Kind]:
        return self.store.documents.every(self.world, model)

    def put(self, document: Document, key: str = "") -> None:
        self.store.documents.put(self.world, document, key)

    def settings(self) -> Settings:
        return self.get(Settings) or Settings()

    def ledger(self, actor: str) -> Ledger:
        if actor not in self.ledgers:
            held, key = self.services.ledgers, (self.world, actor)
            if len(held) > LEDGERS_IN_MEMORY:
                held.clear()
            self.ledgers[actor] = held[key] = held.get(key) or self.get(Ledger, actor) or Ledger()
        return self.ledgers[actor]

    def post(self, chore: str, revision: int, about: str, task: Task) -> None:
        owed = Owed(
            chore, revision, f"{task.do} {about}", pack(Chore(id=chore, revision=revision, task=task))
        )
        self.store.outbox.put(self.world, owed)
        self.chores.append(owed)
