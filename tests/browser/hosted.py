"""A table whose Foundry and server seem to the browser to be somewhere other than this computer.

Every server is on loopback. Chromium is told which names lead there, and which ports to treat as a
public host or as the local network. It reads those only at its start, so each such table launches its own.
"""

from tests.browser.chromium import launch
from tests.browser.profiles import CONTEXT_OPTIONS
from tests.browser.standin.server import StandIn
from tests.browser.table import Table


class HostedTable(Table):
    """Each address space is "loopback", "local" or "public"."""

    def __init__(self, playwright, folder, foundry_space="public", server_space="loopback", **options):
        super().__init__(None, folder, painted=False, **options)
        spaces = f"127.0.0.1:{self.foundry.port}={foundry_space},127.0.0.1:{self.server.port}={server_space}"
        flags = [
            "--host-resolver-rules=MAP *.test 127.0.0.1,MAP *.local 127.0.0.1",
            f"--ip-address-space-overrides={spaces}",
        ]
        self._browser = self.enter_context(launch(playwright, args=flags))

    def _open_foundry(self, _browser, module, options):
        return self.enter_context(StandIn(self.world, module, **options))

    def _new_profile(self):
        return self._browser.new_context(**CONTEXT_OPTIONS)
