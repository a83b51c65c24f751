"""Each ship has one folder, with a page that tells every voyage as it finally stands."""

import re
from html import unescape

from voidhelm_bridge.state.chores import document_id
from voidhelm_bridge.state.ship_records import page_id


def check_records(foundry, voyages):
    folders = foundry.documents["Folder"]
    ships = [folder["flags"]["voidhelm"]["subject"] for folder in folders.values()]
    sailed = {
        ship for each in voyages for ship in (each.setup.subject, *(one.id for one in each.setup.escorts))
    }
    assert sorted(ships) == sorted(sailed), "A ship needs one folder."
    assert len(foundry.journal) == len(voyages) + len(ships), "A ship needs one record."
    for voyage in voyages:
        log, record = document_id(voyage.id, "log"), foundry.journal[page_id(voyage.summary)]
        folder = folders[foundry.journal[log]["folder"]]
        assert folder["flags"]["voidhelm"]["subject"] == voyage.setup.subject, "A log is in the wrong folder."
        rows = re.findall("<tr>.*?</tr>", unescape(record["pages"][0]["text"]["content"]))
        (row,) = (each for each in rows if f"@UUID[JournalEntry.{log}]" in each)
        ending = [line.event for line in voyage.log() if line.event.kind == "ending"][-1]
        toll = [f"{fact.label.en} {fact.value.en}" for fact in voyage.builder.toll(voyage.save.tracks)]
        assert ending.text.en in row, "The record has an ending that was rewound."
        assert re.findall("<p>(.*?)</p>", row) == toll, "The record's losses are out of date."
