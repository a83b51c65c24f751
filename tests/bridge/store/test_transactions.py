from contextlib import suppress

import pytest


@pytest.fixture
def store(server):
    return server.store


def note(store, heard, name):
    store.after_commit(lambda: heard.append(f"sent {name}"))
    store.on_rollback(lambda: heard.append(f"undid {name}"))


def test_a_part_that_fails_takes_back_only_its_own(store):
    heard = []
    with store.transaction():
        with store.transaction():
            note(store, heard, "first")
        with suppress(KeyError), store.transaction():
            note(store, heard, "second")
            raise KeyError
        assert heard == ["undid second"]
    assert heard == ["undid second", "sent first"]


def test_a_whole_that_fails_takes_back_the_parts_that_had_succeeded(store):
    heard = []
    with suppress(KeyError), store.transaction():
        for name in ("first", "second"):
            with store.transaction():
                note(store, heard, name)
        raise KeyError
    assert heard == ["undid second", "undid first"]


def test_outside_a_transaction_there_is_nothing_to_wait_for(store):
    note(store, heard := [], "it")
    assert heard == ["sent it"]


def test_an_action_that_fails_after_the_commit_holds_up_no_other(store, caplog):
    heard = []
    with store.transaction():
        store.after_commit(lambda: 1 / 0)
        note(store, heard, "the next")
    assert (heard, "Nothing was lost" in caplog.text) == (["sent the next"], True)
