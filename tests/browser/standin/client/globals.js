/** Everything that a module can reach by name. */
import { ApplicationV2, instances } from "./applications/application.js";
import { DialogV2 } from "./applications/dialog.js";
import { FormDataExtended } from "./applications/form-data.js";
import { HandlebarsApplicationMixin } from "./applications/handlebars-mixin.js";
import * as handlebars from "./applications/templates.js";
import { CHAT_STYLES, OWNERSHIP, PAGE_FORMATS, ROLES } from "./constants.js";
import { Roll } from "./dice.js";
import { Actor, Item } from "./documents/actor.js";
import { ChatMessage } from "./documents/chat-message.js";
import { Collection } from "./documents/collection.js";
import { Document } from "./documents/document.js";
import { Folder } from "./documents/folder.js";
import { JournalEntry } from "./documents/journal.js";
import { RollTable } from "./documents/roll-table.js";
import { Scene } from "./documents/scene.js";
import { User } from "./documents/user.js";
import { fromUuid, fromUuidSync } from "./documents/world.js";
import { deprecated, guard } from "./guard.js";
import { Hooks } from "./hooks.js";
import { host } from "./host.js";
import { element, enrich } from "./html.js";
import { i18n } from "./i18n.js";
import { AudioHelper, FilePicker } from "./media.js";
import { settings, time } from "./settings.js";
import * as helpers from "./utils.js";

function guardTree(name, tree) {
  const branches = Object.entries(tree).map(([key, value]) => [
    key,
    helpers.isPlainObject(value) ? guardTree(`${name}.${key}`, value) : value,
  ]);
  return guard(name, Object.fromEntries(branches));
}

function getDragEventData(event) {
  try {
    return JSON.parse(event.dataTransfer.getData("text/plain"));
  } catch {
    return {};
  }
}

async function enrichHTML(html) {
  return element("div", {}, enrich(html)).innerHTML;
}

function defineDeprecated(name, namespace, value) {
  Object.defineProperty(window, name, {
    get() {
      deprecated(`The global ${name}`, `${namespace}.${name}`);
      return value;
    },
  });
}

/** What exists as a module's script is first run. `game` is still empty. */
export function installGlobals() {
  const isV13 = host.generation === 13;
  const documents = { Actor, Item, ChatMessage, Folder, JournalEntry, RollTable, Scene, User };
  const { isPlainObject: _notFoundrys, ...utils } = helpers;
  const constants = {
    DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
    USER_ROLES: ROLES,
    CHAT_MESSAGE_STYLES: CHAT_STYLES,
    JOURNAL_ENTRY_PAGE_FORMATS: PAGE_FORMATS,
    ...(isV13 && { CHAT_MESSAGE_TYPES: CHAT_STYLES }),
  };
  const foundry = guardTree("foundry", {
    CONST: constants,
    abstract: { Document },
    applications: {
      api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin },
      apps: { FilePicker },
      handlebars: { ...handlebars },
      instances,
      ux: { FormDataExtended, TextEditor: { implementation: { getDragEventData, enrichHTML } } },
    },
    audio: { AudioHelper },
    dice: { Roll },
    documents,
    utils: { ...utils, Collection, fromUuid, fromUuidSync },
  });
  Object.assign(window, documents, { foundry, Hooks, Roll, fromUuid, fromUuidSync });
  window.CONST = foundry.CONST;
  window.CONFIG = guardTree("CONFIG", { queries: {}, sounds: { notification: "sounds/notify.wav" } });
  window.game = guard("(before init) game", {});
  window.canvas = guard("canvas", { ready: host.data.hasScene });
  window.ui = guard("ui", {
    notifications: undefined,
    chat: undefined,
    sidebar: undefined,
    controls: undefined,
  });

  for (const [name, value] of Object.entries(handlebars)) {
    defineDeprecated(name, "foundry.applications.handlebars", value);
  }
  if (isV13)
    for (const [name, value] of Object.entries(utils)) defineDeprecated(name, "foundry.utils", value);
}

/** `game` as it is during `init`, when no document exists yet, not even the user. */
export function createGame() {
  const { version, manifest, world } = host.data;
  const [generation, build] = version.split(".").map(Number);
  const module = guard(`game.modules.get("${manifest.id}")`, { ...manifest, active: true, api: undefined });
  const { id, title, version: systemVersion } = host.system;
  return guard("game", {
    version,
    release: guard("game.release", { generation, build, version }),
    world: guard("game.world", world),
    system: guard("game.system", { id, title, version: systemVersion }),
    modules: Collection.of([module]),
    socket: host.link.facade(),
    settings,
    i18n,
    time,
    ready: false,
    userId: host.data.userId,
    user: null,
    users: undefined,
    actors: undefined,
    messages: undefined,
    journal: undefined,
    folders: undefined,
    scenes: undefined,
    tables: undefined,
    dice3d: undefined,
  });
}
