"""Whether the GM's tab connects from each kind of page, and what it says when it cannot."""

import asyncio
import json
import shutil
import socket
import ssl
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPSConnection

import pytest
import trustme
from playwright.sync_api import expect
from websockets.sync.server import serve

from tests.browser.forked_server import ForkedServer
from tests.browser.hosted import HostedTable
from tests.browser.table import GM, MODULE
from voidhelm_bridge.protocol import OLDEST_PROTOCOL, PROTOCOL


class Certificate:
    def __init__(self, folder):
        authority = trustme.CA()
        issued = authority.issue_cert("127.0.0.1", "foundry.test", "helm.test")
        self.serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        issued.configure_cert(self.serving)
        self.trusting = ssl.create_default_context()
        authority.configure_trust(self.trusting)
        issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
        issued.private_key_pem.write_to_path(folder / "key.pem")
        self.arguments = ("--cert", folder / "cert.pem", "--key", folder / "key.pem")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return Certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def hosted(playwright, certificate, tmp_path):
    """Logs the GM in to a Foundry at `page`, with Voidhelm in the address space `server`."""
    with ExitStack() as stack:
        tables = []

        def log_in(page, space="public", server="loopback", tls=False):
            scheme, host = page.split("://")
            table = HostedTable(
                playwright,
                tmp_path,
                foundry_space=space,
                server_space=server,
                server=ForkedServer(tmp_path / "data", *(certificate.arguments if tls else ())),
                ssl=certificate.serving if scheme == "https" else None,
            )
            tables.append(stack.enter_context(table))
            return table, table.join(GM, host=host)

        yield log_in
        for table in tables:
            table.assert_no_faults()


@contextmanager
def reverse_proxy(tls, upstream, path, upgrades=True):
    """Ends TLS, and passes what is under `path` to the port `upstream`. Gives its own port."""

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        with suppress(OSError, EOFError, asyncio.CancelledError):
            request, *headers = (await reader.readuntil(b"\r\n\r\n")).strip().split(b"\r\n")
            if request.split()[1].startswith(path.encode()):
                passed = [line for line in headers if upgrades or not line.lower().startswith(b"upgrade:")]
                answers, onward = await asyncio.open_connection("127.0.0.1", upstream)
                onward.write(b"\r\n".join([request, *passed, b"X-Forwarded-Proto: https", b"", b""]))
                await asyncio.gather(copy(reader, onward), copy(answers, writer))
            else:
                writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async def run():
        server = await asyncio.start_server(relay, sock=listener, ssl=tls)
        await asyncio.to_thread(stop.wait)
        server.close()

    listener, stop = socket.create_server(("127.0.0.1", 0)), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        stop.set()
        thread.join()


def shows(gm, state, *words):
    notice = gm.connection.locator("[data-state]")
    expect(notice).to_have_attribute("data-state", state, timeout=30_000)
    for each in words:
        expect(notice).to_contain_text(each)
    online = state in ("connected", "older_module", "older_server")
    expect(gm.badge).to_contain_text("Voidhelm connected" if online else "Voidhelm not connected")


def pair(table, gm, address):
    gm.connect(address, table.server.take_code())
    shows(gm, "connected")
    assert gm.api("voyages") == []


def allow_local_network(table, gm):
    gm.page.context.grant_permissions(["local-network-access"], origin=table.foundry.origin("foundry.test"))


def manifest_over_tls(certificate, port, path):
    connection = HTTPSConnection("127.0.0.1", port, context=certificate.trusting, timeout=15)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return json.load(response)


@pytest.mark.parametrize(
    ("host", "space"), [("localhost", "loopback"), ("127.0.0.1", "loopback"), ("helm.local", "local")]
)
def test_a_public_https_page_reaches_a_local_server_once_it_is_allowed_to(hosted, host, space):
    table, gm = hosted("https://foundry.test", server=space)
    gm.connect(f"ws://{host}:{table.server.port}", table.server.take_code())
    shows(gm, "permission", f"{host}:{table.server.port}", "allow local network access")
    allow_local_network(table, gm)
    shows(gm, "connected")
    table.server.kill()
    shows(gm, "not_running")


def test_a_public_https_page_cannot_use_ws_to_another_name(hosted):
    table, gm = hosted("https://foundry.test")
    allow_local_network(table, gm)
    gm.connect(f"ws://helm.test:{table.server.port}")
    shows(gm, "mixed_content", "mixed content", "ws://127.0.0.1")
    gm.reload()
    shows(gm, "mixed_content")
    pair(table, gm, table.server.address)


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_any_public_page_reaches_a_public_server_with_a_certificate(hosted, certificate, scheme):
    table, gm = hosted(f"{scheme}://foundry.test", server="public", tls=True)
    port = table.server.port
    assert table.server.address == f"wss://127.0.0.1:{port}"
    pair(table, gm, f"wss://helm.test:{port}")
    download = manifest_over_tls(certificate, port, "/module.json")["download"]
    assert download == f"https://127.0.0.1:{port}/voidhelm.zip"


@pytest.mark.parametrize(("host", "space"), [("localhost", "loopback"), ("helm.local", "local")])
def test_a_public_http_page_can_never_reach_a_local_server(hosted, host, space):
    table, gm = hosted("http://foundry.test", server=space)
    gm.connect(f"ws://{host}:{table.server.port}", table.server.take_code())
    shows(gm, "insecure_page", f"{host}:{table.server.port}", "Open Foundry over HTTPS")


@pytest.mark.parametrize(("host", "space"), [("localhost", "loopback"), ("helm.local", "local")])
def test_a_plain_page_on_the_local_network_reaches_a_local_server(hosted, host, space):
    table, gm = hosted("http://foundry.local", space="local", server=space)
    pair(table, gm, f"ws://{host}:{table.server.port}")
    table.server.kill()
    shows(gm, "not_running")


@pytest.mark.parametrize(
    ("target", "space"),
    [
        ("ws://localhost", "loopback"),
        ("ws://helm.local", "local"),
        ("ws://helm.test", "public"),
        ("wss://helm.test", "public"),
    ],
)
def test_a_page_on_localhost_reaches_every_server(hosted, target, space):
    table, gm = hosted("http://localhost", space="loopback", server=space, tls=target.startswith("wss"))
    pair(table, gm, f"{target}:{table.server.port}")


def test_foundry_under_a_route_prefix(lay_table):
    table = lay_table(route_prefix="games/koronus")
    gm = table.join_paired()
    gm.navigate()
    gm.submit({"route.destination": "accursed_demesne"})
    expect(gm.cards.first).to_be_visible()


def test_behind_a_reverse_proxy_under_a_path(lay_table, certificate):
    table = lay_table(ssl=certificate.serving)
    gm = table.join(GM)
    with reverse_proxy(certificate.serving, table.server.port, "/voidhelm/", upgrades=False) as port:
        gm.connect(f"wss://127.0.0.1:{port}/voidhelm/")
        shows(gm, "socket_blocked", "WebSocket upgrades")
    with reverse_proxy(certificate.serving, table.server.port, "/voidhelm/") as port:
        gm.connect(f"wss://127.0.0.1:{port}")
        shows(gm, "wrong_address")
        pair(table, gm, f"https://127.0.0.1:{port}/voidhelm/")
        download = manifest_over_tls(certificate, port, "/voidhelm/module.json")["download"]
        assert download == f"https://127.0.0.1:{port}/voidhelm/voidhelm.zip"


def test_a_certificate_that_the_browser_does_not_trust(lay_table, certificate, browser, tmp_path):
    table = lay_table(server=ForkedServer(tmp_path / "data", *certificate.arguments))
    trusting = table.join(GM)
    trusting.connect(table.server.address.replace("wss", "ws"))
    shows(trusting, "wrong_scheme", "Use wss://")
    with browser.new_page() as page:
        wary = table.join_in(page, GM)
        wary.connect(table.server.address)
        shows(wary, "certificate", f"open https://127.0.0.1:{table.server.port}")


def test_a_server_that_is_not_running_and_then_is(lay_table):
    table = lay_table()
    table.server.kill()
    gm = table.join(GM)
    gm.connect(table.server.address)
    shows(gm, "not_running", table.server.address, "Start Voidhelm")
    table.server.start()
    shows(gm, "unpaired", "Type the pairing code")
    pair(table, gm, table.server.address)


def test_each_kind_of_wrong_address(lay_table):
    table = lay_table()
    gm, port = table.join(GM), table.server.port
    gm.connect("my computer:port")
    shows(gm, "bad_address", "is not a server address")
    gm.connect(table.foundry.origin())
    shows(gm, "wrong_address", "It is not Foundry’s own")
    gm.connect(f"wss://127.0.0.1:{port}")
    shows(gm, "wrong_scheme")
    pair(table, gm, f" 127.0.0.1:{port} ")


def test_an_address_that_never_answers_is_explained_while_the_socket_still_waits(lay_table):
    table = lay_table()
    gm = table.join(GM)
    gm.page.clock.install()

    def a_second_later():
        gm.page.clock.fast_forward(1000)
        return gm.connection.locator("[data-state]").get_attribute("data-state")

    with socket.create_server(("127.0.0.1", 0)) as mute:
        gm.connect(f"127.0.0.1:{mute.getsockname()[1]}")
        started = gm.page.evaluate("Date.now()")
        table.until(a_second_later, "not_running")
        assert gm.page.evaluate("Date.now()") - started < 30_000
        shows(gm, "not_running", str(mute.getsockname()[1]))


def test_another_programs_socket_is_not_taken_for_voidhelm_and_gets_no_token(lay_table):
    table, heard = lay_table(), []

    def chatter(connection):
        heard.append(connection.recv())
        for frame in ("Hello", b"\xc1", b"\xc0"):
            connection.send(frame)
        heard.extend(connection)

    gm = table.join_paired()
    token = gm.page.evaluate("Object.values(game.settings.get('voidhelm', 'pairings'))[0].token")
    with serve(chatter, "127.0.0.1", 0) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        gm.badge.click()
        gm.connection.locator("[name=address]").fill(f"127.0.0.1:{other.socket.getsockname()[1]}")
        gm.press("Connect", gm.connection)
        shows(gm, "wrong_address")
        gm.page.close()
    assert heard and token.encode() not in b"".join(heard)


def test_a_wrong_code_and_then_the_right_one(lay_table):
    table = lay_table()
    gm = table.join(GM)
    gm.connect(table.server.address, "000-000")
    shows(gm, "wrong_code", "Type the last code shown")
    # The module tries again by itself, without the code, and the reason must outlast that.
    with gm.page.expect_websocket() as attempt:
        pass
    if not attempt.value.is_closed():
        attempt.value.wait_for_event("close")
    shows(gm, "wrong_code")
    gm.connect(table.server.address, table.server.take_code().lower().replace("-", " "))
    shows(gm, "connected")
    gm.reload()
    gm.connected()
    expect(gm.connection).to_have_count(0)


def test_too_many_wrong_codes(lay_table):
    table = lay_table()
    gm = table.join(GM)
    for state in ["wrong_code"] * 5 + ["slow_down"]:
        gm.connect(table.server.address, "000-000")
        shows(gm, state)


def module_with(folder, file, old, new):
    copy = shutil.copytree(MODULE, folder / "module")
    text = (copy / file).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (copy / file).write_text(text.replace(old, new), encoding="utf-8")
    return copy


@pytest.mark.parametrize(
    ("protocol", "state", "cure"),
    [
        (OLDEST_PROTOCOL - 1, "update_module", "offers to update the module"),
        (PROTOCOL + 1, "update_server", "Update Voidhelm"),
    ],
)
def test_versions_that_cannot_work_together(lay_table, tmp_path, protocol, state, cure):
    module = module_with(tmp_path, "voidhelm.js", f"PROTOCOL = {PROTOCOL};", f"PROTOCOL = {protocol};")
    table = lay_table(module=module)
    gm = table.join(GM)
    gm.connect(table.server.address, table.server.take_code())
    shows(gm, state, cure)


@pytest.mark.parametrize(("version", "state"), [("0.0.1", "older_module"), ("99.0.0", "older_server")])
def test_versions_that_differ_and_still_work(lay_table, tmp_path, version, state):
    ours = json.loads((MODULE / "module.json").read_bytes())["version"]
    table = lay_table(module=module_with(tmp_path, "module.json", f'"{ours}"', f'"{version}"'))
    gm = table.join(GM)
    gm.connect(table.server.address, table.server.take_code())
    shows(gm, state, version, ours)


def test_it_reconnects_by_itself_after_a_long_outage(lay_table):
    table = lay_table()
    gm = table.join_paired()
    gm.page.clock.install()
    attempts = []
    gm.page.on("websocket", lambda attempt: attempts.append(attempt))
    table.server.kill()
    expect(gm.badge).to_have_attribute("data-online", "false")

    def ten_minutes_later():
        gm.page.clock.fast_forward("10:00")
        return len(attempts) >= 15

    table.until(ten_minutes_later, True, seconds=60)
    table.server.start()
    gm.connected()


def test_a_tab_that_loses_foundry_says_so_and_comes_back_with_it(lay_table):
    table = lay_table()
    gm = table.join_paired()
    gm.badge.click()
    table.foundry.drop(GM, seconds=3600)
    shows(gm, "foundry_offline")
    gm.connect(table.server.address)
    shows(gm, "foundry_offline")
    table.foundry.drop(GM)
    shows(gm, "connected")


def test_the_settings_menu_opens_the_one_window_for_a_gm_only(lay_table):
    table = lay_table()
    gm, player = table.join(GM), table.join("Player")
    for seat in (gm, player):
        seat.tab("Settings")
        seat.page.get_by_role("button", name="Configure Settings").click()
        expect(seat.page.locator("#settings-config")).to_be_visible()
    menu = '[data-key="voidhelm.connection"]'
    expect(player.page.locator(f"{menu}, .voidhelm-badge")).to_have_count(0)
    gm.page.locator(menu).click()
    expect(gm.connection).to_have_count(1)
    gm.close(gm.connection)
    gm.page.locator(menu).click()
    pair(table, gm, table.server.address)
