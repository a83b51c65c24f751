/** Roll tables, which can be read and dragged but not rolled on. */
import { choice, documentId, integer, requiredText } from "../schema.js";
import { Collection } from "./collection.js";
import { Document, exposeFields } from "./document.js";

class TableResult extends Document {
  static documentName = "TableResult";

  static schemaFor() {
    return {
      _id: documentId(),
      type: choice(["text", "document"]),
      name: "",
      description: "",
      img: null,
      documentUuid: null,
      range: [],
      weight: integer({ initial: 1, min: 1 }),
      drawn: false,
      flags: {},
    };
  }
}
exposeFields(TableResult, ["type", "description", "img", "documentUuid", "range", "weight", "drawn"]);

export class RollTable extends Document {
  static documentName = "RollTable";

  static schemaFor() {
    return { _id: documentId(), name: requiredText(), results: [], formula: "", ownership: {}, flags: {} };
  }

  get results() {
    return Collection.of(this._source.results.map((result) => new TableResult(result, { parent: this })));
  }
}
exposeFields(RollTable, ["formula"]);
