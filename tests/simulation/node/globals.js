// One tab's Foundry globals. Its documents change, and its awaits end, only when the simulation says so.
import { readFileSync } from "node:fs";
import Handlebars from "handlebars";

const ENGLISH = JSON.parse(readFileSync(new URL("../../../foundry-module/lang/en.json", import.meta.url)));
const templates = new Map();

function getTemplate(path) {
  const file = new URL(path.replace("modules/voidhelm", "../../../foundry-module"), import.meta.url);
  if (!templates.has(path)) templates.set(path, Handlebars.compile(readFileSync(file, "utf8")));
  return templates.get(path);
}

async function loadTemplates(partials) {
  for (const [name, path] of Object.entries(partials)) Handlebars.registerPartial(name, getTemplate(path));
}

Handlebars.registerHelper({
  localize: (key) => key,
  eq: (one, other) => one === other,
  not: (value) => !value,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});

const getProperty = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);
const isObject = (value) => value?.constructor === Object;

/** Objects merge, arrays are replaced whole, and dotted keys nest. */
function merge(target, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const last = keys.pop();
    const holder = keys.reduce((inner, key) => inner[key], target);
    if (isObject(value) && isObject(holder[last])) merge(holder[last], value);
    else holder[last] = value;
  }
}

class Collection extends Map {
  filter(test) {
    return [...this.values()].filter(test);
  }

  find(test) {
    return [...this.values()].find(test);
  }

  some(test) {
    return [...this.values()].some(test);
  }
}

/** `tell` passes what the tab does to the simulation, and `hear` takes an event from Foundry's server. */
export function foundryGlobals(page, tell) {
  // `acknowledges` is where an emit's callback goes among the arguments after its data, if anywhere.
  const { user, users, world, system, pairings, documents, acknowledges = 0 } = page;
  const hooks = [];
  const awaited = new Map();
  const listeners = [];
  let requests = 0;

  function request(body) {
    const number = ++requests;
    tell("foundry", { number, body: JSON.stringify(body) });
    return new Promise((resolve, reject) => awaited.set(number, { resolve, reject }));
  }

  class Document {
    constructor(kind, id, source) {
      Object.assign(this, { kind, id, uuid: `${kind}.${id}`, _source: source });
    }

    getFlag(scope, key) {
      return this._source.flags?.[scope]?.[key];
    }

    update(changes) {
      return request({ do: "update", kind: this.kind, id: this.id, changes });
    }

    delete() {
      return request({ do: "delete", kind: this.kind, id: this.id });
    }
  }

  class Actor extends Document {
    name = this._source.name;
    type = this._source.type;
    hasPlayerOwner = this._source.player;
    items = this._source.items.map((item) => ({ ...item, _source: item }));

    get system() {
      const prepared = structuredClone(this._source.system);
      merge(prepared, this._source.prepared);
      return prepared;
    }

    testUserPermission({ isGM }) {
      return isGM || this.hasPlayerOwner;
    }
  }

  class ChatMessage extends Document {
    author = { isGM: true };

    static create(source) {
      return request({ do: "create", kind: "ChatMessage", id: source._id, source });
    }
  }

  class JournalEntry extends Document {
    pages = new Set([this.id]);

    static create(source) {
      return request({ do: "create", kind: "JournalEntry", id: source._id, source });
    }

    updateEmbeddedDocuments(_, pages) {
      return this.update({ pages });
    }
  }

  class Folder extends Document {
    name = this._source.name;
    flags = this._source.flags;

    static create(source) {
      return request({ do: "create", kind: "Folder", id: source._id, source });
    }
  }

  const kinds = { Actor, ChatMessage, Folder, JournalEntry, Settings: Document };
  const stored = Object.fromEntries(Object.keys(kinds).map((kind) => [kind, new Collection()]));
  const add = (kind, id, source) => stored[kind].set(id, new kinds[kind](kind, id, source));
  for (const [kind, sources] of Object.entries(documents)) {
    for (const [id, source] of Object.entries(sources)) add(kind, id, source);
  }

  const settings = stored.Settings.get("world");
  const defaults = {};
  const everyone = new Collection(users.map((each) => [each.id, { ...each, uuid: `User.${each.id}` }]));
  const game = {
    user: { ...everyone.get(user), can: () => true },
    users: everyone,
    world: { id: world },
    system: { id: system, version: "2.0.0" },
    modules: new Map([["voidhelm", { version: "0" }]]),
    actors: stored.Actor,
    messages: stored.ChatMessage,
    folders: stored.Folder,
    journal: stored.JournalEntry,
    i18n: { localize: (key) => getProperty(ENGLISH, key) ?? key, has: () => false },
    settings: {
      register: (_, key, options) => Object.assign(defaults, { [key]: options.default }),
      get: (_, key) => (key === "pairings" ? pairings : (settings._source[key] ?? defaults[key])),
      set: (_, key, value) => settings.update({ [key]: value }),
    },
    time: {
      get worldTime() {
        return settings._source.time;
      },
      calendar: { days: { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 }, format: String },
      advance: (seconds) => settings.update({ time: settings._source.time + seconds }),
    },
    socket: {
      on: (name, listener) => listeners.push({ name, listener }),
      emit(name, message, ...rest) {
        const acknowledge = typeof rest[acknowledges] === "function" ? rest[acknowledges] : undefined;
        request({ do: "emit", name, message, acknowledged: !!acknowledge }).then(acknowledge);
      },
    },
  };

  function hear({ body, sender, answers, refused }) {
    const event = JSON.parse(body);
    const { kind, id } = event;
    const asker = awaited.get(answers);
    awaited.delete(answers);
    if (refused) return asker.reject(new Error(refused));
    if (event.do === "create") add(kind, id, event.source);
    if (event.do === "update" && stored[kind].has(id)) merge(stored[kind].get(id)._source, event.changes);
    if (event.do === "update" && stored[kind].has(id)) {
      for (const { name, listener } of hooks) if (name === `update${kind}`) listener(stored[kind].get(id));
      if (kind === "Settings" && "time" in event.changes) {
        for (const { name, listener } of hooks) if (name === "updateWorldTime") listener(event.changes.time);
      }
    }
    if (event.do === "delete") stored[kind].delete(id);
    if (event.do === "emit" && !asker) {
      for (const { name, listener } of listeners) if (name === event.name) listener(event.message, sender);
    }
    asker?.resolve(stored[kind]?.get(id));
  }

  const fromUuidSync = (uuid) => stored.Actor.get(uuid.replace("Actor.", "")) ?? null;
  const notice = (text) => tell("notice", { text });
  const globals = {
    game,
    Actor,
    ChatMessage,
    Folder,
    JournalEntry,
    Handlebars,
    Hooks: { on: (name, listener) => hooks.push({ name, listener }) },
    fromUuidSync,
    fromUuid: async (uuid) => fromUuidSync(uuid),
    foundry: {
      abstract: { Document },
      applications: { handlebars: { getTemplate, loadTemplates } },
      utils: {
        getProperty,
        randomID: () => `tab${page.number}-${++requests}`,
        escapeHTML: Handlebars.escapeExpression,
      },
    },
    CONST: { DOCUMENT_OWNERSHIP_LEVELS: { OBSERVER: 2 } },
    ui: { notifications: { info: notice, warn: notice, error: notice } },
    document: { addEventListener() {} },
  };
  return { globals, hear };
}
