"""Each limit in docs/limits.md that has no nearer home, under a cap on time and memory."""

import asyncio
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgpack
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.bridge.tabs import Foundry, GmTab
from tests.bridge.terminal_user import EXAMPLES, edited, voidhelm
from voidhelm_bridge.config import files
from voidhelm_bridge.hub import pairing, rate_limit
from voidhelm_bridge.protocol import frames
from voidhelm_bridge.server import sockets as serving
from voidhelm_rules import dice, plan, ruleset
from voidhelm_rules.forecast import survey

MOST_SECONDS = 60
MOST_MEMORY = 300_000_000
ORIGIN = "http://localhost:30000"
MANUAL = Path(__file__).parents[3] / "docs" / "limits.md"

# One process refuses them all, since starting it takes far longer than any refusal.
REFUSE_EACH = """
import sys
from tests.bridge.terminal_user import voidhelm
for path in sys.argv[1:]:
    ran = voidhelm(*(("verify", path) if path.endswith(".json") else ("play", path, "--auto")))
    print(ran.status, ascii(ran.err[:400]))
"""
HOSTILE = {
    "large.toml": ("#" * 20_000_000, "larger than the limit of 256 KiB"),
    "lists.toml": ("a = " + "[" * 100_000, "nested too deeply"),
    "tables.toml": ("a = " + "{a = " * 40_000, "nested too deeply"),
    "dots.toml": ("a." * 100_000 + "a = 1", "nested too deeply"),
    "inline-dots.toml": ("a = {" + "a." * 100_000 + "a = 1}", "nested too deeply"),
    "quoted-dots.toml": ('"=".' * 60_000 + "a = 1", "nested too deeply"),
    "digits.toml": ("a = " + "9" * 200_000, "not valid TOML"),
    "large.json": (" " * (files.LARGEST_JSON + 1), "larger than the limit of 32,768 KiB"),
    "deep.json": ("[" * 1_000_000, "nested too deeply"),
    "values.json": ('{"log": [' + "[]," * 9_000_000 + "[]]}", "more than the limit of 2,000,000 values"),
    "mistakes.json": ('{"log": [' + "0," * 1_500_000 + "0]}", "log.0"),
}


def test_hostile_files_are_refused_within_a_cap_on_time_and_memory(tmp_path):
    for name, (content, _) in HOSTILE.items():
        (tmp_path / name).write_text(content)
    command = [sys.executable, "-c", REFUSE_EACH, *(tmp_path / name for name in HOSTILE)]
    deadline = time.monotonic() + MOST_SECONDS
    with psutil.Popen(command, cwd=MANUAL.parents[1], stdout=subprocess.PIPE, text=True) as child:
        try:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    assert child.memory_info().rss < MOST_MEMORY
                assert time.monotonic() < deadline
                time.sleep(0.01)
        finally:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        lines = child.stdout.read().splitlines()
    for line, (name, (_, cause)) in zip(lines, HOSTILE.items(), strict=True):
        assert line.startswith("2 ") and name in line and cause in line


@pytest.mark.parametrize(
    ("example", "old", "new", "message"),
    [
        ("prepared", '"1d10+2"', '"101d10"', "ship.weapons.0.damage: “101d10” should have 1 to 100 dice"),
        ("prepared", '"within"', '"across"\ncrossed = 21', "route.crossed: should be at most 20, not 21"),
        ("prepared", "hull = 35", "hull = 0x" + "f" * 9000, "ship.hull: should be at most 1000"),
        ("prepared", '"Patient Ledger"', "0x" + "f" * 9000, "a number of thousands of digits"),
        ("prepared", '"good"', f'"{"x" * 121}"', "route.charts: is longer than 120 characters"),
        ("prepared", '"Warp Sextant",', '"Hold",' * 200, "ship.components: has more than 200 entries"),
        ("prepared", "[route]", '[[officers]]\nname = "A"\n' * 60 + "[route]", "officers: has more than 60"),
        ("black-crusade", "base_days = 20", "base_days = 3651", "route.base_days: should be at most 3650"),
        ("star-wars", "base_hours = 16", "base_hours = 1e9", "route.base_hours: should be at most 10000,"),
        ("star-wars", "base_hours = 16", "base_hours = inf", "route.base_hours: should be"),
        ("star-wars", '"4D+2"', '"31D"', "astrogation: “31D” should have 1 to 30 dice"),
    ],
    ids=range(11),
)
def test_a_value_past_its_limit_is_named(tmp_path, example, old, new, message):
    ran = voidhelm("play", edited(tmp_path, example, (old, new)), "--auto")
    assert ran.status == 2
    assert message in ran.err


def test_a_forecast_past_the_limit_is_refused_before_it_starts():
    ran = voidhelm("forecast", EXAMPLES / "prepared.toml", "--runs", survey.MOST_RUNS + 1)
    assert (ran.status, "--runs" in ran.err) == (2, True)


@asynccontextmanager
async def listening(server):
    """The real server inside the test's own loop, where its limits can be turned down."""
    port = asyncio.get_running_loop().create_future()
    running = asyncio.create_task(serving.Server(server.hub).run("127.0.0.1", 0, None, port.set_result))
    try:
        async with asyncio.timeout(MOST_SECONDS):
            address = f"ws://127.0.0.1:{await port}"
            yield lambda **options: connect(address, origin=ORIGIN, proxy=None, close_timeout=0, **options)
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


async def greet(socket, token):
    await socket.send(msgpack.packb(Foundry().hello(token=token)))
    return msgpack.unpackb(await socket.recv())["type"]


async def test_a_connection_past_the_limit_is_told_so(server, gm, monkeypatch):
    monkeypatch.setattr(serving, "MOST_CONNECTIONS", 2)
    async with listening(server) as dial, dial() as first, dial() as second:
        assert [await greet(socket, gm.token) for socket in (first, second)] == ["welcome"] * 2
        with pytest.raises(InvalidStatus) as refused:
            await dial()
    response = refused.value.response
    assert (response.status_code, response.body) == (503, b"Voidhelm has too many connections.\n")


async def test_a_connection_that_says_nothing_is_closed(server, monkeypatch):
    async with listening(server) as dial, dial():
        monkeypatch.setattr(serving, "HELLO_SECONDS", 0.05)
        async with dial() as silent:
            with pytest.raises(ConnectionClosed):
                await silent.recv()


async def test_a_writer_that_has_stopped_reading_makes_way_for_the_next(server, gm, monkeypatch):
    monkeypatch.setattr(serving, "MOST_BYTES_UNSENT", 100_000)
    gm.leave()
    async with listening(server) as dial, dial() as asleep:
        await greet(asleep, gm.token)
        asleep.transport.pause_reading()
        (writer,) = server.hub.worlds["koronus"].tabs
        second = GmTab(server, Foundry(), token=gm.token)
        for _ in range(100):
            writer.send(bytes(500_000))
            await asyncio.sleep(0.001)
        assert second.frames[-1]["writer"]


async def test_a_fault_between_clicks_does_not_stop_the_server(server, gm, monkeypatch):
    faulted = asyncio.Event()

    def fault():
        faulted.set()
        raise TypeError

    monkeypatch.setattr(serving, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(server.hub, "tick", fault)
    async with listening(server) as dial:
        await faulted.wait()
        async with dial() as socket:
            assert await greet(socket, gm.token) == "welcome"


@pytest.mark.parametrize(
    ("row", "limit"),
    [
        ("Size of a voyage or house rules file", files.LARGEST_TOML // 1024),
        ("Size of a JSON file", files.LARGEST_JSON // files.MIB),
        ("Values in a JSON file", files.MOST_JSON_VALUES),
        ("Parts of a dotted key", files.DEEPEST_KEY),
        ("Dice in a roll", dice.MOST_DICE),
        ("Faces of a die", dice.MOST_FACES),
        ("Officers", plan.MOST_OFFICERS),
        ("Steps of a voyage", ruleset.MOST_BEATS),
        ("Runs of a forecast", survey.MOST_RUNS),
        ("Size of a frame", frames.LARGEST_FRAME // files.MIB),
        ("Values in a frame", frames.MOST_VALUES),
        ("Entries in one list or map", frames.LONGEST_CONTAINER),
        ("Requests from a user", rate_limit.MOST_FROM_A_USER),
        ("Requests through a tab", rate_limit.MOST_FROM_A_TAB),
        ("Connections", serving.MOST_CONNECTIONS),
        ("Data waiting for a tab", serving.MOST_BYTES_UNSENT // files.MIB),
        ("Unpaired connections", serving.MOST_UNPAIRED),
        ("Data from an unpaired connection", serving.MOST_BYTES_UNPAIRED // 1024),
        ("Wait for a hello", serving.HELLO_SECONDS),
        ("Life of a pairing code", pairing.LIFETIME_SECONDS // 60),
        ("Wrong codes", pairing.GUESSES_A_MINUTE),
    ],
)
def test_the_manual_states_the_limit_once(row, limit):
    assert MANUAL.read_text(encoding="utf-8").count(f"| {row} | {limit:,} ") == 1
