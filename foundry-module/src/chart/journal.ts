// Links the places on a map to the journal entries that are dropped on it.
import { droppedDocument } from "../dropped.ts";
import { notify, word } from "../words.ts";
import { asName } from "./describing.ts";
import type { Editor } from "./editor.ts";
import { edit } from "./edits.ts";
import { hitOf } from "./map/controls.ts";
import type { StarMap } from "./star-map.ts";

/** An entry that is dropped on a place is linked to it. Anywhere else, it becomes a place. */
export function acceptJournals(map: StarMap, editor: Editor, select: (id: string) => void): void {
  map.element.addEventListener("dragover", (event) => event.preventDefault());
  map.element.addEventListener("drop", async (event) => {
    event.preventDefault();
    const { place, point } = hitOf(map, event);
    const entry = await droppedDocument(event, "JournalEntry", "JournalEntryPage");
    if (!entry) return notify("warn", word("chart.not_a_journal"));
    const journal = entry.uuid;
    if (!place) await editor.addPlace(point, { name: asName(entry.name), journal });
    else if (await edit({ edit: "link_journal", place: place.id, journal })) select(place.id);
  });
}
