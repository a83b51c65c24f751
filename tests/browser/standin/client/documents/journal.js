// biome-ignore-all lint/complexity/noThisInStatic: Foundry's documents call up through `super`
import { OWNERSHIP, PAGE_FORMATS } from "../constants.js";
import { onlyKnownKeys } from "../guard.js";
import { host } from "../host.js";
import { choice, documentId, requiredText } from "../schema.js";
import { journalSheetFor } from "../tabletop/journal-sheet.js";
import { deepClone, mergeObject } from "../utils.js";
import { Collection } from "./collection.js";
import { Document, exposeFields } from "./document.js";

class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";

  static schemaFor() {
    return {
      _id: documentId(),
      name: requiredText(),
      type: choice(["text"]),
      title: { show: true, level: 1 },
      text: { content: "", format: choice([PAGE_FORMATS.HTML]) },
      sort: 0,
      ownership: {},
      flags: {},
    };
  }

  /** A page may have its own ownership, and otherwise has its entry's. */
  getUserLevel(user) {
    const level = this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP.INHERIT;
    return level === OWNERSHIP.INHERIT ? this.parent.getUserLevel(user) : level;
  }

  get sheet() {
    return this.parent.sheet;
  }
}
exposeFields(JournalEntryPage, ["type", "title", "text"]);

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
  #sheet = null;

  static schemaFor() {
    return { _id: documentId(), name: requiredText(), pages: [], ownership: {}, folder: null, flags: {} };
  }

  static _creationData(data, options) {
    const pages = (data.pages ?? []).map((page) => JournalEntryPage._creationData(page, options));
    return super._creationData({ ...data, pages, ownership: { default: 0, ...data.ownership } }, options);
  }

  get folder() {
    return game.folders.get(this._source.folder) ?? null;
  }

  get pages() {
    return Collection.of(this._source.pages.map((page) => new JournalEntryPage(page, { parent: this })));
  }

  /** Resolves to the pages that were updated. An id that the entry does not have is an error. */
  async updateEmbeddedDocuments(embeddedName, updates) {
    onlyKnownKeys("the embedded document", { [embeddedName]: true }, [JournalEntryPage.documentName]);
    const pages = deepClone(this._source.pages);
    for (const update of updates) {
      const page = pages.find(({ _id }) => _id === update._id);
      if (!page) throw new Error(`${embeddedName} "${update._id}" does not exist!`);
      mergeObject(page, update);
    }
    await host.link.request({ type: "update", uuid: this.uuid, changes: { pages }, options: {} });
    return updates.map(({ _id }) => this.pages.get(_id));
  }

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }

  get sheet() {
    this.#sheet ??= journalSheetFor(this);
    return this.#sheet;
  }
}
