// biome-ignore-all lint/complexity/noThisInStatic: `this` is Actor or Item
import { guard } from "../guard.js";
import { host } from "../host.js";
import { choice, documentId, mapFields, requiredText, withDefaults } from "../schema.js";
import { actorSheetFor } from "../tabletop/actor-sheet.js";
import { deepClone, mergeObject } from "../utils.js";
import { Collection } from "./collection.js";
import { Document, exposeFields } from "./document.js";

/** A document whose `system` is described by the game system. */
class SystemDocument extends Document {
  #prepared = null;

  static get TYPES() {
    return ["base", ...Object.keys(this.types)];
  }

  static schemaFor({ type }) {
    return {
      _id: documentId(),
      name: requiredText(),
      type: choice(Object.keys(this.types), null),
      img: "icons/svg/mystery-man.svg",
      system: this.types[type]?.schema ?? {},
      flags: {},
    };
  }

  /** A system with only a template.json has defaults but no rules, and stores whatever it is given. */
  static rulesFor(data) {
    return { ...this.schemaFor(data), ...(host.system.templateOnly && { system: {} }) };
  }

  get #description() {
    return this.constructor.types[this.type] ?? { schema: {} };
  }

  /** Prepared data. It may hold live documents, and values that are not stored. */
  get system() {
    if (!this.#prepared) {
      const { schema, prepare } = this.#description;
      const resolve = (field, value) =>
        field.refersToActor ? (game.actors.get(value) ?? null) : deepClone(value);
      const stored = this._source.system;
      this.#prepared = host.system.templateOnly ? deepClone(stored) : mapFields(schema, stored, resolve);
      prepare?.(this.#prepared, this);
    }
    return this.#prepared;
  }

  reset() {
    this.#prepared = null;
  }

  updateSource(changes) {
    super.updateSource(changes);
    this.reset();
  }

  /** Even with `source` false, a data model leaves out the derived values that its schema lacks. */
  toObject(source = true) {
    if (source) return super.toObject();
    const flatten = (field, value) => (field.refersToActor ? (value?.id ?? null) : deepClone(value));
    const { schema } = this.#description;
    const system = host.system.templateOnly
      ? deepClone(this.system)
      : mapFields(schema, this.system, flatten);
    return { ...super.toObject(), system };
  }
}
exposeFields(SystemDocument, ["type", "img"]);

export class Item extends SystemDocument {
  static documentName = "Item";

  static get types() {
    return host.system.items ?? {};
  }

  get actor() {
    return this.parent;
  }

  /** Every client hears `deleteItem`, and none hears `updateActor`. */
  async delete() {
    const items = this.parent._source.items.filter(({ _id }) => _id !== this.id);
    const request = { type: "update", uuid: this.parent.uuid, changes: { items }, deletedItem: this.id };
    return host.link.request(request);
  }
}

export class Actor extends SystemDocument {
  static documentName = "Actor";
  #items = null;
  #sheet = null;
  #token;

  static get types() {
    return host.system.actors;
  }

  static schemaFor(data) {
    return { ...super.schemaFor(data), items: [], ownership: {}, folder: null, prototypeToken: {} };
  }

  static _creationData(data, options) {
    return super._creationData({ ...data, ownership: { default: 0, ...data.ownership } }, options);
  }

  /** The synthetic actor of an unlinked token. It has the same id as its base actor. */
  static forToken(token) {
    const actor = new Actor({}, { token });
    actor.followBaseActor();
    return actor;
  }

  constructor(source, { token = null } = {}) {
    super(source);
    this.#token = token;
  }

  get isToken() {
    return this.#token !== null;
  }

  get token() {
    if (!this.isToken) return null;
    const uuid = this.uuid.split(".").slice(0, 4);
    return guard("TokenDocument", { id: uuid[3], uuid: uuid.join("."), name: this.#token.name, actor: this });
  }

  get uuid() {
    return this.#token?.uuid ?? super.uuid;
  }

  get items() {
    this.#items ??= Collection.of(this._source.items.map((item) => new Item(item, { parent: this })));
    return this.#items;
  }

  get sheet() {
    this.#sheet ??= actorSheetFor(this);
    return this.#sheet;
  }

  reset() {
    super.reset();
    this.#items = null;
  }

  toObject(source = true) {
    return { ...super.toObject(source), items: this.items.map((item) => item.toObject(source)) };
  }

  updateSource(changes) {
    if (this.isToken) mergeObject(this.#token.delta, deepClone(changes));
    super.updateSource(changes);
  }

  /** Take up the base actor's values wherever the token has none of its own. */
  followBaseActor() {
    const base = game.actors.get(this.uuid.split(".").at(-1));
    const merged = mergeObject(deepClone(base._source), deepClone(this.#token.delta), {
      performDeletions: true,
    });
    this._source = withDefaults(Actor.schemaFor(merged), merged);
    this.reset();
  }
}
