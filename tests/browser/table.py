"""A gaming table for tests: the real server, the stand-in, and a browser context for each person."""

import json
import time
from contextlib import ExitStack
from importlib.resources import files

from playwright.sync_api import expect

from tests.browser.forked_server import ForkedServer
from tests.browser.profiles import hosting, leave_unpainted
from tests.browser.standin.worlds import sample_world
from tests.older_world import lay_older_world
from voidhelm_bridge.store import Store

MODULE = files("voidhelm_bridge") / "built_module"
SHIP = "Patient Ledger"
GM = "Gamemaster"

expect.set_options(timeout=15_000)


class Seat:
    """One person's tab."""

    def __init__(self, page):
        self.page = page
        self.cards = page.locator("#chat .voidhelm-card")
        self.chat = page.locator("#chat")
        self.dialog = page.locator(".voidhelm-form")
        self.window = page.locator(".voidhelm-voyage")
        self.fleet = page.locator("#voidhelm-fleet")
        self.connection = page.locator("#voidhelm-connection")
        self.badge = page.locator(".voidhelm-badge")
        self.notices = page.locator("#notifications")

    def ready(self):
        self.page.wait_for_function("window.standInReady")

    def reload(self):
        self.page.reload()
        self.ready()

    def connected(self):
        expect(self.badge).to_have_attribute("data-online", "true")

    def connect(self, address, code=""):
        self.connection.locator("[name=address]").fill(address)
        self.connection.locator("[name=code]").fill(code)
        self.connection.get_by_role("button", name="Connect").click()

    def tab(self, name):
        self.page.locator(f"#sidebar-tabs [data-tab={name.lower()}]").click()

    def open_sheet(self, name=SHIP):
        """As a click in the directory does. That takes three clicks, and each costs several frames."""
        self.page.evaluate("async (name) => void (await game.actors.getName(name).sheet.render(true))", name)
        if not self.chat.is_visible():
            self.tab("Chat")

    def navigate(self, name=SHIP):
        self.open_sheet(name)
        self.page.locator(".voidhelm-navigate").last.click()

    def open_fleet(self):
        self.page.locator("[data-tool=voidhelm]").click()
        expect(self.fleet).to_be_visible()

    def field(self, path):
        return self.dialog.locator(f'[name="{path}"]')

    def fill(self, fields):
        for path, value in fields.items():
            field = self.field(path)
            section = self.dialog.locator("details", has=self.page.locator(f'[name="{path}"]'))
            folded, is_list = field.evaluate(
                "it => [it.matches('details:not([open]) *'), it.matches('select')]"
            )
            if folded:
                section.locator("summary").click()
            if isinstance(value, bool):
                field.set_checked(value)
            elif is_list:
                field.select_option(value)
            else:
                field.fill(str(value))

    def submit(self, fields=None):
        self.fill(fields or {})
        self.dialog.locator("[type=submit]").click()
        expect(self.dialog).to_have_count(0)

    def press(self, label, within=None):
        (within or self.chat).get_by_role("button", name=label, exact=True).last.click()

    def decide(self, label):
        self.press(label, self.window)

    def close(self, window):
        window.locator("[data-action=close]").click()
        expect(window).to_have_count(0)

    def api(self, call, *arguments):
        return self.page.evaluate(
            f"(args) => game.modules.get('voidhelm').api.{call}(...args)", list(arguments)
        )

    def state(self):
        return self.api("state", self.api("voyages")[0]["voyage"])


class Table(ExitStack):
    """Only with `odds` does the Navigate dialog get its forecast. A screenshot needs `painted`.

    Only with `new_world` are the new rulings on, and the pace "Key rolls".
    """

    def __init__(
        self,
        browser,
        folder,
        world=None,
        seed=None,
        server=None,
        module=MODULE,
        odds=False,
        painted=True,
        new_world=False,
        **standin,
    ):
        super().__init__()
        self.world, self.painted = world or sample_world(), painted
        self.server = self.enter_context(server or ForkedServer(folder / "data", seed=seed, odds=odds))
        if not new_world:
            with Store(self.server.data_dir) as store:
                lay_older_world(store, self.world.id)
        self.foundry = self._open_foundry(browser, module, standin)
        self.errors, self.seats = [], []

    def _open_foundry(self, browser, module, options):
        self._host = self.enter_context(hosting(browser, self.world, module, **options))
        return self._host.foundry

    def _new_profile(self):
        return self._host.new_profile()

    def join(self, user, beside=None, token="", **url):
        """Log in: in a browser of their own, or in another tab of the one that `beside` is using."""
        context = beside.page.context if beside else self._new_profile()
        return self.join_in(context.new_page(), user, token, **url)

    def join_in(self, page, user, token="", **url):
        """The page starts with this table's server as its address, so it never dials someone's real one."""
        pairing = {"address": self.server.address, "token": token}
        everyone = {f"{self.world.id} {each.id}": pairing | {"token": ""} for each in self.world.users}
        pairings = json.dumps(everyone | {f"{self.world.id} {self.world.user(user).id}": pairing})
        page.add_init_script(f"if (location.host) localStorage['voidhelm.pairings'] ??= {pairings!r}")
        if not self.painted:
            leave_unpainted(page)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.goto(self.foundry.url(user, **url))
        seat = Seat(page)
        seat.ready()
        self.seats.append(seat)
        return seat

    def join_paired(self, user=GM, **url):
        """Log in with a browser that was paired on an earlier day."""
        with Store(self.server.data_dir) as store, store.transaction():
            token = store.tokens.issue(self.world.id, self.foundry.origin(), user)
        gm = self.join(user, token=token, **url)
        gm.connected()
        return gm

    def join_and_pair(self, user=GM, **url):
        """Log in, and type the pairing code as a GM does on the first day."""
        gm = self.join(user, **url)
        gm.badge.click()
        expect(gm.connection).to_contain_text("not paired")
        gm.connect(self.server.address, self.server.take_code())
        gm.connected()
        gm.close(gm.connection)
        return gm

    def stored(self, name, path):
        value = self.foundry.actor(name)["system"]
        for step in path.split("."):
            value = value[step]
        return value

    def tracks(self, name=SHIP):
        return tuple(
            self.stored(name, f"{path}.value") for path in ("hull.integrity", "crew.count", "crew.morale")
        )

    def until(self, read, expected, seconds=15):
        deadline = time.monotonic() + seconds
        while (found := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        assert found == expected, f"Waited for {expected!r}, and found {found!r}"

    def cards(self):
        return [
            message["flags"]["voidhelm"]["card"] for message in self.foundry.messages() if message["flags"]
        ]

    def events(self, kind=None):
        lines = (line for card in self.cards() for line in card["lines"])
        return [line["event"] for line in lines if kind in (None, line["event"]["kind"])]

    def assert_no_faults(self):
        assert not self.errors
        for seat in self.seats:
            assert seat.page.is_closed() or not seat.page.evaluate("window.unknownApis")
        assert "Traceback" not in "".join(self.server.output)
