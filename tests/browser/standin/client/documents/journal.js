// biome-ignore-all lint/complexity/noThisInStatic: Foundry's documents call up through `super`
import { PAGE_FORMATS } from "../constants.js";
import { choice, documentId, requiredText } from "../schema.js";
import { JournalEntrySheet } from "../tabletop/journal-sheet.js";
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
      flags: {},
    };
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

  get pages() {
    return Collection.of(this._source.pages.map((page) => new JournalEntryPage(page, { parent: this })));
  }

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }

  get sheet() {
    this.#sheet ??= new JournalEntrySheet({ document: this });
    return this.#sheet;
  }
}
