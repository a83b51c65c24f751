// The journal entry that a place can be linked to.
import { notify, word } from "../words.ts";
import type { Editor } from "./editor.ts";
import { edit } from "./edits.ts";
import { hitOf } from "./map/controls.ts";
import type { StarMap } from "./star-map.ts";

const KINDS = ["JournalEntry", "JournalEntryPage"];
const LONGEST_NAME = 100;

/** Whether to offer it. One in a compendium is not loaded yet, so Foundry decides when it is opened. */
export function mayRead(uuid: string): boolean {
  if (uuid.startsWith("Compendium.")) return true;
  const entry = uuid ? (fromUuidSync(uuid) as JournalEntry | null) : null;
  return entry?.testUserPermission(game.user, "OBSERVER") ?? false;
}

export async function openJournal(uuid: string): Promise<void> {
  const found = (await fromUuid(uuid)) as JournalEntry | JournalEntryPage | null;
  if (!found || !KINDS.includes(found.documentName)) return notify("warn", word("chart.journal_gone"));
  const isPage = found.documentName === "JournalEntryPage";
  const sheet = (isPage ? found.parent : found)?.sheet as foundry.applications.api.ApplicationV2 | undefined;
  await sheet?.render({ force: true, ...(isPage && { pageId: found.id }) });
}

/** An entry that is dropped on a place is linked to it. Anywhere else, it becomes a place. */
export function acceptJournals(map: StarMap, editor: Editor, select: (id: string) => void): void {
  map.element.addEventListener("dragover", (event) => event.preventDefault());
  map.element.addEventListener("drop", async (event) => {
    event.preventDefault();
    const { place, point } = hitOf(map, event);
    const dropped = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    const { type = "", uuid = "" } = dropped as { type?: string; uuid?: string };
    const entry = KINDS.includes(type) && ((await fromUuid(uuid)) as JournalEntry | null);
    if (!entry) notify("warn", word("chart.not_a_journal"));
    else if (!place) await editor.addPlace(point, { name: entry.name.slice(0, LONGEST_NAME), journal: uuid });
    else if (await edit({ edit: "link_journal", place: place.id, journal: uuid })) select(place.id);
  });
}
