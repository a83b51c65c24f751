// Opens a journal entry, or one of its pages, in Foundry's own sheet.

/** Whether to offer it. One in a compendium is not loaded yet, so Foundry decides when it is opened. */
export function mayRead(uuid: string): boolean {
  if (uuid.startsWith("Compendium.")) return true;
  const entry = uuid ? (fromUuidSync(uuid) as JournalEntry | null) : null;
  return entry?.testUserPermission(game.user, "OBSERVER") ?? false;
}

/** Resolves to false if there is no such entry or page. */
export async function openJournal(uuid: string): Promise<boolean> {
  const found = (await fromUuid(uuid)) as JournalEntry | JournalEntryPage | null;
  const isPage = found?.documentName === "JournalEntryPage";
  const entry = isPage ? found.parent : found;
  if (entry?.documentName !== "JournalEntry") return false;
  // A game system's sheet may be an ApplicationV1, which takes options only in this form. Both kinds accept it.
  const sheet = entry.sheet as { render(force: boolean, options: object): unknown } | null;
  await sheet?.render(true, isPage ? { pageId: found.id } : {});
  return true;
}
