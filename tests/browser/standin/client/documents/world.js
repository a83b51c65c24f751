/** This client's copy of the world: loading it, finding things in it, and following the server's changes. */
import { announce, host } from "../host.js";
import { Actor } from "./actor.js";
import { ChatMessage } from "./chat-message.js";
import { Collection } from "./collection.js";
import { Folder } from "./folder.js";
import { JournalEntry } from "./journal.js";
import { RollTable } from "./roll-table.js";
import { Scene } from "./scene.js";
import { User, Users } from "./user.js";

const CLASSES = { Actor, ChatMessage, Folder, JournalEntry, RollTable, Scene };
const COLLECTIONS = {
  Actor: "actors",
  ChatMessage: "messages",
  Folder: "folders",
  JournalEntry: "journal",
  RollTable: "tables",
  Scene: "scenes",
  User: "users",
};
const EMBEDDED = { "Actor.Item": "items", "JournalEntry.JournalEntryPage": "pages" };

export function loadDocuments({ users, userId, documents, tokens }, activeIds) {
  game.users = new Users(users.map((source) => [source._id, new User(source)]));
  game.user = game.users.get(userId);
  for (const id of activeIds) game.users.get(id).active = true;
  for (const [kind, sources] of Object.entries(documents)) {
    game[COLLECTIONS[kind]] = Collection.of(sources.map((source) => new CLASSES[kind](source)));
  }
  for (const token of tokens) host.tokenActors.set(token.uuid, Actor.forToken(token));
}

export function fromUuidSync(uuid) {
  if (typeof uuid !== "string") return null;
  const parts = uuid.split(".");
  const head = parts.splice(0, parts[0] === "Scene" ? 6 : 2);
  const collection = Object.hasOwn(COLLECTIONS, head[0]) ? game[COLLECTIONS[head[0]]] : undefined;
  const document = host.tokenActors.get(head.join(".")) ?? collection?.get(head[1]);
  if (!document || !parts.length) return document ?? null;
  const embedded = EMBEDDED[`${document.documentName}.${parts[0]}`];
  return (embedded && document[embedded].get(parts[1])) ?? null;
}

export async function fromUuid(uuid) {
  return fromUuidSync(uuid);
}

const appsOf = (document) => Object.values(document.apps);

function refreshActors(changed) {
  for (const actor of game.actors) actor.reset();
  for (const [uuid, actor] of host.tokenActors) {
    if (changed.isToken || actor.id !== changed.id) continue;
    if (game.actors.has(actor.id)) actor.followBaseActor();
    else host.tokenActors.delete(uuid);
  }
}

/** Post-hooks run on every client. Returns the document, which answers the client that asked. */
export function applyChange({
  type,
  kind,
  uuid,
  data,
  changes,
  deletedItem,
  deletedToken,
  options = {},
  userId,
}) {
  const document = type === "create" ? new CLASSES[kind](data) : fromUuidSync(uuid);
  // This client was disconnected when the document was made.
  if (!document) return undefined;
  const { documentName } = document;
  const collection = game[COLLECTIONS[documentName]];
  const embedded = deletedItem
    ? document.items.get(deletedItem)
    : deletedToken && document.tokens.get(deletedToken);

  if (type === "create") collection.set(document.id, document);
  else if (type === "update") document.updateSource(changes);
  else collection.delete(document.id);
  if (documentName === "Actor") refreshActors(document);

  for (const app of appsOf(document)) {
    if (type === "delete") app.close();
    else if (options.render !== false) app.render();
  }
  if (type === "create" && options.renderSheet && userId === game.user.id) document.sheet.render(true);
  announce(documentName, { type, document });
  const details = type === "update" ? [{ ...changes, _id: document.id }] : [];
  if (embedded) Hooks.callAll(`delete${embedded.documentName}`, embedded, options, userId);
  else Hooks.callAll(`${type}${documentName}`, document, ...details, options, userId);
  return document;
}
