// What logs, ships' records and places' journal entries take for granted.
import { writeJournal } from "../chores/journal.ts";
import { folderOf, recordContent } from "../chores/record.ts";
import { FLAGS_VERSION } from "../flags.ts";
import { openJournal } from "../journals.ts";
import type { RecordPage } from "../protocol.d.ts";
import { inert, plain } from "../words.ts";
import { type Checks, demand, eventually } from "./check.ts";
import { demandWhole, parsed } from "./html.ts";
import { markOf, type Scratch } from "./scratch.ts";

const enriched = async (html: string) =>
  parsed(await foundry.applications.ux.TextEditor.implementation.enrichHTML(html));

/** Gives what `folderOf` needs to find it. With its flag lost, that would make a folder with no scratch mark. */
async function shipFolder(scratch: Scratch) {
  const [{ name }, subject] = [scratch, `Actor.${foundry.utils.randomID()}`];
  const { id } = await scratch.make(game.folders, (_id) => {
    const flags = { voidhelm: { version: FLAGS_VERSION, subject, name, ...markOf(_id) } };
    return Folder.create({ _id, name, type: "JournalEntry", flags }, { keepId: true });
  });
  demand(game.folders.get(id ?? "")?.flags.voidhelm?.subject === subject, "The folder lost its flag");
  return { subject, ship: name, folder: id ?? "" };
}

/** Writes a voyage's log and its ship's record, as the ship is called `ship`, into entries that exist. */
async function writeRecord(scratch: Scratch, ship: string) {
  const [folder, log, entry] = [await shipFolder(scratch), await scratch.entry(), await scratch.entry()];
  const [logId, id] = [log.id ?? "", entry.id ?? ""];
  const row = { log: logId, heading: plain("A voyage"), dates: [], ending: plain("Over"), toll: [] };
  const record: RecordPage = { ...folder, id, ship, revision: 1, title: plain(ship), rows: [row] };
  await writeJournal(logId, 1, {
    do: "journal",
    title: plain(ship),
    log: scratch.card(),
    record,
    escorts: [],
  });
  return { record, entry, log, page: entry.pages.get(id) };
}

export const journalChecks: Checks = {
  "A journal page keeps its id, and can be rewritten": async (scratch) => {
    const entry = await scratch.entry();
    const id = entry.id ?? "";
    demand(entry.pages.has(id), "It was given another id");
    const log = scratch.card("Rewritten");
    await writeJournal(id, 1, { do: "journal", title: plain(scratch.name), log, record: null, escorts: [] });
    demand(entry.pages.get(id)?.text.content?.includes("Rewritten"), "Its text did not change");
    return ["ok"];
  },

  "A journal folder is found by its flag, and holds an entry": async (scratch) => {
    const ship = await shipFolder(scratch);
    const entry = await scratch.entry({ folder: await folderOf(ship) });
    demand(entry.folder?.id === ship.folder, "The entry is not in it");
    return ["ok"];
  },

  "A ship's folder, record and page take its new name": async (scratch) => {
    const name = `${scratch.name}, renamed`;
    const { record, entry, page } = await writeRecord(scratch, name);
    demand(game.folders.get(record.folder)?.name === name, "The folder kept its name");
    demand(entry.name === name, "The record kept its name");
    demand(page?.name === name, "The page kept its name");
    return ["ok"];
  },

  "A ship's record is stored whole, and links to its logs": async (scratch) => {
    const { record, log, page } = await writeRecord(scratch, scratch.name);
    const stored = page?.text.content ?? "";
    demandWhole(recordContent(record), stored);
    demand((await enriched(stored)).querySelector(`a[data-uuid="${log.uuid}"]`), "No link came of it");
    return ["ok"];
  },

  "Rolls, links and web addresses that people type stay text": async () => {
    const typed = `<p>[[1d6]] @UUID[${game.user.uuid}] https://example.com www.example.com</p>`;
    demand(!(await enriched(inert(typed))).querySelector("a"), "One of them came alive");
    return ["ok"];
  },

  "A journal entry opens at the page that is asked for": async (scratch) => {
    const [_id, words] = [foundry.utils.randomID(), foundry.utils.randomID()];
    const pages = [
      { name: "First", sort: 1 },
      { _id, name: "Second", sort: 2, text: { content: `<p>${words}</p>` } },
    ];
    const entry = await scratch.entry({ pages });
    try {
      demand(await openJournal(entry.pages.get(_id)?.uuid ?? ""), "The page was not found by its UUID");
      await eventually(() => document.body.textContent?.includes(words), "That page was not shown");
    } finally {
      await entry.sheet?.close();
    }
    return ["ok"];
  },
};
