import { element, enrich } from "../html.js";
import { DocumentSheetV2 } from "./document-sheet.js";

export class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["journal-sheet"],
    window: { icon: "fa-solid fa-book-open" },
    position: { width: 680, height: 620 },
  };

  async _renderHTML() {
    return this.document.pages.map((page) =>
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
