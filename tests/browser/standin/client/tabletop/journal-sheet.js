import { guardInstances } from "../guard.js";
import { host } from "../host.js";
import { element, enrich } from "../html.js";
import { DocumentSheetV2 } from "./document-sheet.js";

/** It shows one page at a time: the one last asked for, or the first. */
class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["journal-sheet"],
    window: { icon: "fa-solid fa-book-open" },
    position: { width: 680, height: 620 },
  };

  #pageId;

  async _renderHTML(_context, { pageId = this.#pageId }) {
    const { pages } = this.document;
    const shown = pages.get(pageId) ?? pages.contents[0];
    this.#pageId = shown?.id;
    return (shown ? [shown] : []).map((page) =>
      element(
        "article",
        { class: "journal-entry-page", "data-page-id": page.id },
        page.title.show && element("h1", {}, page.name),
        element("section", { class: "journal-page-content" }, enrich(page.text.content)),
      ),
    );
  }

  _replaceHTML(pages, content) {
    content.replaceChildren(...pages);
  }
}

/** A game system's sheet in the older framework, whose `render` takes its options second. */
class JournalSheet {
  #window;

  constructor(entry) {
    this.#window = new JournalEntrySheet({ document: entry });
  }

  render(force = false, { pageId } = {}) {
    void this.#window.render({ force: Boolean(force), pageId });
    return this;
  }

  async close() {
    await this.#window.close();
  }
}
guardInstances(JournalSheet);

export function journalSheetFor(entry) {
  return host.data.sheets === "v1" ? new JournalSheet(entry) : new JournalEntrySheet({ document: entry });
}
