// Writes a voyage's log and its ships' records. Foundry overwrites an entry that is created under an id already
// in use, so this first checks whether it exists.
import { storedCard } from "../chat/card.ts";
import { FLAGS_VERSION } from "../flags.ts";
import type { RecordPage, WriteJournal } from "../protocol.d.ts";
import { say } from "../words.ts";
import { doneUnlessVetoed, type Outcome } from "./outcome.ts";
import { folderOf, recordContent } from "./record.ts";

interface Entry {
  id: string;
  name: string;
  content: string;
  folder: string | null;
  flags: { revision: number; voyage?: string; name?: string };
}

/** The records go first, so that once a log is up to date, nothing is left to do for it. */
export async function writeJournal(
  id: string,
  revision: number,
  task: WriteJournal,
  signal?: AbortSignal,
): Promise<Outcome> {
  const { title, log, record, escorts = [] } = task;
  const content = await storedCard(log, true);
  if (isCurrent(id, revision)) return { outcome: "done" };
  const folder = record ? await writeRecord(record, signal) : null;
  for (const escort of escorts) await writeRecord(escort, signal);
  return doneUnlessVetoed(
    await writeEntry(
      { id, name: say(title), content, folder, flags: { revision, voyage: log.voyage } },
      signal,
    ),
  );
}

const isCurrent = (id: string, revision: number) =>
  (game.journal.get(id)?.getFlag("voidhelm", "revision") ?? 0) >= revision;

/** Gives the id of the ship's folder. The record takes the ship's new name, unless the GM has renamed it. */
async function writeRecord(record: RecordPage, signal?: AbortSignal): Promise<string | null> {
  const { id, revision, title } = record;
  signal?.throwIfAborted();
  const folder = await folderOf(record);
  signal?.throwIfAborted();
  if (isCurrent(id, revision)) return folder;
  const [entry, name, content] = [game.journal.get(id), say(title), recordContent(record)];
  if (entry && entry.name !== name && entry.name === entry.getFlag("voidhelm", "name")) {
    await entry.update({ name });
    if (entry.pages.has(id)) await entry.updateEmbeddedDocuments("JournalEntryPage", [{ _id: id, name }]);
  }
  await writeEntry({ id, name, content, folder, flags: { revision, name } }, signal);
  return folder;
}

/** An entry that exists stays in whichever folder it is in. */
async function writeEntry(
  { id, name, content, folder, flags: own }: Entry,
  signal?: AbortSignal,
): Promise<unknown> {
  signal?.throwIfAborted();
  const entry = game.journal.get(id);
  const flags = { voidhelm: { version: FLAGS_VERSION, ...own } };
  const page = { _id: id, name, type: "text" as const, text: { content } };
  if (entry) {
    // Only our own page is rewritten, so any that the table has added stay as they are.
    if (entry.pages.has(id))
      await entry.updateEmbeddedDocuments("JournalEntryPage", [{ _id: id, text: page.text }]);
    signal?.throwIfAborted();
    return entry.update({ flags });
  }
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  return JournalEntry.create({ _id: id, name, folder, flags, ownership, pages: [page] }, { keepId: true });
}
