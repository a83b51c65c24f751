type Kinds = { JournalEntry: JournalEntry; JournalEntryPage: JournalEntryPage; RollTable: RollTable };

/** The document that was dragged here from Foundry's sidebar or a compendium, if it is of one of these kinds. */
export async function droppedDocument<Kind extends keyof Kinds>(
  event: DragEvent,
  ...kinds: Kind[]
): Promise<Kinds[Kind] | null> {
  // Dragged text arrives as whatever JSON it spells, which may be null.
  const dropped = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
  const { type, uuid } = (dropped ?? {}) as { type?: Kind; uuid?: string };
  return type && uuid && kinds.includes(type) ? ((await fromUuid(uuid)) as Kinds[Kind] | null) : null;
}
