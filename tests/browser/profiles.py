"""Lends each test browser profiles that an earlier one has warmed up.

Most of a page's cost is starting its process, then fetching and compiling its scripts. Chromium skips all
three when a profile returns to an origin that it still has open. So a `Host` keeps its port from test to
test, and each of its profiles keeps one idle page there. Every tab that a test uses is new.
"""

import socket
from collections import defaultdict
from contextlib import contextmanager

from tests.browser.standin.server import StandIn

CONTEXT_OPTIONS = {"viewport": {"width": 1440, "height": 900}, "ignore_https_errors": True}

# Playwright's fake clock belongs to the profile, and cannot be taken out again.
TIDY_UP = """() => {
    localStorage.clear();
    return String(setTimeout).includes("[native code]");
}"""

_idle_hosts = defaultdict(list)


def leave_unpainted(page):
    """Painting is a third of a page's cost. It is still laid out, and a click lands on what is on top."""
    page.add_init_script("""{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("body { opacity: 0 }");
        document.adoptedStyleSheets = [sheet];
    }""")


class Host:
    """A stand-in, and the browser profiles of the people who visit it."""

    def __init__(self, browser):
        self.browser = browser
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.foundry = None
        self._idle, self._lent = [], []
        browser.on("disconnected", lambda _: self.listener.close())

    def new_profile(self):
        """A browser context that has nothing stored, and that nobody else at this table is using."""
        if self._idle:
            context = self._idle.pop()
        else:
            context = self.browser.new_context(**CONTEXT_OPTIONS)
            context.new_page().goto(self.foundry.origin())
        self._lent.append(context)
        return context

    def take_back_profiles(self):
        while self._lent:
            context = self._lent.pop()
            idle_page, *tabs = context.pages
            for tab in tabs:
                tab.close()
            if idle_page.evaluate(TIDY_UP):
                self._idle.append(context)
            else:
                context.close()


@contextmanager
def hosting(browser, world, module, **options):
    """Gives a `Host` whose stand-in is serving this world."""
    # A profile caches the module's files, so it must never meet another module at the same address.
    idle = _idle_hosts[browser, str(module), bool(options.get("ssl"))]
    host = idle.pop() if idle else Host(browser)
    with StandIn(world, module, listener=host.listener, **options) as host.foundry:
        try:
            yield host
        finally:
            host.take_back_profiles()
    idle.append(host)
