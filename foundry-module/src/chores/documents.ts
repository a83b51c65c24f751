// Posts cards, logs and ships' records. Foundry overwrites a document that is created under an id already in use,
// so each of these first checks whether its document exists.
import { storedCard } from "../chat/card.ts";
import type { Card, PostCard, RecordPage, WriteJournal } from "../protocol.d.ts";
import { say } from "../words.ts";
import { folderOf, recordContent } from "./record.ts";
import { FLAGS_VERSION, type Outcome } from "./sheet.ts";
import { syncState } from "./sync-state.ts";

/** A create or update that another module vetoes gives nothing back. Throwing has it tried again. */
function done(result: unknown): Outcome {
  if (!result) throw new Error(game.i18n.localize("VOIDHELM.write.card_vetoed"));
  return { outcome: "done" };
}

/** After a restored backup, chat still holds the cards of what the server has forgotten. */
async function deleteCardsAfter({ voyage, number }: Card, revision: number): Promise<void> {
  const forgotten = game.messages.filter((message) => {
    const card = message.author?.isGM ? message.getFlag("voidhelm", "card") : undefined;
    return (
      card?.voyage === voyage && card.number > number && message.getFlag("voidhelm", "revision") < revision
    );
  });
  for (const message of forgotten) await message.delete();
}

export async function postCard(
  id: string,
  revision: number,
  { card, create, next }: PostCard,
): Promise<Outcome> {
  if (game.messages.has(next) && !syncState.missedUpdates) await deleteCardsAfter(card, revision);
  const content = await storedCard(card);
  const flags = { voidhelm: { version: FLAGS_VERSION, revision, card } };
  const posted = game.messages.get(id);
  // A player can work out a card's id and post under it first. Creating replaces their message.
  if (posted?.author?.isGM) {
    const current = (posted.getFlag("voidhelm", "revision") ?? 0) >= revision;
    return done(current || (await posted.update({ content, flags })));
  }
  // A tab that has missed updates cannot tell a deleted card from one that it never heard of.
  if (!create) syncState.requireUpToDate();
  const data = { _id: id, content, flags, speaker: { alias: card.ship } };
  return done(!create || (await ChatMessage.create(data, { keepId: true })));
}

interface Entry {
  id: string;
  name: string;
  content: string;
  folder: string | null;
  flags: { revision: number; voyage?: string; name?: string };
}

/** The records go first, so that once a log is up to date, nothing is left to do for it. */
export async function writeJournal(id: string, revision: number, task: WriteJournal): Promise<Outcome> {
  const { title, log, record, escorts = [] } = task;
  const content = await storedCard(log, true);
  if (isCurrent(id, revision)) return done(true);
  const folder = record ? await writeRecord(record) : null;
  for (const escort of escorts) await writeRecord(escort);
  return done(
    await writeEntry({ id, name: say(title), content, folder, flags: { revision, voyage: log.voyage } }),
  );
}

const isCurrent = (id: string, revision: number) =>
  (game.journal.get(id)?.getFlag("voidhelm", "revision") ?? 0) >= revision;

/** Gives the ship's folder. Like that, the record follows the ship's name unless the GM has given it another. */
async function writeRecord(record: RecordPage): Promise<string | null> {
  const { id, revision, title } = record;
  const folder = await folderOf(record);
  if (isCurrent(id, revision)) return folder;
  const [entry, name, content] = [game.journal.get(id), say(title), recordContent(record)];
  if (entry && entry.name !== name && entry.name === entry.getFlag("voidhelm", "name")) {
    await entry.update({ name });
    if (entry.pages.has(id)) await entry.updateEmbeddedDocuments("JournalEntryPage", [{ _id: id, name }]);
  }
  await writeEntry({ id, name, content, folder, flags: { revision, name } });
  return folder;
}

/** An entry that exists stays in whichever folder it is in. */
async function writeEntry({ id, name, content, folder, flags: own }: Entry): Promise<unknown> {
  const entry = game.journal.get(id);
  const flags = { voidhelm: { version: FLAGS_VERSION, ...own } };
  const page = { _id: id, name, type: "text" as const, text: { content } };
  if (entry) {
    // Only our own page is rewritten, so any that the table has added stay as they are.
    if (entry.pages.has(id))
      await entry.updateEmbeddedDocuments("JournalEntryPage", [{ _id: id, text: page.text }]);
    return entry.update({ flags });
  }
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  return JournalEntry.create({ _id: id, name, folder, flags, ownership, pages: [page] }, { keepId: true });
}
