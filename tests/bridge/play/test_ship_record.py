from tests.bridge.forms.test_escorts import BLIND_SWORD, SWORD, with_sword
from tests.bridge.forms.test_port import make_port
from tests.bridge.play.test_hand_edits import restore
from tests.bridge.play.test_reversal import hull_loss, rewind_to, sailed
from tests.bridge.play.test_secrecy import RivalsTab
from tests.bridge.sailing import ChartedTab
from tests.bridge.tabs import GM, ROUTE, SHIP
from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.play import ship_record
from voidhelm_bridge.state import ship_records


def page(gm):
    (record,) = gm.foundry.records.values()
    return record


def told(gm):
    """Each row's ending, and what became of the Hull."""
    return [
        (
            row["ending"] and row["ending"]["en"],
            *(fact["value"]["en"] for fact in row["toll"] if fact["label"]["en"] == "Hull"),
        )
        for row in page(gm)["rows"]
    ]


def test_each_voyage_has_a_row_that_leads_to_its_log_and_each_last_card_leads_to_the_page(gm):
    sailed(sailed(gm))
    assert [row["log"] for row in page(gm)["rows"]] == list(gm.foundry.journal)
    assert told(gm) == [("Safe harbour", "35 → 27"), ("Safe harbour", "27 → 19")]
    linked = [card for card in gm.foundry.cards.values() if card["record"]]
    assert [(card["record"], card["lines"][0]["event"]["kind"]) for card in linked] == [
        (page(gm)["id"], "ending")
    ] * 2


def test_the_page_follows_an_undo_and_a_rewind(gm):
    sailed(gm).order("undo", line=hull_loss(gm))
    assert told(gm) == [("Safe harbour",)]
    rewind_to(gm, "Distance")
    assert told(gm) == [(None,)]
    assert not any(card["record"] or card["ended"] for card in gm.foundry.cards.values())
    gm.order("act", action="abandon")
    assert [row["ending"]["key"].rpartition(".")[2] for row in page(gm)["rows"]] == ["abandoned"]


def test_a_renamed_ship_keeps_its_page(gm):
    sailed(gm).foundry.actors[SHIP]["name"] = "Second Chance"
    sailed(gm)
    assert (page(gm)["title"]["en"], len(page(gm)["rows"])) == ("Record of the Second Chance", 2)


def test_a_damaged_page_is_made_afresh_from_the_logs(server, gm):
    before = page(sailed(sailed(gm)))
    with server.store.transaction():
        server.store.voyages.sql.execute("UPDATE documents SET body = '{' WHERE kind = 'ship_record'")
    sailed(gm)
    assert page(gm)["rows"][:2] == before["rows"] and page(gm)["revision"] > before["revision"]


def test_a_restored_backup_takes_later_voyages_off_the_page(server, gm, tmp_path):
    sailed(gm)
    assert voidhelm("backup", tmp_path / "copy", "--data-dir", server.folder).status == 0
    later = page(sailed(gm))
    restore(server, gm, tmp_path / "copy")
    assert len(page(gm)["rows"]) == 1 and page(gm)["revision"] > later["revision"]


def test_a_full_page_is_followed_by_another_in_the_same_folder(gm, monkeypatch):
    for module in (ship_record, ship_records):
        monkeypatch.setattr(module, "VOYAGES_A_PAGE", 2)
    first, second = sailed(sailed(sailed(gm))).foundry.records.values()
    assert (len(first["rows"]), len(second["rows"]), first["folder"]) == (2, 1, second["folder"])
    assert second["title"]["en"].endswith("(part 2)")


def test_an_escort_has_a_page_of_its_own_with_its_own_losses(server):
    gm = server.paired_tab(with_sword())
    gm.depart(ROUTE | BLIND_SWORD, GM)
    gm.finish()
    lead, escort = gm.foundry.records.values()
    (row,) = escort["rows"]
    assert (escort["subject"], escort["ship"], row["log"]) == (SWORD, "Sword", lead["rows"][0]["log"])
    assert row["heading"]["en"].endswith("escorting the Patient Ledger")
    assert {fact["label"]["en"]: fact["value"]["en"] for fact in row["toll"]}.items() >= {
        "Sword’s Hull": f"35 → {gm.foundry.value('hull.integrity.value', SWORD)}"
    }.items()
    assert all("Sword" in fact["label"]["en"] for fact in row["toll"])


def test_a_secret_journey_is_on_no_page_until_it_is_revealed(server):
    tab = RivalsTab(server)
    tab.send_out()
    assert not tab.foundry.records
    tab.order("secret", reveal=True)
    assert [row["log"] in tab.foundry.journal for row in page(tab)["rows"]] == [True] * 3


def test_a_port_call_has_a_dated_row_with_what_it_mended(server):
    tab = ChartedTab(server)
    tab.alter("toll", port=True)
    tab.foundry.edit("hull.integrity.value", 27)
    tab.form("settings", {"imperial_date": "816.M41"})
    make_port(tab)
    (row,) = page(tab)["rows"]
    assert "Tollgate" in row["heading"]["en"] and told(tab)[0][1:] == ("27 → 35",)
    assert [date["imperial"] for date in row["dates"]] == ["000.816.M41", "021.816.M41"]
