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
  static implementation = RollTable;

  static schemaFor() {
    return { _id: documentId(), name: requiredText(), results: [], formula: "", ownership: {}, flags: {} };
  }

  /** A result of a table that was never stored has no id, and goes by its place. */
  get results() {
    const results = this._source.results.map((result) => new TableResult(result, { parent: this }));
    return new Collection(results.map((result, index) => [result.id ?? index, result]));
  }
}
exposeFields(RollTable, ["formula"]);
