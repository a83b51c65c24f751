"""The real hub and store, which can crash on either side of any commit or send."""

import shutil
from functools import cache
from itertools import count

from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.hub.hub import Hub
from voidhelm_bridge.state.services import Services
from voidhelm_bridge.state.world import Settings
from voidhelm_bridge.store import Store

WORLD, ORIGIN = "koronus", "http://localhost:30000"

rulebooks = cache(lambda: Rulebooks(()))


class Crash(BaseException):
    """Nothing in the server catches it, as nothing would catch a kill."""


class Server:
    def __init__(self, folder, chance, ruleset):
        self.folder, self.chance = folder, chance
        self.seeds, self.now = [], 0.0
        self._ids = count()
        self._start()
        with self.store.transaction():
            self.token = self.store.tokens.issue(WORLD, ORIGIN, "Gamemaster")
            self.store.documents(WORLD).put(Settings(ruleset=ruleset, review_losses=chance.one_in(4)))
        self._make_mortal()

    def _start(self):
        self.store = Store(self.folder)
        # The process crashes here and the machine does not, so waiting for the disk would prove nothing.
        self.store.connection.execute("PRAGMA synchronous = OFF")
        services = Services(self.store, rulebooks(), self._new_seed, lambda: f"voyage{next(self._ids)}")
        self.hub = Hub(services, lambda code: None, lambda: self.now)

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

    def restart(self):
        self.store.close()
        self._start()
        self._make_mortal()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()
        shutil.rmtree(self.folder)
