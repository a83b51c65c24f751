"""One bad byte in a row is named, and everything else plays on."""

import pytest

from tests.bridge.tabs import GM, PLAYER, SHIP, GmTab, refusal
from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.sheets.field_map import FieldMap
from voidhelm_bridge.state.ships import Ship
from voidhelm_bridge.state.world import ChartedRoute, Settings

LOOK = {"do": "look"}
STRUCK = (27, 92, 92)
NOT_UTF_8, NOT_JSON = b"\xff", b"\x01"
LAST = "rowid = (SELECT max(rowid) FROM {table})"

PLACES = [
    *(("voyages", column, "1") for column in ("id", "ship", "heading", "started")),
    ("setups", "body", "1"),
    ("states", "body", "1"),
    ("lines", "body", "1"),
    ("checkpoints", "label", "1"),
    ("checkpoints", "body", "1"),
    *(
        ("documents", "body", f"kind = '{kind}'")
        for kind in ("ship", "settings", "field_map", "route", "ledger")
    ),
    ("documents", "id", "kind = 'route'"),
    ("tokens", "user", "1"),
    ("requests", "voyage", "voyage != ''"),
    *(("outbox", column, "1") for column in ("frame", "about", "id")),
]
UNSTRUCTURED = {"id", "ship", "started", "user", "voyage", "about"}


def spoil(server, table, column, where="1", byte=NOT_UTF_8):
    """Change a byte in each of these rows, and start the server again."""
    sql = server.store.connection
    for (old,) in sql.execute(f"SELECT CAST({column} AS BLOB) FROM {table} WHERE {where}").fetchall():
        new = old[:2] + byte + old[3:]
        change = f"UPDATE {table} SET {column} = CAST(? AS {'BLOB' if column == 'frame' else 'TEXT'})"
        sql.execute(f"{change} WHERE CAST({column} AS BLOB) = ?", (new, old))
    assert new != old
    server.restart()
    return new


def notices(tab):
    return " ".join(frame["text"]["en"] for frame in tab.frames if frame["type"] == "notice")


def run(server, *arguments):
    return voidhelm(*arguments, "--data-dir", server.folder)


@pytest.fixture
def owing(server, gm):
    """A world with a row of every kind. Its voyage waits for the GM, with a write of 2 Hull still owed."""
    documents = server.store.documents("koronus")
    documents.put(Settings())
    documents.put(Ship(id="Ship.kept", name="Unkept Oath"), "Ship.kept")
    documents.put(ChartedRoute(ruleset="rogue-trader", name="The Maw", values={}), "route-1")
    documents.put(
        FieldMap(subject="ship", ruleset="rogue-trader", actor_type="barge", example="", paths={}), "barge"
    )
    gm.depart()
    gm.idle = True
    assert not gm.form("loss", {"track": "hull", "amount": "2"}, voyage=gm.voyage)["refusal"]
    return gm


@pytest.mark.parametrize(
    ("table", "column", "where", "byte"),
    [
        (*place, byte)
        for place in PLACES
        for byte in (NOT_UTF_8, NOT_JSON)
        if byte == NOT_UTF_8 or place[1] not in UNSTRUCTURED
    ],
)
def test_a_bad_byte_is_named_and_strands_nothing(server, owing, tmp_path, caplog, table, column, where, byte):
    spoil(server, table, column, where, byte)
    backup = run(server, "backup", tmp_path / "copy")
    assert (backup.status, backup.out, "are damaged in both:\n- " in backup.err) == (1, "", True)
    assert (tmp_path / "copy").exists()
    assert run(server, "log").status == run(server, "unpair").status == 0
    assert run(server, "log", "last").status == (table in ("setups", "states"))

    gm = GmTab(server, owing.foundry, token=owing.token)
    gm.work()
    server.hub.tick()
    assert gm.foundry.tracks()[0] == 33
    (gm.voyage,) = [row["voyage"] for row in gm.ask(LOOK)["fleet"] if row["voyage"]]
    gm.ask(LOOK | {"voyage": gm.voyage})
    assert refusal(gm.form("rewind", submit=False, voyage=gm.voyage)) != "fault"
    assert not gm.order("act", action="abandon")["refusal"]
    assert "abandoned" in gm.view["ending"]["en"].lower()
    assert not gm.depart()["refusal"]
    gm.finish()
    assert gm.foundry.tracks()[0] == 25
    assert not [record for record in caplog.records if record.exc_info]


def test_a_voyage_plays_on_around_a_damaged_line_which_is_named_and_kept(server, gm, caplog):
    gm.depart()
    damaged = spoil(server, "lines", "body", LAST.format(table="lines"))
    assert "This line of the log is damaged" in run(server, "log", "last").out
    assert f"(voyage {gm.voyage}) is damaged" in caplog.text

    again = GmTab(server, gm.foundry, token=gm.token)
    again.finish()
    assert gm.foundry.tracks() == STRUCK
    assert notices(again).count("log of the Patient Ledger") == 1
    assert not again.form("rewind", voyage=gm.voyage)["refusal"]
    assert (damaged,) in server.store.connection.execute("SELECT CAST(body AS BLOB) FROM lines").fetchall()


def test_a_damaged_step_is_refused_by_name_and_the_others_can_be_rewound_to(server, gm):
    gm.depart()
    spoil(server, "checkpoints", "body", LAST.format(table="checkpoints"))
    again = GmTab(server, gm.foundry, token=gm.token)
    assert refusal(again.form("rewind", voyage=gm.voyage)) == "damaged_step"
    *_, first = server.store.voyages.checkpoint_labels(1, 30)
    assert not again.form("rewind", {"beat": str(first)}, voyage=gm.voyage)["refusal"]


def test_a_damaged_record_is_set_aside_when_the_gm_makes_a_new_one(server, gm, tmp_path):
    gm.form("settings", {"show_odds": False})
    damaged = spoil(server, "documents", "body")
    again = GmTab(server, gm.foundry, token=gm.token)
    assert not again.form("settings", {"show_odds": False})["refusal"]
    assert "rules are damaged" in notices(again)
    assert not again.form("voyage", sender=PLAYER, submit=False, subject=SHIP)["form"]["odds"]
    assert (damaged,) in server.store.connection.execute(
        "SELECT CAST(body AS BLOB) FROM documents"
    ).fetchall()
    assert run(server, "backup", tmp_path / "copy").status == 0


def test_a_damaged_kept_ship_leaves_the_others_in_the_list(server, gm):
    for name in ("Torn", "Whole"):
        server.store.documents("koronus").put(Ship(id=f"Ship.{name}", name=name), f"Ship.{name}")
    spoil(server, "documents", "body", "id = 'Ship.Torn'")
    again = GmTab(server, gm.foundry, token=gm.token)
    assert [row["ship"] for row in again.ask(LOOK)["fleet"]] == ["Whole"]
    assert "(Ship.Torn) is damaged" in notices(again)


def test_damaged_chores_are_made_afresh_and_a_write_that_had_landed_is_not_made_twice(server, gm):
    gm.depart()
    gm.idle = True
    gm.answer()
    gm.foundry.do(next(chore for chore in gm.chores if chore["task"]["do"] == "write"))
    spoil(server, "outbox", "frame")
    again = GmTab(server, gm.foundry, token=gm.token)
    again.work()
    assert gm.foundry.tracks() == STRUCK
    assert (len(gm.foundry.lines("change")), len(gm.foundry.lines("ending")), len(gm.foundry.journal)) == (
        3,
        1,
        1,
    )
    assert "made afresh" in notices(again)


def test_a_failed_write_whose_ledger_is_damaged_can_still_be_settled(server, gm):
    gm.depart()
    gm.idle = True
    gm.answer()
    del gm.foundry.actors[SHIP]
    gm.work()
    spoil(server, "documents", "body", "kind = 'ledger'")
    again = GmTab(server, gm.foundry, token=gm.token)
    assert "Put the sheet right by hand" in again.view["gm"]["troubles"][0]["text"]["en"]
    assert not again.order("trouble", GM, actor=SHIP, retry=False)["refusal"]
    assert not again.view["gm"]["troubles"]


@pytest.mark.parametrize("column", ["hash", "world", "origin", "home"])
def test_a_browser_whose_pairing_is_damaged_pairs_again_to_the_same_voyages(server, gm, column):
    gm.depart()
    spoil(server, "tokens", column)
    assert GmTab(server, gm.foundry, token=gm.token).frames[0]["reason"] == "unpaired"
    server.paired_tab(gm.foundry).finish()
    assert gm.foundry.tracks() == STRUCK


def test_a_damaged_backup_is_restored_only_on_request(server, gm, tmp_path):
    gm.depart()
    spoil(server, "voyages", "heading")
    run(server, "backup", tmp_path / "copy")
    elsewhere = ("--data-dir", tmp_path / "elsewhere")
    refused = voidhelm("restore", tmp_path / "copy", *elsewhere)
    assert (refused.status, f"the heading of voyage {gm.voyage}" in refused.err) == (1, True)
    assert not (tmp_path / "elsewhere").exists()
    restored = voidhelm("restore", tmp_path / "copy", "--anyway", *elsewhere)
    assert (restored.status, "the heading of voyage" in restored.err) == (0, True)
    assert voidhelm("log", "--json", *elsewhere).json["voyages"][0]["route"] == "(damaged record)"


def test_of_many_damaged_records_the_first_are_named_and_the_rest_counted(server, gm):
    for n in range(8):
        server.store.documents("koronus").put(Ship(id=f"Ship.{n}", name="Torn"), f"Ship.{n}")
    spoil(server, "documents", "body")
    again = GmTab(server, gm.foundry, token=gm.token)
    again.ask(LOOK)
    assert (notices(again).count("is damaged"), "Further damaged records: 3" in notices(again)) == (5, True)
