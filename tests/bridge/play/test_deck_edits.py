"""The buttons of the Encounters window."""

import json

import pytest

from tests.bridge.sailing import TO_LANTERN
from tests.bridge.tabs import GM, PLAYER, SHIP, Server, refusal
from tests.bridge.terminal_user import voidhelm
from tests.bridge.writing import GHOST_SHIP, Writer
from voidhelm_bridge.play.deck_edits import MOST_QUEUED
from voidhelm_bridge.state.inspection import damaged_rows
from voidhelm_rules.decks import MOST_DECKS, MOST_EVENTS

GHOST = GHOST_SHIP["name"]


def test_an_event_is_summed_up_in_the_list(writer):
    writer.write(GHOST_SHIP)
    (event,) = writer.deck("Loose events")["events"]
    assert event["opening"] == "A hulk hangs across the bow. Every lamp aboard her is lit."
    traits = [trait["en"] for trait in event["traits"]]
    assert traits == ["Test: Command", "Costs 3 Morale", "Holds", "Picture", "Sound"]


def test_a_queued_event_is_secret_until_it_plays_and_then_leaves_the_queue(writer):
    writer.write(GHOST_SHIP)
    writer.enqueue(GHOST)
    writer.after_a_restart()
    assert writer.queued == [GHOST]
    assert "Mourning" not in json.dumps(writer.dialog(TO_LANTERN))

    writer.sail_a_leg()
    (chapter,) = [line["event"] for line in writer.foundry.lines("chapter") if line["event"]["picture"]]
    assert (chapter["text"]["en"], chapter["sound"]) == (GHOST, GHOST_SHIP["sound"])
    assert GHOST_SHIP["notes"] not in json.dumps([writer.foundry.cards, writer.foundry.journal])
    assert (writer.queued, writer.contents) == ([], {"Loose events": [GHOST]})


def test_an_event_is_queued_once_and_goes_when_taken_off_or_deleted(writer):
    for name in "ABC":
        writer.write({"name": name})
        writer.enqueue(name)
    assert "already" in writer.enqueue("A")["decks"]["outcome"]["told"][0]["en"]
    assert writer.queued == ["A", "B", "C"]
    writer.act("unqueue", ship=SHIP, entry=writer.find("B")["event"])
    gone = writer.find("A")
    writer.act("delete", **gone)
    assert (writer.queued, writer.contents) == (["C"], {"Loose events": ["B", "C"]})
    assert refusal(writer.act("queue", ship=SHIP, **gone)) == "no_such_event"
    writer.act("delete_deck", deck=gone["deck"])
    assert (writer.queued, writer.contents) == ([], {})


def test_a_click_that_is_sent_twice_makes_one_copy(writer):
    writer.write(GHOST_SHIP)
    for _ in range(2):
        writer.act("duplicate", "once", **writer.find(GHOST))
    first, copy = writer.stored[0].events
    assert copy == first.model_copy(update={"id": copy.id, "name": f"{GHOST} (copy)"})
    assert copy.id != first.id


def test_a_house_rules_files_events_can_be_queued_and_copied(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('ruleset = "rogue-trader"\n[[decks]]\nname = "Filed"\n[[decks.events]]\ntext = "Bells."')
    writer = Writer(Server(tmp_path / "data", house_rules=[file]))
    assert writer.deck("Filed")["from_file"]
    writer.enqueue("Bells.")
    writer.act("duplicate", **writer.find("Bells."))
    writer.act("delete_deck", deck="Filed")
    assert writer.contents == {"Loose events": ["Bells. (copy)"], "Filed": ["Bells."]}
    assert writer.queued == ["Bells."]
    writer.server.store.close()


def test_nothing_is_changed_past_a_limit(writer):
    results = [{"name": str(number)} for number in range(MOST_EVENTS)]
    writer.act("roll_table", name="Full", results=results)
    assert refusal(writer.act("duplicate", **writer.find("0"))) == "too_many_events"
    deck = writer.deck("Full")
    queued = [
        writer.act("queue", ship=SHIP, deck=deck["id"], event=each["id"])
        for each in deck["events"][: MOST_QUEUED + 1]
    ]
    assert [refusal(reply) for reply in queued[-2:]] == [None, "too_many_queued"]

    many = "".join(f'[[decks]]\nname = "{number}"\n' for number in range(MOST_DECKS))
    assert refusal(writer.act("import", file={"name": "x", "content": many.encode()})) == "too_many_decks"
    assert [len(deck.events) for deck in writer.stored] == [MOST_EVENTS]


def test_a_backup_has_the_decks_and_the_queue(writer, tmp_path):
    writer.write(GHOST_SHIP)
    writer.enqueue(GHOST)
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", writer.server.folder).status == 0
    assert voidhelm("restore", tmp_path / "copy", "--data-dir", tmp_path / "new").status == 0
    restored = Writer(Server(tmp_path / "new"))
    assert (restored.stored, restored.queued) == (writer.stored, [GHOST])
    restored.server.store.close()


def test_a_damaged_deck_is_named_and_the_others_stay(writer):
    writer.write({"name": "Sound"})
    writer.write({"name": "Rotten"}, "wick")
    store = writer.server.store
    with writer.world() as world:
        world.documents.sql.execute("UPDATE documents SET body = '{}' WHERE body LIKE '%Rotten%'")
    assert writer.contents == {"Loose events": ["Sound"]}
    assert any(
        "deck of your own" in frame["text"]["en"] for frame in writer.frames if frame["type"] == "notice"
    )
    (damaged,) = damaged_rows(store.path)
    assert damaged.startswith("the deck record")


@pytest.mark.parametrize(("sender", "why"), [(PLAYER, "gm_only"), (GM, "pair_first")])
def test_nobody_but_a_gms_own_paired_tab_sees_or_changes_them(writer, sender, why):
    writer.write(GHOST_SHIP)
    for action in (None, {"action": "export"}, {"action": "delete"} | writer.find(GHOST)):
        reply = writer.ask({"do": "decks", "action": action}, sender)
        assert (refusal(reply), reply["decks"]) == (why, None)
    assert writer.contents == {"Loose events": [GHOST]}
