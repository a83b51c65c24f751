// Each ship's journal folder, and the page in it that lists the ship's voyages and port calls.

import { FLAGS_VERSION } from "../flags.ts";
import type { RecordPage } from "../protocol.d.ts";
import { draw } from "../templates.ts";
import { inert, word } from "../words.ts";

type Ship = Pick<RecordPage, "subject" | "ship" | "folder">;

/**
 * The folder's id, or null if another module has blocked it. It is found by its flag, since the GM may rename
 * or move it. It takes the ship's new name only while it still has the one that we gave it.
 */
export async function folderOf({ subject, ship: name, folder: _id }: Ship): Promise<string | null> {
  const flags = { voidhelm: { version: FLAGS_VERSION, subject, name } };
  const found = game.folders.find((each) => each.flags.voidhelm?.subject === subject);
  if (!found) {
    const made = await Folder.create({ _id, name, type: "JournalEntry", flags }, { keepId: true });
    return made?.id ?? null;
  }
  if (found.name !== name && found.name === found.flags.voidhelm?.name) await found.update({ name, flags });
  return found.id;
}

/** The links go in last, since `inert` would break them as it does any that people type. */
export function recordContent(record: RecordPage): string {
  const html = inert(draw("record", record).replace(/\s*\n\s*/g, " "));
  const label = foundry.utils.escapeHTML(word("record.log"));
  return html.replace(/<a data-log="(\w+)"><\/a>/g, (_, log) => `@UUID[JournalEntry.${log}]{${label}}`);
}
