// biome-ignore-all lint/complexity/noThisInStatic: `this` is whichever kind of document was asked
import { OWNERSHIP } from "../constants.js";
import { guardInstances, onlyKnownKeys } from "../guard.js";
import { host } from "../host.js";
import { cleaned, ValidationError, withDefaults } from "../schema.js";
import { deepClone, expandObject, getProperty, isPlainObject, mergeObject } from "../utils.js";

/** The part of `changes` that would alter `source`. */
function difference(source, changes) {
  const different = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) different[key] = null;
    } else if (isPlainObject(value) && isPlainObject(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) different[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) different[key] = value;
  }
  return different;
}

/** Invalid data is reported to the user, and the caller gets undefined instead of an exception. */
function validated(documentName, validate) {
  try {
    return validate();
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    ui.notifications.error(`${documentName} validation errors: ${error.message}`, { console: false });
  }
}

function checkScope(scope) {
  if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active) {
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }
}

export class Document {
  static documentName = "Document";
  static createOptions = ["keepId", "render", "renderSheet"];

  /** The schema of a document that holds `data`. */
  static schemaFor(_data) {
    return {};
  }

  /** The schema that changes are held to, if it is looser. */
  static rulesFor(data) {
    return this.schemaFor(data);
  }

  /** Pre-hooks run on this client only, and may alter the data or veto it. */
  static async create(data, options = {}) {
    const kind = this.documentName;
    onlyKnownKeys(`the ${kind}.create option`, options, this.createOptions);
    const source = validated(kind, () => this._creationData(expandObject(data), options));
    if (!source) return undefined;
    const draft = new this(source);
    if (!Hooks.call(`preCreate${kind}`, draft, data, options, game.user.id)) return undefined;
    return host.link.request({ type: "create", kind, data: draft._source, options });
  }

  static _creationData(data, _options) {
    return cleaned(this.rulesFor(data), withDefaults(this.schemaFor(data), data));
  }

  constructor(source, { parent = null } = {}) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "apps", { value: {} });
    this._source = withDefaults(this.constructor.schemaFor(source), source);
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get _id() {
    return this.id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get name() {
    return this._source.name;
  }

  get pack() {
    return null;
  }

  get flags() {
    return this._source.flags;
  }

  get ownership() {
    return this._source.ownership;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user) {
    return this.parent?.getUserLevel(user) ?? this.ownership[user.id] ?? this.ownership.default ?? 0;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    const wanted = typeof permission === "string" ? CONST.DOCUMENT_OWNERSHIP_LEVELS[permission] : permission;
    return exact ? level === wanted : level >= wanted;
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  toObject() {
    return deepClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  /** Change this client's copy only. */
  updateSource(changes) {
    mergeObject(this._source, deepClone(changes), { performDeletions: true });
  }

  /** Resolves to undefined if vetoed, invalid or no change, and rejects if the server refuses. */
  async update(data = {}, options = {}) {
    const kind = this.documentName;
    // Foundry hands any other option on to the game system, which may have its own.
    const known = ["diff", "render", ...(host.system.updateOptions ?? [])];
    onlyKnownKeys(`the ${kind}#update option`, options, known);
    const wanted = { ...expandObject(data), _id: this.id };
    if (!Hooks.call(`preUpdate${kind}`, this, wanted, options, game.user.id)) return undefined;
    const valid = validated(kind, () =>
      cleaned(this.constructor.rulesFor(this._source), expandObject(wanted)),
    );
    if (!valid) return undefined;
    const changes = options.diff === false ? valid : difference(this._source, valid);
    if (!Object.keys(changes).length) return undefined;
    return host.link.request({ type: "update", uuid: this.uuid, changes, options });
  }

  async delete(options = {}) {
    if (!Hooks.call(`preDelete${this.documentName}`, this, options, game.user.id)) return undefined;
    return host.link.request({ type: "delete", uuid: this.uuid, options });
  }
}
guardInstances(Document);

/** Give a class a read-only property for each of these stored fields. */
export function exposeFields(documentClass, names) {
  for (const name of names) {
    Object.defineProperty(documentClass.prototype, name, {
      get() {
        return this._source[name];
      },
    });
  }
}
