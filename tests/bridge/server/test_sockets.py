import json
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import msgpack
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge.sockets import PATIENCE, SocketTab, dial, hear
from tests.bridge.tabs import BREAKERS_SEED, Foundry, refusal
from tests.bridge.terminal_user import voidhelm
from tests.server_process import ServerProcess
from voidhelm_bridge.protocol.frames import LARGEST_FRAME
from voidhelm_bridge.server.sockets import MOST_UNPAIRED

MB = 1_000_000


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "data", seed=BREAKERS_SEED) as running:
        with SocketTab(running, code=running.take_code()) as first:
            running.token = first.token
        yield running


@pytest.fixture
def tab(process):
    with SocketTab(process, token=process.token) as opened:
        yield opened


def held(process):
    return psutil.Process(process.process.pid).memory_info().rss


def test_it_listens_on_this_computer_only(process):
    sockets = psutil.Process(process.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_health_says_that_it_is_running_and_no_more(process):
    with closing(HTTPConnection("127.0.0.1", process.port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/health")
        response = connection.getresponse()
        assert (response.status, json.load(response)) == (200, {"status": "ok", "server": "voidhelm"})


def test_a_port_in_use_is_named(process, tmp_path):
    ran = voidhelm("serve", "--port", process.port, "--data-dir", tmp_path)
    assert (ran.status, f"Port {process.port} is already in use" in ran.err) == (1, True)


def test_a_second_server_on_the_same_folder_is_turned_away_and_the_first_plays_on(process, tab):
    ran = voidhelm("serve", "--port", 0, "--data-dir", process.data_dir)
    assert (ran.status, "Another Voidhelm server is already using" in ran.err) == (1, True)
    tab.depart()
    tab.finish()
    assert tab.foundry.tracks() == (27, 92, 92)
    assert process.token not in "".join(process.output)


@pytest.mark.parametrize("origin", ["http://localhost:30001", None])
def test_a_page_from_another_origin_gets_nothing_with_a_stolen_token(process, origin):
    with dial(process, origin) as page:
        page.send(msgpack.packb(Foundry().hello(token=process.token)))
        assert hear(page) == {"type": "denied", "reason": "unpaired"}
        with pytest.raises(ConnectionClosed):
            hear(page)


def test_a_frame_past_the_limit_closes_only_its_own_connection(process, tab):
    with SocketTab(process, token=process.token) as greedy:
        within = greedy.foundry.request({"do": "look"}) | {"cargo": bytes(LARGEST_FRAME - 10_000)}
        greedy.send(within)
        assert refusal(greedy.replies[within["id"]]) is None
        with pytest.raises(ConnectionClosed):
            greedy.send(within | {"cargo": bytes(LARGEST_FRAME)})
    assert refusal(tab.ask({"do": "look"})) is None


def test_unpaired_connections_cannot_make_the_server_hold_their_frames(process, tab):
    before = held(process)
    unfinished = b"\x82\xff" + LARGEST_FRAME.to_bytes(8) + bytes(LARGEST_FRAME - 100)
    with ExitStack() as open_:
        for _ in range(20):
            page = open_.enter_context(dial(process, close_timeout=0))
            with suppress(OSError):
                page.socket.sendall(unfinished)
        assert refusal(tab.ask({"do": "look"})) is None
        assert held(process) - before < 20 * MB


def test_idle_connections_are_cut_off_and_do_not_keep_a_gm_out(process, tab):
    before = held(process)
    with ExitStack() as open_:
        idle = []
        for _ in range(MOST_UNPAIRED + 20):
            idle.append(open_.enter_context(socket.create_connection(("127.0.0.1", process.port), PATIENCE)))
            idle[-1].sendall(b"GET / HTTP/1.1\r\n" + (b"Cookie: " + b"a" * 7000 + b"\r\n") * 4)
        with SocketTab(process, token=process.token) as late:
            assert refusal(late.ask({"do": "look"})) is None
        assert held(process) - before < 40 * MB
        assert len(psutil.Process(process.process.pid).net_connections()) <= MOST_UNPAIRED + 3
    assert refusal(tab.ask({"do": "look"})) is None
