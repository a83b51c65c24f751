"""What every world shares."""

import secrets
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field

from cachetools import LRUCache

from voidhelm_rules.places import Chart

from ..config.rulesets import Rulebooks
from ..store import Store
from .ledger import Ledger
from .memory import Memory
from .story import Heard
from .voyage import StoredVoyage

VOYAGES_IN_MEMORY = 256
LEDGERS_IN_MEMORY = 4096
CHARTS_IN_MEMORY = 32


@dataclass
class Services:
    store: Store
    rulebooks: Rulebooks
    new_seed: Callable[[], str] = lambda: secrets.token_hex(16)
    new_id: Callable[[], str] = lambda: secrets.token_hex(6)
    voyages: Memory[StoredVoyage] = field(default_factory=lambda: LRUCache(VOYAGES_IN_MEMORY))
    ledgers: Memory[Ledger] = field(default_factory=lambda: LRUCache(LEDGERS_IN_MEMORY))
    heard: Memory[Heard] = field(default_factory=lambda: LRUCache(VOYAGES_IN_MEMORY))
    charts: MutableMapping[str, Chart] = field(default_factory=lambda: LRUCache(CHARTS_IN_MEMORY))
