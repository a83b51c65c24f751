import { choice, documentId, requiredText } from "../schema.js";
import { Document, exposeFields } from "./document.js";

/** A folder has no ownership, and shows to whoever may see something in it. */
export class Folder extends Document {
  static documentName = "Folder";

  static schemaFor() {
    return {
      _id: documentId(),
      name: requiredText(),
      type: choice(["JournalEntry"]),
      folder: null,
      flags: {},
    };
  }
}
exposeFields(Folder, ["type"]);
