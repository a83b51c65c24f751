"""The real hub and store, which can crash on either side of any commit or send."""

import shutil
from functools import cache
from itertools import count
from unittest.mock import patch

import msgpack

from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.hub.hub import Hub
from voidhelm_bridge.hub.tab import Tab
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.transaction import WorldTransaction
from voidhelm_bridge.state.world import Settings
from voidhelm_bridge.store import Store
from voidhelm_bridge.store.database import write_copy
from voidhelm_bridge.store.restoring import restore_from
from voidhelm_bridge.store.tokens import Home

from .journeys import lay_chart

WORLD, ORIGIN = "koronus", "http://localhost:30000"
COPY_ORIGIN = "http://localhost:30001"

rulebooks = cache(lambda: Rulebooks(()))


class Crash(BaseException):
    """Nothing in the server catches it, as nothing would catch a kill."""


class Server:
    def __init__(self, folder, chance, ruleset, charted):
        self.folder, self.chance, self.charted = folder, chance, charted
        self.seeds, self.now = [], 0.0
        self._ids = count()
        self.told_the_copy = set()
        self._start()
        with self.store.transaction():
            self.token = self.store.tokens.issue(WORLD, ORIGIN, "Gamemaster")
            copy = Home(f"{WORLD}@{COPY_ORIGIN}", vouched=True)
            self._copys_token = self.store.tokens.issue(WORLD, COPY_ORIGIN, "Gamemaster", copy)
            settings = Settings(ruleset=ruleset, review_losses=chance.one_in(4))
            if chance.one_in(2):
                settings.pace, settings.new_rulings = "key_rolls", True
            settings.approve_departures = charted and chance.one_in(3)
            self.store.documents(WORLD).put(settings)
            if charted:
                lay_chart(self.world())
        self._let_the_copy_in()
        self._make_mortal()

    def _start(self):
        self.store = Store(self.folder)
        # The process crashes here and the machine does not, so waiting for the disk would prove nothing.
        self.store.connection.execute("PRAGMA synchronous = OFF")
        services = Services(self.store, rulebooks(), self._new_seed, lambda: f"voyage{next(self._ids)}")
        self.hub = Hub(services, lambda code: None, lambda: self.now)

    def world(self):
        return WorldTransaction(self.hub.services, WORLD, "")

    def _new_seed(self):
        self.seeds.append(f"{self.chance.below(2**50):016x}")
        return self.seeds[-1]

    def _make_mortal(self):
        commit = self.store.commit

        def mortal_commit():
            self.may_crash("before a commit", 150)
            commit()
            self.may_crash("after a commit", 150)

        self.store.commit = mortal_commit

    def may_crash(self, when, one_in):
        if self.chance.strikes(f"server crash {when}", one_in):
            raise Crash

    def _let_the_copy_in(self):
        """A copy of the world is always the first to connect."""
        tab = Tab(
            lambda data: self.told_the_copy.add(msgpack.unpackb(data)["type"]), lambda: None, COPY_ORIGIN
        )
        hello = {"type": "hello", "protocol": 1, "world": WORLD, "system": "", "user": ""}
        self.hub.receive(tab, msgpack.packb(hello | {"token": self._copys_token}))

    def back_up(self):
        write_copy(self.store.connection, self.folder / "backup")

    def restart(self, from_backup=False):
        self.store.close()
        if from_backup:
            with patch("time.time", lambda: 10**9 + self.now):
                restore_from(self.folder / "backup", self.folder)
        self._start()
        self._let_the_copy_in()
        self._make_mortal()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()
        shutil.rmtree(self.folder)
