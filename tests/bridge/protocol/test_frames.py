import tracemalloc
from contextlib import suppress
from copy import deepcopy

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.bridge.tabs import GM, ROUTE, SHIP, Foundry, refusal
from voidhelm_bridge.protocol.frames import LARGEST_HELLO, LONGEST_CONTAINER, MOST_VALUES, BadFrame, unpack

quick = settings(
    max_examples=200, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=12)
    | st.sampled_from(["²", "٣", "9" * 400, "Ship.", "a.b", "-1", "1e999"])
    | st.binary(max_size=4)
    | st.builds(msgpack.ExtType, st.integers(0, 127), st.binary(max_size=4)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
HELLO = msgpack.packb(Foundry().hello())


def places(tree):
    """Each container in `tree`, with each of its keys."""
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from places(tree[key])


@quick
@given(st.integers(0, len(HELLO)), st.integers(0, 8), st.binary(max_size=12))
def test_garbled_bytes_are_a_frame_or_a_bad_frame_and_never_a_crash(at, cut, noise):
    with suppress(BadFrame):
        assert unpack(HELLO[:at] + noise + HELLO[at + cut :]).type == "hello"


def test_no_value_in_any_place_of_a_request_is_a_fault_in_the_server(server, gm, caplog):
    gm.depart()
    watch, voyage = gm.updates[gm.voyage]["watch"], {"voyage": gm.voyage}
    answer = {"option": "none of them", "number": 1, "text": "", "dice": []}
    loss = {"form": "loss", "subject": "0", "edits": {"track": "morale", "amount": "1"}, "submit": True}
    requests = [
        gm.foundry.request(order, GM, watch)
        for order in (
            {"do": "answer", "prompt": gm.prompt["number"], "answer": answer} | voyage,
            {"do": "undo", "line": 2} | voyage,
            {"do": "trouble", "actor": SHIP, "retry": True} | voyage,
            {"do": "form"} | loss | voyage,
            {"do": "form", "form": "voyage", "subject": "Actor.other", "edits": ROUTE},
        )
    ]
    actors = requests[-1]["surroundings"]["actors"]
    actors["Actor.other"] = actors.pop(SHIP) | {"uuid": "Actor.other"}

    @settings(quick, max_examples=250)
    @given(st.sampled_from(requests), st.randoms(use_true_random=False), VALUES)
    def spoil(request, chance, value):
        server.now += 1
        request = deepcopy(request) | {"id": f"spoilt-{server.now}"}
        container, key = chance.choice(list(places(request)))
        container[key] = value
        gm.send(request)
        assert not caplog.text

    spoil()
    assert not gm.closed
    assert refusal(gm.order("look")) is None


@pytest.mark.parametrize(
    ("cargo", "told"),
    [
        (b"\x91" * 5000 + b"\xc0", "more than 1,024 levels"),
        (msgpack.packb([None] * (LONGEST_CONTAINER + 1)), "more than 20,000 entries"),
        (msgpack.packb(dict.fromkeys(map(str, range(LONGEST_CONTAINER + 1)))), "more than 20,000 entries"),
        (msgpack.packb([[[]] * 1000] * (MOST_VALUES // 1000)), "more than 500,000 values"),
        (msgpack.packb([[-20] * 1000] * (MOST_VALUES // 1000)), "more than 500,000 values"),
        (b"\xdc\xff", "did not understand"),
    ],
    ids=["deep", "long", "wide", "many lists", "many numbers", "cut short"],
)
def test_a_request_past_a_limit_is_refused_by_its_id(server, gm, cargo, told):
    request = gm.foundry.request({"do": "look"}) | {"cargo": None}
    server.hub.receive(gm.tab, msgpack.packb(request)[:-1] + cargo)
    assert told in gm.replies[request["id"]]["refusal"]["en"]


def test_a_field_past_its_own_limit_is_named_with_that_limit(gm):
    def told(edits):
        return gm.ask({"do": "form", "form": "voyage", "edits": edits})["refusal"]["en"]

    assert "edits has more than the limit of 4,000 entries" in told(dict.fromkeys(map(str, range(4001)), ""))
    assert "edits.ship.name is longer than the limit of 2,000 characters" in told({"ship.name": "x" * 2001})
    gm.foundry.actors["Actor.ship"]["items"] *= 2501
    assert "Actor.ship.items has more than the limit of 5,000 entries" in told({})


def test_lists_that_a_hello_only_promises_are_not_given_room():
    promises = (b"\xdc" + LONGEST_CONTAINER.to_bytes(2)) * (LARGEST_HELLO // 3)
    tracemalloc.start()
    try:
        with pytest.raises(BadFrame):
            unpack(promises)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_name_cut_off_in_the_middle_of_an_emoji_is_let_in():
    hello = msgpack.packb(Foundry().hello(user="Ann \ud83d"), unicode_errors="surrogatepass")
    assert unpack(hello).user.startswith("Ann \N{REPLACEMENT CHARACTER}")


def test_text_is_not_a_frame():
    with pytest.raises(BadFrame):
        unpack('{"type": "hello"}')
